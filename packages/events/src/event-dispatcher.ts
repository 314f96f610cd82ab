import type { EventDefinition } from "./define-event.js";
import type { EventPayload, StoredEvent } from "./event.js";
import type { EventStore, SubscribeOptions } from "./event-store.js";
import { messageOf } from "./text.js";

/** Hears one event. The dispatcher awaits it before going on. */
export type EventListener<Payload extends EventPayload = EventPayload> = (
  event: StoredEvent<Payload>,
) => unknown;

/** How a dispatcher reports trouble. */
export interface EventDispatcherOptions {
  /** Hears of each listener that threw. By default a process warning is emitted. */
  readonly onError?: (error: unknown, event: StoredEvent) => unknown;
}

/** Calls listeners by event type, in log order. One listener's failure does not stop the rest. */
export class EventDispatcher {
  readonly #store: Pick<EventStore, "subscribe">;
  readonly #onError: (error: unknown, event: StoredEvent) => unknown;
  readonly #listeners = new Set<EventListener>();

  constructor(store: Pick<EventStore, "subscribe">, { onError = warn }: EventDispatcherOptions = {}) {
    this.#store = store;
    this.#onError = onError;
  }

  /** Listens to one type, given by definition or by name. Returns a function that stops listening. */
  on<Payload extends EventPayload = EventPayload>(
    type: EventDefinition<Payload> | string,
    listener: EventListener<Payload>,
  ): () => void {
    return this.onAny((event) => {
      const matches = typeof type === "string" ? event.payload.type === type : type.is(event.payload);
      return matches ? listener(event as StoredEvent<Payload>) : undefined;
    });
  }

  /** Listens to every type. Returns a function that stops listening. */
  onAny(listener: EventListener): () => void {
    // Wrapped, so that one function added twice is two listeners.
    const entry: EventListener = (event) => listener(event);
    this.#listeners.add(entry);
    return () => void this.#listeners.delete(entry);
  }

  /** Dispatches history, then live events, until the signal aborts or the store closes. Rejects if reading fails. */
  async run(options?: SubscribeOptions): Promise<void> {
    for await (const event of this.#store.subscribe(options)) {
      for (const listener of [...this.#listeners]) {
        if (this.#listeners.has(listener)) await this.#call(listener, event);
      }
    }
  }

  async #call(listener: EventListener, event: StoredEvent): Promise<void> {
    try {
      await listener(event);
    } catch (error) {
      try {
        await this.#onError(error, event);
      } catch (reportingError) {
        warn(reportingError, event);
      }
    }
  }
}

function warn(error: unknown, { payload, sequence, metadata }: StoredEvent): void {
  process.emitWarning(
    `A listener failed on ${payload.type}, event ${sequence} of session ${metadata.sessionId}: ${messageOf(error)}`,
    "EventDispatcherWarning",
  );
}
