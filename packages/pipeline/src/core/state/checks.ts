import type { Checkpoint } from "../contract/checkpoint.js";
import type { CheckFinishedEvent } from "../contract/worktree-events.js";
import type { RunPayload } from "./run-event.js";
import type { CheckRecord, Failure, RunState } from "./state.js";

/** How many of a check's latest passes are remembered, besides that of the last commit, which parking goes back to. */
const MAX_PASSED_TREES = 32;

/** The record of a check that has never run. */
export const UNTRIED_CHECK: CheckRecord = { baseline: null, proven: "never", passedTrees: [], failure: null };

/** Records each check's results by tree. */
export function reduceChecks(state: RunState, payload: RunPayload): RunState {
  const checks = state.checks.map((check, index) => checkAfter(check, index, payload, state));
  return checks.every((check, index) => check === state.checks[index]) ? state : { ...state, checks };
}

function checkAfter(
  check: CheckRecord,
  index: number,
  payload: RunPayload,
  { worktree, work }: RunState,
): CheckRecord {
  switch (payload.type) {
    case "CheckFinished":
      return index === payload.index ? afterRun(check, payload, worktree.checkpoint) : check;
    case "CommitCreated": {
      const { commit, tree } = payload;
      // A merged step's pass may be its child's, made in another worktree than the one that would try it again.
      const passedHere = check.passedTrees.includes(tree) && !work.merging;
      return passedHere ? { ...check, lastGood: { commit, tree } } : check;
    }
    case "OrchestrationResumed":
      return check.start ? { ...check, start: "retry" } : check;
    case "EffectStarted":
      // An earlier version went on after one try.
      return check.start && payload.effect.type === "CallAgent" ? { ...check, start: undefined } : check;
    case "CheckpointSaved":
      return check.edits === "due" ? { ...check, edits: "kept" } : check;
    case "WorktreeOpened":
      return check.edits === "due" && payload.built ? { ...check, edits: undefined } : check;
    case "CheckpointRestored":
      return check.edits === "due" ? { ...check, edits: undefined } : check;
    case "InvocationSucceeded":
      return check.edits && "status" in payload.result.value ? { ...check, edits: undefined } : check;
    default:
      return check;
  }
}

function afterRun(
  check: CheckRecord,
  { outcome, tree, output, transcript }: CheckFinishedEvent,
  checkpoint: Checkpoint | null,
): CheckRecord {
  if (outcome === "unstartable" && !check.baseline) return check;
  const passed = outcome === "passed";
  const beforeWork = needsBaseline(check);
  const baseline = (!beforeWork && check.baseline) || { passed, output };
  if (!passed) {
    const start = beforeWork && outcome === "timeout" ? "timeout" : check.baseline ? undefined : "retry";
    return {
      ...check,
      baseline,
      start,
      failure: { ...failedAgain(check.failure, tree, output), transcript },
    };
  }
  const headTree = checkpoint?.headTree;
  const onBranch = tree === headTree && !checkpoint?.detached;
  return {
    ...check,
    ...(onBranch && checkpoint && { lastGood: { commit: checkpoint.head, tree } }),
    baseline,
    start: undefined,
    edits: check.edits ?? (beforeWork || tree !== checkpoint?.tree ? undefined : "due"),
    proven: onBranch || baseline.passed || check.proven === "branch" ? "branch" : "work",
    passedTrees: [tree, ...check.passedTrees].filter(
      (passed, age) => age < MAX_PASSED_TREES || passed === headTree,
    ),
    failure: null,
  };
}

export function failedAgain(failure: Failure | null, tree: string, output: string): Failure {
  return { tree, output, count: failuresOn(failure, tree) + 1 };
}

export function failuresOn(failure: Failure | null, tree: string): number {
  return failure?.tree === tree ? failure.count : 0;
}

/** The checks once the current work is on the branch or is set aside, and its passes with it. */
export function settleChecks(checks: readonly CheckRecord[], kept: boolean): readonly CheckRecord[] {
  return checks.map((check) =>
    check.proven === "work" ? { ...check, proven: kept ? "branch" : "never" } : check,
  );
}

/** The checks with their failures forgotten, so that they run again even on the same tree. */
export function forgetFailures(checks: readonly CheckRecord[]): readonly CheckRecord[] {
  return checks.map((check) => (check.failure ? { ...check, failure: null } : check));
}

/** Whether a check is not yet through with its runs before any work. */
export function needsBaseline({ baseline, start }: CheckRecord): boolean {
  return baseline === null || start !== undefined;
}

/** The commands of the checks that failed both tries before any work, and have not passed since. */
export function redChecks({ spec, checks }: RunState): readonly string[] {
  return spec.checks.flatMap(({ run }, index) => {
    const check = checks[index];
    return check?.baseline?.passed === false && !check.start && check.proven === "never" ? [run] : [];
  });
}
