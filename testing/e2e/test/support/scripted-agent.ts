import { existsSync, mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { until } from "./until.js";

const PROGRAM = fileURLToPath(new URL("agent-program.mjs", import.meta.url));

/** How some calls differ from the usual. The first rule that matches a call applies. */
export interface Rule {
  role: string;
  /** Only this role's nth call, from 1. */
  nth?: number;
  step?: number;
  /** Waits in mid-call until `release` is called with this name. */
  hold?: string;
  /** Starts a grandchild, in a process session of its own, that keeps writing to the worktree. */
  writer?: boolean;
  ignoreTermination?: boolean;
  print?: string;
  /** Answers with a real usage-limit message and exit code 1. */
  limitedForSeconds?: number;
  /** Laid over the usual result. */
  result?: object;
}

/** What the agent was given. */
export interface AgentCall {
  role: string;
  task: string;
  step: number | null;
  notes: { id: string; text: string; guidance?: string }[];
  prompt: string;
  cwd: string;
  env: Record<string, string>;
  pid: number;
}

/**
 * A real `cmd:` agent. It plans one step, and writes step-N.txt for each while ignoring notes. As the reviewer it
 * looks for the file that a note "Create FILE" asks for, and as the fixer it creates that file. A note that
 * begins with "Later" it always finds pending.
 */
export function scriptedAgent(parent: string, rules: Rule[] = []) {
  const folder = mkdtempSync(join(parent, "agent-"));
  const path = (name: string) => join(folder, name);
  writeFileSync(path("script.json"), JSON.stringify(rules));
  writeFileSync(path("calls.jsonl"), "");
  const calls = (): AgentCall[] => jsonLinesIn(path("calls.jsonl"));
  return {
    /** For `--agent`. */
    spec: `cmd:node "${PROGRAM}" "${folder}"`,
    calls,
    roles: () => calls().map(({ role }) => role),
    holding: (name: string) =>
      until(() => existsSync(path(`holding-${name}`)), `the agent holds at "${name}"`),
    release: (name: string) => writeFileSync(path(`released-${name}`), ""),
    writerPid: () => Number(readFileSync(path("writer.pid"), "utf8")),
  };
}

/** Parses one JSON value a line. */
export function jsonLines(text: string) {
  return text
    .split("\n")
    .filter(Boolean)
    .map((line) => JSON.parse(line));
}

/** The values in such a file, or none if it is not there yet. */
export const jsonLinesIn = (path: string) => (existsSync(path) ? jsonLines(readFileSync(path, "utf8")) : []);
