import { type NewEvent, newEvent, type StoredEvent } from "../event.js";
import type { EventStore, EventStoreOptions } from "../event-store.js";
import type { SessionId } from "../ids.js";

/** One test. It rejects if the store misbehaves; a store that never answers is left to the runner's timeout. */
export interface ConformanceCase {
  readonly name: string;
  run(): Promise<void>;
}

/** A new, empty place for events, used by one test. */
export interface TestDatabase {
  /** Opens a store on it, as another process would. The suite closes every store that it opens. */
  open(options: EventStoreOptions): EventStore | Promise<EventStore>;
  destroy?(): unknown;
}

/** The store under test, and what it claims to do. */
export interface ConformanceOptions {
  createDatabase(): TestDatabase | Promise<TestDatabase>;
  /** Whether two stores on one database see the same events; true by default. */
  readonly shared?: boolean;
  /** Whether the store has a `runLock`; true by default. */
  readonly runLock?: boolean;
}

/** Opens a store on the test's database. */
export type Open = (options?: EventStoreOptions) => Promise<EventStore>;

/** Checks by name. */
export type Checks = Record<string, (open: Open) => Promise<void>>;

/** A session. */
export const A = "a" as SessionId;
/** Another session. */
export const B = "b" as SessionId;

/** A new event of a type that no store knows. */
export function tick(id: SessionId): NewEvent {
  return newEvent(id, { type: "Ticked" });
}

/** Several of them. */
export function ticks(id: SessionId, count: number): NewEvent[] {
  return Array.from({ length: count }, () => tick(id));
}

/** The events' sequences. */
export function sequences(events: readonly StoredEvent[]): number[] {
  return events.map((event) => event.sequence);
}

/** The first events of a subscription, which is then ended. */
export async function take(events: AsyncIterable<StoredEvent>, count: number): Promise<StoredEvent[]> {
  const taken: StoredEvent[] = [];
  for await (const event of events) {
    if (taken.push(event) === count) break;
  }
  return taken;
}
