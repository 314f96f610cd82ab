import type {
  Clock,
  EventPayload,
  EventStore,
  IdSource,
  RunLock,
  SessionId,
  StoredEvent,
} from "@correx/events";
import type { Effect } from "./decision.js";
import type { EffectHandler, WithState } from "./handler.js";
import type { ReplayResult } from "./replay.js";
import type { Workflow } from "./workflow.js";

/** What an engine is made of. */
export interface EngineOptions {
  readonly store: EventStore;
  /** By default the store's own lock, else one that holds within this process. */
  readonly lock?: RunLock;
  readonly clock?: Clock;
  readonly ids?: IdSource;
  /** Who this engine's claims and requests say they are from. By default this host and process. */
  readonly identity?: { readonly host?: string; readonly pid?: number; readonly actor?: string };
}

/** How one call of `run` is set up. */
export interface RunOptions<State, Extra extends object> {
  /** An event of your own, which is logged as the run starts. It is ignored once the run has started. */
  readonly input?: EventPayload;
  /** Added to every handler's `ctx`. */
  readonly context?: Extra;
  /** Aborting it stops the handler and pauses the run. */
  readonly signal?: AbortSignal;
  /** Gets each event logged from now on, by anyone, with the state after it. Its errors never harm the run. */
  readonly onEvent?: (event: StoredEvent, state: State) => void;
  /**
   * With `false`, a paused or failed run gives its outcome again, and a pause asked of a dead owner is
   * honoured. For callers, such as queue workers, that do not speak for a person. `true` by default.
   */
  readonly resume?: boolean;
}

/** When `run` lets go of a run without pausing it: on an abort, and before a long wait. */
export interface HandBack {
  /** A wait with more than this left is handed back, not slept. */
  readonly waitsOverMs: number;
}

/** A run that nobody drives now, and that is meant to go on. */
export interface HandedBack<State> {
  readonly status: "RUNNING";
  readonly state: State;
  /** When to call `run` again (ISO 8601): the wait's deadline, or the present. */
  readonly resumeAt: string;
  /** Set if it waits only for an event. `resumeAt` is then in the year 9999, so call `run` after `send`. */
  readonly idle?: boolean;
}

/** How a call of `run` ended. `reason` and `code` can be read without a check of `status`. */
export type RunOutcome<State> =
  | {
      readonly status: "COMPLETED";
      readonly state: State;
      readonly reason?: undefined;
      readonly code?: undefined;
    }
  | { readonly status: "PAUSED"; readonly state: State; readonly reason: string; readonly code?: undefined }
  | { readonly status: "FAILED"; readonly state: State; readonly reason: string; readonly code?: string };

/** How to ask a run to stop. */
export interface StopOptions {
  readonly reason?: string;
  /** Gives up waiting for the owner. The request stays in the log. */
  readonly signal?: AbortSignal;
}

/** Where to cut a log, and where to put the copy. */
export interface ForkOptions {
  /** The last event to copy. */
  readonly atSequence: number;
  /** The new session. It must have no events. */
  readonly into: SessionId;
  /** Further events for the copy, stored with its marker. */
  readonly events?: readonly EventPayload[];
}

/** Drives workflows durably. */
export interface Engine {
  /**
   * Starts the session, or resumes it after a pause, failure or crash, and drives it until it stops.
   * A completed or cancelled session gives its outcome again. Throws `run_locked` if a live runner has it.
   */
  run<State, E extends Effect, Extra extends object = object, Back extends HandBack | undefined = undefined>(
    sessionId: SessionId,
    workflow: Workflow<State, E>,
    handler: EffectHandler<NoInfer<E>, WithState<NoInfer<State>, NoInfer<Extra>>>,
    options?: RunOptions<State, Extra> & { readonly handBack?: Back },
  ): Promise<Back extends HandBack ? RunOutcome<State> | HandedBack<State> : RunOutcome<State>>;
  /** Pauses a run that any process drives, or none. Resolves to its status once it has stopped. */
  pause(sessionId: SessionId, options?: StopOptions): Promise<"PAUSED" | "COMPLETED" | "FAILED">;
  /** Ends a run for good. Resolves to its status once it has stopped. */
  cancel(sessionId: SessionId, options?: StopOptions): Promise<"COMPLETED" | "FAILED">;
  /** Whether a live runner has the session now. */
  isRunning(sessionId: SessionId): Promise<boolean>;
  /** Checks that `workflow` makes the decisions that the log records. It runs no effect and appends nothing. */
  replay<State, E extends Effect>(sessionId: SessionId, workflow: Workflow<State, E>): Promise<ReplayResult>;
  /**
   * Copies a log's beginning to a new, paused session. Resolves to where it was really cut: after the whole
   * of an effect's result, and before the event that ended the run for good. Children at work are copied too.
   */
  fork(sessionId: SessionId, options: ForkOptions): Promise<{ readonly atSequence: number }>;
}
