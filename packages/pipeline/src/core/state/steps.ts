import type { CommitCreatedEvent } from "../contract/branch-events.js";
import { isBetweenMerges, laneOf } from "../parallel/lane.js";
import { settleChecks } from "./checks.js";
import { workOn } from "./initial.js";
import { closeStepNotes, revertVerdicts } from "./notes.js";
import { firstReady, withStep, withSteps } from "./order.js";
import { firstOutput, problemsOf, stuckReason } from "./problems.js";
import type { RunPayload } from "./run-event.js";
import type { RunState, Step } from "./state.js";
import { withWork } from "./work.js";
import { checkpointOf, cleanCheckpoint, hasChanges, lastCommitOf, withWorktree } from "./worktree.js";

/** Keeps the plan, and settles work: committed, unchanged, parked or skipped. */
export function reduceSteps(state: RunState, payload: RunPayload): RunState {
  switch (payload.type) {
    case "StepAdded":
      return takeUpAddedStep({ ...state, steps: withSteps(state.steps, [{ title: payload.title }]) });
    case "SkipRequested":
      if (payload.step === state.work.step && !isBetweenMerges(state)) return withWork(state, { skip: true });
      return state.steps[payload.step - 1]?.state === "pending" && !laneOf(state, payload.step)
        ? withStep(state, payload.step, { state: "skipped" })
        : state;
    case "CommitCreated":
      return afterCommit(state, payload);
    case "StepUnchanged":
      return finishStep(approved(state), payload.step, { state: "unchanged" });
    case "StepParked": {
      const { step, cause, ref, reason } = payload;
      const restored = withWorktree(revertVerdicts(state), {
        checkpoint: lastCommitOf(state),
        pendingCleanup: "restore",
      });
      const facts = setAside(state, ref);
      // The step that it was being parked for may have been retried meanwhile.
      const needed = state.steps[step - 1]?.after?.map((number) => state.steps[number - 1]?.state) ?? [];
      if (
        facts.dependent &&
        !needed.includes("parked") &&
        cause === "stuck" &&
        needed.includes("pending") &&
        ref === null
      )
        return nextWork(restored);
      const parked = withStep(restored, step, {
        state: cause === "stuck" ? "parked" : "skipped",
        reason,
        ...facts,
      });
      return afterSettling({ ...parked, checks: settleChecks(state.checks, false) });
    }
    case "correx.PlanEdited":
    case "correx.StepRetried":
    case "EffectCompleted":
      return takeUpAddedStep(state);
    default:
      return state;
  }
}

/** What a retry and the person need to know of the current work. */
function setAside(state: RunState, ref: string | null): Partial<Step> {
  const { work } = state;
  const offered = work.applied ? undefined : work.merging?.candidate;
  const problems =
    work.blocked === null ? problemsOf(state) : (work.merging?.candidate.problems ?? problemsOf(state));
  const output = firstOutput(problems);
  const facts = { output, dependent: !work.skip && stuckReason(state) === null, answers: work.answers };
  // Saved work that was not taken up stays as it is.
  if (ref === null && !work.applied) return facts;
  const saved = {
    commit: (offered?.checkpoint ?? checkpointOf(state)).commit,
    conflicts: (offered ?? work.applied)?.conflicts ?? [],
  };
  return { ...facts, ref, saved: ref === null ? undefined : saved };
}

function afterCommit(state: RunState, { step, commit, tree }: CommitCreatedEvent): RunState {
  const rewritten = tree !== checkpointOf(state).tree;
  // A hook changed the approved tree: fold the commit back and verify again. A hook that changes it every
  // time would never let go, so the second such commit stands, and the finish verifies it.
  if (rewritten && !state.work.rewritten)
    return withWork(withWorktree(state, { pendingCleanup: "save" }), { rewritten });

  const settled = withWorktree(approved(state, rewritten), {
    checkpoint: cleanCheckpoint(commit, tree),
    pendingCleanup: "restore",
  });
  const unreviewed = rewritten || (step !== null && state.branch.unreviewed);
  const counted = {
    ...settled,
    branch: { ...settled.branch, unreviewed, commitCount: state.branch.commitCount + 1 },
  };
  if (step !== null) return finishStep(counted, step, { state: "committed", commit });
  // The finish keeps its rounds while hooks keep undoing its approval, so that it comes to an end.
  return {
    ...counted,
    attempts: null,
    work: { ...workOn(state.steps, null), rounds: rewritten ? state.work.rounds : 0 },
  };
}

/** Makes the review of the current work the branch's own. */
function approved(state: RunState, rewritten = false): RunState {
  const verdicts = state.work.review?.notes ?? [];
  return {
    ...closeStepNotes(state, verdicts, rewritten),
    checks: settleChecks(state.checks, true),
    branch: { ...state.branch, verdicts },
  };
}

/** Steps that were planned together, or whose reviews are left to the end, are reviewed together at the finish. */
function finishStep(state: RunState, step: number, outcome: Partial<Step>): RunState {
  const { spec, steps, work } = state;
  const reviewedTogether =
    spec.review === "end" || (spec.checklist === null && steps.length > (spec.firstStep ?? 1));
  const branch = reviewedTogether ? { ...state.branch, unreviewed: true } : state.branch;
  const workingMs = state.spend.workingMs - (work.begunAtMs ?? state.spend.workingMs);
  const done = { ...outcome, summary: work.summary, workingMs, ref: null, reason: null };
  return afterSettling(
    withStep({ ...state, branch }, step, { ...done, saved: undefined, output: undefined }),
  );
}

function afterSettling(state: RunState): RunState {
  const { scheduledPause, work } = state;
  return nextWork({ ...state, scheduledPause: scheduledPause && { ...scheduledPause, after: work.step } });
}

function nextWork(state: RunState): RunState {
  return { ...state, attempts: null, work: workOn(state.steps, firstReady(state.steps)) };
}

/** Leaves the finish for a step that a person added, once the finish has nothing in hand. */
function takeUpAddedStep(state: RunState): RunState {
  const { work, worktree, rebase } = state;
  if (!state.planned || work.step !== null || firstReady(state.steps) === null) return state;
  const unsettled = worktree.pendingCleanup !== null && worktree.pendingCleanup !== "restore";
  if (state.running || rebase.active || unsettled || hasChanges(state)) return state;
  // What the finish had against the branch is looked at again after the step.
  const objected = work.rounds > 0 || work.review?.issues.some(({ severity }) => severity === "blocking");
  const branch = objected ? { ...state.branch, unreviewed: true } : state.branch;
  return nextWork({ ...state, branch, rebase: { ...rebase, done: false } });
}
