import { pause, perform } from "@correx/engine";
import { activeNotes, verdictOn } from "../state/notes.js";
import {
  checkResults,
  currentFix,
  currentReview,
  mayPark,
  problemsOf,
  stuckReason,
} from "../state/problems.js";
import type { RunState } from "../state/state.js";
import { checkpointOf, hasChanges } from "../state/worktree.js";
import { commitBrief, developBrief, reviewBrief } from "./briefs.js";
import { outOfTime } from "./budget.js";
import { currentStep, decideCall, decideOptionalCall, type RunDecision } from "./call.js";

const FINISH_SUBJECT = "Fix what the final review and checks found";

/** Takes a step, or the finish, to its commit. Null means that the finish is verified and has nothing to commit. */
export function decideWork(state: RunState): RunDecision | null {
  const { work } = state;
  if (work.skip) return park(state, "skipped", "A person skipped it.");
  const stuck = stuckReason(state);
  if (stuck !== null) {
    if (mayPark(state)) return park(state, "stuck", stuck);
    return pause(`${work.step === null ? "The finish" : `Step ${work.step}`} is stuck. ${stuck}`);
  }
  if (work.step !== null && !work.developed)
    return decideCall(state, developBrief(state), stageOf(state, "develop"));
  return decideVerification(state) ?? decideCommit(state);
}

/** Checks, review and fixes. Null means that the current tree is approved, with every note so far. */
function decideVerification(state: RunState): RunDecision | null {
  const fixing = currentFix(state);
  const due = fixing ? undefined : checkResults(state).find(({ result }) => result === "due");
  if (due) return decideCheck(state, due.index, stageOf(state, "check"));
  const problems = fixing ?? problemsOf(state);
  if (problems.length > 0) {
    return decideCall(state, { role: "fix", problems, message: state.work.message }, stageOf(state, "fix"));
  }
  return isReviewed(state) ? null : decideCall(state, reviewBrief(state), stageOf(state, "review"));
}

/** The steering gate: a review of this very tree has seen every active note. */
function isReviewed(state: RunState): boolean {
  const notes = activeNotes(state);
  const review = currentReview(state);
  if (review) return notes.every((note) => verdictOn(note, review.notes));
  // The finish may rest on the steps' reviews, if nothing has changed or been objected to since, and no note is left open.
  const { step, rounds, review: outdated } = state.work;
  if (step !== null || rounds > 0 || outdated || state.branch.unreviewed || hasChanges(state)) return false;
  return notes.every(
    (note) => note.state === "followed" && verdictOn(note, state.branch.verdicts)?.verdict === "followed",
  );
}

function decideCommit(state: RunState): RunDecision | null {
  const { step, message, hook } = state.work;
  const stage = stageOf(state, "commit");
  if (!hasChanges(state)) return step === null ? null : perform({ type: "AcceptUnchanged", step }, { stage });
  const drafting = message || hook ? null : decideOptionalCall(state, commitBrief(state), stage);
  if (drafting) return drafting;
  const { head, tree } = checkpointOf(state);
  const subject = currentStep(state)?.title ?? FINISH_SUBJECT;
  return perform(
    { type: "CreateCommit", step, parent: head, tree, message: message ?? { subject } },
    { stage },
  );
}

export function decideCheck(state: RunState, index: number, stage: string): RunDecision {
  const late = outOfTime(state);
  return late ? pause(late) : perform({ type: "RunCheck", index, tree: checkpointOf(state).tree }, { stage });
}

function park(state: RunState, cause: "stuck" | "skipped", reason: string): RunDecision | null {
  const { step } = state.work;
  if (step === null) return null;
  // A step that never began has no stage to stay in.
  const begun = state.lifecycle.stage?.startsWith(`step-${step}/`);
  const effect = { type: "ParkStep", step, checkpoint: checkpointOf(state), cause, reason } as const;
  return perform(effect, begun ? {} : { stage: stageOf(state, "develop") });
}

function stageOf({ work }: RunState, part: string): string {
  return `${work.step === null ? "finish" : `step-${work.step}`}/${part}`;
}
