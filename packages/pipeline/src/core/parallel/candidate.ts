import type { Candidate } from "../contract/lane-events.js";
import { currentStep } from "../state/order.js";
import { outsideFailure } from "../state/outside.js";
import { currentFix, currentReview, problemsOf, stuckReason } from "../state/problems.js";
import type { RunState, Step, Work } from "../state/state.js";
import { checkpointOf } from "../state/worktree.js";

/** The current work, for whoever goes on with it. An item's mark is left out, as neighbouring marks would conflict. */
export function candidateOf(state: RunState, mergedMeanwhile: readonly number[] = []): Candidate {
  const { developed, summary, message, rounds, history, answers, applied, marked } = state.work;
  const { tree } = checkpointOf(state);
  const checkpoint = marked?.tree === tree ? marked.before : checkpointOf(state);
  const review = currentReview(state);
  return {
    checkpoint: { ...checkpoint, detached: true },
    developed,
    summary,
    message,
    rounds,
    history,
    answers,
    conflicts: applied?.conflicts ?? null,
    review: review && { summary: review.summary, issues: review.issues, notes: review.notes },
    passed: state.checks.flatMap(({ passedTrees }, index) =>
      passedTrees.includes(checkpoint.tree) ? [index] : [],
    ),
    problems: developed ? (currentFix(state) ?? problemsOf(state)) : [],
    mergedMeanwhile,
    stuck: stuckOf(state),
  };
}

/** The change that the queue applies. If the child stopped before it took up the step's saved work, it is that work. */
export function changeOf(state: RunState, { checkpoint, conflicts }: Candidate): NonNullable<Step["saved"]> {
  const untouched = conflicts === null && checkpoint.commit === checkpoint.head;
  const saved = untouched ? currentStep(state)?.saved : undefined;
  return saved ?? { commit: checkpoint.commit, conflicts: conflicts ?? [] };
}

function stuckOf(state: RunState): Candidate["stuck"] {
  const outside = outsideFailure(state);
  if (outside !== null) return { cause: "outside", reason: outside };
  const reason = stuckReason(state);
  return reason === null ? null : { cause: state.work.blocked === null ? "unfixed" : "blocked", reason };
}

/** What of a candidate holds whatever tree it is on. */
export function workFrom({
  developed,
  summary,
  message,
  rounds,
  history,
  answers,
}: Candidate): Partial<Work> {
  return { developed, summary, message, rounds, history, answers };
}
