import { askingLane } from "../parallel/lane.js";
import { clip, lastLines, shortHash } from "../text.js";
import { forgetFailures } from "./checks.js";
import {
  type CheckResult,
  checkResults,
  currentFix,
  mayPark,
  RUNS_TO_FAIL,
  stuckReason,
} from "./problems.js";
import type { RunPayload } from "./run-event.js";
import type { RunState, Work } from "./state.js";
import { withWork } from "./work.js";

/** So many items in a row that no fix helps point to a common cause, though no probe has shown one. */
const MAX_UNFIXED_ITEMS = 3;

/** Finds out whether checks fail for a cause outside the code, and lets the work go on unharmed once that is gone. */
export function reduceOutside(state: RunState, payload: RunPayload): RunState {
  const { work } = state;
  switch (payload.type) {
    case "correx.CheckProbed": {
      const { index, passed, output, transcript } = payload;
      const runs = (work.probes?.[index]?.runs ?? 0) + 1;
      return withWork(state, { probes: { ...work.probes, [index]: { runs, passed, output, transcript } } });
    }
    case "InvocationSucceeded":
      return withWork(state, { probes: work.probes && {} });
    case "AnswerGiven":
    case "OrchestrationResumed":
      return outsideFailure(state) === null
        ? state
        : excused(state, payload.type === "AnswerGiven" ? null : {});
    case "CommitCreated":
    case "StepUnchanged":
      return { ...state, unfixedItems: 0 };
    case "StepParked":
      return payload.cause === "stuck" &&
        (work.blocked === null ? work.rounds > 0 : work.merging?.candidate.stuck?.cause === "unfixed")
        ? afterUnfixedItem(state)
        : state;
    default:
      return state;
  }
}

/** The work as if the failure had not been: the checks run again, and the last round is given back. */
function excused(state: RunState, probes: Work["probes"]): RunState {
  const rounds = Math.max(0, state.work.rounds - 1);
  return {
    ...state,
    checks: forgetFailures(state.checks),
    work: { ...state.work, probes, blocked: null, idleRound: null, rounds },
  };
}

function afterUnfixedItem(state: RunState): RunState {
  const unfixedItems = state.unfixedItems + 1;
  const more = state.steps.some(
    ({ number, state: reached }) => reached === "pending" && number !== state.work.step,
  );
  if (unfixedItems < MAX_UNFIXED_ITEMS || !more) return { ...state, unfixedItems };
  const reason = `${unfixedItems} items in a row were parked because no fix helped, so they may have one cause. The last: ${clip(stuckReason(state) ?? "", 400)} Resume to go on with the rest.`;
  return { ...state, unfixedItems: 0, halt: { kind: "pause", reason } };
}

/**
 * The checks that must pass on their last good commit before the code is blamed again: those that still fail
 * after a fix, and all of them before an item is parked on an agent's word.
 */
export function suspectChecks(state: RunState): readonly CheckResult[] {
  const { work, worktree, rebase } = state;
  if (work.probes === null || work.skip || !worktree.checkpoint || rebase.active) return [];
  const stuck = stuckReason(state) !== null;
  if (!stuck && (work.history.length === 0 || currentFix(state))) return [];
  const onWord = work.blocked !== null && mayPark(state);
  return checkResults(state).filter(
    ({ index, record, result }) =>
      record.lastGood && (onWord || result === "failed") && !work.probes?.[index]?.passed,
  );
}

/** What is wrong, if a check now fails on a commit that it passed on; else null. */
export function outsideFailure(state: RunState): string | null {
  for (const { index, spec, record } of suspectChecks(state)) {
    const probe = state.work.probes?.[index];
    if (!probe || probe.runs < RUNS_TO_FAIL) continue;
    return `The check \`${clip(spec.run, 200)}\` now also fails on ${shortHash(record.lastGood?.commit ?? "")}, where it passed, so the cause is outside the code. Put that right and resume; or resume with an answer, if it is this work's doing. It ends: ${lastLines(probe.output, 8)} (all in the run's transcripts/${probe.transcript})`;
  }
  return null;
}

/** What a stopped run wants to hear from a person. */
export function openQuestion(state: RunState): string | null {
  return (
    state.rebase.failure ??
    outsideFailure(state) ??
    stuckReason(state) ??
    askingLane(state)?.candidate?.stuck?.reason ??
    null
  );
}
