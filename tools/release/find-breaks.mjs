// Whether a program that was written against the last release still compiles. Each declaration in that release's
// snapshot is put beside today's, and the compiler says if one can stand in for the other.
import { mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join, posix } from "node:path";
import { root, runTool } from "../setup/install.mjs";

/** The unions that the manual says may gain members. */
const OPEN_UNIONS = /^(\w+ErrorCode|CoreEvent|PipelineEvent|ServerFrame)$/;
const EXPORT = /^export (?:abstract )?(interface|type|class|function|const) (\w+)/;
/** A name in an interface's `extends` clause. */
const BASE = /(?<=declare interface \w+(?:<[^<>]*>)? extends .*)\b[A-Z]\w+/g;
/** The compiler lets a method narrow its parameters, and an optional member vanish. These types catch both. */
const MEMBERS = `
type Members<T> = { [K in keyof T]-?: NonNullable<T[K]> extends (...args: infer A) => unknown ? A : unknown };`;

/**
 * What today's packages no longer give to a program of the last release; nothing, if all is well.
 * @param {readonly import("../setup/packages.mjs").Package[]} packages
 * @param {{ released: string, current: string, scratch: string }} folders Two sets of snapshots, and an empty one.
 * @returns {string[]}
 */
export function findBreaks(packages, { released, current, scratch }) {
  const breaks = readdirSync(released).flatMap((file) => {
    const described = packages.find(({ name }) => `${name}.md` === file);
    if (!described) return [`${file}: the package is gone.`];
    const before = sectionsOf(join(released, file));
    const folder = join(scratch, described.name);
    mkdirSync(folder);
    symlinkSync(join(described.folder, "node_modules"), join(folder, "node_modules"));
    writeFileSync(join(folder, "released.mts"), programFor(before));
    return lostLines(before, sectionsOf(join(current, file)));
  });

  const paths = packages.flatMap(({ folder, manifest }) =>
    Object.entries(manifest.exports).map(([path, { types }]) => [
      posix.join(manifest.name, path),
      [join(folder, types)],
    ]),
  );
  const compilerOptions = {
    ...{ module: "nodenext", target: "es2023", strict: true, skipLibCheck: true, noEmit: true },
    ...{ types: ["node"], typeRoots: [join(root, "node_modules", "@types")] },
    paths: Object.fromEntries(paths),
  };
  writeFileSync(join(scratch, "tsconfig.json"), JSON.stringify({ compilerOptions }));
  const { status, output } = runTool("tsc", ["-p", scratch, "--pretty", "false"], "pipe");
  return status === 0
    ? breaks
    : [...breaks, output.replace(/^.*\/(\w+)\/released\.mts\S* error \w+/gm, "$1")];
}

/** @typedef {{ title: string, language: string, blocks: string[] }} Section */

/**
 * @param {string} file
 * @returns {Section[]}
 */
function sectionsOf(file) {
  return [
    ...readFileSync(file, "utf8").matchAll(/^## (.*)\n\n```(\w+)\n([^`]*(?:`(?!``)[^`]*)*)\n```/gm),
  ].map(([, title = "", language = "", text = ""]) => ({ title, language, blocks: text.split(/\n{2,}/) }));
}

/**
 * A program that has a package's released declarations under new names, and uses today's in their place.
 * They refer to today's exports, so an error names only the one that changed.
 * @param {readonly Section[]} sections
 * @returns {string}
 */
function programFor(sections) {
  const blocks = sections.flatMap(({ title, language, blocks }) =>
    language === "ts" ? blocks.map((text) => ({ text, from: title })) : [],
  );
  /** @type {Map<string, string>} */
  const imports = new Map();
  const lines = new Set([MEMBERS]);
  for (const { text, from } of blocks) {
    const [, kind, name] = EXPORT.exec(text) ?? [];
    const exported = name ?? /^export \{ (?:\w+ as )?(\w+) \}/m.exec(text)?.[1];
    if (exported) {
      imports.set(exported, `import { ${exported} } from "${from}";`);
      lines.add(`export { ${exported} as ${exported}_${from.replace(/\W/g, "_")} } from "${from}";`);
    }
    if (kind && name) {
      lines.add(text.replace(EXPORT, `export declare ${kind} Released${name}`));
      lines.add(useOf(kind, name, typeParametersOf(text)));
    } else if (text.startsWith("import ")) {
      for (const line of text.split("\n")) imports.set(/(\w+) (?:\} )?from/.exec(line)?.[1] ?? line, line);
    } else if (!text.startsWith("export ")) {
      lines.add(`declare ${text.replace(/^export .*/m, "")}`);
    }
  }
  // An interface inherits what its base had then, and not what that has gained.
  const declarations = [...lines].join("\n").replace(BASE, (base) => {
    const owner = /["']@correx\/(\w+)/.exec(imports.get(base) ?? "")?.[1];
    if (!owner) return base;
    if (!blocks.some(({ text }) => EXPORT.exec(text)?.[2] === base))
      imports.set(`Released${base}`, `import type { Released${base} } from "../${owner}/released.mjs";`);
    return `Released${base}`;
  });
  return [...imports.values(), declarations.replace(/^ +protected .*\n/gm, "")].join("\n");
}

/**
 * What a program may do with an export: call or read a value, and both make and read what has a type.
 * @param {string} kind
 * @param {string} name
 * @param {readonly string[]} parameters
 * @returns {string}
 */
function useOf(kind, name, parameters) {
  const angled = (/** @type {readonly string[]} */ list) => (list.length > 0 ? `<${list.join(", ")}>` : "");
  const today =
    name + angled(parameters.map((parameter) => parameter.replace(/^const /, "").split(" ")[0] ?? ""));
  if (kind === "function" || kind === "const")
    return `(function ${angled(parameters)}() { (${today}) satisfies typeof Released${today}; });`;
  const uses = [
    kind === "class" ? `${name} satisfies typeof Released${name}` : `released satisfies ${today}`,
    ...(OPEN_UNIONS.test(name) ? [] : [`today satisfies Released${today}`]),
    ...(kind === "type"
      ? []
      : [`({}) as Members<Released${today}> satisfies Pick<Members<${today}>, keyof Released${today}>`]),
  ];
  return `(function ${angled(parameters)}(released: Released${today}, today: ${today}) { ${uses.join("; ")} });`;
}

/**
 * @param {string} declaration
 * @returns {string[]}
 */
function typeParametersOf(declaration) {
  const rest = declaration.replace(EXPORT, "");
  if (!rest.startsWith("<")) return [];
  const parameters = [""];
  let depth = 0;
  for (const [token] of rest.slice(1).matchAll(/=>|[\s\S]/g)) {
    if ("<{([".includes(token)) depth++;
    if (">})]".includes(token) && depth-- === 0) break;
    if (token === "," && depth === 0) parameters.push("");
    else parameters[parameters.length - 1] += token;
  }
  return parameters.map((parameter) => parameter.trim());
}

/**
 * What the compiler does not see: commands, flags and exit codes, and optional fields of a type that has no name.
 * @param {readonly Section[]} before
 * @param {readonly Section[]} after
 * @returns {string[]}
 */
function lostLines(before, after) {
  const kept = new Set(after.flatMap(grammarOf));
  const today = declarationsOf(after);
  const lostFields = [...declarationsOf(before)].flatMap(([name, text]) => {
    // A field may have moved to a type that the declaration names.
    const named = new Set((today.get(name) ?? "").match(/\w+/g));
    const words = new Set([...named].flatMap((word) => today.get(word)?.match(/\w+(?=\??:)/g) ?? []));
    const fields = text.match(/(?<=^ +(?:readonly )?)\w+(?=\?:)/gm) ?? [];
    return today.has(name) ? fields.flatMap((field) => (words.has(field) ? [] : `${field} in ${name}`)) : [];
  });
  const lost = [...before.flatMap(grammarOf).filter((line) => !kept.has(line)), ...lostFields];
  return lost.map((what) => `Gone: ${what}`);
}

/**
 * The text of each name's declarations.
 * @param {readonly Section[]} sections
 * @returns {Map<string, string>}
 */
function declarationsOf(sections) {
  const texts = new Map();
  for (const block of sections.flatMap(({ blocks }) => blocks)) {
    const name = /^(?:export )?(?:interface|type|class|function) (\w+)/.exec(block)?.[1];
    if (name) texts.set(name, `${texts.get(name) ?? ""}${block}\n`);
  }
  return texts;
}

/**
 * Each form of each command, each of its flags, and each exit code.
 * @param {Section} section
 * @returns {string[]}
 */
function grammarOf({ title, blocks }) {
  if (title === "Exit codes") return blocks.flatMap((block) => block.split("\n"));
  if (title !== "Commands") return [];
  return blocks.flatMap((block) => {
    const [usage = "", ...flags] = block.split("\n");
    // Optional arguments at its end may be left out.
    const words = usage.split(" ");
    const required = Math.max(2, words.findLastIndex((word) => word.startsWith("<")) + 1);
    const forms = words.map((_, index) => words.slice(0, index + 1).join(" ")).slice(required - 1);
    return [...forms, ...flags.map((flag) => `correx ${words[1]} ${flag.trim()}`)];
  });
}
