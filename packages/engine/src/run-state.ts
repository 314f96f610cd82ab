import type { CoreEvent, EventId, StageId, StoredEvent, WorkflowStatus } from "@correx/events";
import type { EngineEvent, RunClaimedEvent } from "./engine-events.js";
import type { AbortCode } from "./errors.js";
import type { Note } from "./handler.js";
import type { TaskEvent } from "./task-events.js";

/** The payloads that the engine folds. Any other matches no `case`. */
export type RunPayload = CoreEvent | EngineEvent | TaskEvent;

/** A pause or cancel that no owner has acted on yet. */
export interface StopRequest {
  readonly reason?: string;
  readonly actor?: string;
}

/** An effect whose intent is logged and whose end is not. */
export interface Attempt {
  readonly id: EventId;
  /** Set for a task. */
  readonly key?: string;
  readonly effect: { readonly type: string };
  /** The notes in force when it was decided. */
  readonly notes: readonly Note[];
  /** The workflow's state just before its intent. */
  readonly state: unknown;
}

/** A child that has been started, and has neither completed nor been cancelled. */
export interface Child {
  readonly name: string;
  /** The attempt that last started it. */
  readonly attemptId: string | null;
  readonly isStopped: boolean;
}

/** What the engine itself knows of a run. It needs no workflow, so anyone can pause, cancel or fork. */
export interface RunState {
  readonly status: WorkflowStatus;
  readonly started: boolean;
  /** Its workflow's name. */
  readonly name: string | undefined;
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
  readonly tasks: readonly Attempt[];
  readonly children: readonly Child[];
  /** By `crashKey`, how often an attempt has died with its process since one last ended by itself. */
  readonly crashes: ReadonlyMap<string, number>;
  readonly wait: { readonly until: string; readonly reason?: string; readonly since: string } | null;
  readonly pauseRequest: StopRequest | null;
  readonly cancelRequest: StopRequest | null;
  readonly notes: readonly Note[];
}

/** A session with no events. */
export const initialRunState: RunState = {
  status: "IDLE",
  started: false,
  name: undefined,
  stopped: {},
  lastStage: null,
  currentStage: null,
  openStage: null,
  epoch: 0,
  claim: null,
  attempt: null,
  tasks: [],
  children: [],
  crashes: new Map(),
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

/** The effect and the tasks that are in flight. */
export function attemptsOf({ attempt, tasks }: RunState): readonly Attempt[] {
  return attempt ? [attempt, ...tasks] : tasks;
}

/** Whether a stop of this kind is for good, so that children are cancelled and not paused. */
export function isFinal(stop: AbortCode): boolean {
  return stop === "completed" || stop === "cancelled";
}

/** The children that must be stopped before the run stops in this way. */
export function childrenToStop({ children }: RunState, stop: AbortCode): readonly Child[] {
  return children.filter((child) => isFinal(stop) || !child.isStopped);
}

/** Whether the run can stop in this way now: nothing is in flight, and no child is in the way. */
export function canStop(run: RunState, stop: AbortCode): boolean {
  return attemptsOf(run).length === 0 && childrenToStop(run, stop).length === 0;
}

/** What crashes are counted by: a task's key, or else the effect's type. */
export function crashKey({ effect, key }: Pick<Attempt, "effect" | "key">): string {
  return key === undefined ? `effect ${effect.type}` : `task ${key}`;
}

/** Folds one event. It gives `undefined` for a type that is neither the core's nor the engine's. */
export function reduceRun(
  run: RunState,
  { payload: untyped, metadata }: StoredEvent,
  state: unknown,
): RunState | undefined {
  const payload = untyped as RunPayload;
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
      return { ...run, status: "RUNNING", stopped: {}, pauseRequest: null, crashes: initialRunState.crashes };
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
      return { ...run, attempt: null, crashes: crashesAfter(run, run.attempt, payload) };
    case "correx.TaskStarted": {
      const { key, effect } = payload;
      return {
        ...run,
        tasks: [...run.tasks, { id: metadata.eventId, key, effect, notes: run.notes, state }],
      };
    }
    case "correx.TaskCompleted":
    case "correx.TaskFailed":
    case "correx.TaskInterrupted": {
      const ended = run.tasks.find(({ key }) => key === payload.key);
      const tasks = run.tasks.filter((task) => task !== ended);
      return { ...run, tasks, crashes: crashesAfter(run, ended, payload) };
    }
    case "correx.ChildStarted":
    case "correx.ChildStopped": {
      const { name } = payload;
      const others = run.children.filter((child) => child.name !== name);
      const isStopped = payload.type === "correx.ChildStopped";
      if (isStopped && (payload.status === "COMPLETED" || payload.code === "cancelled"))
        return { ...run, children: others };
      return { ...run, children: [...others, { name, attemptId: metadata.causationId, isStopped }] };
    }
    case "correx.WorkflowNamed":
      return { ...run, name: payload.name };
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

function crashesAfter(
  { crashes, children }: RunState,
  ended: Attempt | null | undefined,
  ending: RunPayload,
): RunState["crashes"] {
  const cause = "cause" in ending ? ending.cause : undefined;
  if (!ended || cause === "stopped" || (cause === undefined && crashes.size === 0)) return crashes;
  // A child may outlive many processes and still get on, and it counts its own crashes.
  if (cause && children.some((child) => child.attemptId === ended.id && !child.isStopped)) return crashes;
  const key = crashKey(ended);
  const after = new Map(crashes);
  if (cause) after.set(key, (crashes.get(key) ?? 0) + 1);
  else after.delete(key);
  return after;
}
