import { allowedOperations } from "./allowed.js";
import type { Base } from "./contract/run-spec.js";
import { predecessorsOf } from "./state/initial.js";
import { isFinished } from "./state/lifecycle.js";
import { openQuestion, outsideFailure } from "./state/outside.js";
import { objectionsOf, stuckReason } from "./state/problems.js";
import { spendSoFar } from "./state/running-effect.js";
import type { RunState, Step } from "./state/state.js";
import { titleOf } from "./text.js";
import type { NoteView, RunSummary, RunView, StepView } from "./view-types.js";

/** What a view needs that the state does not hold. */
export interface ViewFacts {
  readonly id: string;
  readonly sequence: number;
  readonly worktree: string;
  readonly runnerAlive: boolean;
}

export function summaryOf(state: RunState, id: string, runnerAlive: boolean): RunSummary {
  const { spec, lifecycle, steps } = state;
  const count = (...states: StepView["state"][]): number =>
    steps.filter((step) => states.includes(reachedBy(state, step))).length;
  return {
    id,
    title: titleOf(spec.task),
    status: lifecycle.status,
    reason: lifecycle.reason,
    cancelled: lifecycle.cancelled,
    runnerAlive,
    queued:
      Boolean(spec.remote) && !runnerAlive && (lifecycle.status === "RUNNING" || lifecycle.status === "IDLE"),
    remote: spec.remote?.name ?? null,
    hosts: lifecycle.hosts,
    stage: lifecycle.stage,
    step: state.work.step,
    stepCount: steps.length,
    stepsDone: steps.filter((step) => step.state !== "pending").length,
    stepsParked: steps.filter((step) => step.state === "parked").length,
    counts: {
      total: steps.length,
      done: count("committed", "unchanged"),
      parked: count("parked"),
      skipped: count("skipped"),
    },
    waitingUntil: lifecycle.waiting?.until ?? null,
    repository: spec.repository,
    branch: spec.branch,
    costUsd: spendSoFar(state).costUsd,
    actor: spec.actor,
    createdAt: lifecycle.createdAt,
    updatedAt: new Date(state.now).toISOString(),
  };
}

export function viewOf(state: RunState, { id, sequence, worktree, runnerAlive }: ViewFacts): RunView {
  const { spec, lifecycle, branch } = state;
  const { unpricedAgents, inputTokens, outputTokens, workingMs } = spendSoFar(state);
  const waitReason = lifecycle.waiting?.reason ?? null;
  const summary = summaryOf(state, id, runnerAlive);
  return {
    ...summary,
    sequence,
    allowed: allowedOperations(state, summary),
    held: state.worktree.checkpoint !== null && objectionsOf(state).length > 0,
    worktree,
    runner: lifecycle.runner,
    waitReason,
    waitingFor: lifecycle.waiting && (lifecycle.waiting.cause === "limit" ? "limit" : "retry"),
    outage: lifecycle.waiting?.cause === "outage",
    doing: doingOf(state),
    baseName: baseNameOf(spec.base),
    baseCommit: branch.base,
    head: branchHeadOf(state),
    commitCount: branch.commitCount,
    steps: stepViews(state),
    notes: noteViews(state),
    question: lifecycle.status === "PAUSED" ? openQuestion(state) : null,
    unpricedAgents,
    inputTokens,
    outputTokens,
    workingMs,
    budget: spec.budget,
    team: spec.team,
    checks: spec.checks.map(({ run }) => run),
    notify: spec.notify,
    pullRequestUrl: branch.pullRequestUrl,
    warnings: warningsOf(state),
  };
}

/** The branch's tip, which a rebase leaves alone until it is through. */
export function branchHeadOf({ rebase, worktree, branch }: RunState): string {
  return (rebase.active?.before ?? worktree.checkpoint)?.head ?? branch.base;
}

export function baseNameOf({ ref }: Base): string | null {
  return ref?.replace(/^refs\/(heads|remotes)\//, "") ?? null;
}

export function noteViews({ notes }: RunState): readonly NoteView[] {
  return notes.map(({ closed: _, ...note }) => note);
}

export function stepViews(state: RunState): readonly StepView[] {
  const working = state.lifecycle.stage?.startsWith(`step-${state.work.step}/`) === true;
  const stuck = state.lifecycle.status === "PAUSED" ? (outsideFailure(state) ?? stuckReason(state)) : null;
  return state.steps.map((step): StepView => {
    const { number, title, detail = null, sourceId = null, commit, ref, reason } = step;
    const after = predecessorsOf(step);
    const view = {
      number,
      title,
      detail,
      after,
      sourceId,
      state: reachedBy(state, step),
      commit,
      ref,
      reason,
    };
    if (number !== state.work.step || state.work.skip) return view;
    if (stuck !== null) return { ...view, state: "stuck", reason: stuck };
    return working ? { ...view, state: "active" } : view;
  });
}

/** A skip of the current step counts at once, though its work is set aside only when the run next goes on. */
function reachedBy({ work }: RunState, step: Step): Step["state"] {
  return work.skip && step.number === work.step ? "skipped" : step.state;
}

export function warningsOf(state: RunState): readonly string[] {
  const { spec, checks, spend } = state;
  const failing = spec.checks
    .filter((_, index) => checks[index]?.baseline?.passed === false && checks[index].proven === "never")
    .map(({ run }) => `The check \`${run}\` failed before any work, and has not passed since.`);
  const unseen = spec.budget.maxCostUsd === null ? [] : spend.unpricedAgents;
  const unpriced = unseen.map(
    (agent) => `${agent} reports no cost, so the cost budget cannot see its calls.`,
  );
  return [...failing, ...(isFinished(state.lifecycle) ? [] : unpriced), ...state.warnings];
}

function doingOf({ running, spec }: RunState): RunView["doing"] {
  if (!running) return null;
  const { effect } = running;
  const since = new Date(running.since).toISOString();
  if (effect.type === "CallAgent")
    return { kind: "agent", agent: effect.agent, role: effect.brief.role, since };
  return effect.type === "RunCheck" || effect.type === "ProbeCheck"
    ? { kind: "check", command: spec.checks[effect.index]?.run ?? "", since }
    : null;
}
