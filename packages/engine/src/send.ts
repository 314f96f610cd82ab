import {
  type Clock,
  type EventPayload,
  type EventStore,
  type IdSource,
  newEvent,
  SequenceConflictError,
  type SessionId,
  systemClock,
} from "@correx/events";
import { appendSurely } from "./append.js";
import { checkWhole } from "./copy-mark.js";
import { EngineError, sessionNotFound } from "./errors.js";
import { orderedIds } from "./ordered-ids.js";
import { isWrittenByEngine } from "./reported-events.js";
import { isFinished } from "./run-state.js";
import { readSnapshot } from "./snapshot.js";

const MAY_END_A_RUN = ["WorkflowCompleted", "WorkflowFailed", "CancelRequested"];

/** How a signal is sent. */
export interface SendOptions {
  /** A session stores one signal for each key, such as a webhook's delivery id. */
  readonly key?: string;
  readonly clock?: Clock;
  readonly ids?: IdSource;
}

/**
 * Gives a run an event from outside, from any process. A live owner decides again at once; otherwise the next does.
 * Resolves to `"ended"`, and stores nothing, if the run has completed or been cancelled.
 */
export async function send(
  store: EventStore,
  sessionId: SessionId,
  payload: EventPayload,
  { key, clock = systemClock, ids = orderedIds }: SendOptions = {},
): Promise<"stored" | "duplicate" | "ended"> {
  checkSignal(payload, key);
  // The key fixes the event's id, so the store finds a repeat. This call's own id tells whether it was the first.
  const callId = ids.next();
  const id = key === undefined ? callId : idOf(key);
  const event = newEvent(sessionId, payload, { clock, ids: { next: () => id }, correlationId: callId });
  // The store looks for an ending itself, so the log is read only if there may be one.
  for (let expectedSequence = 1; ; ) {
    try {
      const conditions = { expectedSequence, conflictTypes: MAY_END_A_RUN };
      const [stored] = await appendSurely({ store, clock }, [event], conditions);
      return stored?.metadata.correlationId === callId ? "stored" : "duplicate";
    } catch (error) {
      if (!(error instanceof SequenceConflictError)) throw error;
    }
    const snapshot = await readSnapshot(store, sessionId);
    if (snapshot.sequence === 0) throw sessionNotFound(sessionId);
    checkWhole(sessionId, snapshot);
    if (isFinished(snapshot.run) || snapshot.run.cancelRequest) return "ended";
    expectedSequence = snapshot.sequence;
  }
}

function checkSignal(payload: EventPayload, key: string | undefined): void {
  const refuse = (message: string) => new EngineError("invalid_argument", message);
  if (typeof payload?.type !== "string")
    throw refuse("A signal is an event's payload, with a `type`. Make it with its definition's create().");
  if (isWrittenByEngine(payload.type) || payload.type.startsWith("correx."))
    throw refuse(`Only the engine writes ${payload.type}. Send an event of your own.`);
  if (key !== undefined && (typeof key !== "string" || key === ""))
    throw refuse("A signal's key must be a string that is not empty.");
}

/** Hashed, because a key may be too long for an id. */
function idOf(key: string): string {
  // Loaded here because the module is slow to import.
  const { createHash } = process.getBuiltinModule("node:crypto");
  return `correx.signal:${createHash("sha256").update(key).digest("hex")}`;
}
