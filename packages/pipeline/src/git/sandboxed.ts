// Git runs what a worktree tells it to: hooks, and the filters of a repository inside it. In a sandboxed run, Correx's
// own git, which is outside, must run neither.
import { copyFile, mkdir, writeFile } from "node:fs/promises";
import { join, resolve } from "node:path";
import { createGit, type Git, type GitOptions, type GitResult, plainText } from "@correx/workspace";
import type { Confine } from "../handlers/pipeline-context.js";
import { listIfThere, readIfThere, realPath, remove, statIfThere } from "./disk.js";
import { gitPaths, pathText, QUOTED } from "./git-path.js";
import { linkTarget } from "./registration.js";
import { readConfig } from "./repository.js";
import type { Rescue } from "./rescue.js";
import { declaredSubmodules } from "./submodules.js";
import type { Worktree } from "./worktree.js";

/** How a `git commit` went, with git's trace of its children. */
export interface CommitAttempt {
  readonly result: GitResult;
  readonly trace: string;
}

/**
 * Commits the index with the hooks confined. They may need to stage or stash, and `.git` is read-only to them. So the
 * commit is first made inside, in a git folder of its own, and then again outside from its tree and message.
 */
export async function commitConfined(
  worktree: Worktree,
  confine: Confine,
  args: readonly string[],
  options: GitOptions,
): Promise<CommitAttempt> {
  const { git, folder, paths } = worktree;
  const outside = { signal: options.signal, timeoutMs: options.timeoutMs };
  const hooks = await hooksFolder(worktree, options);
  const configured = await git.attempt(["config", "--get-regexp", "^hook\\."], { hooks: true });
  if (configured.exitCode !== 0 && (await listIfThere(hooks)).every((name) => name.endsWith(".sample")))
    return { result: await git.attempt(args, { ...outside, input: options.input }), trace: "" };

  const scratch = join(paths.root, "sandbox", "git");
  const [trace, bundle] = [join(scratch, "trace"), join(scratch, "bundle")];
  try {
    const parent = await makeGitFolder(worktree, scratch);
    const [, name = "", email = ""] =
      /^(.*) <(.*)>/.exec(await git.run(["var", "GIT_COMMITTER_IDENT"])) ?? [];
    const inside = createGit(confine({ kind: "hook", read: [hooks], write: [scratch] }), {
      ...outside,
      cwd: folder,
      env: { GIT_DIR: scratch },
      config: { "user.name": name, "user.email": email, "commit.gpgSign": "false" },
    });
    const result = await inside.attempt(args, {
      ...options,
      config: { "core.hooksPath": hooks },
      env: { GIT_TRACE2_EVENT: trace },
    });
    if (result.exitCode !== 0)
      return {
        result,
        trace: (await statIfThere(trace))?.isFile() ? ((await readIfThere(trace)) ?? "") : "",
      };
    // Objects that come through a bundle are checked against their ids.
    await inside.run(["bundle", "create", "--quiet", bundle, `${parent}..HEAD`]);
    const [commit = ""] = (await git.run(["bundle", "unbundle", bundle], outside)).split(" ");
    await git.run(["read-tree", "--reset", commit]);
    const again = ["commit", "--quiet", "--cleanup=verbatim", "--reset-author", "--reuse-message", commit];
    return { result: await git.attempt(again, outside), trace: "" };
  } finally {
    await remove(scratch);
  }
}

/** Makes a git folder with the worktree's index, branch and settings, that borrows the objects. Resolves to HEAD. */
async function makeGitFolder(
  { git, folder, gitDir, repository, run }: Worktree,
  scratch: string,
): Promise<string> {
  const { commonDir } = repository;
  await remove(scratch);
  for (const name of ["objects/info", "refs", "info"]) await mkdir(join(scratch, name), { recursive: true });
  const head = await git.run(["rev-parse", "HEAD"]);
  const refs = await git.run([
    "for-each-ref",
    "--format=%(objectname) %(refname)",
    "refs/heads",
    "refs/remotes",
    "refs/tags",
  ]);
  const files = {
    HEAD: `ref: refs/heads/${run.branch}`,
    "packed-refs": refs,
    "objects/info/alternates": join(commonDir, "objects"),
    config: [
      `[include]\npath = ${JSON.stringify(join(commonDir, "config"))}`,
      `[core]\nrepositoryFormatVersion = 1\nbare = false\nworktree = ${JSON.stringify(folder)}`,
      `[extensions]\nobjectFormat = ${head.length === 40 ? "sha1" : "sha256"}`,
    ].join("\n"),
  };
  for (const [name, text] of Object.entries(files)) await writeFile(join(scratch, name), `${text}\n`);
  await copyFile(join(gitDir, "index"), join(scratch, "index"));
  for (const name of ["shallow", "info/exclude", "info/attributes"])
    if (await statIfThere(join(commonDir, name))) await copyFile(join(commonDir, name), join(scratch, name));
  return head;
}

/** Runs the pre-push hook in the sandbox, as git would for this update. Resolves to its objection, or to null. */
export async function confinedPrePush(
  worktree: Worktree,
  confine: Confine,
  { remote, update }: { readonly remote: string; readonly update: string },
  options: GitOptions,
): Promise<string | null> {
  const hooks = await hooksFolder(worktree, options);
  const url =
    (await readConfig(worktree.git, `remote.${remote}.url`))?.replace(/:\/\/[^/@]+@/, "://") ?? remote;
  const { exitCode, output } = await confine({ kind: "hook", read: [hooks] }).start({
    command: ["/bin/sh", "-c", '[ ! -x "$0" ] || "$0" "$@"', join(hooks, "pre-push"), remote, url],
    cwd: worktree.folder,
    input: `${update}\n`,
    // Correx uploads those files itself.
    env: { GIT_LFS_SKIP_PUSH: "1" },
    signal: options.signal,
    timeoutMs: options.timeoutMs,
  }).result;
  return exitCode === 0
    ? null
    : `${plainText(output).slice(-4_000)}\nThe pre-push hook refused the push.`.trim();
}

async function hooksFolder({ git, folder }: Worktree, { config }: GitOptions): Promise<string> {
  return resolve(folder, await git.run(["rev-parse", "--git-path", "hooks"], { hooks: true, config }));
}

/** Sets aside a submodule's `.git` unless it leads to a git folder of Correx's making, which no agent can have written to. */
export async function disarmSubmodules(
  worktree: Worktree,
  rescue: Rescue,
  folder: string = worktree.folder,
  git: Git = worktree.index.git,
): Promise<void> {
  const entries = await git.run(["ls-files", "--stage"], { config: QUOTED });
  const tracked = [...entries.matchAll(/^160000 .*?\t(.+)$/gm)].flatMap(([, path = ""]) =>
    gitPaths(path).map(pathText),
  );
  const declared = (await declaredSubmodules(git, folder)).map(({ path }) => path);
  for (const path of new Set([...tracked, ...declared])) {
    const inner = resolve(folder, path);
    if ((await realPath(inner)) !== inner || !(await statIfThere(join(inner, ".git")))) continue;
    const target = await linkTarget(inner);
    if (target === null || !(await realPath(target)).startsWith(`${worktree.gitDir}/modules/`))
      await rescue.setAside(inner, [".git"]);
    else await disarmSubmodules(worktree, rescue, inner, worktree.git.with({ cwd: inner }));
  }
}
