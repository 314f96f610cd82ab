import { join, resolve } from "node:path";
import type { Git } from "@correx/workspace";
import { listIfThere, remove, statIfThere } from "./disk.js";
import { type GitPath, pathText } from "./git-path.js";
import { link, linkTarget } from "./registration.js";
import { readConfig } from "./repository.js";
import type { Rescue } from "./rescue.js";
import { readStatus, type Status } from "./status.js";
import type { Worktree } from "./worktree.js";

const CLONE_TIMEOUT_MS = 10 * 60_000;
const MAX_FOLDER_DEPTH = 32;
// `--init` would write to the settings that the person's checkout shares.
const ALL_ACTIVE = { "submodule.active": "." };

/** The submodules that a folder's `.gitmodules` names, and that lie inside it. */
export async function declaredSubmodules(
  git: Git,
  folder: string,
): Promise<{ name: string; path: string }[]> {
  if (!(await statIfThere(join(folder, ".gitmodules")))) return [];
  const query = ["config", "-z", "--file", ".gitmodules", "--get-regexp", "^submodule\\..*\\.path$"];
  const { stdout } = await git.attempt(query, { cwd: folder });
  return [...stdout.matchAll(/submodule\.([^\n]*)\.path\n([^\0]+)\0/g)]
    .map(([, name = "", path = ""]) => ({ name, path }))
    .filter(({ path }) => resolve(folder, path).startsWith(`${folder}/`));
}

/** Fills empty submodules, from the person's own copy where there is one. Resolves to warnings. */
export async function initSubmodules(
  worktree: Worktree,
  signal?: AbortSignal,
  under = "",
): Promise<string[]> {
  const folder = join(worktree.folder, under);
  const git = worktree.git.with({ cwd: folder, signal, timeoutMs: CLONE_TIMEOUT_MS });
  const warnings: string[] = [];
  for (const { name, path } of await declaredSubmodules(git, folder)) {
    const cwd = join(folder, path);
    if (!(await statIfThere(cwd)) || (await listIfThere(cwd)).length > 0) continue;
    const failure = await clone(git, name, path, cwd, join(worktree.repository.top, under, path));
    if (failure !== null) {
      const shown = join(under, path);
      const next = "Run `git submodule update --init` in your checkout before the next run.";
      warnings.push(`The submodule ${shown} could not be checked out (${failure}). ${next}`);
    } else if (under.split("/").length < MAX_FOLDER_DEPTH) {
      warnings.push(...(await initSubmodules(worktree, signal, join(under, path))));
    }
  }
  return warnings;
}

async function clone(
  git: Git,
  name: string,
  path: string,
  cwd: string,
  theirs: string,
): Promise<string | null> {
  const update = ["submodule", "update", "--checkout", "--force", "--", `:(literal)${path}`];
  if (await statIfThere(join(theirs, ".git"))) {
    const config = { ...ALL_ACTIVE, [`submodule.${name}.url`]: theirs, "protocol.file.allow": "always" };
    const local = await git.attempt(update, { config });
    if (!(await statIfThere(join(cwd, ".git")))) return local.exitCode === 0 ? null : firstLine(local.output);
    const origin = await readConfig(git.with({ cwd: theirs }), "remote.origin.url");
    if (origin !== null) await git.run(["config", "remote.origin.url", origin], { cwd });
    if (local.exitCode === 0) return null;
  }
  const { exitCode, output, timedOut } = await git.attempt(update, { config: ALL_ACTIVE });
  if (exitCode === 0) return null;
  // A clone without its commit would look like an agent's edit.
  await remove(join(cwd, ".git"));
  return timedOut ? "it took too long" : firstLine(output);
}

function firstLine(output: string): string {
  return (output.match(/^fatal: (.*)/m)?.[1] ?? output.split("\n", 1)[0] ?? "").slice(0, 300);
}

/** What differs inside the submodules that a status lists, at any depth, by paths from the worktree's top. */
export async function submoduleChanges(
  worktree: Worktree,
  status: Status,
  prefix: GitPath = "",
): Promise<{ path: GitPath; edited: boolean; changed: GitPath[]; untracked: GitPath[] }[]> {
  const changes = [];
  for (const submodule of status.submodules) {
    const path = prefix + submodule.path;
    const inner = await readStatus(worktree.git.with({ cwd: join(worktree.folder, pathText(path)) }));
    const edited =
      inner.staged.length + inner.changed.length > 0 || inner.submodules.some(({ moved }) => moved);
    const untracked = inner.untracked
      .map((file) => `${path}/${file}`)
      .filter((file) => !worktree.keptOut.has(file));
    const changed = [...inner.staged, ...inner.changed].map((file) => `${path}/${file.path}`);
    changes.push(
      { path, edited, changed, untracked },
      ...(await submoduleChanges(worktree, inner, `${path}/`)),
    );
  }
  return changes;
}

/** Whether a submodule's commit came from its remote. Any other would be lost with the worktree. */
export async function isPublished({ git, folder }: Worktree, path: GitPath): Promise<boolean> {
  const query = ["for-each-ref", "--count=1", "--contains=HEAD", "refs/remotes", "refs/tags"];
  return (await git.attempt(query, { cwd: join(folder, pathText(path)) })).stdout !== "";
}

/** Submodules that were never checked out and yet hold files, which git does not look at. */
export async function filledByHand({ git, folder, index }: Worktree): Promise<string[]> {
  const paths: string[] = [];
  for (const { path } of await declaredSubmodules(git, folder)) {
    const names = await listIfThere(join(folder, path));
    if (names.length === 0 || names.includes(".git")) continue;
    if ((await index.git.run(["ls-files", "--stage", "--", `:(literal)${path}`])).startsWith("160000"))
      paths.push(path);
  }
  return paths;
}

/** Puts the submodules that a status lists back at their commits, with no edits. */
export async function resetSubmodules(worktree: Worktree, status: Status, rescue: Rescue): Promise<void> {
  const changes = await submoduleChanges(worktree, status);
  await rescue.setAside(worktree.folder, [
    ...new Set(changes.flatMap(({ changed, untracked }) => [...changed, ...untracked])),
  ]);
  if (!status.submodules.some(({ moved }) => moved) && !changes.some(({ edited }) => edited)) return;
  const paths = status.submodules.map(({ path }) => `:(literal)${pathText(path)}`);
  const flags = ["--checkout", "--force", "--recursive", "--", ...paths];
  const git = worktree.git.with({ config: ALL_ACTIVE, timeoutMs: CLONE_TIMEOUT_MS });
  if ((await git.attempt(["submodule", "update", "--no-fetch", ...flags])).exitCode === 0) return;
  // The base has moved a submodule on. The person's copy is the nearest place that may have the commit.
  for (const path of status.submodules.map((submodule) => pathText(submodule.path))) {
    const refspecs = ["+HEAD:refs/remotes/checkout/HEAD", "+refs/remotes/origin/*:refs/remotes/origin/*"];
    const theirs = join(worktree.repository.top, path);
    await git.attempt(["fetch", "--quiet", "--no-prune", theirs, ...refspecs], {
      cwd: join(worktree.folder, path),
    });
  }
  await git.run(["submodule", "update", ...flags]);
}

/** Points submodules at their git folders again, after the repository has moved from under them. */
export async function relinkSubmodules(git: Git, folder: string, gitDir: string): Promise<void> {
  for (const { name, path } of await declaredSubmodules(git, folder)) {
    const [inner, innerGitDir] = [join(folder, path), join(gitDir, "modules", name)];
    if ((await linkTarget(inner)) === null || !(await statIfThere(innerGitDir))) continue;
    await git.run(["config", "--file", join(innerGitDir, "config"), "core.worktree", inner]);
    await link(inner, innerGitDir);
    await relinkSubmodules(git, inner, innerGitDir);
  }
}
