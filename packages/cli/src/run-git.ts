import type { Environment } from "@correx/control";
import { createProcesses, type ProcessResult } from "@correx/workspace";

const TIMEOUT_MS = 60_000;

/** Runs git once, for the commands that need it outside any run. It never rejects. */
export function runGit(args: readonly string[], cwd: string, env: Environment): Promise<ProcessResult> {
  return createProcesses({ env }).start({ command: ["git", ...args], cwd, timeoutMs: TIMEOUT_MS }).result;
}
