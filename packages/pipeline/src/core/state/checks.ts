import type { Checkpoint } from "../contract/checkpoint.js";
import type { CheckFinishedEvent } from "../contract/worktree-events.js";
import type { RunPayload } from "./run-event.js";
import type { CheckRecord, Failure, RunState } from "./state.js";

/** How many of a check's latest passes are remembered, besides that of the last commit, which parking goes back to. */
const MAX_PASSED_TREES = 32;

/** Records each check's results by tree. */
export function reduceChecks(state: RunState, payload: RunPayload): RunState {
  if (payload.type === "CommitCreated") {
    const lastGood = { commit: payload.commit, tree: payload.tree };
    const checks = state.checks.map((check) =>
      check.passedTrees.includes(payload.tree) ? { ...check, lastGood } : check,
    );
    return { ...state, checks };
  }
  if (payload.type !== "CheckFinished") return state;
  const checks = state.checks.map((check, index) =>
    index === payload.index ? afterRun(check, payload, state.worktree.checkpoint) : check,
  );
  return { ...state, checks };
}

function afterRun(
  check: CheckRecord,
  { outcome, tree, output, transcript }: CheckFinishedEvent,
  checkpoint: Checkpoint | null,
): CheckRecord {
  if (outcome === "unstartable" && !check.baseline) return check;
  const passed = outcome === "passed";
  const baseline = check.baseline ?? { passed, output };
  if (!passed)
    return { ...check, baseline, failure: { ...failedAgain(check.failure, tree, output), transcript } };
  const headTree = checkpoint?.headTree;
  const onBranch = tree === headTree && !checkpoint?.detached;
  return {
    ...check,
    ...(onBranch && checkpoint && { lastGood: { commit: checkpoint.head, tree } }),
    baseline,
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
