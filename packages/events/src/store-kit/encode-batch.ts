import { isTimestamp } from "../clock.js";
import { invalidPayload, newerVersion } from "../define-event.js";
import { EventStoreError } from "../errors.js";
import type { EventMetadata, EventPayload, NewEvent } from "../event.js";
import { eventLimits } from "../event-store.js";
import { isId, type SessionId } from "../ids.js";
import { fitSchema } from "./decode-row.js";
import type { EventCatalog } from "./event-catalog.js";
import type { EventRow } from "./event-storage.js";
import { payloadToJson } from "./payload-json.js";

/** The events of one append, checked and detached from the caller's objects. */
export interface EncodedBatch {
  readonly sessionId: SessionId;
  readonly rows: readonly EventRow[];
  /** Each row's payload as a reader will get it. */
  readonly payloads: readonly EventPayload[];
}

/** Checks and encodes one or more events, or throws for the first that cannot be stored. */
export function encodeBatch(events: readonly NewEvent[], catalog: EventCatalog): EncodedBatch {
  if (events.length > eventLimits.maxBatchEvents) throw batchTooLarge(`${eventLimits.maxBatchEvents} events`);
  const sessionId = events[0]?.metadata?.sessionId as SessionId;
  const rows: EventRow[] = [];
  const payloads: EventPayload[] = [];
  const ids = new Set<string>();
  let batchBytes = 0;
  for (const event of events) {
    const problem = shapeProblem(event, sessionId);
    if (problem) throw new EventStoreError("invalid_event", `Cannot append: ${problem}.`);
    const { eventId, timestamp, schemaVersion, causationId, correlationId } = event.metadata;
    if (ids.has(eventId)) {
      throw new EventStoreError(
        "duplicate_event",
        `Event ${eventId} is in the batch twice. Give each event its own id.`,
      );
    }
    ids.add(eventId);
    const { json, bytes } = payloadToJson(event.payload);
    batchBytes += bytes;
    if (batchBytes > eventLimits.maxBatchBytes) throw batchTooLarge(`${eventLimits.maxBatchBytes} bytes`);
    payloads.push(checkedPayload(JSON.parse(json), schemaVersion, catalog));
    rows.push({
      eventId,
      timestamp,
      schemaVersion,
      causationId,
      correlationId,
      type: event.payload.type,
      payload: json,
    });
  }
  return { sessionId, rows, payloads };
}

function shapeProblem(event: NewEvent, sessionId: SessionId): string | undefined {
  if (!event?.metadata) return "an event needs metadata. Wrap the payload with newEvent(sessionId, payload)";
  if (!isId(event.payload?.type) || !Object.hasOwn(event.payload, "type") || Array.isArray(event.payload)) {
    return 'a payload must be an object with a "type" of 1 to 256 printable characters';
  }
  const field = invalidField(event.metadata);
  if (field)
    return `metadata.${field} of a ${event.payload.type} event is not valid. Make the event with newEvent()`;
  if (event.metadata.sessionId !== sessionId)
    return "a batch must belong to one session. Append to each separately";
  return undefined;
}

function invalidField(metadata: EventMetadata): keyof EventMetadata | undefined {
  const { timestamp, schemaVersion } = metadata;
  if (!isId(metadata.eventId)) return "eventId";
  if (!isId(metadata.sessionId)) return "sessionId";
  if (!isTimestamp(timestamp)) return "timestamp";
  if (!Number.isInteger(schemaVersion) || schemaVersion < 1 || schemaVersion >= 2 ** 31)
    return "schemaVersion";
  if (metadata.causationId !== null && !isId(metadata.causationId)) return "causationId";
  if (metadata.correlationId !== null && !isId(metadata.correlationId)) return "correlationId";
  return undefined;
}

function checkedPayload(payload: EventPayload, version: number, catalog: EventCatalog): EventPayload {
  const definition = catalog.get(payload.type);
  if (definition && version > definition.version)
    throw newerVersion(payload.type, version, definition.version);
  // A current payload that lost its version on the way would later be upcast a second time.
  if (definition && version < definition.version) {
    throw new EventStoreError(
      "invalid_event",
      `The ${payload.type} event is marked version ${version}, but its definition is at version ${definition.version}. Make the payload with the definition's create(), and do not copy it before newEvent().`,
    );
  }
  const mismatch = fitSchema(payload, version, definition);
  if (mismatch) throw invalidPayload(payload.type, mismatch);
  return payload;
}

function batchTooLarge(limit: string): EventStoreError {
  return new EventStoreError("batch_too_large", `One append holds at most ${limit}. Split the batch.`);
}
