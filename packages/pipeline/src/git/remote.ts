import { resolve } from "node:path";
import type { GitResult } from "@correx/workspace";
import type { PullRequestTarget } from "../handlers/run-git.js";
import { hookOptions } from "./commit-step.js";
import { listIfThere } from "./disk.js";
import { lines } from "./git-path.js";
import { isAncestor, type Repository, readConfig, shortName } from "./repository.js";
import { confinedPrePush } from "./sandboxed.js";
import type { RunSite, Worktree } from "./worktree.js";

/** Pushes `head` as the run's branch, with the person's hooks. Resolves to why that failed, or to null. */
export async function pushBranch(
  worktree: Worktree,
  remote: string,
  head: string,
  signal?: AbortSignal,
): Promise<string | null> {
  const { git, refs, run, repository } = worktree;
  const ref = `refs/heads/${run.branch}`;
  const pushed = await refs.read("pushed");
  const flags = ["--quiet", "--no-follow-tags", "--recurse-submodules=no"];
  // After a rebase the run may replace its own last push, and nothing else.
  if (pushed !== null && !(await isAncestor(git, pushed, head)))
    flags.push(`--force-with-lease=${ref}:${pushed}`);
  // A remote's relative path is meant from the person's checkout; a hook should see the run's files.
  const isRelative = (await readConfig(git, `remote.${remote}.url`))?.startsWith(".");
  const where = isRelative ? { cwd: repository.top, hooks: true } : await hookOptions(worktree);
  const timeoutMs = run.policy.setupTimeoutMs;
  if (worktree.confine) {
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
      hooks: !worktree.confine,
      config: { ...(!worktree.confine && where.config), "advice.pushUpdateRejected": "false" },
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

/** The repository that was pushed to, where `gh` could take it for another, and the base's name there. */
export async function pullRequestTarget({ repository: { git }, run }: RunSite): Promise<PullRequestTarget> {
  const several = lines(await git.run(["remote"])).length > 1;
  const url =
    several && run.publish ? await git.run(["remote", "get-url", "--push", "--", run.publish.remote]) : null;
  const repository = url?.replace(/^(https?:\/\/)[^/]*@/, "$1") ?? null;
  const { ref, remote } = run.base;
  if (ref === null) return { repository, baseBranch: null };
  const name = shortName(ref);
  return { repository, baseBranch: remote === null ? name : name.slice(remote.length + 1) };
}
