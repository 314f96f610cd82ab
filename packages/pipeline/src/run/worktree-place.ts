import { createHash } from "node:crypto";
import { lstatSync, mkdirSync, readlinkSync, symlinkSync } from "node:fs";
import { isAbsolute, join, resolve } from "node:path";

const SPACE = /\s/;

/** Where a run's worktree is: `worktree` in the run's folder, or where that links to. */
export function worktreeIn(runFolder: string): string {
  const path = join(runFolder, "worktree");
  const isLink = lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink();
  return isLink ? resolve(runFolder, readlinkSync(path)) : path;
}

/**
 * A space in a path breaks Makefiles and `URL.pathname`, and the default home on macOS has one. So such a run's
 * first worktree is made in the user's own folder instead, and the link to it keeps it there.
 */
export function placeWorktree(runFolder: string, id: string, { HOME = "" }: NodeJS.ProcessEnv): void {
  const link = join(runFolder, "worktree");
  const canHelp = SPACE.test(runFolder) && isAbsolute(HOME) && !SPACE.test(HOME);
  if (!canHelp || lstatSync(link, { throwIfNoEntry: false })) return;
  mkdirSync(runFolder, { recursive: true, mode: 0o700 });
  // Two stores may each have a run of this id.
  const name = `${id}-${createHash("sha256").update(runFolder).digest("hex").slice(0, 8)}`;
  symlinkSync(join(HOME, ".local/state/correx/worktrees", name), link);
}
