import assert from "node:assert/strict";
import { newEvent } from "../event.js";
import { sessionId } from "../ids.js";
import type { Checks } from "./conformance-case.js";
import { A, B, sequences, take, tick, ticks } from "./conformance-case.js";

/** Reading, listing, deleting and closing. */
export const sessionChecks: Checks = {
  async "read takes a range"(open) {
    const store = await open();
    await store.append(ticks(A, 5));
    assert.deepEqual(sequences(await store.read(A, { afterSequence: 1, limit: 2 })), [2, 3]);
    assert.deepEqual(sequences(await store.read(A, { afterSequence: 3 })), [4, 5]);
    assert.deepEqual(await store.read(A, { afterSequence: Number.MAX_SAFE_INTEGER }), []);
    assert.deepEqual(await store.read(A, { limit: 0 }), []);
    assert.deepEqual(await store.read(B), []);
    await assert.rejects(store.read(A, { limit: -1 }), { code: "invalid_argument" });
  },

  async "a read with expectedPosition notices that the session was deleted"(open) {
    const store = await open();
    const [first] = await store.append(ticks(A, 3));
    const options = { afterSequence: 1, expectedPosition: first?.position };
    assert.deepEqual(sequences(await store.read(A, options)), [2, 3]);
    assert.deepEqual(sequences(await store.read(A, { ...options, limit: 1 })), [2]);
    await store.deleteSession(A);
    await assert.rejects(store.read(A, options), { code: "session_deleted" });
    await store.append(ticks(A, 3));
    await assert.rejects(store.read(A, options), { code: "session_deleted" });
  },

  async "session ids are only text"(open) {
    const store = await open();
    const ids = ["a", "A", "a ", "1", "01", "%", "'; --", "../x\\", "😀".repeat(128)].map(sessionId);
    for (const id of ids) await store.append(tick(id), { expectedSequence: 0 });
    for (const id of ids)
      assert.deepEqual(
        (await store.read(id)).map((event) => event.metadata.sessionId),
        [id],
      );
  },

  async "sessions are listed in the order in which they began"(open) {
    const store = await open();
    const at = (now: number) => ({ clock: { now: () => now, sleep: async () => {} } });
    const iso = (now: number) => new Date(now).toISOString();
    await store.append(newEvent(B, { type: "Ticked" }, at(3)));
    await store.append(newEvent(A, { type: "Ticked" }, at(2)));
    await store.append(newEvent(B, { type: "Ticked" }, at(1)));
    assert.deepEqual(await store.listSessions(), [
      { sessionId: B, lastSequence: 2, createdAt: iso(3), updatedAt: iso(1) },
      { sessionId: A, lastSequence: 1, createdAt: iso(2), updatedAt: iso(2) },
    ]);
  },

  async "a deleted session is gone, and can begin again at new positions"(open) {
    const store = await open();
    const event = tick(A);
    const kept = await store.append(tick(B));
    const [old] = await store.append(event);
    assert.deepEqual([await store.deleteSession(A), await store.deleteSession(A)], [true, false]);
    assert.deepEqual(await store.read(A), []);
    assert.equal((await store.listSessions()).length, 1);
    const [again] = await store.append(event, { expectedSequence: 0 });
    assert.ok(old && again && again.position > old.position);
    assert.deepEqual(await take(store.subscribe(), 2), [...kept, again]);
  },

  async "close finishes the appends in flight, refuses later calls and can be repeated"(open) {
    const store = await open();
    const [stored] = await Promise.all([store.append(tick(A)), store.close(), store.close()]);
    assert.deepEqual(sequences(stored), [1]);
    await assert.rejects(store.append(tick(A)), { code: "store_closed" });
    await assert.rejects(store.read(A), { code: "store_closed" });
    await assert.rejects(store.listSessions(), { code: "store_closed" });
    await assert.rejects(store.deleteSession(A), { code: "store_closed" });
  },
};
