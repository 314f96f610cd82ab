import { copyFile, mkdir, readlink, stat, symlink } from "node:fs/promises";
import { isAbsolute, join, normalize } from "node:path";
import { realPath, remove, statIfThere } from "./disk.js";
import { foldersAbove, type GitPath, gitPaths, listPaths, onDisk, pathText, QUOTED } from "./git-path.js";
import { type Repository, readConfig } from "./repository.js";
import type { Worktree } from "./worktree.js";

/** The untracked files in the person's checkout that a `copy` pattern names. Installed packages count only if named. */
export async function filesToCopy({ git }: Repository, pattern: string): Promise<GitPath[]> {
  const skipped = pattern.includes("node_modules") ? [] : ["--exclude=node_modules/"];
  const paths = await listPaths(git, ["ls-files", "--others", ...skipped, "--", `:(glob)${pattern}`]);
  return paths.filter((path) => !path.endsWith("/"));
}

/** Whether a path from the checkout's top stays inside it. */
export function staysInside(path: string): boolean {
  return !isAbsolute(path) && normalize(path).split("/")[0] !== "..";
}

/**
 * Copies what the `copy` patterns name, and hooks that are not committed, as husky's are not. With `replace`, also
 * over files that are there and in no checkpoint.
 */
export async function copyFiles(worktree: Worktree, replace = false): Promise<void> {
  const { repository, run, folder } = worktree;
  const found = await Promise.all(run.copy.map((pattern) => filesToCopy(repository, pattern)));
  const paths = [...new Set([...found.flat(), ...(await uncommittedHooks(repository))])];
  const tracked = replace ? new Set(await listPaths(worktree.index.git, ["ls-files"])) : null;
  const copied: GitPath[] = [];
  const links: GitPath[] = [];
  for (const path of paths) {
    const [from, to] = [onDisk(repository.top, path), onDisk(folder, path)];
    const source = await statIfThere(from);
    const parent = join(folder, pathText(foldersAbove(path)[0] ?? ""), ".");
    // The run's own files come first, and a link among them must not lead the copy out of the worktree.
    if (source === null || !`${await realPath(parent)}/`.startsWith(`${folder}/`)) continue;
    const there = await statIfThere(to);
    if (there && (!tracked || tracked.has(path) || there.isDirectory())) continue;
    if (there) await remove(to);
    await mkdir(parent, { recursive: true });
    if (source.isSymbolicLink()) {
      await symlink(await readlink(from), to);
      links.push(path);
    } else await copyFile(from, to);
    copied.push(path);
  }
  for (const path of links) await mendLink(onDisk(repository.top, path), onDisk(folder, path));
  await worktree.keptOut.add(copied);
}

async function uncommittedHooks(repository: Repository): Promise<GitPath[]> {
  const hooks = await readConfig(repository.git, "core.hooksPath", "path");
  if (!hooks || !staysInside(hooks) || normalize(hooks).replace(/\/$/, "") === ".") return [];
  const listing = ["ls-files", "--others", "--", `:(literal)${hooks}`];
  const { stdout } = await repository.git.attempt(listing, { config: QUOTED });
  return gitPaths(stdout).filter((path) => !path.endsWith("/"));
}

/** A relative link to a file that was not copied leads nowhere in the worktree, so the file takes its place. */
async function mendLink(from: Buffer, to: Buffer): Promise<void> {
  const target = (link: Buffer) => stat(link).catch(() => null);
  if ((await target(to)) || !(await target(from))?.isFile()) return;
  await remove(to);
  await copyFile(from, to);
}
