import { moneyLeftUsd, outOfBudget } from "../decide/budget.js";
import { needsBaseline } from "../state/checks.js";
import { workOn } from "../state/initial.js";
import { firstReady, readySteps } from "../state/order.js";
import { awaitsApproval } from "../state/revision.js";
import type { RunPayload } from "../state/run-event.js";
import type { RunState, Step } from "../state/state.js";
import {
  askingLane,
  isBetweenMerges,
  type Lane,
  laneOf,
  lanesIn,
  mapLanes,
  newLane,
  reservedUsd,
  withLane,
  withParallel,
} from "./lane.js";

/** A smaller share of the budget would end a call before it has done anything. */
const MIN_SHARE_USD = 0.01;

/** After any event: drops the lanes of settled steps, gives free slots to whatever may start, and lets the slots go after the last step. */
export function reduceSchedule(state: RunState, payload: RunPayload): RunState {
  const next = scheduled(state, payload);
  const { hasSlots, removingSlots } = next.parallel;
  return hasSlots && !removingSlots && next.work.step === null
    ? withParallel(next, { removingSlots: true })
    : next;
}

function scheduled(state: RunState, payload: RunPayload): RunState {
  if ((state.spec.parallel ?? 1) === 1 && state.parallel.lanes.length === 0) return state;
  let next = withoutSettled(state);
  if (mayStart(next) && payload.type !== "correx.StepProgressed") {
    for (const lane of lanesIn(next, "waiting")) next = started(next, lane);
    next = withNewLanes(next);
  }
  // Between merges the current work is empty, and only names the step that the person would think of.
  if (!isBetweenMerges(next)) return next;
  const active = next.parallel.lanes.map((lane) => lane.step);
  const step = askingLane(next)?.step ?? (active.length > 0 ? Math.min(...active) : firstReady(next.steps));
  return step === next.work.step ? next : { ...next, work: workOn(next.steps, step) };
}

function withoutSettled(state: RunState): RunState {
  const stateOf = ({ step }: Lane) => state.steps[step - 1]?.state;
  const { lanes } = state.parallel;
  if (lanes.every((lane) => stateOf(lane) === "pending")) return state;
  const merged = lanes.filter((lane) => stateOf(lane) === "committed").map(({ step }) => step);
  const left = withParallel(state, { lanes: lanes.filter((lane) => stateOf(lane) === "pending") });
  return mapLanes(left, ({ mergedMeanwhile }) => ({ mergedMeanwhile: [...mergedMeanwhile, ...merged] }));
}

function mayStart(state: RunState): boolean {
  const { worktree, checks, work, halt, lifecycle } = state;
  const prepared = worktree.open && !checks.some(needsBaseline);
  const troubled = lanesIn(state, "asking").some(({ candidate }) => candidate?.stuck?.cause === "outside");
  return (
    prepared &&
    !troubled &&
    !state.parallel.removingSlots &&
    work.step !== null &&
    !halt &&
    lifecycle.status === "RUNNING" &&
    !awaitsApproval(state)
  );
}

function withNewLanes(state: RunState): RunState {
  const limit = state.spec.parallel ?? 1;
  const hasRoom = (run: RunState): boolean =>
    lanesIn(run, "working", "waiting").length < limit && lanesIn(run, "ready").length < limit;
  // A pause between steps lets those that have begun be settled.
  if (limit === 1 || state.scheduledPause || !hasRoom(state)) return state;
  let next = state;
  for (const step of readySteps(state.steps)) {
    if (!hasRoom(next)) break;
    const isOwn = step.number === state.work.step && state.work.begunAtMs !== null;
    if (isOwn || laneOf(next, step.number)) continue;
    const lane: Lane = {
      ...newLane(state, step.number),
      ...(needsParked(state, step) && { phase: "ready" }),
    };
    next = withParallel(next, { lanes: [...next.parallel.lanes, lane] });
    if (lane.phase === "waiting") next = started(next, lane);
  }
  return next;
}

/** Such a step gets no child: the queue parks it. */
function needsParked({ steps }: RunState, { after = [] }: Step): boolean {
  return after.some((number) => steps[number - 1]?.state === "parked");
}

/** The lane at work, if there is a slot and a share of the budget for it. */
function started(state: RunState, lane: Lane): RunState {
  const limit = state.spec.parallel ?? 1;
  const working = lanesIn(state, "working").length;
  if (working >= limit || (outOfBudget(state) !== null && !lane.stop)) return state;
  const taken = state.parallel.lanes.map(({ slot }) => slot);
  let slot = lane.slot ?? 1;
  while (lane.slot === null && taken.includes(slot)) slot += 1;
  if (lane.slot === null && slot > limit) return state;

  const share = shareOfBudget(state, limit - working);
  if (share < MIN_SHARE_USD && working > 0 && !lane.stop) return state;
  const grantedAtUsd = lane.spend.costUsd ?? 0;
  const allowanceUsd = share === Infinity ? null : grantedAtUsd + Math.max(0, share);
  return withParallel(withLane(state, lane.step, { phase: "working", slot, allowanceUsd, grantedAtUsd }), {
    hasSlots: true,
  });
}

/** An equal part, of what nobody has reserved, for each step that could start now and for the merge queue's own calls. */
function shareOfBudget(state: RunState, freeSlots: number): number {
  const left = moneyLeftUsd(state);
  if (left === Infinity) return left;
  const effect = state.running?.effect;
  const free = left - reservedUsd(state) - (effect?.type === "CallAgent" ? (effect.maxCostUsd ?? 0) : 0);
  const pending = state.steps.filter((step) => step.state === "pending").length;
  const unstarted = pending - lanesIn(state, "working", "ready", "merging", "asking").length;
  return free / (Math.min(freeSlots, unstarted) + (pending > 1 ? 1 : 0));
}
