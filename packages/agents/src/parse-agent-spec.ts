import { statSync } from "node:fs";
import { homedir } from "node:os";
import { isAbsolute, join, resolve } from "node:path";
import { split } from "shlex";
import type { AgentSpec } from "./agent-spec.js";
import { AgentSpecError } from "./agent-spec.js";
import { commandOf, unknownAgent } from "./programs.js";

const SHELL_OPERATOR = /^(?:\|\|?|&&?|;|\d?>>?|<|2>&1)$/;
const ASSIGNMENT = /^[A-Za-z_]\w*=/;

/**
 * Reads `claude`, `codex`, `gemini`, `opencode`, `acp:COMMAND` or `cmd:COMMAND`, or throws an `AgentSpecError`.
 * A command is split into words as a shell would, and its relative paths are made absolute from `cwd`.
 */
export function parseAgentSpec(text: string, { cwd }: { readonly cwd: string }): AgentSpec {
  const name = text.trim();
  if (name === "claude" || name === "codex" || name === "gemini" || name === "opencode")
    return { driver: name };
  const driver = /^(acp|cmd)(?::|$)/.exec(name)?.[1];
  if (driver !== "acp" && driver !== "cmd") throw unknownAgent(name);
  const words = shellWords(name.slice(driver.length + 1));
  const programAt = words.findIndex((word) => !ASSIGNMENT.test(word));
  const command = words.map((word, index) => {
    // As in a shell, a bare program is looked up on PATH, even beside a file of that name.
    if (index === programAt) return word.includes("/") ? absolute(word, cwd) : word;
    const prefix = /^[\w-]+=/.exec(word)?.[0] ?? "";
    const value = word.slice(prefix.length);
    return isPath(value, cwd) ? prefix + absolute(value, cwd) : word;
  });
  return { driver, command: commandOf({ driver, command: programAt > 0 ? ["env", ...command] : command }) };
}

function shellWords(command: string): string[] {
  let words: string[];
  try {
    words = split(command);
  } catch (cause) {
    const message =
      "The agent's command has an unclosed quote or ends in a backslash. Close it and try again.";
    throw new AgentSpecError("invalid_command", message, { cause });
  }
  const operator = words.find((word) => SHELL_OPERATOR.test(word) && ` ${command} `.includes(` ${word} `));
  if (operator === undefined) return words;
  const message = `An agent's command runs without a shell, so "${operator}" would not work. Put it in a script, or in sh -c '…'.`;
  throw new AgentSpecError("invalid_command", message);
}

/** A bare folder name is more often a subcommand, as in `npm test`, and `.` should stay the agent's own folder. */
function isPath(word: string, cwd: string): boolean {
  if (isAbsolute(word) || word === "./") return false;
  if (/^(?:\.\.?|~)\/\S*$/.test(word)) return true;
  try {
    return statSync(absolute(word, cwd)).isFile() || word.includes("/");
  } catch {
    return false;
  }
}

function absolute(path: string, cwd: string): string {
  return path.startsWith("~/") ? join(homedir(), path.slice(2)) : resolve(cwd, path);
}
