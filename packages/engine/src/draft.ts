import {
  type Clock,
  type EventPayload,
  type IdSource,
  type NewEvent,
  newEvent,
  type SessionId,
  type StoredEvent,
} from "@correx/events";
import { fold, type Reducer, type Snapshot } from "./snapshot.js";

/** One transaction in the making. Each event is folded as it is added, under the sequence that it will get. */
export class Draft<State> {
  readonly events: NewEvent[] = [];
  /** The one instant that all of its events carry. */
  readonly now: number;
  snapshot: Snapshot<State>;
  readonly #sessionId: SessionId;
  readonly #reducer: Reducer<State>;
  readonly #reduced = new Map<string, { json: string; before: State; after: State }>();
  readonly #sources: { clock: Clock; ids: IdSource };

  constructor(
    sessionId: SessionId,
    reducer: Reducer<State>,
    snapshot: Snapshot<State>,
    { clock, ids }: { clock: Clock; ids: IdSource },
  ) {
    this.#sessionId = sessionId;
    this.#reducer = reducer;
    this.snapshot = snapshot;
    this.now = clock.now();
    this.#sources = { ids, clock: { now: () => this.now, sleep: clock.sleep } };
  }

  add(payload: EventPayload, causationId: string | null = null, correlationId: string | null = null): void {
    const { clock, ids } = this.#sources;
    const event = newEvent(this.#sessionId, payload, { clock, ids, causationId, correlationId });
    const { sequence, position, state: before, run } = this.snapshot;
    // A fan-out's reducer often takes time in proportion to its list, so what it makes of a result is kept.
    // It gets a copy then, as a reader of the log would, which no handler can change later.
    const json = causationId !== null && run.tasks.length > 0 ? jsonOf(payload) : undefined;
    this.events.push(event);
    this.snapshot = fold(this.#reducer, this.snapshot, {
      metadata: event.metadata,
      payload: json === undefined ? payload : JSON.parse(json),
      sequence: sequence + 1,
      position: position + 1,
    });
    if (json !== undefined && this.snapshot.reducerError === null)
      this.#reduced.set(event.metadata.eventId, { json, before, after: this.snapshot.state });
  }

  /** The reducer for one of its events once stored. It knows the answer if the state and the payload are the same. */
  reducerFor({ metadata, payload }: StoredEvent, state: State): Reducer<State> {
    const known = this.#reduced.get(metadata.eventId);
    if (!known || known.before !== state || known.json !== JSON.stringify(payload)) return this.#reducer;
    const { initialState, tasks } = this.#reducer;
    return { initialState, tasks, reduce: () => known.after };
  }

  /** Adds what an effect reports at once. The events share a `correlationId`, so that no fork parts them. */
  addReport(payloads: readonly EventPayload[], attemptId: string): void {
    const correlationId = payloads.length > 1 ? this.#sources.ids.next() : null;
    for (const payload of payloads) this.add(payload, attemptId, correlationId);
  }
}

/** Nothing for a payload that the store is about to refuse. */
function jsonOf(payload: EventPayload): string | undefined {
  try {
    return "toJSON" in payload ? undefined : JSON.stringify(payload);
  } catch {
    return undefined;
  }
}
