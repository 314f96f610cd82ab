import { mkdir, symlink, writeFile } from "node:fs/promises";
import { dirname, join, resolve } from "node:path";
import { readIfThere, realPath, remove, statIfThere } from "./disk.js";
import { amongWorktrees, linkedWorktrees, type Repository } from "./repository.js";

/** Written last, in the worktree's git folder, so a half-made worktree has none. */
export const MARK_FILE = "correx-id";

/** The git folder that the repository keeps for the worktree at `folder`, or null. */
export async function findGitDir(repository: Repository, folder: string): Promise<string | null> {
  const wanted = join(await realPath(folder), ".git");
  return (await linkedWorktrees(repository)).find(({ link }) => link === wanted)?.gitDir ?? null;
}

/** Where the `.git` file in a folder points, or null if it has none. */
export async function linkTarget(folder: string): Promise<string | null> {
  const target = (await readIfThere(join(folder, ".git")))?.match(/^gitdir: (.+)$/)?.[1];
  return target === undefined ? null : resolve(folder, target);
}

/** Points a folder at its git folder, in place of whatever `.git` it has. */
export async function link(folder: string, gitDir: string): Promise<void> {
  await remove(join(folder, ".git"));
  await writeFile(join(folder, ".git"), `gitdir: ${gitDir}\n`);
}

/** Removes one worktree, whole or half-made, that holds nobody's work. `git worktree prune` would also take others on an unplugged disk. */
export async function discardWorktree(repository: Repository, folder: string): Promise<void> {
  for (
    let gitDir = await findGitDir(repository, folder);
    gitDir;
    gitDir = await findGitDir(repository, folder)
  ) {
    await remove(gitDir);
  }
  await remove(folder);
}

/** Makes an empty worktree with a detached HEAD, in place of any that was there. Resolves to its git folder. */
export async function addWorktree(repository: Repository, folder: string, commit: string): Promise<string> {
  await amongWorktrees(async () => {
    await discardWorktree(repository, folder);
    await mkdir(dirname(folder), { recursive: true, mode: 0o700 });
    await repository.git.run(["worktree", "add", "--detach", "--no-checkout", "--", folder, commit]);
  });
  const gitDir = (await linkTarget(await realPath(folder))) ?? join(folder, ".git");
  // A sparse checkout is handed down, and agents and checks need every file.
  const config = join(gitDir, "config.worktree");
  await remove(join(gitDir, "info", "sparse-checkout"));
  if (await statIfThere(config))
    await repository.git.run(["config", "--file", config, "core.sparseCheckout", "false"]);
  await shareGitCryptKeys(repository, gitDir);
  return gitDir;
}

/** git-crypt looks for its keys in each worktree's own git folder, so a link leads it to those of the checkout. */
async function shareGitCryptKeys(repository: Repository, gitDir: string): Promise<void> {
  const keys = join((await linkTarget(repository.top)) ?? repository.commonDir, "git-crypt");
  if (await statIfThere(keys)) await symlink(keys, join(gitDir, "git-crypt"));
}
