import type { CoreEvent, EventId, StageId, StoredEvent, WorkflowStatus } from "@correx/events";
import type { EngineEvent, RunClaimedEvent } from "./engine-events.js";
import type { Note } from "./handler.js";

/** A pause or cancel that no owner has acted on yet. */
export interface StopRequest {
  readonly reason?: string;
  readonly actor?: string;
}

/** An effect whose intent is logged and whose end is not. */
export interface Attempt {
  readonly id: EventId;
  readonly effect: { readonly type: string };
  /** The notes in force when it was decided. */
  readonly notes: readonly Note[];
  /** The workflow's state just before its intent. */
  readonly state: unknown;
}

/** What the engine itself knows of a run. It needs no workflow, so anyone can pause, cancel or fork. */
export interface RunState {
  readonly status: WorkflowStatus;
  readonly started: boolean;
  /** Why it is paused or failed. */
  readonly stopped: { readonly reason?: string; readonly code?: string };
  /** The stage last entered, even if it has ended. */
  readonly lastStage: StageId | null;
  /** The stage that a reader of the log takes for the current one. A failure clears it. */
  readonly currentStage: StageId | null;
  /** The stage that has started and not ended. */
  readonly openStage: StageId | null;
  readonly epoch: number;
  readonly claim: RunClaimedEvent | null;
  readonly attempt: Attempt | null;
  readonly wait: { readonly until: string; readonly reason?: string; readonly since: string } | null;
  readonly pauseRequest: StopRequest | null;
  readonly cancelRequest: StopRequest | null;
  readonly notes: readonly Note[];
}

/** A session with no events. */
export const initialRunState: RunState = {
  status: "IDLE",
  started: false,
  stopped: {},
  lastStage: null,
  currentStage: null,
  openStage: null,
  epoch: 0,
  claim: null,
  attempt: null,
  wait: null,
  pauseRequest: null,
  cancelRequest: null,
  notes: [],
};

/** Whether the run is completed or cancelled, which nothing undoes. */
export function isFinished(run: RunState): boolean {
  return run.status === "COMPLETED" || (run.status === "FAILED" && run.stopped.code === "cancelled");
}

/** Whether the run is paused, failed or completed. */
export function isStopped(run: RunState): boolean {
  return run.status !== "IDLE" && run.status !== "RUNNING";
}

/** Folds one event. It gives `undefined` for a type that is neither the core's nor the engine's. */
export function reduceRun(
  run: RunState,
  { payload: untyped, metadata }: StoredEvent,
  state: unknown,
): RunState | undefined {
  const payload = untyped as CoreEvent | EngineEvent;
  const settled = { wait: null, pauseRequest: null };
  switch (payload.type) {
    case "WorkflowStarted":
      return {
        ...run,
        status: "RUNNING",
        started: true,
        lastStage: payload.startStageId,
        currentStage: payload.startStageId,
      };
    case "WorkflowCompleted":
      return { ...run, ...settled, status: "COMPLETED", currentStage: null, openStage: null };
    case "WorkflowFailed":
      return { ...run, ...settled, status: "FAILED", stopped: payload, currentStage: null, openStage: null };
    case "OrchestrationPaused":
      return { ...run, ...settled, status: "PAUSED", stopped: payload };
    case "OrchestrationResumed":
      return { ...run, status: "RUNNING", stopped: {}, pauseRequest: null };
    case "PauseRequested":
      return isStopped(run) ? run : { ...run, pauseRequest: run.pauseRequest ?? payload };
    case "CancelRequested":
      return { ...run, cancelRequest: run.cancelRequest ?? payload };
    case "TransitionExecuted":
      return { ...run, lastStage: payload.toStageId, currentStage: payload.toStageId };
    case "StageStarted":
      return { ...run, lastStage: payload.stageId, openStage: payload.stageId };
    case "StageCompleted":
      return { ...run, openStage: null };
    case "StageFailed":
      return { ...run, openStage: null, currentStage: null };
    case "SteeringNoteAdded": {
      const { content, original, step } = payload;
      const note = {
        id: metadata.eventId,
        content,
        ...(original !== undefined && { original }),
        ...(step !== undefined && { step }),
      };
      return { ...run, notes: [...run.notes, note] };
    }
    case "SteeringNoteWithdrawn":
      return { ...run, notes: run.notes.filter((note) => note.id !== payload.noteId) };
    case "ChatTurnRecorded":
      return run;
    case "RunClaimed":
      // A pause was asked of the previous owner; whoever starts the run after that means it to go on.
      return { ...run, epoch: payload.epoch, claim: payload, pauseRequest: null };
    case "EffectStarted":
      return {
        ...run,
        wait: null,
        attempt: { id: metadata.eventId, effect: payload.effect, notes: run.notes, state },
      };
    case "EffectCompleted":
    case "EffectFailed":
    case "EffectInterrupted":
      return { ...run, attempt: null };
    case "WaitStarted":
      return { ...run, wait: { until: payload.until, reason: payload.reason, since: metadata.timestamp } };
    case "WaitEnded":
      return { ...run, wait: null };
    case "SessionForked":
      // The marker counts as a request, so the pause after it is not taken for the workflow's decision.
      return { ...run, claim: null, wait: null, cancelRequest: null, pauseRequest: {} };
    default:
      return undefined;
  }
}
