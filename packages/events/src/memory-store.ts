import type { EventStore, EventStoreOptions } from "./event-store.js";
import type { SessionId } from "./ids.js";
import { createMemoryRunLock } from "./run-lock.js";
import { createEventStore } from "./store-kit/create-event-store.js";
import type { EventRow, EventStorage, StoredRow } from "./store-kit/event-storage.js";
import { meetsConditions } from "./store-kit/event-storage.js";

/** A store that lives and dies with this process, and otherwise behaves as the durable ones do. */
export function createMemoryEventStore(options: EventStoreOptions = {}): EventStore {
  return createEventStore(createMemoryStorage(), options);
}

interface Session {
  readonly rows: (StoredRow & EventRow)[];
  readonly byId: Map<string, StoredRow>;
}

/** The rows behind the memory store. */
export function createMemoryStorage(): EventStorage {
  const sessions = new Map<SessionId, Session>();
  // Position n is at index n - 1; a deleted event leaves a hole.
  const log: (StoredRow | undefined)[] = [];
  return {
    async insert(sessionId, rows, conditions) {
      const session: Session = sessions.get(sessionId) ?? { rows: [], byId: new Map() };
      const lastSequence = session.rows.length;
      const existing = rows.flatMap((row) => session.byId.get(row.eventId) ?? []);
      const met = meetsConditions(conditions, lastSequence, (types, sequence) =>
        session.rows.slice(sequence).some((row) => types.includes(row.type)),
      );
      if (existing.length > 0 || !met) {
        return { inserted: false, lastSequence, existing };
      }
      sessions.set(sessionId, session);
      const positions = rows.map((row) => {
        const stored = { sessionId, sequence: session.rows.length + 1, position: log.length + 1, ...row };
        session.rows.push(stored);
        session.byId.set(row.eventId, stored);
        return log.push(stored);
      });
      return { inserted: true, firstSequence: lastSequence + 1, positions };
    },
    readSession: async (sessionId, afterSequence, limit = Number.POSITIVE_INFINITY) =>
      sessions.get(sessionId)?.rows.slice(afterSequence, afterSequence + limit) ?? [],
    async readAll(afterPosition, limit) {
      const rows: StoredRow[] = [];
      for (let index = afterPosition; index < log.length && rows.length < limit; index++) {
        const row = log[index];
        if (row) rows.push(row);
      }
      return rows;
    },
    listSessions: async () =>
      Array.from(sessions, ([sessionId, { rows }]) => ({
        sessionId,
        lastSequence: rows.length,
        createdAt: (rows[0] as StoredRow).timestamp,
        updatedAt: (rows.at(-1) as StoredRow).timestamp,
      })),
    async deleteSession(sessionId) {
      for (const row of sessions.get(sessionId)?.rows ?? []) log[row.position - 1] = undefined;
      return sessions.delete(sessionId);
    },
    async close() {
      sessions.clear();
      log.length = 0;
    },
    runLock: createMemoryRunLock(),
  };
}
