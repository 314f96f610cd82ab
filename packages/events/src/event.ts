import { type Clock, systemClock, timestampAt } from "./clock.js";
import { type EventId, eventId, type IdSource, randomIds, type SessionId } from "./ids.js";

/** What happened: JSON, told apart by `type`. Narrow it with a definition's `is`. */
export type EventPayload = { readonly type: string; readonly [field: string]: unknown };

/** What every event carries, whatever its payload. */
export interface EventMetadata {
  readonly eventId: EventId;
  readonly sessionId: SessionId;
  /** ISO 8601, UTC. */
  readonly timestamp: string;
  /** The version of the payload's shape, from 1. */
  readonly schemaVersion: number;
  /** The event that led directly to this one. */
  readonly causationId: string | null;
  /** Shared by events that belong to one piece of work. */
  readonly correlationId: string | null;
}

/** An event that is ready to append. */
export interface NewEvent<Payload extends EventPayload = EventPayload> {
  readonly metadata: EventMetadata;
  readonly payload: Payload;
}

/** An event in a log. */
export interface StoredEvent<Payload extends EventPayload = EventPayload> extends NewEvent<Payload> {
  /** Its place in its session: from 1, with no gaps. */
  readonly sequence: number;
  /** Its place in the store: rises in commit order. */
  readonly position: number;
}

/** Where `newEvent` gets the metadata from. */
export interface NewEventOptions {
  readonly clock?: Clock;
  readonly ids?: IdSource;
  readonly causationId?: string | null;
  readonly correlationId?: string | null;
}

/** Wraps a payload with a fresh id, the current time and the version of the definition that made it. */
export function newEvent<const Payload extends EventPayload>(
  sessionId: SessionId,
  payload: Payload,
  { clock = systemClock, ids = randomIds, causationId = null, correlationId = null }: NewEventOptions = {},
): NewEvent<Payload> {
  const timestamp = timestampAt(clock.now());
  return {
    metadata: {
      eventId: eventId(ids.next()),
      sessionId,
      timestamp,
      schemaVersion: versionOf(payload) ?? 1,
      causationId,
      correlationId,
    },
    payload,
  };
}

// A payload travels without its metadata: from `create` to `newEvent`, and from a store to `is`.
// Its version rides along under a key that JSON and equality checks do not see.
const VERSION = Symbol.for("correx.event.version");

/** Records which version of its type's shape a payload has. */
export function withVersion<Payload extends object>(payload: Payload, version: number): Payload {
  return Object.defineProperty(payload, VERSION, { value: version });
}

/** The version that `withVersion` recorded; a literal or a copy has none. */
export function versionOf(payload: object): number | undefined {
  return (payload as { [VERSION]?: number } | undefined)?.[VERSION];
}
