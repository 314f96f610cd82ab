import type { EventDefinition } from "./define-event.js";
import type { NewEvent, StoredEvent } from "./event.js";
import type { SessionId } from "./ids.js";
import type { RunLock } from "./run-lock.js";

/** An append-only log of events, in sessions. */
export interface EventStore {
  /**
   * Stores events of one session, all or none, and resolves once they are durable.
   * Appending the same event ids again returns the first result.
   */
  append(events: NewEvent | readonly NewEvent[], options?: AppendOptions): Promise<StoredEvent[]>;
  /** A session's events in sequence order; none if the session is unknown. */
  read(sessionId: SessionId, options?: ReadOptions): Promise<StoredEvent[]>;
  /** History, then live events, with no gap and no repeat. Ends when the signal aborts or the store closes. */
  subscribe(options?: SubscribeOptions): AsyncIterable<StoredEvent>;
  /** Every session, in the order in which they began. */
  listSessions(): Promise<SessionSummary[]>;
  /** Removes a session's events for good. Resolves to whether it had any. */
  deleteSession(sessionId: SessionId): Promise<boolean>;
  /** Finishes the calls in flight, ends subscriptions and releases locks. Later calls are refused. */
  close(): Promise<void>;
  /** A lock that every process on this store shares. The engine uses it unless it is given another. */
  readonly runLock?: RunLock;
}

/** What every store accepts when it is made. */
export interface EventStoreOptions {
  /** Types to validate and upcast. The core events are always known; unknown types pass through. */
  readonly events?: readonly EventDefinition<{ readonly type: string }>[];
}

/** Conditions on an append. */
export interface AppendOptions {
  /** Refuse with a `SequenceConflictError` unless the session ends here. 0 means that it is new. */
  readonly expectedSequence?: number;
  /** Relaxes `expectedSequence`: later events are a conflict only if one has one of these types. */
  readonly conflictTypes?: readonly string[];
}

/** Which part of a session to read. */
export interface ReadOptions {
  readonly afterSequence?: number;
  readonly limit?: number;
  /**
   * The position at which the caller saw the event `afterSequence`. If it is no longer there, the session was
   * deleted since, and the read is refused with `session_deleted`.
   */
  readonly expectedPosition?: number;
}

/** One session after a sequence, or every session after a position. */
export type SubscribeOptions =
  | { readonly sessionId: SessionId; readonly afterSequence?: number; readonly signal?: AbortSignal }
  | { readonly sessionId?: undefined; readonly afterPosition?: number; readonly signal?: AbortSignal };

/** A session as `listSessions` reports it. */
export interface SessionSummary {
  readonly sessionId: SessionId;
  readonly lastSequence: number;
  /** The timestamp of its first event. */
  readonly createdAt: string;
  /** The timestamp of its last event. */
  readonly updatedAt: string;
}

/** What every store accepts. Sizes count the payload as UTF-8 JSON. */
export const eventLimits: {
  readonly maxEventBytes: number;
  readonly maxBatchBytes: number;
  readonly maxBatchEvents: number;
  /** How deeply objects and arrays may nest in a payload. */
  readonly maxDepth: number;
} = Object.freeze({
  maxEventBytes: 8 * 1024 * 1024,
  maxBatchBytes: 64 * 1024 * 1024,
  maxBatchEvents: 10_000,
  maxDepth: 128,
});

const PAGE_SIZE = 1000;

/** A session's events after a sequence, a page at a time, so that a long log is never in memory at once. */
export async function* readPages(
  store: EventStore,
  sessionId: SessionId,
  afterSequence: number = 0,
): AsyncGenerator<StoredEvent[]> {
  for (let after = afterSequence; ; ) {
    const page = await store.read(sessionId, { afterSequence: after, limit: PAGE_SIZE });
    yield page;
    const last = page.at(-1);
    if (last === undefined || page.length < PAGE_SIZE) return;
    after = last.sequence;
  }
}
