import type { StoredEvent } from "./event.js";
import type { EventStore } from "./event-store.js";
import type { SessionId } from "./ids.js";

const PAGE_SIZE = 1000;

/** A session's events after a sequence, a page at a time, so that a long log is never in memory at once. */
export async function* readPages(
  store: EventStore,
  sessionId: SessionId,
  afterSequence: number = 0,
): AsyncGenerator<StoredEvent[]> {
  for (let after = afterSequence; ; ) {
    const page = await store.read(sessionId, { afterSequence: after, limit: PAGE_SIZE });
    yield page;
    const last = page.at(-1);
    if (last === undefined || page.length < PAGE_SIZE) return;
    after = last.sequence;
  }
}
