import type { RunOpenedEvent } from "../contract/opening.js";
import { NO_PARALLEL, NO_SPEND } from "../parallel/lane.js";
import { UNTRIED_CHECK } from "./checks.js";
import { firstReady, withSteps } from "./order.js";
import type { RunState, Step, Work } from "./state.js";

/** A run at its opening event. */
export function createdRun(
  { spec, requires = [], inherited }: Pick<RunOpenedEvent, "spec"> & Partial<Omit<RunOpenedEvent, "type">>,
  timestamp: string,
): RunState {
  // A continuation with no task of its own has its whole plan already.
  const steps = withSteps(inherited?.steps ?? [], inherited?.planned ? [] : (spec.checklist ?? []));
  return {
    spec,
    now: Date.parse(timestamp),
    lifecycle: {
      status: "IDLE",
      reason: null,
      cancelled: false,
      stage: null,
      waiting: null,
      runner: null,
      hosts: [],
      createdAt: timestamp,
    },
    halt: null,
    running: null,
    worktree: {
      id: null,
      open: false,
      setUp: false,
      released: false,
      checkpoint: null,
      pendingCleanup: null,
      ...inherited?.worktree,
    },
    requires,
    planned: spec.checklist !== null || inherited?.planned === true,
    approved: false,
    scheduledPause: null,
    continuedBy: null,
    landed: null,
    steps,
    work: workOn(steps, firstReady(steps)),
    checks: inherited?.checks ?? spec.checks.map(() => UNTRIED_CHECK),
    parallel: NO_PARALLEL,
    unfixedItems: 0,
    notes: [],
    memory: inherited?.memory ?? { planSummary: null, answers: [], lessons: [], minorIssues: [] },
    branch: inherited?.branch ?? {
      base: spec.base.commit,
      commitCount: 0,
      verdicts: [],
      unreviewed: false,
      pushed: null,
      pullRequestUrl: null,
      publishFailed: false,
    },
    rebase: { done: false, failure: null, active: null },
    health: new Map(),
    attempts: null,
    spend: NO_SPEND,
    stageReport: null,
    warnings: [],
  };
}

/** The work on a step that is next, or on the finish. */
export function workOn(steps: readonly Step[], step: number | null): Work {
  return {
    step,
    begunAtMs: null,
    reworded: false,
    applied: null,
    markers: null,
    merging: null,
    mergedMeanwhile: [],
    developed: false,
    fixing: null,
    partial: null,
    unsaved: null,
    rounds: 0,
    history: [],
    idleRound: null,
    conversation: null,
    marked: null,
    matched: null,
    probes: {},
    summary: null,
    message: null,
    review: null,
    hook: null,
    cleanFailure: null,
    rewritten: false,
    blocked: null,
    answers: steps[(step ?? 0) - 1]?.answers ?? [],
    skip: false,
  };
}
