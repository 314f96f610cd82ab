import { CorrexError } from "@correx/events";
import { isSecretName, SecretFilter } from "@correx/events/secrets";
import { parse, TomlError } from "smol-toml";
import { fileSchema } from "./file-schema.js";
import type { Settings } from "./settings.js";

const MAX_PROBLEMS_SHOWN = 10;
const holdsKey = (text: string): boolean => new SecretFilter().find(text).length > 0;

type Path = readonly PropertyKey[];
type Problem = { readonly path: Path; readonly message: string };

/** Reads the text of the settings file at `file`. An error names the file and each key that is wrong. */
export function parseSettings(text: string, file: string): Settings {
  const content = parseToml(text, file);
  const secrets = findSecrets(content, []);
  if (secrets.length > 0) throw settingsError(file, secrets);
  const result = fileSchema(file).safeParse(content);
  if (result.success) return result.data;
  const { issues } = result.error;
  // A mistyped key also shows as a missing one, so the cause goes first.
  const unknown = issues.flatMap((issue) => {
    const advice = issue.message.split("\n");
    const keys = issue.code === "unrecognized_keys" ? issue.keys : [];
    return keys.map((key, index) => ({ path: [...issue.path, key], message: advice[index] ?? "" }));
  });
  throw settingsError(file, [...unknown, ...issues.filter(({ code }) => code !== "unrecognized_keys")]);
}

function findSecrets(value: unknown, path: Path): Problem[] {
  if (typeof value === "object" && value !== null) {
    return Object.entries(value).flatMap(([key, inner]) => {
      if (holdsKey(key)) return findSecrets(key, path);
      return findSecrets(inner, [...path, Array.isArray(value) ? Number(key) : key]);
    });
  }
  const isSecretField = isSecretName(String(path.at(-1))) && !path.includes("headers_env");
  if (typeof value !== "string" || !(isSecretField || holdsKey(value))) return [];
  const where = path.includes("headers") ? "headers_env" : "api_key_env";
  const advice = path[0] === "models" ? `, and give that variable's name in ${where}` : "";
  return [
    {
      path,
      message: `holds a key, and keys are never kept in settings. Put it in an environment variable${advice}.`,
    },
  ];
}

function settingsError(file: string, problems: readonly Problem[]): CorrexError {
  const lines = problems
    .slice(0, MAX_PROBLEMS_SHOWN)
    .map(({ path, message }) => `${nameOf(path)} ${message}`);
  if (problems.length > lines.length) lines.push(`There are ${problems.length - lines.length} more.`);
  return new CorrexError("invalid_settings", [`${file}:`, ...lines].join(lines.length > 1 ? "\n  " : " "));
}

/** Such as `checks[2].timeout`. People count from 1. */
function nameOf(path: Path): string {
  const parts = path.map((key) =>
    typeof key === "number" ? `[${key + 1}]` : `.${String(key).slice(0, 60)}`,
  );
  return parts.join("").slice(1) || "the file";
}

const MAX_REPAIRS = 200;
const ODD_SPACES = /[\u00a0\u2000-\u200a\u202f\u3000]/g;
const INVISIBLES = /[\u200b\ufeff]/g;
const FENCED = /^(\s*)```\w*(\n.*\n)```\s*$/s;

/**
 * Parses TOML, also as a word processor or a web page leaves it. Curly quotes are straightened only
 * where the parser refuses them, so those inside a proper string stay as they are.
 */
function parseToml(text: string, file: string): unknown {
  const lines = text.replace(ODD_SPACES, " ").replace(INVISIBLES, "").replace(FENCED, "$1$2").split("\n");
  for (let repairs = 0; ; repairs++) {
    try {
      return parse(lines.join("\n"), { unsafeKeyBehaviour: "throw", maxDepth: 20 });
    } catch (error) {
      if (!(error instanceof TomlError)) throw error;
      const line = lines[error.line - 1] ?? "";
      const repaired = repair(line, error.column - 1);
      if (repaired === line || repairs === MAX_REPAIRS) throw syntaxError(error, file, line);
      lines[error.line - 1] = repaired;
    }
  }
}

function repair(line: string, column: number): string {
  const [before, after] = [line.slice(0, column), line.slice(column)];
  if (/^[‘’]/.test(after)) return before + after.replace(/^[‘’](.*?)[‘’'](?=\s*(?:[,\]}#=]|$))/, "'$1'");
  if (/^[“”„]/.test(after)) return before + after.replace(/^[“”„](.*?)[“”"](?=\s*(?:[,\]}#=]|$))/, '"$1"');
  return line.replace(/[“”„]/g, '"');
}

/** The parser's error quotes the lines around it, which may hold a key. So neither it nor the line is passed on. */
function syntaxError(error: TomlError, file: string, line: string): CorrexError {
  const cause = error.message.split("\n", 1)[0]?.replace(/^Invalid TOML document: /, "");
  const unquoted = /=\s*(?:[^\s"'[{\d]|\d[\d.]*[^\d\s.])/.test(line);
  const fix = unquoted ? 'Text needs quotes, as in max_time = "8h".' : "Correct it and try again.";
  return new CorrexError(
    "invalid_settings",
    `${file}, line ${error.line}, column ${error.column}: ${cause}. ${fix}`,
  );
}
