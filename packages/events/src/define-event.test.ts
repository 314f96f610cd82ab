import { expect, test } from "vitest";
import { z } from "zod";
import { A, B } from "./conformance/conformance-case.js";
import {
  createMemoryEventStore,
  defineEvent,
  type EventStoreOptions,
  isCoreEvent,
  newEvent,
} from "./index.js";
import { createMemoryStorage } from "./memory-store.js";
import { createEventStore } from "./store-kit/index.js";

const shape = z.object({ time: z.number() });
const InSeconds = defineEvent("Waited", shape);
const InMs = defineEvent("Waited", shape, {
  version: 2,
  upcast: ({ time }) => ({ time: Number(time) * 1000 }),
});

/** Stores with different definitions over one log, which holds a version 1 event. */
async function oldLog() {
  const storage = createMemoryStorage();
  await createEventStore(storage).append(newEvent(A, InSeconds.create({ time: 2 })));
  return (...events: NonNullable<EventStoreOptions["events"]>) => createEventStore(storage, { events });
}

test("create validates, and is recognises", () => {
  expect(InMs.create({ time: 1 })).toStrictEqual({ type: "Waited", time: 1 });
  expect([InMs.is({ type: "Waited" }), InMs.is({ type: "Other" })]).toEqual([true, false]);
  expect([isCoreEvent({ type: "WorkflowCompleted" }), isCoreEvent({ type: "Waited" })]).toEqual([
    true,
    false,
  ]);
  expect(() => InMs.create({ time: "1" as never })).toThrow(/Waited.*payload\.time/);
});

test("the whole schema checks the type, and keeps strictness and refinements", () => {
  const { schema } = defineEvent(
    "Odd",
    z.strictObject({ n: z.number() }).refine(({ n }) => n % 2 === 1),
  );
  const payloads = [
    { type: "Odd", n: 1 },
    { type: "Odd", n: 2 },
    { type: "X", n: 1 },
    { type: "Odd", n: 1, x: 1 },
  ];
  expect(payloads.map((payload) => schema.safeParse(payload).success)).toEqual([true, false, false, false]);
});

test("a bad definition is refused", () => {
  expect(() => defineEvent("", shape)).toThrow("its type");
  expect(() => defineEvent("X", z.string() as never)).toThrow("z.object");
  expect(() => defineEvent("X", z.object({ type: z.string() }))).toThrow("rename");
  expect(() => defineEvent("X", shape, { version: 0 })).toThrow("version");
});

test("an upcast event can be copied or wrapped anew without being upcast twice", async () => {
  const store = (await oldLog())(InMs);
  for (const { metadata, payload } of await store.read(A)) {
    await store.append([{ metadata: { ...metadata, sessionId: B }, payload }, newEvent(B, payload)]);
  }
  expect((await store.read(B)).map((event) => event.payload.time)).toEqual([2000, 2000]);
});

test("forgetting to register a versioned definition is an error, even when the old shape would fit", async () => {
  const store = (await oldLog())();
  await store.append(newEvent(A, InMs.create({ time: 5 })));
  const [older, newer] = await store.read(A);
  expect(() => older && InMs.is(older.payload)).toThrow(`store's "events" option`);
  expect(() => newer && InSeconds.is(newer.payload)).toThrow("Upgrade");
  expect(newer && InMs.is(newer.payload)).toBe(true);
});

test("a payload of another version than its definition is refused at append", async () => {
  const open = await oldLog();
  await expect(open(InMs).append(newEvent(A, { ...InMs.create({ time: 1 }) }))).rejects.toThrow("create()");
  await expect(open(InSeconds).append(newEvent(A, InMs.create({ time: 1 })))).rejects.toThrow("Upgrade");
});

test.each([
  ["no upcast", undefined],
  ["payload.time", () => ({})],
  ["Unexpected", () => JSON.parse("")],
])("a failing upcast names the event and the cause: %s", async (cause, upcast) => {
  const store = (await oldLog())(defineEvent("Waited", shape, { version: 3, upcast }));
  await expect(store.read(A)).rejects.toThrow(
    new RegExp(`Event 1 of session a .*version 1 .* to 3 .*${cause}`),
  );
});

test("a field added with a default is filled in on reading", async () => {
  const store = (await oldLog())(defineEvent("Waited", shape.extend({ why: z.string().default("unknown") })));
  expect((await store.read(A))[0]?.payload).toEqual({ type: "Waited", time: 2, why: "unknown" });
});

test("one definition may be listed twice, but two may not share a type", async () => {
  const open = await oldLog();
  expect(await open(InMs, InMs).read(A)).toHaveLength(1);
  expect(() => open(InMs, InSeconds)).toThrow("Two definitions");
});

test("a field with a default may be left out of create", () => {
  const Tagged = defineEvent("Tagged", z.object({ tag: z.string().default("none") }));
  expect(Tagged.create({})).toEqual({ type: "Tagged", tag: "none" });
});

test("a field that was renamed with no new version is an error, even in a store that lacks the definition", async () => {
  const store = createMemoryEventStore();
  const [{ payload }] = await store.append(newEvent(A, { type: "Done", table: "users" }));
  expect(() => defineEvent("Done", z.object({ name: z.string() })).is(payload)).toThrow(
    /payload\.name.*raise its version/,
  );
  expect(defineEvent("Done", z.object({ table: z.string(), rows: z.number().optional() })).is(payload)).toBe(
    true,
  );
});
