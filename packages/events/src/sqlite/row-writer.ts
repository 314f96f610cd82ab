import type { AppendOptions } from "../event-store.js";
import type { EventRow, InsertResult } from "../store-kit/event-storage.js";
import { meetsConditions } from "../store-kit/event-storage.js";
import type { Connection } from "./driver.js";
import { breaksConstraint } from "./failures.js";
import { checkFormat } from "./format.js";
import type { RowReader } from "./row-reader.js";
import { writeTransactions } from "./transactions.js";

type Head = [key: number | null, lastSequence: number, lastPosition: number];

/** The changes. Each is one transaction. */
export interface RowWriter {
  insert(sessionId: string, rows: readonly EventRow[], conditions: AppendOptions): InsertResult;
  deleteSession(sessionId: string): boolean;
}

/** Prepares the changes on a connection. */
export function createRowWriter(connection: Connection, path: string, reader: RowReader): RowWriter {
  const transaction = writeTransactions(connection);
  const format = connection.prepare<[number]>("PRAGMA user_version");
  // Plain subqueries: the same question asked with a LEFT JOIN takes ten times as long.
  const head = connection.prepare<Head>(
    `SELECT (SELECT key FROM sessions WHERE id = ?),
      coalesce((SELECT max(sequence) FROM events WHERE session = (SELECT key FROM sessions WHERE id = ?)), 0),
      max(coalesce((SELECT max(position) FROM events), 0), highest_position)
    FROM deletions`,
  );
  const typeAfter = connection.prepare<[1]>(
    "SELECT 1 FROM events WHERE session = ? AND sequence > ? AND type IN (SELECT value FROM json_each(?))",
  );
  const addSession = connection.prepare<[number]>("INSERT INTO sessions (id) VALUES (?) RETURNING key");
  const addEvent = connection.prepare("INSERT INTO events VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)");
  const removeEvents = connection.prepare("DELETE FROM events WHERE session = ?");
  const removeSession = connection.prepare("DELETE FROM sessions WHERE key = ?");
  const noteDeletion = connection.prepare("UPDATE deletions SET count = count + 1, highest_position = ?");

  function readHead(sessionId: string): Head {
    // A newer program may have migrated the file since it was opened.
    checkFormat(path, (format.get() as [number])[0]);
    return head.get(sessionId, sessionId) as Head;
  }

  function insert(
    sessionId: string,
    rows: readonly EventRow[],
    conditions: AppendOptions,
    mayRepeat: boolean,
  ): InsertResult {
    const [knownKey, lastSequence, lastPosition] = readHead(sessionId);
    const met = meetsConditions(
      conditions,
      lastSequence,
      (types, sequence) => typeAfter.get(knownKey, sequence, JSON.stringify(types)) !== undefined,
    );
    if (mayRepeat || !met) {
      const existing = rows.flatMap((row) => reader.byId(sessionId, row.eventId) ?? []);
      if (existing.length > 0 || !met) return { inserted: false, lastSequence, existing };
    }
    const key = knownKey ?? (addSession.get(sessionId) as [number])[0];
    const positions = rows.map((row, index) => {
      const position = lastPosition + index + 1;
      addEvent.run(
        position,
        key,
        lastSequence + index + 1,
        row.eventId,
        row.timestamp,
        row.schemaVersion,
        row.causationId,
        row.correlationId,
        row.type,
        row.payload,
      );
      return position;
    });
    return { inserted: true, firstSequence: lastSequence + 1, positions };
  }

  return {
    insert(sessionId, rows, conditions) {
      // Repeats are rare, so ids are looked up only once the unique index has refused one.
      try {
        return transaction(() => insert(sessionId, rows, conditions, false));
      } catch (error) {
        if (!breaksConstraint(error)) throw error;
        return transaction(() => insert(sessionId, rows, conditions, true));
      }
    },
    deleteSession: (sessionId) =>
      transaction(() => {
        const [key, , lastPosition] = readHead(sessionId);
        if (key === null) return false;
        removeEvents.run(key);
        removeSession.run(key);
        noteDeletion.run(lastPosition);
        return true;
      }),
  };
}
