import {
  type AppendOptions,
  type Clock,
  CorrexError,
  type EventStore,
  type NewEvent,
  type StoredEvent,
} from "@correx/events";

const RETRY_DELAYS_MS = [0, 0, 100, 1000, 5000];
const PASSING = new Set(["store_busy", "store_unavailable", "store_full"]);

/**
 * Appends, and sends the very same events again when the outcome is unknown. A store answers a repeat with
 * its first result, so a lost reply doubles nothing. Nothing more is sent once `signal` has aborted.
 */
export async function appendSurely(
  { store, clock }: { store: EventStore; clock: Clock },
  events: readonly NewEvent[],
  conditions: AppendOptions = {},
  signal?: AbortSignal,
): Promise<StoredEvent[]> {
  for (let retries = 0; ; retries++) {
    signal?.throwIfAborted();
    try {
      return await store.append(events, conditions);
    } catch (error) {
      const delayMs = RETRY_DELAYS_MS[retries];
      const certain = error instanceof CorrexError && !PASSING.has(error.code);
      if (certain || delayMs === undefined) throw error;
      if (delayMs > 0) await clock.sleep(delayMs, signal).catch(() => {});
    }
  }
}
