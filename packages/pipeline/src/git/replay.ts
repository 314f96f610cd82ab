import type { BaseFetchedEvent } from "../core/contract/branch-events.js";
import type { Checkpoint } from "../core/contract/checkpoint.js";
import type { Conflict } from "../core/contract/effects.js";
import type { Replay } from "../handlers/run-git.js";
import { MAX_LISTED_FILES, unresolvedFiles } from "./conflict-markers.js";
import { pathText } from "./git-path.js";
import { clearLeftovers } from "./leftovers.js";
import { commitLike, commitsToPick, pickCommits } from "./pick-commits.js";
import { FETCH_FLAGS } from "./remote.js";
import { isAncestor, resolveCommit, shortName } from "./repository.js";
import { restoreWorktree } from "./restore.js";
import { checkpointAt, hasRunTrailer, runTrailer } from "./run-refs.js";
import { recordIndex } from "./save.js";
import { type RunSite, resetIndex, type Worktree } from "./worktree.js";

const FETCH_TIMEOUT_MS = 5 * 60_000;

/** Finds the base's tip, and the run's commits that must move onto it. */
export async function fetchBase(
  site: RunSite,
  base: string,
  head: string,
  signal?: AbortSignal,
): Promise<Omit<BaseFetchedEvent, "type">> {
  const { git } = site.repository;
  const { tip, ...rest } = await baseTip(site, signal);
  if (tip === null || tip === base || head === base) return { base, commits: [], ...rest };
  // The run must not bring back commits that were taken off the base. A tip that could not be fetched may just be old.
  const rewound = !rest.warning && !(await isAncestor(git, base, tip)) && (await isAncestor(git, base, head));
  if (!rewound && (await isAncestor(git, tip, head))) {
    return { base: (await isNewGround(site, tip, base)) ? tip : base, commits: [], ...rest };
  }
  if (!rewound && (await isShared(site, head, base, tip))) {
    const fork = (await git.attempt(["merge-base", tip, head])).stdout.trim() || base;
    const warning = `The branch was not rebased, as that would rewrite commits that people added to it. To bring it up to date, merge ${shortName(site.run.base.ref ?? tip)} into it.`;
    return { base: (await isNewGround(site, fork, base)) ? fork : base, commits: [], warning };
  }
  const commits = await commitsToPick(git, head, base, tip);
  return { base: commits.length > 0 ? tip : base, commits, ...(rewound && { rewound }), ...rest };
}

/** Whether a published branch has commits that no run made. A rebase would replace them, and drop what a merge changed. */
async function isShared({ repository, run }: RunSite, head: string, ...bases: string[]): Promise<boolean> {
  if (!run.continues || !run.publish) return false;
  const query = ["rev-list", "-1", "--basic-regexp", "--invert-grep", `--grep=^${runTrailer("")}`];
  return (await repository.git.run([...query, head, "--not", ...bases, "--"])) !== "";
}

/** Whether a commit under the branch came there by a person's rebase or merge, and is not the run's own. */
async function isNewGround(site: RunSite, commit: string, base: string): Promise<boolean> {
  return !(await isAncestor(site.repository.git, commit, base)) && !(await hasRunTrailer(site, commit));
}

async function baseTip(
  { repository, run, refs }: RunSite,
  signal?: AbortSignal,
): Promise<{ tip: string | null; warning?: string }> {
  const { ref, remote } = run.base;
  if (ref === null) return { tip: null };
  const name = shortName(ref);
  const known = await resolveCommit(repository.git, ref);
  if (remote === null) {
    if (known === null)
      return { tip: null, warning: `${name} no longer exists, so the run was not rebased.` };
    await refs.write("base", known);
    return { tip: known };
  }
  // Into a ref of the run's own, so that runs do not contend and the person's refs stay as they are.
  const refspec = `+refs/heads/${name.slice(remote.length + 1)}:${await refs.claim("base")}`;
  const fetch = await repository.git.attempt(["fetch", ...FETCH_FLAGS, "--", remote, refspec], {
    signal,
    timeoutMs: FETCH_TIMEOUT_MS,
  });
  if (fetch.exitCode === 0) return { tip: await refs.read("base") };
  const cause = fetch.timedOut ? "it took too long" : fetch.output.split("\n", 1)[0]?.slice(0, 300);
  return { tip: known, warning: `${name} could not be fetched (${cause}), so the branch may be behind it.` };
}

/** Applies commits to `onto` on a detached HEAD. A conflict becomes plain files with markers, which a checkpoint can hold. */
export async function replayCommits(
  worktree: Worktree,
  onto: string,
  commits: readonly string[],
  signal?: AbortSignal,
): Promise<Replay> {
  const { git, index } = worktree;
  const start = checkpointAt(onto, await git.run(["rev-parse", `${onto}^{tree}`]), true);
  await restoreWorktree(worktree, start);
  index.forget();
  const { tip, replayed, conflict } = await pickCommits(
    index.git.with({ signal }),
    start,
    commits,
    worktree.run.source,
  );
  if (conflict) await index.add(conflict.paths);
  const checkpoint = await recordIndex(worktree, tip.commit, true);
  await clearLeftovers(git, worktree.gitDir);
  await resetIndex(worktree);
  if (conflict === null) return { replayed, conflict, checkpoint };
  // Submodules do not follow a cherry-pick, and the resolver's checkpoint would take them as they stand.
  await restoreWorktree(worktree, checkpoint);
  const files = conflict.paths.slice(0, MAX_LISTED_FILES).map(pathText);
  return { replayed, conflict: { commit: conflict.commit, subject: conflict.subject, files }, checkpoint };
}

/** Commits a conflict's resolution in place of the original commit, unless it is unfinished. */
export async function concludeConflict(
  worktree: Worktree,
  conflict: Conflict,
  resolution: Checkpoint,
): Promise<Replay | { readonly unresolved: readonly string[] }> {
  const unresolved = await unresolvedFiles(worktree.git, conflict, resolution);
  if (unresolved.length > 0) return { unresolved: unresolved.slice(0, MAX_LISTED_FILES) };
  const { head, headTree, tree } = resolution;
  const made = await commitLike(worktree.git, conflict.commit, tree, { commit: head, tree: headTree });
  const checkpoint = checkpointAt(made?.commit ?? head, tree, true);
  await worktree.refs.keep(checkpoint);
  await restoreWorktree(worktree, checkpoint);
  return { replayed: [{ from: conflict.commit, to: made?.commit ?? null }], conflict: null, checkpoint };
}
