import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { A, B, tick, ticks } from "./conformance/conformance-case.js";
import { createMemoryEventStore, createSessionFold, type StoredEvent } from "./index.js";

const idsOf = (events: readonly StoredEvent[]) => events.map((event) => event.metadata.eventId);

function setUp(maxCachedSessions?: number) {
  const store = createMemoryEventStore();
  const fold = vi.fn((state: string[], events: readonly StoredEvent[]) => [...state, ...idsOf(events)]);
  const states = createSessionFold({
    store,
    initial: (): string[] => [],
    fold,
    maxCachedSessions,
    pageSize: 3,
  });
  return { store, states, fold, pages: () => fold.mock.calls.map(([, events]) => events.length) };
}

test("each event is folded once, in pages, however many load at a time", async () => {
  const { store, states, pages } = setUp();
  await store.append(ticks(A, 7));
  const [first, second] = await Promise.all([states.load(A), states.load(A)]);
  expect(second.state).toBe(first.state);
  await store.append(tick(A));
  expect((await states.load(A)).sequence).toBe(8);
  expect(pages()).toEqual([3, 3, 1, 1]);
});

test("the least recently loaded session is forgotten", async () => {
  const { store, states, pages } = setUp(2);
  await store.append(tick(A));
  await store.append(ticks(B, 2));
  for (const id of [A, B, A, "c" as typeof A, A, B]) await states.load(id);
  expect(pages()).toEqual([1, 2, 2]);
});

test("a failed load does not spoil the next", async () => {
  const { store, states, fold } = setUp();
  await store.append(tick(A));
  fold.mockImplementationOnce(() => {
    throw new Error("Once");
  });
  const [failed, loaded] = await Promise.allSettled([states.load(A), states.load(A)]);
  expect([failed.status, loaded]).toMatchObject(["rejected", { value: { sequence: 1 } }]);
});

test("a load equals a plain fold after any appends, deletions and loads still in flight", async () => {
  const step = fc.tuple(
    fc.constantFrom(A, B),
    fc.constantFrom("append", "delete", "load", "start"),
    fc.nat(7),
  );
  const property = fc.asyncProperty(fc.array(step, { maxLength: 30, size: "max" }), async (steps) => {
    const { store, states } = setUp();
    for (const [id, action, count] of steps) {
      if (action === "append") await store.append(ticks(id, count));
      else if (action === "delete") await store.deleteSession(id);
      else if (action === "start") void states.load(id);
      else {
        const state = idsOf(await store.read(id));
        expect(await states.load(id)).toEqual({ state, sequence: state.length });
      }
    }
  });
  await fc.assert(property, { seed: 1, numRuns: 200 });
});
