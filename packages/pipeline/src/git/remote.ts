import { resolve } from "node:path";
import type { Git, GitResult } from "@correx/workspace";
import { hookOptions } from "./commit-step.js";
import { listIfThere } from "./disk.js";
import { isAncestor, type Repository, readConfig } from "./repository.js";
import { confinedPrePush } from "./sandboxed.js";
import type { RunSite, Worktree } from "./worktree.js";

/** With these a fetch moves no ref but those that it names, so that runs that share a repository do not contend. */
export const FETCH_FLAGS: readonly string[] = [
  "--quiet",
  "--no-tags",
  "--no-prune",
  "--no-write-fetch-head",
  "--no-recurse-submodules",
  "--refmap=",
];

/** Pushes `head` as the run's branch, with the person's hooks. Resolves to why that failed, or to null. */
export async function pushBranch(
  site: RunSite | Worktree,
  remote: string,
  head: string,
  signal?: AbortSignal,
): Promise<string | null> {
  const { refs, run, repository } = site;
  const worktree = "folder" in site ? site : null;
  const { git } = worktree ?? repository;
  const ref = `refs/heads/${run.branch}`;
  const pushed = await refs.read("pushed");
  const flags = ["--quiet", "--no-follow-tags", "--recurse-submodules=no"];
  // After a rebase the run may replace its own last push, and nothing else.
  if (pushed !== null && !(await isAncestor(git, pushed, head)))
    flags.push(`--force-with-lease=${ref}:${pushed}`);
  // A remote's relative path is meant from the person's checkout; a hook should see the run's files.
  const isRelative = (await readConfig(git, `remote.${remote}.url`))?.startsWith(".");
  const where = isRelative || !worktree ? { cwd: repository.top, hooks: true } : await hookOptions(worktree);
  const timeoutMs = run.policy.setupTimeoutMs;
  if (worktree?.confine) {
    const update = `${head} ${head} ${ref} ${pushed ?? "0".repeat(head.length)}`;
    const options = { ...(await hookOptions(worktree)), signal, timeoutMs };
    const objection = await confinedPrePush(worktree, worktree.confine, { remote, update }, options);
    if (objection !== null) return objection;
  }
  const upload = await uploadLargeFiles(repository, remote, [`${head}:${ref}`], { signal, timeoutMs });
  const { exitCode, timedOut, output } =
    upload ??
    (await git.attempt(["push", ...flags, "--", remote, `${head}:${ref}`], {
      ...where,
      hooks: !site.confine,
      config: { ...(!site.confine && where.config), "advice.pushUpdateRejected": "false" },
      timeoutMs,
      signal,
    }));
  if (exitCode !== 0) return timedOut ? "git push did not finish in time." : output;
  await refs.write("pushed", head);
  return null;
}

/**
 * Uploads the Git LFS files that a push of these refspecs needs. LFS leaves that to a hook, which may be off or
 * replaced. Resolves to the failure, or to null.
 */
export async function uploadLargeFiles(
  { git, commonDir }: Repository,
  remote: string,
  refspecs: readonly string[],
  options: { readonly signal?: AbortSignal; readonly timeoutMs: number },
): Promise<GitResult | null> {
  const storage = (await readConfig(git, "lfs.storage")) ?? "lfs";
  if ((await listIfThere(resolve(commonDir, storage, "objects"))).length === 0) return null;
  const updates = refspecs.map((refspec) => {
    const [commit = "", ref] = refspec.split(":");
    return `${commit} ${commit} ${ref} ${"0".repeat(commit.length)}\n`;
  });
  const result = await git.attempt(["lfs", "pre-push", remote], { ...options, input: updates.join("") });
  return result.exitCode === 0 ? null : result;
}

/** Fetches the run's branch from a remote. Resolves to its tip; null if it has none, undefined if it did not answer. */
export async function fetchPushed(
  { repository: { git }, run, refs }: Pick<RunSite, "repository" | "run" | "refs">,
  remote: string,
): Promise<string | null | undefined> {
  const [ref, options] = [`refs/heads/${run.branch}`, { timeoutMs: run.policy.setupTimeoutMs }];
  const { exitCode } = await git.attempt(
    ["fetch", ...FETCH_FLAGS, "--", remote, `+${ref}:${await refs.claim("theirs")}`],
    options,
  );
  if (exitCode === 0) return refs.read("theirs");
  if (!(await lacksBranch(git, remote, run.branch))) return undefined;
  // A lease on what is gone would refuse the next push.
  await refs.delete("pushed");
  return null;
}

/** True only if the remote answers, and has no such branch. */
export async function lacksBranch(git: Git, remote: string, branch: string): Promise<boolean> {
  const query = ["ls-remote", "--exit-code", "--", remote, `refs/heads/${branch}`];
  return (await git.attempt(query, { timeoutMs: 60_000 })).exitCode === 2;
}
