import type { AppendOptions, SessionSummary } from "../event-store.js";
import type { SessionId } from "../ids.js";
import type { RunLock } from "../run-lock.js";

/** A checked event, ready to keep. No string in it holds NUL or half a surrogate pair. */
export interface EventRow {
  readonly eventId: string;
  readonly timestamp: string;
  readonly schemaVersion: number;
  readonly causationId: string | null;
  readonly correlationId: string | null;
  /** The payload's type, for `conflictTypes`. */
  readonly type: string;
  /** JSON text. Give it back byte for byte. */
  readonly payload: string;
}

/** A row with its place in the log. */
export interface StoredRow extends Omit<EventRow, "type"> {
  readonly sessionId: string;
  readonly sequence: number;
  readonly position: number;
}

/** What an insert did. */
export type InsertResult =
  | {
      readonly inserted: true;
      /** The first row's sequence. */
      readonly firstSequence: number;
      /** Each row's position, in order. */
      readonly positions: readonly number[];
    }
  | {
      readonly inserted: false;
      /** Where the session ends; 0 if it has no events. */
      readonly lastSequence: number;
      /** The session's rows that have one of the given event ids, in any order. */
      readonly existing: readonly StoredRow[];
    };

/** The part of a store that is particular to a database. Its arguments are already checked. */
export interface EventStorage {
  /**
   * Atomically and durably adds one or more rows to the end of a session, unless the session holds one
   * of their ids or fails the conditions. Positions must become visible in rising order,
   * and never be used again, even after a deletion.
   */
  insert(sessionId: SessionId, rows: readonly EventRow[], conditions: AppendOptions): Promise<InsertResult>;
  /** A session's next rows in sequence order: all of them if there is no `limit`. */
  readSession(sessionId: SessionId, afterSequence: number, limit?: number): Promise<StoredRow[]>;
  /** The next rows of all sessions in position order. */
  readAll(afterPosition: number, limit: number): Promise<StoredRow[]>;
  /** Every session, in the order in which they began. */
  listSessions(): Promise<SessionSummary[]>;
  /** Resolves to whether the session had any rows. */
  deleteSession(sessionId: SessionId): Promise<boolean>;
  /**
   * Reports other processes' appends and deletions until the returned function is called. One watch
   * serves all subscribers. Call `onChange` with no session whenever a change may have been missed, as
   * when listening begins late or a connection comes back. A report too many is harmless.
   */
  watch?(onChange: (sessionId?: string) => void): () => void;
  /** Called once, when no other call is in flight. */
  close(): Promise<void>;
  readonly runLock?: RunLock;
}

/** Whether an append may go ahead. `hasTypeAfter` says if the session has one of the types after a sequence. */
export function meetsConditions(
  { expectedSequence, conflictTypes }: AppendOptions,
  lastSequence: number,
  hasTypeAfter: (types: readonly string[], sequence: number) => boolean,
): boolean {
  if (expectedSequence === undefined || expectedSequence === lastSequence) return true;
  if (conflictTypes === undefined || expectedSequence > lastSequence) return false;
  return !hasTypeAfter(conflictTypes, expectedSequence);
}
