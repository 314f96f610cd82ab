import type { Git, Processes } from "@correx/workspace";
import type { RunSpec } from "../core/contract/run-spec.js";
import type { FoundBranch, UnfinishedWork } from "../core/inherit.js";
import type { RunState } from "../core/state/state.js";
import { branchHeadOf } from "../core/view.js";
import { refused } from "../errors.js";
import { clonesAt } from "../remote/clone.js";
import { fetchFrom, pushTo, remoteRefs } from "../remote/saved-ref.js";
import { realPath } from "./disk.js";
import { signsCommits } from "./pick-commits.js";
import { chooseRemote } from "./publish-preflight.js";
import { linkTarget } from "./registration.js";
import { fetchPushed } from "./remote.js";
import {
  checkoutsOf,
  explained,
  isAncestor,
  type Repository,
  repositoryOfRun,
  resolveCommit,
} from "./repository.js";
import { checkpointAt, RunRefs } from "./run-refs.js";

/** Which finished run's branch a new run takes. */
export interface TakeOver {
  readonly state: RunState;
  readonly unfinished: UnfinishedWork;
  /** The finished run's spec, as it holds on this machine. */
  readonly here: RunSpec;
  readonly worktree: string;
  readonly newId: string;
  readonly processes: Processes;
}

/** Finds a finished run's branch as it is now, with what others have pushed to it, and lets the new run replace what the old one pushed. */
export function takeOverBranch(request: TakeOver): Promise<FoundBranch> {
  const { state, unfinished, here, worktree, newId, processes } = request;
  return explained(async () => {
    const ifGone = `Start a new run from ${here.branch} where it is now.`;
    const repository = await repositoryOfRun(here.repository, processes, ifGone);
    const { git } = repository;
    const head = branchHeadOf(state);
    const found = here.remote
      ? await remoteTip(here, state, newId, processes)
      : await localTip(repository, here, worktree);
    const refs = new RunRefs(repository, newId);
    // The worktree still has a step's saved work, and restoring it is then no loss to warn of.
    const left = state.worktree.checkpoint;
    if (left && !here.remote && unfinished.get(state.work.step ?? 0)?.commit === left.commit)
      await refs.keep(left);
    const wasPushed = state.branch.pushed !== null && !here.remote;
    const remote = wasPushed
      ? (here.publish?.remote ?? (await chooseRemote(repository, here.base)))
      : undefined;
    const theirs = remote ? await fetchPushed({ repository, run: here, refs }, remote) : undefined;
    const pushed = theirs === undefined ? state.branch.pushed : theirs;
    const own = found ?? head;
    const tip =
      theirs && theirs !== state.branch.pushed
        ? await withTheirs(git, here, own, theirs, state.branch.pushed)
        : own;
    // If this fails, the new run restores the files, and keeps a copy of what that replaces.
    if (tip !== head && !here.remote && (await linkTarget(worktree)) !== null)
      await git.attempt(["checkout", "--quiet", "--detach", tip, "--"], { cwd: worktree });
    // What has landed is the base's now, even if it got there under other ids.
    const base = state.landed ? ((await isAncestor(git, head, tip)) ? head : tip) : state.branch.base;
    const [tree, count] = await Promise.all([
      git.run(["rev-parse", `${tip}^{tree}`]),
      git.run(["rev-list", "--count", `${base}..${tip}`, "--"]),
    ]);
    if (wasPushed && pushed !== null) await refs.write("pushed", pushed);
    if (tip !== own) await git.run(["update-ref", "--no-deref", `refs/heads/${here.branch}`, tip]);
    return { tip: checkpointAt(tip, tree, false), base, commitCount: Number(count), remote, pushed };
  });
}

/** A commit with both the branch's work here and what someone else has pushed since `pushed`. */
async function withTheirs(
  git: Git,
  { branch, remote }: RunSpec,
  own: string,
  theirs: string,
  pushed: string | null,
): Promise<string> {
  if (own === pushed || (await isAncestor(git, own, theirs))) return theirs;
  if (await isAncestor(git, theirs, own)) return own;
  const merge = await git.attempt(["merge-tree", "--write-tree", theirs, own]);
  if (merge.exitCode !== 0) {
    const byHand = `Merge ${(remote ? own : theirs).slice(0, 12)} into ${branch}${remote ? " and push it" : ""}`;
    throw refused(
      `Someone else has pushed to ${branch}, and git cannot merge that by itself. ${byHand}, then try again.`,
    );
  }
  const flags = [(await signsCommits(git)) ? "-S" : "--no-gpg-sign", "-p", theirs, "-p", own];
  return git.run(["commit-tree", ...flags, "-m", `Merge what was pushed to ${branch}`, merge.stdout.trim()]);
}

async function localTip(
  repository: Repository,
  { branch }: RunSpec,
  worktree: string,
): Promise<string | null> {
  const own = await realPath(worktree);
  const elsewhere = (await checkoutsOf(repository, `refs/heads/${branch}`)).find((folder) => folder !== own);
  if (elsewhere === undefined) return resolveCommit(repository.git, `refs/heads/${branch}`);
  throw refused(
    `The run needs ${branch}, which is checked out in ${elsewhere}. Switch to another branch there, then try again.`,
  );
}

/** A queued run's head with what the remote's branch has besides, where a worker can fetch it. Null if that is nothing. */
async function remoteTip(
  here: RunSpec,
  state: RunState,
  newId: string,
  processes: Processes,
): Promise<string | null> {
  const clone = (await clonesAt(here.repository, processes)).find(({ name }) => name === here.remote?.name);
  const [ref, head] = [`refs/heads/${here.branch}`, branchHeadOf(state)];
  const theirs = clone && (await remoteRefs(clone, [ref])).get(ref);
  if (!clone || !theirs || theirs === head) return null;
  await fetchFrom(clone, [ref]);
  const { git } = clone.repository;
  if (await isAncestor(git, theirs, head)) return null;
  const tip = await withTheirs(git, here, head, theirs, state.branch.pushed);
  if (tip !== theirs) await pushTo(clone, [], [`+${tip}:refs/correx/${newId}/merged`]);
  return tip;
}
