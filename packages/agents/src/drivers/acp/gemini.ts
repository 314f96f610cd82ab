import { randomUUID } from "node:crypto";
import { createReadStream, unwatchFile, watchFile } from "node:fs";
import { mkdir, readFile, rm, writeFile } from "node:fs/promises";
import { homedir } from "node:os";
import { dirname, join, resolve } from "node:path";
import type { AgentRequest } from "../../agent.js";
import { type Fields, fields } from "../../call/json-lines.js";
import { isWithin } from "./acp-permission.js";

const STRING_OR_COMMENT = /("(?:\\.|[^"\\])*")|\/\/[^\n]*|\/\*.*?\*\//gs;
const LOG_POLL_MS = 500;

/** The variables that name one call's files, and a way to remove those. */
export interface GeminiFiles {
  readonly env: Readonly<Record<string, string>>;
  remove(): Promise<void>;
}

/** Gives Gemini CLI its trusted folders, and follows its log: it holds standard error back until it exits. */
export async function geminiFiles(
  request: AgentRequest,
  onLog: (text: string) => void,
): Promise<GeminiFiles> {
  const trust = await writeTrustFile(request);
  const log = resolve(request.inputDir, `gemini-${randomUUID()}.log`);
  watchFile(log, { interval: LOG_POLL_MS }, ({ size }, { size: start }) => {
    if (size <= start) return;
    createReadStream(log, { start, end: size - 1, encoding: "utf8" })
      .on("data", (text) => onLog(String(text)))
      .on("error", () => {});
  });
  const env = { GEMINI_DEBUG_LOG_FILE: log, ...(trust && { GEMINI_CLI_TRUSTED_FOLDERS_PATH: trust }) };
  return {
    env,
    async remove() {
      unwatchFile(log);
      await Promise.allSettled(Object.values(env).map((path) => rm(path)));
    },
  };
}

/**
 * Gemini CLI trusts folders by path, and knows nothing of a worktree's. This writes a list of trusted folders for one
 * call, which says of `cwd` what the person's own list says of their checkout, and resolves to its path.
 * The person's list is never changed. If it is missing or broken, there is no file, and Gemini CLI goes by that list.
 */
async function writeTrustFile({ cwd, checkout, inputDir }: AgentRequest): Promise<string | undefined> {
  if (checkout === undefined) return undefined;
  const { GEMINI_CLI_TRUSTED_FOLDERS_PATH: own, GEMINI_CLI_HOME: home } = process.env;
  try {
    const list = await readFile(own || join(home || homedir(), ".gemini/trustedFolders.json"), "utf8");
    const level = levelOf(checkout, fields(JSON.parse(list.replace(STRING_OR_COMMENT, "$1"))));
    const path = resolve(inputDir, `trust-${randomUUID()}.json`);
    await mkdir(inputDir, { recursive: true, mode: 0o700 });
    await writeFile(path, JSON.stringify({ [resolve(cwd)]: level }), { mode: 0o600 });
    return path;
  } catch {
    return undefined;
  }
}

/** As in Gemini CLI, of the rules that cover a folder, the one with the longest path decides. */
function levelOf(folder: string, rules: Fields): unknown {
  const [, level] =
    Object.entries(rules)
      .filter(([path, level]) =>
        isWithin(folder, resolve(folder, level === "TRUST_PARENT" ? dirname(path) : path)),
      )
      .sort(([a], [b]) => b.length - a.length)[0] ?? [];
  return level === "TRUST_PARENT" ? "TRUST_FOLDER" : level;
}
