import type { Effect, EffectHandler, Engine, RunOutcome, WithState, Workflow } from "@correx/engine";
import type { Clock, EventPayload, EventStore, IdSource, SessionId, StoredEvent } from "@correx/events";
import type { SeededRandom } from "./random.js";

/** Makes a fresh world for one trial. It must use no real time, randomness or I/O. */
export type Scenario<State, E extends Effect = Effect, Extra extends object = object> = (
  trial: Trial,
) => World<State, E, Extra> | Promise<World<State, E, Extra>>;

/** What a scenario is given. */
export interface Trial {
  readonly seed: number;
  readonly sessionId: SessionId;
  /** The world's own stream: drawing from it does not use up the simulator's. */
  readonly random: SeededRandom;
  readonly ids: IdSource;
}

/** One life of the runner, from its start to its crash or exit. */
export interface SimulatedProcess {
  /** A sleep on it takes no real time, and never returns in a process that has crashed. */
  readonly clock: Clock;
  /** Marks a point at which a fault may strike. Await it: after a crash it never resolves. */
  crashPoint(label: string): Promise<void>;
  /** For `runChild`; the simulator always gives it. A child's effects are struck and checked as its parent's are. */
  readonly engine?: Engine;
}

/** An event that comes from outside, by `send`. */
export interface SimulatedSignal {
  readonly payload: EventPayload;
  /** When it first comes, from the trial's start. By default at any boundary, or else after a second. */
  readonly afterMs?: number;
}

/** A workflow with the things that it acts on. What the scenario's closure holds survives crashes, as a disk does. */
export interface World<State, E extends Effect = Effect, Extra extends object = object> {
  readonly workflow: Workflow<State, E>;
  /** Called each time the runner starts. */
  readonly handler: (
    process: SimulatedProcess,
  ) => EffectHandler<NoInfer<E>, WithState<NoInfer<State>, NoInfer<Extra>>>;
  /** Called each time the runner starts, for what is added to `ctx`. */
  readonly context?: (process: SimulatedProcess) => Extra;
  /** The `input` of each call of `run`. */
  readonly input?: EventPayload;
  /** Each is sent under a key of its own, often more than once. */
  readonly signals?: readonly SimulatedSignal[];
  /** In the log before the first run. */
  readonly openingEvents?: readonly EventPayload[];
  /** An empty memory store, if it needs your definitions. It is closed after the trial. */
  readonly store?: EventStore;
  /** Wraps each process's view of the store, to add a defect or a fault of your own. */
  readonly connect?: (store: EventStore) => EventStore;
  /** Words a note for the simulator to add. */
  readonly note?: () => { readonly content: string; readonly step?: number };
  /**
   * What a person does when the workflow pauses or fails: resumes it (`true`), leaves it (`false`), or logs
   * these events and resumes it. By default a pause is resumed and a failure is left.
   */
  readonly resume?: (
    outcome: Exclude<RunOutcome<NoInfer<State>>, { status: "COMPLETED" }>,
  ) => boolean | readonly EventPayload[];
  /** Your own promise. Throw if the end of the trial breaks it. */
  readonly check?: (end: TrialEnd<NoInfer<State>>) => void | Promise<void>;
}

/** How a trial ended. */
export interface TrialEnd<State> {
  /** Its `state` is the fold of the whole log. */
  readonly outcome: RunOutcome<State>;
  readonly events: readonly StoredEvent[];
  readonly faults: readonly Fault[];
}

/** What the simulator can do to a run. */
export type FaultKind =
  "crash" | "lostRequest" | "lostReply" | "freeze" | "note" | "withdrawal" | "pause" | "cancel" | "clockJump";

/** Something that the simulator did to a run. */
export interface Fault {
  readonly kind: FaultKind;
  /** Counts the trial's boundaries, from 1. */
  readonly boundary: number;
  /** Where that was, such as `after append of EffectStarted`. */
  readonly at: string;
}
