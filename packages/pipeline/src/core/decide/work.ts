import { pause, perform } from "@correx/engine";
import type { CommitMessage } from "../contract/results.js";
import { activeNotes, verdictOn } from "../state/notes.js";
import { currentStep, marksItem } from "../state/order.js";
import { outsideFailure, suspectChecks } from "../state/outside.js";
import {
  checkResults,
  currentFix,
  currentReview,
  mayPark,
  problemsOf,
  stuckReason,
} from "../state/problems.js";
import type { RunState } from "../state/state.js";
import { checkpointOf, cleanCheckpoint, hasChanges, hasOwnChanges, lastCommitOf } from "../state/worktree.js";
import { clip } from "../text.js";
import { commitBrief, developBrief, fixBrief, reviewBrief } from "./briefs.js";
import { outOfTime } from "./budget.js";
import { decideCall, decideOptionalCall, type RunDecision } from "./call.js";

const FINISH_SUBJECT = "Fix what the final review and checks found";

/** Takes a step, or the finish, to its commit. Null means that the finish is verified and has nothing to commit. */
export function decideWork(state: RunState): RunDecision | null {
  const { work } = state;
  if (work.skip) return park(state, "skipped", "A person skipped it.");
  const probe = decideProbe(state);
  if (probe) return probe;
  const stuck = stuckReason(state);
  if (stuck !== null) {
    if (mayPark(state)) return park(state, "stuck", stuck);
    return pause(`${work.step === null ? "The finish" : `Step ${work.step}`} is stuck. ${stuck}`);
  }
  if (work.step !== null && !work.developed) return decideDevelopment(state);
  return decideVerification(state) ?? decideCommit(state);
}

/** Before the code is blamed again, sees whether a check still passes where it did, and pauses if it does not. */
function decideProbe(state: RunState): RunDecision | null {
  const [suspect] = suspectChecks(state);
  const good = suspect?.record.lastGood;
  if (!suspect || !good) return null;
  const stop = outsideFailure(state) ?? outOfTime(state);
  if (stop !== null) return pause(stop);
  const { index } = suspect;
  // The work may have changed what the set-up installs, so the second run is after a set-up for that commit.
  const setUp = state.work.probes?.[index] !== undefined && state.spec.setup.length > 0;
  const checkpoint = { ...cleanCheckpoint(good.commit, good.tree), detached: true };
  return perform({ type: "ProbeCheck", index, checkpoint, setUp }, { stage: stageOf(state, "check") });
}

/** A step is not built on a stated dependency that is parked. It starts from its saved work, or from its revert. */
function decideDevelopment(state: RunState): RunDecision | null {
  const { steps, work } = state;
  const { after: stated = [], saved, undoes = 0 } = currentStep(state) ?? {};
  const parked = stated.filter((number) => steps[number - 1]?.state === "parked");
  if (parked.length === 0) {
    const stage = stageOf(state, "develop");
    const commit = saved?.commit ?? steps[undoes - 1]?.commit;
    if (!commit || work.applied) return decideCall(state, developBrief(state), stage);
    return perform(
      { type: "ApplyChange", commit, reverse: !saved, checkpoint: checkpointOf(state) },
      { stage },
    );
  }
  const which = parked.length === 1 ? `step ${parked[0]}, which is` : `steps ${parked.join(", ")}, which are`;
  return park(state, "stuck", `It depends on ${which} parked.`);
}

/** Marks the step's item before the checks, so that what they pass is what is committed, and finds which checks apply. */
function decidePreparation(state: RunState): RunDecision | null {
  const { spec, work } = state;
  const { step, marked, matched } = work;
  if (step === null) return null;
  const checkpoint = checkpointOf(state);
  const { head, tree } = checkpoint;
  if (marksItem(spec, step) && marked?.tree !== tree) return perform({ type: "MarkItem", step, checkpoint });
  if (work.applied?.conflicts.length && work.markers?.tree !== tree)
    return perform({ type: "FindMarkers", files: work.applied.conflicts, checkpoint });
  const selective = spec.checks.some(({ paths, when }) => paths && when === "step");
  return selective && matched?.tree !== tree ? perform({ type: "MatchPaths", from: head, tree }) : null;
}

/** Checks, review and fixes. Null means that the current tree is approved, with every note so far. */
function decideVerification(state: RunState): RunDecision | null {
  const fixing = currentFix(state);
  if (fixing) return decideCall(state, fixBrief(state, fixing), stageOf(state, "fix"));
  const preparation = decidePreparation(state);
  if (preparation) return preparation;
  const due = checkResults(state).find(({ result }) => result === "due");
  if (due) return decideCheck(state, due.index, stageOf(state, "check"));
  const problems = problemsOf(state);
  if (problems.length > 0) return decideCall(state, fixBrief(state, problems), stageOf(state, "fix"));
  return isReviewed(state)
    ? decideCleanCheck(state)
    : decideCall(state, reviewBrief(state), stageOf(state, "review"));
}

/** The worktree has files that no commit will, so the finished work is also checked without them. */
function decideCleanCheck(state: RunState): RunDecision | null {
  const { spec, work, branch } = state;
  const { commit, tree } = checkpointOf(state);
  if (work.step !== null || !spec.cleanCheck || spec.checks.length === 0 || branch.cleanTree === tree)
    return null;
  const late = outOfTime(state);
  return late
    ? pause(late)
    : perform({ type: "CheckCleanly", commit, tree }, { stage: stageOf(state, "check") });
}

/** The steering gate: a review of this very tree has seen every active note. */
function isReviewed(state: RunState): boolean {
  const notes = activeNotes(state);
  const review = currentReview(state);
  if (review) return notes.every((note) => verdictOn(note, review.notes));
  const { step, rounds, review: outdated } = state.work;
  if (step !== null) return state.spec.review === "end" && notes.length === 0 && hasOwnChanges(state);
  // The finish may rest on the steps' reviews, if nothing has changed or been objected to since, and no note is left open.
  if (rounds > 0 || outdated || state.branch.unreviewed || hasChanges(state)) return false;
  return notes.every(
    (note) => note.state === "followed" && verdictOn(note, state.branch.verdicts)?.verdict === "followed",
  );
}

function decideCommit(state: RunState): RunDecision | null {
  const { step, message, hook } = state.work;
  const stage = stageOf(state, "commit");
  if (!hasChanges(state)) return step === null ? null : perform({ type: "AcceptUnchanged", step }, { stage });
  const { head, tree } = checkpointOf(state);
  const commit = (chosen: CommitMessage): RunDecision =>
    perform({ type: "CreateCommit", step, parent: head, tree, message: chosen }, { stage });
  const title = currentStep(state)?.title ?? FINISH_SUBJECT;
  if (!hasOwnChanges(state) && state.work.rounds === 0)
    return commit({ subject: clip(`Mark as done: ${title}`, 200) });
  // Reviews are left to the end to save calls, so none is spent on a message.
  const drafts = !message && !hook && !state.work.merging && state.spec.review !== "end";
  return (
    (drafts && decideOptionalCall(state, commitBrief(state), stage)) || commit(message ?? { subject: title })
  );
}

/** A check that a reload has added is first tried on the last commit, so that the current work is not its own measure. */
export function decideBaseline(state: RunState, index: number): RunDecision {
  if (!hasChanges(state) || outOfTime(state)) return decideCheck(state, index, "prepare");
  const checkpoint = { ...lastCommitOf(state), detached: true };
  return perform({ type: "RunCheck", index, tree: checkpoint.tree, checkpoint }, { stage: "prepare" });
}

function decideCheck(state: RunState, index: number, stage: string): RunDecision {
  const late = outOfTime(state);
  return late ? pause(late) : perform({ type: "RunCheck", index, tree: checkpointOf(state).tree }, { stage });
}

function park(state: RunState, cause: "stuck" | "skipped", reason: string): RunDecision | null {
  const { step, applied, merging } = state.work;
  if (step === null) return null;
  // A step that never began has no stage to stay in.
  const begun = state.lifecycle.stage?.startsWith(`step-${step}/`);
  const stage = begun ? {} : { stage: stageOf(state, "develop") };
  const current = checkpointOf(state);
  // What is parked replaces the step's saved work, so it has to include it.
  const saved = applied ? undefined : state.steps[step - 1]?.saved;
  if (saved && hasOwnChanges(state))
    return perform({ type: "ApplyChange", commit: saved.commit, reverse: false, checkpoint: current }, stage);
  const offered = applied ? undefined : merging?.candidate.checkpoint;
  const checkpoint = offered ?? (hasOwnChanges(state) ? current : lastCommitOf(state));
  return perform({ type: "ParkStep", step, checkpoint, cause, reason }, stage);
}

function stageOf({ work }: RunState, part: string): string {
  return `${work.step === null ? "finish" : `step-${work.step}`}/${part}`;
}
