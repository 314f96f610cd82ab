import { checkCount, checkOptions } from "../arguments.js";
import { EventStoreError, SequenceConflictError } from "../errors.js";
import type { EventPayload, NewEvent, StoredEvent } from "../event.js";
import type { EventStore, EventStoreOptions } from "../event-store.js";
import { isId, type SessionId, sessionId } from "../ids.js";
import { ChangeFeed } from "./change-feed.js";
import { decodeRow, toEvent } from "./decode-row.js";
import { type EncodedBatch, encodeBatch } from "./encode-batch.js";
import { createCatalog } from "./event-catalog.js";
import type { EventStorage, InsertResult, StoredRow } from "./event-storage.js";
import { type SubscriptionSource, subscription } from "./subscription.js";

/**
 * Makes a whole `EventStore` of a database's rows. It adds validation, limits, upcasting,
 * idempotent appends, subscriptions and an orderly close.
 */
export function createEventStore(storage: EventStorage, options: EventStoreOptions = {}): EventStore {
  const catalog = createCatalog(options.events);
  const gate = new CallGate();
  const feed = new ChangeFeed(storage);
  const { runLock } = storage;
  const source: SubscriptionSource = {
    feed,
    decode: (row) => decodeRow(row, catalog),
    isClosed: () => gate.closed,
    readAll: (after, limit) => gate.run(() => storage.readAll(after, limit)),
    readSession: async (id, after, limit) =>
      withoutGaps(id, after, await gate.run(() => storage.readSession(id, after, limit))),
  };
  let closing: Promise<void> | undefined;

  return {
    append: (input, appendOptions = {}) =>
      gate.run(async () => {
        checkOptions("append(eventOrEvents, { expectedSequence })", appendOptions);
        const { expectedSequence, conflictTypes } = appendOptions;
        checkCount("expectedSequence", expectedSequence);
        checkConflictTypes(conflictTypes, expectedSequence);
        const events: readonly NewEvent[] = Array.isArray(input) ? input : [input];
        if (events.length === 0) return [];
        const batch = encodeBatch(events, catalog);
        const result = await storage.insert(batch.sessionId, batch.rows, { expectedSequence, conflictTypes });
        if (!result.inserted) return firstResult(batch, result, expectedSequence).map(source.decode);
        feed.notify(batch.sessionId);
        return insertedEvents(batch, result);
      }),
    async read(id, readOptions = {}) {
      checkOptions("read(sessionId, { afterSequence, limit })", readOptions);
      const { afterSequence = 0, limit, expectedPosition } = readOptions;
      checkCount("afterSequence", afterSequence, expectedPosition === undefined ? 0 : 1);
      checkCount("limit", limit);
      checkCount("expectedPosition", expectedPosition);
      if (expectedPosition === undefined) {
        return (await source.readSession(sessionId(id), afterSequence, limit)).map(source.decode);
      }
      const rows = await source.readSession(
        sessionId(id),
        afterSequence - 1,
        limit === undefined ? limit : limit + 1,
      );
      if (rows[0]?.position === expectedPosition) return rows.slice(1).map(source.decode);
      throw new EventStoreError(
        "session_deleted",
        `Session ${id} was deleted after its event ${afterSequence} was read. Read it from its beginning.`,
      );
    },
    subscribe: (subscribeOptions = {}) => subscription(source, subscribeOptions),
    listSessions: () => gate.run(() => storage.listSessions()),
    deleteSession: (id) =>
      gate.run(async () => {
        const deleted = await storage.deleteSession(sessionId(id));
        feed.notify(id);
        return deleted;
      }),
    close() {
      closing ??= gate.close().then(() => storage.close());
      feed.close();
      return closing;
    },
    runLock: runLock && {
      acquire: (id) => gate.run(() => runLock.acquire(sessionId(id))),
      isHeld: (id) => gate.run(() => runLock.isHeld(sessionId(id))),
    },
  };
}

function checkConflictTypes(
  types: readonly string[] | undefined,
  expectedSequence: number | undefined,
): void {
  if (types === undefined || (Array.isArray(types) && types.every(isId) && expectedSequence !== undefined))
    return;
  throw new EventStoreError(
    "invalid_argument",
    "conflictTypes must be a list of event types, given with expectedSequence.",
  );
}

function insertedEvents(
  { sessionId, rows, payloads }: EncodedBatch,
  { firstSequence, positions }: InsertResult & { inserted: true },
): StoredEvent[] {
  return rows.map((row, index) =>
    toEvent(
      { sessionId, sequence: firstSequence + index, position: positions[index] as number, ...row },
      payloads[index] as EventPayload,
      row.schemaVersion,
    ),
  );
}

/** The rows of a repeated batch. Ids are looked at before the sequence, so that a retry is no conflict. */
function firstResult(
  { sessionId, rows }: EncodedBatch,
  { existing, lastSequence }: InsertResult & { inserted: false },
  expectedSequence = 0,
): StoredRow[] {
  if (existing.length === rows.length) return existing.toSorted((a, b) => a.sequence - b.sequence);
  if (existing.length === 0) throw new SequenceConflictError(sessionId, expectedSequence, lastSequence);
  throw new EventStoreError(
    "duplicate_event",
    `Session ${sessionId} already holds ${existing.length} of these ${rows.length} events, such as ${existing[0]?.eventId}. Repeat a batch exactly, or append only its new events.`,
  );
}

function withoutGaps(id: SessionId, afterSequence: number, rows: StoredRow[]): StoredRow[] {
  const gap = rows.findIndex((row, index) => row.sequence !== afterSequence + index + 1);
  if (gap === -1) return rows;
  throw new EventStoreError(
    "damaged_event",
    `Event ${afterSequence + gap + 1} of session ${id} is missing. Restore the log from a backup, or delete the session.`,
  );
}

/** Counts a store's calls in flight, so that closing waits for them and refuses later ones. */
class CallGate {
  #inFlight = 0;
  #onIdle: (() => void) | undefined;

  /** Whether `close` has been called. */
  get closed(): boolean {
    return this.#onIdle !== undefined;
  }

  /** Starts the call at once, unless the gate is closed. */
  async run<Result>(call: () => Promise<Result>): Promise<Result> {
    if (this.closed) throw new EventStoreError("store_closed", "The event store is closed. Open it again.");
    this.#inFlight++;
    try {
      return await call();
    } finally {
      if (--this.#inFlight === 0) this.#onIdle?.();
    }
  }

  /** Resolves when the last call has ended. Call it once. */
  close(): Promise<void> {
    return new Promise((resolve) => {
      this.#onIdle = resolve;
      if (this.#inFlight === 0) resolve();
    });
  }
}
