import type { Absence, StepProgressedEvent } from "../contract/lane-events.js";
import { isNewsTo, withHealth } from "../state/health.js";
import { delivered } from "../state/notes.js";
import type { RunPayload } from "../state/run-event.js";
import { addCost, durationOf } from "../state/running-effect.js";
import type { RunState } from "../state/state.js";
import { laneOf, withLane, withParallel } from "./lane.js";

/** Enough spans to reach back over the longest call, whatever else ended meanwhile. */
const MAX_SPANS = 256;

/** Makes what children spend, learn and meet the run's own. It sees the running effect before that ends. */
export function reduceProgress(state: RunState, payload: RunPayload): RunState {
  switch (payload.type) {
    case "correx.StepProgressed":
      return afterProgress(state, payload);
    case "correx.AgentsAway":
      return withAbsences(state, payload.away);
    case "EffectCompleted":
    case "EffectFailed":
    case "EffectInterrupted":
      if (!state.running || !state.parallel.hasSlots) return state;
      return withoutOverlap(state, durationOf(state.running, payload, state.now));
    default:
      return state;
  }
}

function afterProgress(state: RunState, report: StepProgressedEvent): RunState {
  const { step, stage, doing, waiting, spend, deliveredNoteIds } = report;
  const lane = laneOf(state, step);
  if (!lane) return state;
  const { memory, warnings, spend: total } = state;
  const workedMs = Math.max(0, spend.workingMs - lane.spend.workingMs);
  const learned = report.lessons.filter((text) => !memory.lessons.some((known) => known.text === text));
  const counted: RunState = {
    ...delivered(state, deliveredNoteIds),
    spend: {
      costUsd: addCost(
        total.costUsd,
        spend.costUsd === null ? null : spend.costUsd - (lane.spend.costUsd ?? 0),
      ),
      inputTokens: total.inputTokens + spend.inputTokens - lane.spend.inputTokens,
      outputTokens: total.outputTokens + spend.outputTokens - lane.spend.outputTokens,
      workingMs: total.workingMs + workedMs,
      unpricedAgents: [...new Set([...total.unpricedAgents, ...spend.unpricedAgents])],
    },
    memory:
      learned.length > 0
        ? { ...memory, lessons: [...memory.lessons, ...learned.map((text) => ({ step, text }))] }
        : memory,
    warnings: [...new Set([...warnings, ...report.warnings])],
  };
  const away = report.away.filter(({ since }) => since > state.parallel.liftedAt);
  const change = { spend, progress: { stage, doing, waiting }, workingMs: lane.workingMs + workedMs };
  return withLane(withAbsences(withoutOverlap(counted, workedMs), away), step, change);
}

function withAbsences(state: RunState, absences: readonly Absence[]): RunState {
  return absences
    .filter((absence) => isNewsTo(state, absence))
    .reduce((next, { agent, ...away }) => withHealth(next, agent, { away }), state);
}

/** Working time is time in which anything works. So of work that has just ended, what overlapped other work is taken off. */
function withoutOverlap(state: RunState, workedMs: number): RunState {
  if (workedMs === 0) return state;
  const { now, spend, parallel } = state;
  const from = now - workedMs;
  // A span that ends in the future is from before the clock was set back, and would swallow all work until then.
  const busy = parallel.busy.filter(([, end]) => end <= now);
  const touched = busy.filter(([, end]) => end >= from);
  const overlapMs = touched.reduce((sum, [start, end]) => sum + end - Math.max(start, from), 0);
  const joined = [Math.min(from, touched[0]?.[0] ?? from), now] as const;
  return withParallel(
    { ...state, spend: { ...spend, workingMs: spend.workingMs - overlapMs } },
    {
      busy: [...busy.filter(([, end]) => end < from), joined].slice(-MAX_SPANS),
      savedMs: parallel.savedMs + overlapMs,
    },
  );
}
