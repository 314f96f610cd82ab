import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { A, B, take, tick } from "../conformance/conformance-case.js";
import { createMemoryEventStore, eventLimits, newEvent } from "../index.js";
import { createMemoryStorage } from "../memory-store.js";
import { createEventStore } from "./index.js";

const append = (value: unknown) => createMemoryEventStore().append(newEvent(A, { type: "Any", value }));

test("any JSON value is stored as it is", async () => {
  const property = fc.asyncProperty(fc.jsonValue({ stringUnit: "binary" }), async (value) => {
    expect(JSON.stringify((await append(value))[0]?.payload.value)).toBe(JSON.stringify(value));
  });
  await fc.assert(property, { seed: 1 });
});

test("a megabyte of text fits in one event however it is escaped", async () => {
  expect(await append("\u0001".repeat(1024 * 1024))).toHaveLength(1);
});

test("deep nesting, an explosion of shared values and an oversized batch are refused", async () => {
  const nest = (depth: number, wrap: (inner: unknown) => unknown) =>
    Array(depth).fill(0).reduce(wrap, "leaf".repeat(50));
  await expect(append(nest(10_000, (inner) => [inner]))).rejects.toThrow("nested over 128");
  await expect(append(nest(60, (inner) => [inner, inner]))).rejects.toMatchObject({
    code: "event_too_large",
  });
  const text = "x".repeat(eventLimits.maxEventBytes - 100);
  const batch = Array.from({ length: 9 }, () => newEvent(A, { type: "Big", text }));
  await expect(createMemoryEventStore().append(batch)).rejects.toMatchObject({ code: "batch_too_large" });
});

test.each([
  ["eventId", ""],
  ["sessionId", "a\0"],
  ["timestamp", "2026-13-01T00:00:00Z"],
  ["timestamp", "2026-01-01T00:00:00+02:00"],
  ["schemaVersion", 0],
  ["causationId", undefined],
  ["correlationId", 5],
])("bad metadata is named: %s", async (field, value) => {
  const { metadata, payload } = tick(A);
  const event = { metadata: { ...metadata, [field]: value }, payload };
  await expect(createMemoryEventStore().append(event)).rejects.toThrow(`metadata.${field}`);
});

test("misuse is explained", async () => {
  const store = createMemoryEventStore();
  await expect(store.append({ type: "Bare" } as never)).rejects.toThrow("newEvent(");
  await expect(store.append(newEvent(A, {} as never))).rejects.toThrow('"type"');
  await expect(store.append(tick(A), { conflictTypes: ["X"] })).rejects.toThrow("with expectedSequence");
  await expect(store.read(undefined as never)).rejects.toMatchObject({ code: "invalid_id" });
  expect(() => store.subscribe({ afterSequence: 1 } as never)).toThrow("with sessionId");
});

test("subscribers share one watch, which ends with the last of them", async () => {
  const stop = vi.fn();
  const watch = vi.fn(() => stop);
  const store = createEventStore({ ...createMemoryStorage(), watch });
  const waiting = store.subscribe({ sessionId: B })[Symbol.asyncIterator]();
  const next = waiting.next();
  await Promise.all([take(store.subscribe(), 1), store.append(tick(A))]);
  expect([watch.mock.calls.length, stop.mock.calls.length]).toEqual([1, 0]);
  await waiting.return?.();
  expect((await next).done).toBe(true);
  expect(stop).toHaveBeenCalledOnce();
});
