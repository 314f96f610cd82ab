import type { PlannedStep } from "../contract/results.js";
import type { RunSpec } from "../contract/run-spec.js";
import type { RunState, Step, Work } from "./state.js";

export function createdRun(spec: RunSpec, timestamp: string): RunState {
  const steps = withSteps([], spec.checklist ?? []);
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
    },
    planned: spec.checklist !== null,
    steps,
    work: newWork(firstPending(steps)),
    checks: spec.checks.map(() => ({ baseline: null, proven: "never", passedTrees: [], failure: null })),
    unfixedItems: 0,
    notes: [],
    memory: { planSummary: null, answers: [], lessons: [], minorIssues: [] },
    branch: {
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
    spend: { costUsd: null, inputTokens: 0, outputTokens: 0, workingMs: 0, unpricedAgents: [] },
    stageReport: null,
    warnings: [],
  };
}

export function newWork(step: number | null): Work {
  return {
    step,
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
    rewritten: false,
    blocked: null,
    answers: [],
    skip: false,
  };
}

/** The plan with more steps at its end. A step's number is its place, from 1. */
export function withSteps(steps: readonly Step[], added: readonly PlannedStep[]): readonly Step[] {
  const numbered = added.map(
    (step, index): Step => ({
      ...step,
      number: steps.length + index + 1,
      state: "pending",
      commit: null,
      ref: null,
      reason: null,
      summary: null,
    }),
  );
  return [...steps, ...numbered];
}

export function firstPending(steps: readonly Step[]): number | null {
  return steps.find((step) => step.state === "pending")?.number ?? null;
}

/** The steps that come before this one, whether it depends on them or merely follows them. */
export function predecessorsOf({ number, after, follows }: Step): readonly number[] {
  if (!after && !follows) return number > 1 ? [number - 1] : [];
  return [...new Set([...(after ?? []), ...(follows ?? [])])].sort((a, b) => a - b);
}
