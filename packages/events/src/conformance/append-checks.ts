import assert from "node:assert/strict";
import { SequenceConflictError } from "../errors.js";
import { newEvent } from "../event.js";
import type { Checks } from "./conformance-case.js";
import { A, B, sequences, tick, ticks } from "./conformance-case.js";

/** Order, conditions and idempotence. */
export const appendChecks: Checks = {
  async "append numbers each session from 1, and read gives the same events back"(open) {
    const store = await open();
    const event = newEvent(A, { type: "Caused", n: 1 }, { causationId: "cause", correlationId: "job" });
    const [first] = await store.append(event);
    const [other] = await store.append(tick(B));
    const rest = await store.append(ticks(A, 2));
    assert.ok(first && other && rest[0] && rest[1]);
    assert.deepEqual(first, { ...event, sequence: 1, position: first.position });
    assert.deepEqual(sequences([other, ...rest]), [1, 2, 3]);
    assert.ok(0 < first.position && first.position < other.position);
    assert.ok(other.position < rest[0].position && rest[0].position < rest[1].position);
    assert.deepEqual(await store.read(A), [first, ...rest]);
  },

  async "an empty batch stores nothing"(open) {
    const store = await open();
    assert.deepEqual(await store.append([]), []);
    assert.deepEqual(await store.listSessions(), []);
  },

  async "a wrong expectedSequence is a conflict with both numbers"(open) {
    const store = await open();
    await store.append(ticks(A, 2), { expectedSequence: 0 });
    for (const expectedSequence of [0, 1, 3]) {
      const refused = store.append(tick(A), { expectedSequence });
      await assert.rejects(refused, SequenceConflictError);
      await assert.rejects(refused, { code: "sequence_conflict", expectedSequence, actualSequence: 2 });
    }
    await assert.rejects(store.append(tick(B), { expectedSequence: 1 }), { actualSequence: 0 });
    assert.deepEqual(sequences(await store.append(tick(A), { expectedSequence: 2 })), [3]);
    assert.equal((await store.listSessions()).length, 1);
  },

  async "with conflictTypes, only later events of those types are a conflict"(open) {
    const store = await open();
    const guarded = (expectedSequence: number) =>
      store.append(tick(A), { expectedSequence, conflictTypes: ["Ended"] });
    await store.append(newEvent(B, { type: "Ended" }));
    await store.append(tick(A));
    assert.deepEqual(sequences(await guarded(0)), [2]);
    await store.append([newEvent(A, { type: "Ended" }), tick(A)]);
    await assert.rejects(guarded(2), { code: "sequence_conflict", actualSequence: 4 });
    await assert.rejects(guarded(5), { code: "sequence_conflict" });
    assert.deepEqual(sequences(await guarded(3)), [5]);
  },

  async "of many appends at one expectedSequence, one wins"(open) {
    const store = await open();
    const results = await Promise.allSettled(
      ticks(A, 8).map((event) => store.append(event, { expectedSequence: 0 })),
    );
    const conflicts = results.filter(
      (result) => result.status === "rejected" && result.reason instanceof SequenceConflictError,
    );
    assert.equal(conflicts.length, 7);
    assert.equal((await store.read(A)).length, 1);
  },

  async "a retry after a lost reply returns the first result"(open) {
    const store = await open();
    const batch = ticks(A, 3);
    const first = await store.append(batch, { expectedSequence: 0 });
    assert.deepEqual(await store.append(batch, { expectedSequence: 0 }), first);
    await store.append(tick(A));
    assert.deepEqual(await store.append(batch, { expectedSequence: 0 }), first);
    assert.deepEqual(await store.append(batch), first);
    assert.equal((await store.read(A)).length, 4);
  },

  async "a retry that overlaps its original stores one copy"(open) {
    const store = await open();
    const batch = ticks(A, 2);
    const results = await Promise.all([store.append(batch), store.append(batch)]);
    const stored = await store.read(A);
    assert.deepEqual(results, [stored, stored]);
  },

  async "a batch that partly repeats, repeats itself or mixes sessions is refused whole"(open) {
    const store = await open();
    const [old, fresh] = [tick(A), tick(A)];
    const stored = await store.append(old);
    await assert.rejects(store.append([fresh, old]), { code: "duplicate_event" });
    await assert.rejects(store.append([fresh, fresh]), { code: "duplicate_event" });
    await assert.rejects(store.append([fresh, tick(B)]), { code: "invalid_event" });
    assert.deepEqual(await store.read(A), stored);
  },

  async "an event id is unique only within its session"(open) {
    const store = await open();
    const event = tick(A);
    await store.append(event);
    await store.append({ ...event, metadata: { ...event.metadata, sessionId: B } });
    assert.equal((await store.read(B))[0]?.metadata.eventId, event.metadata.eventId);
  },
};
