import assert from "node:assert/strict";
import type { Checks } from "./conformance-case.js";
import { A, B, sequences, take, tick, ticks } from "./conformance-case.js";

/** Subscriptions within one store. */
export const subscribeChecks: Checks = {
  async "a session's subscriber gets history after its sequence, then live events"(open) {
    const store = await open();
    await store.append(ticks(A, 1200));
    const taking = take(store.subscribe({ sessionId: A, afterSequence: 2 }), 1200);
    for (const id of [A, B, A]) await store.append(tick(id));
    assert.deepEqual(await taking, await store.read(A, { afterSequence: 2 }));
  },

  async "a subscriber to all sessions gets everything after its position"(open) {
    const store = await open();
    const [first, ...expected] = await store.append(ticks(A, 600));
    const taking = take(store.subscribe({ afterPosition: first?.position }), 602);
    for (const id of [B, A, B]) expected.push(...(await store.append(tick(id))));
    assert.deepEqual(await taking, expected);
  },

  async "a subscriber can wait for a sequence that is still to come"(open) {
    const store = await open();
    const taking = take(store.subscribe({ sessionId: A, afterSequence: 2 }), 2);
    for (const event of ticks(A, 4)) await store.append(event);
    assert.deepEqual(sequences(await taking), [3, 4]);
  },

  async "a subscription ends quietly on abort, and on close"(open) {
    const store = await open();
    await store.append(ticks(A, 2));
    assert.deepEqual(await take(store.subscribe({ signal: AbortSignal.abort() }), 1), []);
    const controller = new AbortController();
    const aborted = take(store.subscribe({ sessionId: B, signal: controller.signal }), 1);
    const closed = take(store.subscribe({ sessionId: B }), 1);
    const seen: number[] = [];
    for await (const event of store.subscribe({ signal: controller.signal })) {
      seen.push(event.sequence);
      controller.abort();
    }
    assert.deepEqual([seen, await aborted], [[1], []]);
    await store.close();
    assert.deepEqual(await closed, []);
  },

  async "a session's subscriber is told when the session is deleted"(open) {
    const store = await open();
    await store.append(tick(A));
    const events = store.subscribe({ sessionId: A })[Symbol.asyncIterator]();
    await events.next();
    await Promise.all([assert.rejects(events.next(), { code: "session_deleted" }), store.deleteSession(A)]);
  },
};
