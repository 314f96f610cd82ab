import assert from "node:assert/strict";
import { z } from "zod";
import { defineEvent } from "../define-event.js";
import { newEvent } from "../event.js";
import { eventLimits } from "../event-store.js";
import type { Checks } from "./conformance-case.js";
import { A, tick, ticks } from "./conformance-case.js";

/** What a payload may hold, and that it comes back as it went in. */
export const payloadChecks: Checks = {
  async "NUL, half a surrogate pair and a __proto__ key are read back exactly"(open) {
    const store = await open();
    for (const type of ["Unknown", "ChatTurnRecorded"]) {
      const json = `{"type":"${type}","question":"a\\u0000b","answer":"\\ud83d 😀 \\udc00","__proto__":{"x":1},"in":[{"__proto__":null,"\\u0000":1e+21}]}`;
      const [stored] = await store.append(newEvent(A, JSON.parse(json)));
      assert.equal(JSON.stringify(stored?.payload), json);
      assert.equal(JSON.stringify((await store.read(A)).at(-1)?.payload), json);
    }
  },

  async "an event that is too large, or is not JSON, is refused with its whole batch"(open) {
    const store = await open();
    const append = (value: unknown) => store.append([tick(A), newEvent(A, { type: "Odd", value })]);
    const cycle: unknown[] = [];
    cycle.push({ cycle });
    for (const value of [Number.NaN, -1 / 0, 1n, cycle, [undefined], new Date(), new Map(), () => 1]) {
      await assert.rejects(append(value), { code: "invalid_event", message: /payload\.value/ });
    }
    await assert.rejects(append("é".repeat(eventLimits.maxEventBytes / 2)), { code: "event_too_large" });
    await assert.rejects(store.append(ticks(A, eventLimits.maxBatchEvents + 1)), { code: "batch_too_large" });
    assert.deepEqual(await store.read(A), []);
  },

  async "an event of exactly the size limit is stored"(open) {
    const store = await open();
    const text = "x".repeat(eventLimits.maxEventBytes - '{"type":"Big","text":""}'.length);
    await store.append(newEvent(A, { type: "Big", text }));
    assert.ok((await store.read(A))[0]?.payload.text === text);
  },

  async "fields set to undefined are dropped"(open) {
    const store = await open();
    const stored = await store.append(newEvent(A, { type: "PauseRequested", reason: undefined }));
    assert.deepEqual(stored[0]?.payload, { type: "PauseRequested" });
    assert.deepEqual(await store.read(A), stored);
  },

  async "known types are validated on append"(open) {
    const Counted = defineEvent("Counted", z.object({ count: z.number() }));
    const store = await open({ events: [Counted] });
    await assert.rejects(store.append(newEvent(A, { type: "Counted", count: "1" })), {
      code: "invalid_event",
    });
    await assert.rejects(store.append(newEvent(A, { type: "StageStarted" })), { code: "invalid_event" });
    await store.append(newEvent(A, Counted.create({ count: 1 })));
    assert.equal((await store.read(A)).length, 1);
  },

  async "changing an object after append or read does not change the log"(open) {
    const store = await open();
    const list = [1];
    const appending = store.append(newEvent(A, { type: "Listed", list }));
    list.push(2);
    for (const event of [...(await appending), ...(await store.read(A))])
      (event.payload.list as number[]).push(3);
    assert.deepEqual((await store.read(A))[0]?.payload.list, [1]);
  },
};
