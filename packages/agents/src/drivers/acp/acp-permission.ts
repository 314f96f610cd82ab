import { realpathSync } from "node:fs";
import { basename, dirname, join, resolve, sep } from "node:path";

import type { AgentRequest } from "../../agent.js";

const LOOKING: readonly unknown[] = ["read", "search", "think", "fetch"];
const CHANGING: readonly unknown[] = ["edit", "delete", "move", "execute"];

/** Whether a kind of tool can change files. */
export function mayChange(kind: unknown): boolean {
  return CHANGING.includes(kind);
}

/**
 * Answers for the person, who asked for work in one folder: yes to that, and to reading the call's inputs.
 * A request to go elsewhere, or to leave its mode, is the agent's own guard at work, and gets a no.
 */
export function permits(
  kind: unknown,
  paths: readonly string[],
  { cwd, worktree = cwd, inputDir, readOnly }: AgentRequest,
): boolean {
  const looks = LOOKING.includes(kind);
  if (kind === "switch_mode" || (readOnly && !looks)) return false;
  const folders = looks ? [worktree, inputDir] : [worktree];
  return paths.every((path) => folders.some((folder) => isWithin(resolve(cwd, path), folder)));
}

/** Whether a path is a folder or lies in it, once links are followed. */
export function isWithin(path: string, folder: string): boolean {
  return join(real(resolve(path)), sep).startsWith(join(real(resolve(folder)), sep));
}

/** Follows links as far as the path exists. */
function real(path: string): string {
  let missing = "";
  for (let known = path; known !== dirname(known) && missing.length < 4096; known = dirname(known)) {
    try {
      return join(realpathSync(known), missing);
    } catch {
      missing = join(basename(known), missing);
    }
  }
  return path;
}
