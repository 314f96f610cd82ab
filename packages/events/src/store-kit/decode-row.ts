import type { z } from "zod";
import { describeIssues, newerVersion } from "../define-event.js";
import { EventStoreError } from "../errors.js";
import type { EventPayload, StoredEvent } from "../event.js";
import { withVersion } from "../event.js";
import type { EventId, SessionId } from "../ids.js";
import { messageOf } from "../text.js";
import type { AnyDefinition, EventCatalog } from "./event-catalog.js";
import type { StoredRow } from "./event-storage.js";

/** Compiling a schema costs more than it saves on a short log, so rows are interpreted up to this sequence. */
const COMPILE_AFTER = 500;
/** Later rows get no options at all, since zod takes a slower path with any. */
const INTERPRETED = { jitless: true };

/** A stored row as an event in today's shape. */
export function decodeRow(row: StoredRow, catalog: EventCatalog): StoredEvent {
  const stored = parsePayload(row);
  const definition = catalog.get(stored.type);
  const version = definition?.version ?? row.schemaVersion;
  if (row.schemaVersion > version) throw newerVersion(stored.type, row.schemaVersion, version);
  if (definition && row.schemaVersion < version)
    return toEvent(row, upcast(row, stored, definition), version);
  const cause = fitSchema(
    stored,
    version,
    definition,
    row.sequence <= COMPILE_AFTER ? INTERPRETED : undefined,
  );
  if (cause) {
    throw new EventStoreError(
      "damaged_event",
      `${nameOf(row)} does not fit the schema of ${stored.type} (${describeIssues(cause)}). If the schema changed, raise its version and add an upcast; otherwise restore the log from a backup.`,
      { cause },
    );
  }
  return toEvent(row, stored, version);
}

/** Puts a row's metadata around a payload that is already decoded. */
export function toEvent(row: StoredRow, payload: EventPayload, schemaVersion: number): StoredEvent {
  return {
    metadata: {
      eventId: row.eventId as EventId,
      sessionId: row.sessionId as SessionId,
      timestamp: row.timestamp,
      schemaVersion,
      causationId: row.causationId,
      correlationId: row.correlationId,
    },
    payload,
    sequence: row.sequence,
    position: row.position,
  };
}

/**
 * Readies a freshly parsed payload for a reader, in place, or returns why it does not fit its schema.
 * The schema's own output is not used, because it drops unknown fields and `__proto__` keys.
 */
export function fitSchema(
  payload: EventPayload,
  version: number,
  definition: AnyDefinition | undefined,
  how?: { readonly jitless: boolean },
): z.ZodError | undefined {
  if (!definition || version > 1) withVersion(payload, version);
  const result = definition?.schema.safeParse(payload, how);
  if (result?.success) addDefaults(payload, result.data);
  return result?.error;
}

function addDefaults(target: Record<string, unknown>, parsed: Record<string, unknown>): void {
  for (const key in parsed) {
    const wanted = parsed[key];
    const present = target[key];
    if (present === wanted) continue;
    if (present === undefined) target[key] = wanted;
    else if (isObject(present) && isObject(wanted) && Object.hasOwn(target, key))
      addDefaults(present, wanted);
  }
}

function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null;
}

function parsePayload(row: StoredRow): EventPayload {
  let payload: EventPayload | undefined;
  try {
    payload = JSON.parse(row.payload);
  } catch {
    // The parser's message quotes the payload, which may be private; the error below says enough.
  }
  if (typeof payload?.type === "string" && Number.isInteger(row.schemaVersion) && row.schemaVersion > 0)
    return payload;
  throw new EventStoreError(
    "damaged_event",
    `${nameOf(row)} is damaged: it is not JSON with a type and a version. Restore the log from a backup, or delete the session.`,
  );
}

function upcast(row: StoredRow, { type, ...fields }: EventPayload, definition: AnyDefinition): EventPayload {
  const refuse = (problem: string, cause?: unknown) =>
    new EventStoreError(
      "upcast_failed",
      `${nameOf(row)} cannot be upcast from version ${row.schemaVersion} of ${type} to ${definition.version} (${problem}). Make the definition's upcast handle that version.`,
      { cause },
    );
  if (!definition.upcast) throw refuse("there is no upcast");
  let payload: EventPayload;
  try {
    payload = { ...(definition.upcast(fields, row.schemaVersion) as object), type };
  } catch (cause) {
    throw refuse(messageOf(cause), cause);
  }
  const mismatch = fitSchema(payload, definition.version, definition);
  if (mismatch) throw refuse(describeIssues(mismatch), mismatch);
  return payload;
}

function nameOf(row: StoredRow): string {
  return `Event ${row.sequence} of session ${row.sessionId}`;
}
