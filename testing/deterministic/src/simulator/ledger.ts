import { idle, type Note, RunClaimedEvent, WaitStartedEvent, type Workflow } from "@correx/engine";
import { type EventId, type SessionId, type StoredEvent, WorkflowFailedEvent } from "@correx/events";
import type { Fault } from "./scenario.js";
import type { Timeline } from "./timeline.js";

/** One call of the handler. */
export interface Execution {
  readonly sessionId: SessionId;
  readonly attemptId: EventId;
  readonly notes: readonly Note[];
  /** For a task: how many of its session's were running in its process once it had begun. */
  readonly tasksAtOnce: number;
  /** The handler returned, and nothing happened to its process that excuses losing the result. */
  mustBeKept: boolean;
}

/** One call of `send`, and its answer. */
export interface Delivery {
  /** The signal's place in the world's list. */
  readonly index: number;
  readonly answer: "stored" | "duplicate" | "ended";
  /** The ids of the events that it put in the log. */
  readonly stored: readonly EventId[];
}

const ENDS_A_WAIT = new Set([
  "WaitEnded",
  "EffectStarted",
  "OrchestrationPaused",
  "WorkflowFailed",
  "WorkflowCompleted",
]);

/** Whether an event ends its run for good. */
export function isFinal({ payload }: StoredEvent): boolean {
  return (
    payload.type === "WorkflowCompleted" || (WorkflowFailedEvent.is(payload) && payload.code === "cancelled")
  );
}

/** What really happened in a trial, kept apart from the log so that the log can be checked against it. */
export class Ledger {
  readonly faults: Fault[] = [];
  readonly executions: Execution[] = [];
  readonly deliveries: Delivery[] = [];
  readonly acknowledgedNotes: EventId[] = [];
  /** Which process sent each event. */
  readonly writers: Map<EventId, number> = new Map();
  /** The workflow that each session was run with. */
  readonly workflows: Map<SessionId, Workflow<unknown>> = new Map();
  boundaries = 0;
  /** How many events the run and its children have. */
  events = 0;
  epoch = 0;
  finished = false;
  readonly #lastSequences = new Map<SessionId, number>();
  readonly #sessionId: SessionId;
  readonly #timeline: Timeline;

  constructor(sessionId: SessionId, timeline: Timeline) {
    this.#sessionId = sessionId;
    this.#timeline = timeline;
  }

  executionsIn(sessionId: SessionId): Execution[] {
    return this.executions.filter((execution) => execution.sessionId === sessionId);
  }

  /** Takes in what an append returned, and gives the events that are new. */
  stored(events: readonly StoredEvent[]): StoredEvent[] {
    const fresh = events.filter(
      ({ metadata, sequence }) => sequence > (this.#lastSequences.get(metadata.sessionId) ?? 0),
    );
    const { waits } = this.#timeline;
    for (const event of fresh) {
      const { payload, metadata } = event;
      this.#lastSequences.set(metadata.sessionId, event.sequence);
      this.events += 1;
      if (WaitStartedEvent.is(payload)) waits.set(metadata.sessionId, deadlineOf(payload.until));
      else if (ENDS_A_WAIT.has(payload.type)) waits.delete(metadata.sessionId);
      if (metadata.sessionId !== this.#sessionId) continue;
      if (RunClaimedEvent.is(payload)) this.epoch = payload.epoch;
      this.finished ||= isFinal(event);
    }
    return fresh;
  }
}

/** A wait's deadline in epoch milliseconds, which is infinite for `idle()`. */
export function deadlineOf(until: string): number {
  const never = idle();
  return never.kind === "wait" && until === never.until ? Number.POSITIVE_INFINITY : Date.parse(until);
}
