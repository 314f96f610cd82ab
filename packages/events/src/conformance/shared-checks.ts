import assert from "node:assert/strict";
import { z } from "zod";
import { defineEvent } from "../define-event.js";
import { newEvent } from "../event.js";
import { sessionId } from "../ids.js";
import type { Checks } from "./conformance-case.js";
import { A, take, tick, ticks } from "./conformance-case.js";

const Waited1 = defineEvent("Waited", z.object({ seconds: z.number() }));
const Waited2 = defineEvent("Waited", z.object({ ms: z.number() }), {
  version: 2,
  upcast: ({ seconds }) => ({ ms: Number(seconds) * 1000 }),
});

/** Several stores on one database. */
export const sharedChecks: Checks = {
  async "events, and their ids, outlive the store that wrote them"(open) {
    const writer = await open();
    const batch = ticks(A, 2);
    const stored = await writer.append(batch);
    await writer.close();
    const reader = await open();
    assert.deepEqual(await reader.read(A), stored);
    assert.deepEqual(await reader.append(batch, { expectedSequence: 0 }), stored);
  },

  async "a subscriber sees every event of overlapping writers once, in order"(open) {
    const reader = await open();
    const writers = await Promise.all([open(), open(), open(), open()]);
    const taking = take(reader.subscribe(), 4 * 20 * 2);
    const batches = await Promise.all(
      writers.map(async (writer, index) => {
        const stored = [];
        for (let round = 0; round < 20; round++) {
          stored.push(...(await writer.append(ticks(sessionId(`s${(index + round) % 3}`), 2))));
        }
        return stored;
      }),
    );
    assert.deepEqual(
      await taking,
      batches.flat().sort((a, b) => a.position - b.position),
    );
  },

  async "a waiting subscriber hears of another store's appends and deletions"(open) {
    const [reader, writer] = [await open(), await open()];
    const events = reader.subscribe({ sessionId: A })[Symbol.asyncIterator]();
    for (const event of ticks(A, 3)) {
      const next = events.next();
      await reader.listSessions();
      const [stored] = await writer.append(event);
      assert.deepEqual((await next).value, stored);
    }
    await Promise.all([assert.rejects(events.next(), { code: "session_deleted" }), writer.deleteSession(A)]);
  },

  async "older versions are upcast on reading, and stay as they were stored"(open) {
    const [older, newer] = [await open({ events: [Waited1] }), await open({ events: [Waited2] })];
    const stored = await older.append(newEvent(A, Waited1.create({ seconds: 2 })));
    const [read] = await newer.read(A);
    assert.deepEqual([read?.payload, read?.metadata.schemaVersion], [{ type: "Waited", ms: 2000 }, 2]);
    assert.deepEqual(await take(newer.subscribe(), 1), [read]);
    assert.deepEqual(await older.read(A), stored);
  },

  async "a newer version is refused by an older definition, and passes a store with none"(open) {
    const [older, newer] = [await open({ events: [Waited1] }), await open({ events: [Waited2] })];
    const stored = await newer.append([tick(A), newEvent(A, Waited2.create({ ms: 5 }))]);
    await assert.rejects(older.read(A), { code: "newer_event_version" });
    assert.deepEqual(await (await open()).read(A), stored);
  },
};
