import type { Brief, CheckReport, OutlineItem } from "../contract/effects.js";
import { activeNotes, isDue, verdictOn } from "../state/notes.js";
import { checkResults } from "../state/problems.js";
import type { RunState, Step } from "../state/state.js";
import { checkpointOf, hasChanges } from "../state/worktree.js";

/** Steps shown on each side of the current one, so that a prompt does not grow with the plan. */
const OUTLINE_REACH = 10;

export function planBrief(state: RunState): Brief {
  return { role: "plan", checks: checksBeforeWork(state) };
}

export function developBrief(state: RunState): Brief {
  return { role: "develop", outline: outlineOf(state), checks: checksBeforeWork(state) };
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
    unchanged: !hasChanges(state) && (!wholeBranch || head === state.branch.base),
    developerSummary: state.work.summary,
    checks,
    followedNoteIds: notes
      .filter((note) => verdictOn(note, state.branch.verdicts)?.verdict === "followed")
      .map(({ id }) => id),
    dueNoteIds: notes.filter((note) => isDue(note, state)).map(({ id }) => id),
  };
}

export function commitBrief(state: RunState): Brief {
  const { head, tree } = checkpointOf(state);
  return { role: "commit", from: head, tree, developerSummary: state.work.summary };
}

function checksBeforeWork(state: RunState): readonly CheckReport[] {
  return checkResults(state).map(({ spec, record }) => {
    const failedBefore = record.proven === "never";
    const output = record.failure?.output ?? record.baseline?.output ?? "";
    return { command: spec.run, passed: !failedBefore, failedBefore, ...(failedBefore && { output }) };
  });
}

function outlineOf({ steps, work }: RunState): readonly OutlineItem[] {
  const centre = work.step ?? steps.length;
  const stateOf = ({ number, state }: Step): OutlineItem["state"] => {
    if (state === "pending") return number === work.step ? "current" : "later";
    return state === "parked" || state === "skipped" ? "dropped" : "done";
  };
  return steps
    .slice(Math.max(0, centre - 1 - OUTLINE_REACH), centre + OUTLINE_REACH)
    .map((step) => ({ number: step.number, title: step.title, state: stateOf(step) }));
}
