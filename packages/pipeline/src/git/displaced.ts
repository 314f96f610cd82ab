import type { Checkpoint } from "../core/contract/checkpoint.js";
import { runTrailer } from "./commit-step.js";
import { isAncestor, resolveCommit } from "./repository.js";
import type { RunSite } from "./worktree.js";

/** Before a worktree is built anew, names the commits that are on the branch and not in the checkpoint. */
export async function keepBranchTip(site: RunSite, built: Checkpoint): Promise<string[]> {
  const tip = built.detached ? null : await branchTip(site);
  if (tip === null || (await isAncestor(site.repository.git, tip, built.head))) return [];
  const ref = await displace(site, tip);
  return [`${site.run.branch} had commits that the run's last checkpoint lacks. They are kept at ${ref}.`];
}

/**
 * Names the commits that the branch gained while the run stood still, since the run may now move it back.
 * After an `interrupted` effect, the tip may be a commit of the run's own that was never logged.
 */
export async function keepAddedCommits(
  site: RunSite,
  checkpoint: Checkpoint,
  interrupted = false,
): Promise<string[]> {
  const { git } = site.repository;
  const tip = await branchTip(site);
  if (tip === null || tip === checkpoint.head) return [];
  if (await isAncestor(git, tip, (await site.refs.read("checkpoints")) ?? checkpoint.head)) return [];
  if (
    interrupted &&
    (await git.run(["log", "-1", "--format=%B", tip, "--"])).includes(runTrailer(site.runId))
  )
    return [];
  return [
    `${site.run.branch} had commits that Correx did not make. The run goes on from its worktree's files and makes its own commits, so those are kept at ${await displace(site, tip)}.`,
  ];
}

/** Null for a queued run: a worker's own copy of the branch is from an earlier turn, and the remote has all of that. */
async function branchTip({ repository, run }: RunSite): Promise<string | null> {
  if (run.remote) return null;
  return resolveCommit(repository.git, `refs/heads/${run.branch}`);
}

function displace({ refs }: RunSite, commit: string): Promise<string> {
  return refs.write(`displaced/${commit.slice(0, 12)}`, commit);
}
