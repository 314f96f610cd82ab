import { createProcesses, type ProcessResult } from "@correx/workspace";
import type { Environment } from "../runs/places.js";

const TIMEOUT_MS = 60_000;

/** Runs git once, for the commands that need it outside any run. It never rejects. */
export function runGit(args: readonly string[], cwd: string, env: Environment): Promise<ProcessResult> {
  return createProcesses({ env }).start({ command: ["git", ...args], cwd, timeoutMs: TIMEOUT_MS }).result;
}

/** The `.env` files that a worktree would lack. They often hold secrets, so copying them is left to the person. */
export async function ignoredEnvFiles(top: string, env: Environment): Promise<string[]> {
  // With --directory, git does not go through an ignored folder such as node_modules.
  const { stdout } = await runGit(
    ["ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory"],
    top,
    env,
  );
  return stdout.split("\0").filter((path) => /(?:^|\/)\.env(?:\.[\w.-]+)?$/.test(path));
}
