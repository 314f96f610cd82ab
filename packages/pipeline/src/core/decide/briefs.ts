import type { Brief, CheckReport, MissingStep, OutlineItem, Problem } from "../contract/effects.js";
import { activeNotes, isDue, verdictOn } from "../state/notes.js";
import { currentStep, inOrder, predecessorsOf } from "../state/order.js";
import { checkResults } from "../state/problems.js";
import type { RunState, Step } from "../state/state.js";
import { checkpointOf, hasOwnChanges } from "../state/worktree.js";
import { clip } from "../text.js";

/** Steps shown on each side of the current one, so that a prompt does not grow with the plan. */
const OUTLINE_REACH = 10;

export function planBrief(state: RunState): Brief {
  return { role: "plan", checks: checksBeforeWork(state) };
}

export function developBrief(state: RunState): Brief {
  const missing = missingSteps(state);
  const { applied } = state.work;
  const { saved, reason, dependent, undoes } = currentStep(state) ?? {};
  return {
    role: "develop",
    outline: outlineOf(state),
    checks: checksBeforeWork(state),
    ...(missing.length > 0 && { missing }),
    ...(applied && (saved || undoes) && { applied: { change: saved ? "saved" : "revert", ...applied } }),
    ...(reason && !dependent && { parkedFor: clip(reason, 1000) }),
  };
}

export function reviewBrief(state: RunState): Brief {
  const { head, tree } = checkpointOf(state);
  const wholeBranch = state.work.step === null;
  const notes = activeNotes(state);
  const checks = checkResults(state).map(({ spec, record, result }): CheckReport => {
    const passed = result === "passed";
    return {
      command: spec.run,
      passed,
      failedBefore: record.proven === "never",
      ...(!passed && { output: record.failure?.output ?? "" }),
    };
  });
  return {
    role: "review",
    outline: outlineOf(state),
    from: wholeBranch ? state.branch.base : head,
    tree,
    unchanged: !hasOwnChanges(state) && (!wholeBranch || head === state.branch.base),
    developerSummary: state.work.summary,
    checks,
    followedNoteIds: notes
      .filter((note) => verdictOn(note, state.branch.verdicts)?.verdict === "followed")
      .map(({ id }) => id),
    dueNoteIds: notes.filter((note) => isDue(note, state)).map(({ id }) => id),
    ...(state.work.history.length > 0 && { earlierRounds: state.work.history }),
    ...(wholeBranch && { settlesMinorIssues: true }),
  };
}

export function fixBrief(state: RunState, problems: readonly Problem[]): Brief {
  const { head, tree } = checkpointOf(state);
  const { step, message, rounds, history, summary, mergedMeanwhile } = state.work;
  return {
    role: "fix",
    problems,
    message,
    round: rounds + 1,
    earlierRounds: history,
    ...(mergedMeanwhile.length > 0 && { mergedMeanwhile }),
    developerSummary: summary,
    from: step === null ? state.branch.base : head,
    tree,
  };
}

export function commitBrief(state: RunState): Brief {
  const { head, tree } = checkpointOf(state);
  const { summary, history } = state.work;
  const account = [summary, ...history.map(({ reply }) => `Fix: ${reply}`)].filter(Boolean).join("\n");
  return { role: "commit", from: head, tree, developerSummary: account || null };
}

function missingSteps(run: RunState): readonly MissingStep[] {
  const step = currentStep(run);
  return (step ? predecessorsOf(step) : []).flatMap((number) => {
    const { title = "", state, reason } = run.steps[number - 1] ?? {};
    if (state === "skipped") return [{ number, title, why: "The person skipped it." }];
    return state === "parked" ? [{ number, title, why: `It is parked. ${clip(reason ?? "", 400)}` }] : [];
  });
}

function checksBeforeWork(state: RunState): readonly CheckReport[] {
  return checkResults(state).map(({ spec, record }) => {
    const failedBefore = record.proven === "never";
    const output = record.failure?.output ?? record.baseline?.output ?? "";
    return { command: spec.run, passed: !failedBefore, failedBefore, ...(failedBefore && { output }) };
  });
}

/** A backlog's items stand alone, so a step of one is not shown the others. */
function outlineOf(run: RunState): readonly OutlineItem[] {
  const { spec, steps, work } = run;
  if (spec.checklist !== null && work.step !== null) return [];
  const centre = currentStep(run)?.place ?? steps.length;
  const stateOf = ({ number, state }: Step): OutlineItem["state"] => {
    if (state === "pending") return number === work.step ? "current" : "later";
    return state === "parked" || state === "skipped" ? "dropped" : "done";
  };
  return inOrder(steps)
    .slice(Math.max(0, centre - 1 - OUTLINE_REACH), centre + OUTLINE_REACH)
    .map((step) => ({ number: step.number, title: step.title, state: stateOf(step) }));
}
