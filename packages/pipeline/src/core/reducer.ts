import type { StoredEvent } from "@correx/events";
import { assignedRun } from "./parallel/assigned.js";
import { reduceLanes } from "./parallel/lanes.js";
import { reduceProgress } from "./parallel/progress.js";
import { reduceSchedule } from "./parallel/schedule.js";
import { reduceAttempts } from "./state/attempts.js";
import { reduceChecks } from "./state/checks.js";
import { reduceHalt, reduceWarnings } from "./state/halt.js";
import { reduceHealth } from "./state/health.js";
import { createdRun } from "./state/initial.js";
import { reduceLifecycle } from "./state/lifecycle.js";
import { reduceMemory } from "./state/memory.js";
import { reduceNotes } from "./state/notes.js";
import { openQuestion, reduceOutside } from "./state/outside.js";
import { reducePublishing } from "./state/publishing.js";
import { reduceRebase } from "./state/rebase.js";
import { reduceRevision } from "./state/revision.js";
import { isOpening, payloadOf, type RunPayload } from "./state/run-event.js";
import { reduceRunningEffect } from "./state/running-effect.js";
import { reduceSettings } from "./state/settings.js";
import { reduceSetup } from "./state/setup.js";
import { reduceStageReport } from "./state/stage-report.js";
import type { RunState } from "./state/state.js";
import { reduceSteps } from "./state/steps.js";
import { reduceWork } from "./state/work.js";
import { reduceWorktree } from "./state/worktree.js";

/**
 * Each concern sees the state as those above it left it. Attempts read the effect that the flight is about
 * to end; the work needs the new checkpoint; the rebase, the work's result; the stage's report, everything.
 */
const CONCERNS: readonly ((state: RunState, payload: RunPayload, eventId: string) => RunState)[] = [
  reduceLifecycle,
  reduceSettings,
  reduceHalt,
  reduceWarnings,
  reduceHealth,
  reduceAttempts,
  reduceProgress,
  reduceRunningEffect,
  reduceWorktree,
  reduceSetup,
  reduceChecks,
  reduceNotes,
  reduceMemory,
  reduceOutside,
  reduceWork,
  reduceRevision,
  reduceSteps,
  reduceLanes,
  reduceSchedule,
  reduceRebase,
  reducePublishing,
  reduceStageReport,
];

/** Folds one event of a run. A session that does not begin with an opening event is no run, and stays null. */
export function reduceRun(state: RunState | null, event: StoredEvent): RunState | null {
  const payload = payloadOf(event);
  const { timestamp, eventId } = event.metadata;
  if (state === null && payload.type === "correx.StepAssigned") return assignedRun(payload, timestamp);
  if (state === null) return isOpening(payload) ? createdRun(payload, timestamp) : null;
  if (payload.type === "ChatTurnRecorded") return state;
  let next: RunState = { ...state, now: Date.parse(timestamp) };
  for (const reduce of CONCERNS) next = reduce(next, payload, eventId);
  return withoutStaleReason(state, next);
}

/** A run that paused to ask a question stops giving that as its reason once a skip or a withdrawal has settled it. */
function withoutStaleReason(before: RunState, after: RunState): RunState {
  const stillPaused = before.lifecycle.status === "PAUSED" && after.lifecycle.status === "PAUSED";
  if (!stillPaused || openQuestion(before) === null || openQuestion(after) !== null) return after;
  return {
    ...after,
    lifecycle: { ...after.lifecycle, reason: "It needs no answer any more, and can be resumed." },
  };
}
