import type { Checkpoint } from "./contract/checkpoint.js";
import type { Inheritance } from "./contract/inheritance.js";
import { isBetweenMerges } from "./parallel/lane.js";
import { forgetFailures, settleChecks } from "./state/checks.js";
import type { NoteRecord, RunState, Step } from "./state/state.js";
import { hasOwnChanges } from "./state/worktree.js";
import { clip } from "./text.js";
import { branchHeadOf } from "./view.js";

const MAX_EARLIER_TASKS = 20;

/** A finished run's branch as it is now, which a person may have changed. */
export interface FoundBranch {
  readonly tip: Checkpoint;
  /** What it stands on, and how many commits it has that have not landed. */
  readonly base: string;
  readonly commitCount: number;
  /** The remote that the branch was pushed to, if it was. */
  readonly remote?: string;
  /** Its tip there; null if it has been deleted, which also closes its pull request. */
  readonly pushed?: string | null;
}

/** The work that each step had done when a run was cancelled, by the step's number. */
export type UnfinishedWork = ReadonlyMap<number, NonNullable<Step["saved"]>>;

/** Finds that work in a run and in the `children` of its lanes. */
export function unfinishedWork(state: RunState, children: readonly RunState[]): UnfinishedWork {
  const found = new Map<number, NonNullable<Step["saved"]>>();
  const take = (
    step: number,
    { commit, tree, headTree }: Checkpoint,
    conflicts?: readonly string[] | null,
  ) => {
    // Work that has not taken up what the step had saved must not replace that.
    if (tree !== headTree && (conflicts || !state.steps[step - 1]?.saved))
      found.set(step, { commit, conflicts: conflicts ?? [] });
  };
  // A worker's slots are on that machine alone.
  for (const { step, candidate } of state.spec.remote ? [] : state.parallel.lanes)
    if (candidate) take(step, candidate.checkpoint, candidate.conflicts);
  for (const each of state.spec.remote ? [state] : [...children, state]) {
    const { step, applied, merging } = each.work;
    const isOwn = each !== state || !(isBetweenMerges(state) || (merging && !applied));
    if (step !== null && isOwn && each.worktree.checkpoint && hasOwnChanges(each))
      take(step, each.worktree.checkpoint, applied?.conflicts);
  }
  return found;
}

/** What a finished run hands to one that goes on from it with `task`. `planned` says that this adds no steps. */
export function inheritanceOf(
  state: RunState,
  unfinished: UnfinishedWork,
  found: FoundBranch,
  task: string,
  planned: boolean,
): Inheritance {
  const { worktree, branch, memory, spec, landed } = state;
  const { tip, base, commitCount, pushed = branch.pushed } = found;
  const asLeft = state.lifecycle.status === "COMPLETED" && tip.head === branchHeadOf(state);
  const tasks = new Set([...(memory.earlierTasks ?? []), clip(spec.task, 400)]);
  tasks.delete(clip(task, 400));
  return {
    planned,
    steps: state.steps.map((step) =>
      step.state === "pending" ? cutShort(step, unfinished.get(step.number)) : step,
    ),
    checks: forgetFailures(settleChecks(state.checks, false)),
    memory: { ...memory, earlierTasks: [...tasks].slice(-MAX_EARLIER_TASKS) },
    branch: {
      ...branch,
      base,
      commitCount,
      unreviewed: !asLeft && commitCount > 0,
      pushed,
      pullRequestUrl: landed || pushed === null ? null : branch.pullRequestUrl,
      publishFailed: false,
    },
    worktree: {
      id: spec.remote ? null : worktree.id,
      // What a person has committed may need other things installed.
      setUp: worktree.setUp && tip.head === branchHeadOf(state),
      checkpoint: tip,
      // Edits by hand in the worktree of a completed run are taken along, as in that of a paused one.
      pendingCleanup: asLeft ? "save" : "restore",
    },
  };
}

/** The notes that still bind work after a run's end. */
export function inheritedNotes({ notes, steps, lifecycle }: RunState): readonly NoteRecord[] {
  return notes.filter(({ state, late, closed, once, step }) => {
    if (state === "withdrawn" || late || closed) return false;
    const settled = step === null ? once : ["committed", "unchanged"].includes(steps[step - 1]?.state ?? "");
    return !(settled && state === "followed" && lifecycle.status === "COMPLETED");
  });
}

/** A step that a cancel left undone is skipped, and `retry` takes it up. */
function cutShort(step: Step, saved: Step["saved"]): Step {
  return {
    ...step,
    state: "skipped",
    reason: "The run was cancelled before it was done.",
    ...(saved && { saved }),
  };
}
