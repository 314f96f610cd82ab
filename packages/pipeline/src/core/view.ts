import { allowedOperations, type CountedSummary } from "./allowed.js";
import type { Problem } from "./contract/effects.js";
import type { Base } from "./contract/run-spec.js";
import { outOfBudget } from "./decide/budget.js";
import { activeSteps } from "./parallel/active.js";
import { laneOf, lanesIn } from "./parallel/lane.js";
import { redChecks } from "./state/checks.js";
import { isFinished } from "./state/lifecycle.js";
import { inOrder, predecessorsOf } from "./state/order.js";
import { openQuestion, outsideFailure } from "./state/outside.js";
import { firstOutput, objectionsOf, problemsOf, stuckReason } from "./state/problems.js";
import { awaitsApproval, pauseIsDue } from "./state/revision.js";
import { doingOf, spendSoFar } from "./state/running-effect.js";
import type { RunState, Step } from "./state/state.js";
import { titleOf } from "./text.js";
import type { NoteView, RunView, StepView } from "./view-types.js";

/** What a view needs that the state does not hold. */
export interface ViewFacts {
  readonly id: string;
  readonly sequence: number;
  readonly worktree: string;
  readonly runnerAlive: boolean;
}

export function summaryOf(state: RunState, id: string, runnerAlive: boolean): CountedSummary {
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
    step: activeSteps(state)[0]?.step ?? state.work.step,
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
    ...(spec.sandbox && { sandboxed: true }),
    branch: spec.branch,
    costUsd: spendSoFar(state).costUsd,
    continues: spec.continues?.run ?? null,
    continuedBy: state.continuedBy,
    ...(spec.issue && { issueUrl: spec.issue }),
    landed: state.landed,
    awaitingApproval: awaitsApproval(state) && !isFinished(lifecycle),
    pausedFor: lifecycle.status === "PAUSED" ? pauseCause(state) : null,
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
  const active = activeSteps(state);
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
    doing: active[0]?.doing ?? doingOf(state),
    parallel: spec.parallel ?? 1,
    active,
    mergeQueue: isFinished(lifecycle) ? [] : lanesIn(state, "ready").map(({ step }) => step),
    savedMs: state.parallel.savedMs,
    baseName: baseNameOf(spec.base),
    baseCommit: branch.base,
    head: branchHeadOf(state),
    commitCount: branch.commitCount,
    steps: stepViews(state),
    pausesAfterStep: state.scheduledPause !== null && !pauseIsDue(state) && !isFinished(lifecycle),
    estimatedRemainingMs: estimateOf(state),
    notes: noteViews(state),
    question: lifecycle.status === "PAUSED" ? openQuestion(state) : null,
    unpricedAgents,
    inputTokens,
    outputTokens,
    workingMs,
    workingSince: uncountedSince(state, [doingOf(state), ...active.map(({ doing }) => doing)]),
    budget: spec.budget,
    team: spec.team,
    checks: spec.checks.map(({ run }) => run),
    redChecks: redChecks(state),
    notify: spec.notify,
    opensPullRequest: spec.publish?.pullRequest === true,
    pullRequestUrl: branch.pullRequestUrl,
    ...(branch.publishFailed && { publishFailed: true }),
    warnings: warningsOf(state),
  };
}

function pauseCause(state: RunState): RunView["pausedFor"] {
  if (awaitsApproval(state)) return "approval";
  if (openQuestion(state) !== null) return "question";
  if (state.lifecycle.pauseAsked || pauseIsDue(state)) return "request";
  return state.halt?.code === "budget" || outOfBudget(state) !== null ? "limit" : null;
}

/** Time in which work overlaps counts once, when the first of that work ends. */
function uncountedSince({ parallel }: RunState, work: readonly RunView["doing"][]): string | null {
  const starts = work.flatMap((doing) => (doing ? Date.parse(doing.since) : []));
  if (starts.length === 0) return null;
  return new Date(Math.max(Math.min(...starts), parallel.busy.at(-1)?.[1] ?? 0)).toISOString();
}

/** The branch's tip, which a rebase leaves alone until it is through. */
export function branchHeadOf({ rebase, worktree, branch }: RunState): string {
  return (rebase.active?.before ?? worktree.checkpoint)?.head ?? branch.base;
}

/** The checks that a cancel kept from passing on the branch's tip. One that failed before any work is not the run's doing. */
export function unpassedChecks(state: RunState): readonly string[] {
  const { spec, checks, rebase, worktree, lifecycle, branch } = state;
  if (!lifecycle.cancelled || branch.commitCount === 0) return [];
  const tree = (rebase.active?.before ?? worktree.checkpoint)?.headTree ?? "";
  const red = redChecks(state);
  return spec.checks
    .filter(({ run }, index) => !checks[index]?.passedTrees.includes(tree) && !red.includes(run))
    .map(({ run }) => run);
}

export function baseNameOf({ ref }: Base): string | null {
  return ref?.replace(/^refs\/(heads|remotes)\//, "") ?? null;
}

export function noteViews({ notes, lifecycle }: RunState): readonly NoteView[] {
  return notes.map(({ closed, once, ...note }) => {
    const lapsed = closed || (lifecycle.status === "COMPLETED" && note.state === "followed");
    return once ? { ...note, once, lapsed } : note;
  });
}

function estimateOf({ spec, steps, work, spend, lifecycle }: RunState): number | null {
  const times = steps.flatMap(({ workingMs, undoes }) => (undoes === undefined ? (workingMs ?? []) : []));
  const left = steps.filter(({ state }) => state === "pending").length;
  if (times.length === 0 || left === 0 || isFinished(lifecycle)) return null;
  const mean = times.reduce((sum, ms) => sum + ms) / times.length;
  return Math.round(
    mean * Math.ceil(left / (spec.parallel ?? 1)) -
      Math.min(mean, spend.workingMs - (work.begunAtMs ?? spend.workingMs)),
  );
}

export function stepViews(state: RunState): readonly StepView[] {
  const working = state.lifecycle.stage?.startsWith(`step-${state.work.step}/`) === true;
  const stuck = state.lifecycle.status === "PAUSED" ? (outsideFailure(state) ?? stuckReason(state)) : null;
  const isParked = (number: number): boolean => state.steps[number - 1]?.state === "parked";
  return inOrder(state.steps).map((step): StepView => {
    const { number, title, detail = null, sourceId = null, commit, ref, reason, output, undoes } = step;
    const parked = step.state === "parked";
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
      reason: step.state === "pending" ? null : reason,
      ...(step.state === "unchanged" && step.summary && { summary: step.summary }),
      ...(parked && output !== undefined && { output }),
      ...(parked && step.dependent && { parkedFor: step.after?.filter(isParked) }),
      ...(undoes !== undefined && { undoes }),
    };
    const lane = laneOf(state, number);
    if (view.state !== "pending") return view;
    if (lane?.phase === "asking")
      return asStuck(view, lane.candidate?.stuck?.reason ?? null, lane.candidate?.problems ?? []);
    if (lane && lane.phase !== "merging") return { ...view, state: "active" };
    if (number !== state.work.step) return view;
    if (stuck !== null) return asStuck(view, stuck, problemsOf(state));
    return working ? { ...view, state: "active" } : view;
  });
}

function asStuck(view: StepView, reason: string | null, problems: readonly Problem[]): StepView {
  const output = firstOutput(problems);
  return { ...view, state: "stuck", reason, ...(output !== undefined && { output }) };
}

/** A skip of the current step counts at once, though its work is set aside only when the run next goes on. */
function reachedBy(state: RunState, { number, state: reached }: Step): Step["state"] {
  const { work } = state;
  const skipping = (work.skip && number === work.step) || laneOf(state, number)?.stop === "skip";
  return skipping ? "skipped" : reached;
}

export function warningsOf(state: RunState): readonly string[] {
  const { spec, spend } = state;
  const failing = redChecks(state).map(
    (run) => `The check \`${run}\` failed before any work, and has not passed since.`,
  );
  const unpassed = (state.landed ? [] : unpassedChecks(state)).map(
    (run) => `The check \`${run}\` has not passed on the last commit.`,
  );
  const unseen = spec.budget.maxCostUsd === null ? [] : spend.unpricedAgents;
  const unpriced = unseen.map(
    (agent) => `${agent} reports no cost, so the cost budget cannot see its calls.`,
  );
  return [...failing, ...unpassed, ...(isFinished(state.lifecycle) ? [] : unpriced), ...state.warnings];
}
