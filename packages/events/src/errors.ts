const KINDS = Symbol.for("correx.error.kinds");

/**
 * The base of Correx's errors. Branch on `code`, which is stable; the message is for people.
 * `instanceof` also holds for an error from a second copy of a package.
 */
export class CorrexError<Code extends string = string> extends Error {
  /** Names the class across copies of a package. Each subclass sets its own. */
  protected static readonly kind: string = "CorrexError";

  /** What went wrong, in lower snake case. */
  readonly code: Code;

  constructor(code: Code, message: string, options?: ErrorOptions) {
    super(message, options);
    this.code = code;
    this.name = new.target.kind;
    const kinds: string[] = [];
    for (let type = new.target; type.kind !== undefined; type = Object.getPrototypeOf(type)) {
      kinds.push(type.kind);
    }
    Object.defineProperty(this, KINDS, { value: kinds });
  }

  // biome-ignore-start lint/complexity/noThisInStatic: `this` is the subclass on the right of `instanceof`.
  static override [Symbol.hasInstance](value: unknown): boolean {
    if (Function.prototype[Symbol.hasInstance].call(this, value)) return true;
    if (!Object.hasOwn(this, "kind") || typeof value !== "object" || value === null) return false;
    const kinds: unknown = Reflect.get(value, KINDS);
    return Array.isArray(kinds) && kinds.includes(this.kind);
  }
  // biome-ignore-end lint/complexity/noThisInStatic: see above.
}

/** Another writer got in first: the session was not at `expectedSequence`. */
export class SequenceConflictError extends CorrexError<"sequence_conflict"> {
  protected static override readonly kind: string = "SequenceConflictError";
  /** The sequence that the caller expected the session to end at. */
  readonly expectedSequence: number;
  /** The sequence that it does end at. */
  readonly actualSequence: number;

  constructor(sessionId: string, expectedSequence: number, actualSequence: number) {
    super(
      "sequence_conflict",
      `Session ${sessionId} is at sequence ${actualSequence}, not ${expectedSequence}. Read the new events and try again.`,
    );
    this.expectedSequence = expectedSequence;
    this.actualSequence = actualSequence;
  }
}

/** Why an event or a store refused. docs/events.md explains each. */
export type EventStoreErrorCode =
  | "invalid_argument"
  | "invalid_event"
  | "event_too_large"
  | "batch_too_large"
  | "duplicate_event"
  | "unregistered_event"
  | "newer_event_version"
  | "upcast_failed"
  | "damaged_event"
  | "session_deleted"
  | "store_closed"
  | "store_busy"
  | "store_full"
  | "store_damaged"
  | "store_unavailable"
  | "not_an_event_store"
  | "newer_store_format"
  | "driver_unavailable";

/** Any failure of an event or a store other than a `SequenceConflictError`. */
export class EventStoreError extends CorrexError<EventStoreErrorCode> {
  protected static override readonly kind: string = "EventStoreError";
}
