import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createMemoryEventStore, type EventStore, type StoredEvent, sessionId } from "@correx/events";
import { openSqliteEventStore } from "@correx/events/sqlite";
import { fixtures, storedEvents } from "@correx/testing";
import fc from "fast-check";
import { expect, onTestFinished, test, vi } from "vitest";
import { anyLog, append, describeRows, fold, id, times } from "../test/logs.js";
import {
  DefaultRouterContextBuilder,
  DefaultRouterReducer,
  DefaultRouterRepository,
  initialRouterState,
  type RouterState,
} from "./index.js";

const turns = (count: number) =>
  times(count, (index) => fixtures.chatTurn(`Question ${index}`, `Answer ${index}`));

/** A repository on a new store. `reader` counts the events that it is handed. */
function setUp(options: Partial<ConstructorParameters<typeof DefaultRouterRepository>[0]> = {}) {
  const store = createMemoryEventStore();
  const reader = {
    events: 0,
    read: vi.fn<EventStore["read"]>(async (...args) => {
      const page = await store.read(...args);
      reader.events += page.length;
      return page;
    }),
  };
  return { store, reader, repository: new DefaultRouterRepository({ eventStore: reader, ...options }) };
}

test("an unknown session is in the initial state", async () => {
  const repository = new DefaultRouterRepository({ eventStore: createMemoryEventStore() });
  expect(await repository.getRouterState(id)).toEqual(initialRouterState(id));
});

test("it equals a plain fold for any interleaving of appends and reads", async () => {
  const reducer = new DefaultRouterReducer({ describe: describeRows });
  const anyMoves = fc.infiniteStream(fc.constantFrom("none", "read", "start a read", "evict"));
  await fc.assert(
    fc.asyncProperty(anyLog, anyMoves, async (payloads, moves) => {
      const { store, repository } = setUp({ reducer, maxCachedSessions: 1 });
      const events = storedEvents(payloads);
      const reads = [];
      for (const { metadata, payload, sequence } of events) {
        await store.append({ metadata, payload });
        const move = moves.next().value;
        if (move === "evict") await repository.getRouterState(sessionId("other"));
        if (move === "read" || move === "start a read")
          reads.push({ atLeast: sequence, loading: repository.load(id) });
        if (move === "read") await reads.at(-1)?.loading;
      }
      expect(await repository.getRouterState(id)).toEqual(fold(events, reducer));
      for (const { atLeast, loading } of reads) {
        const { state, sequence } = await loading;
        expect(sequence).toBeGreaterThanOrEqual(atLeast);
        expect(state).toEqual(fold(events.slice(0, sequence), reducer));
      }
    }),
    { seed: 2, numRuns: 60 },
  );
});

test("it sees what another connection appended", async () => {
  const folder = await mkdtemp(join(tmpdir(), "correx-router-"));
  const mine = await openSqliteEventStore(join(folder, "log.db"));
  const theirs = await openSqliteEventStore(join(folder, "log.db"));
  onTestFinished(async () => {
    await Promise.all([mine.close(), theirs.close()]);
    await rm(folder, { recursive: true });
  });
  const repository = new DefaultRouterRepository({ eventStore: mine });
  await append(mine, fixtures.workflowStarted());
  await repository.getRouterState(id);
  await append(theirs, fixtures.paused("Lunch"));
  expect(await repository.getRouterState(id)).toMatchObject({
    workflowStatus: "PAUSED",
    statusReason: "Lunch",
  });
});

test("it reads only what is new", async () => {
  const { store, reader, repository } = setUp();
  await append(store, ...turns(50));
  const first = await repository.getRouterState(id);
  expect(await repository.getRouterState(id)).toBe(first);
  await append(store, ...turns(2));
  reader.events = 0;
  await repository.getRouterState(id);
  expect(reader.events).toBe(2);
});

test("its cache is bounded", async () => {
  const { store, reader, repository } = setUp({ maxCachedSessions: 2 });
  await append(store, ...turns(10));
  for (const name of [id, "second", "third", id]) await repository.getRouterState(sessionId(name));
  expect(reader.events).toBe(20);
});

test("a session that was deleted and made again is folded afresh", async () => {
  const { store, repository } = setUp();
  await append(store, ...turns(1));
  await repository.getRouterState(id);
  await store.deleteSession(id);
  await append(store, fixtures.workflowStarted(), fixtures.paused());
  expect(await repository.getRouterState(id)).toEqual(fold(await store.read(id)));
});

test("a load that fails between pages folds nothing twice when it is tried again", async () => {
  const { store, reader, repository } = setUp();
  await append(store, ...turns(1));
  await repository.getRouterState(id);
  await append(store, ...turns(1200));
  reader.read
    .mockImplementationOnce((...args) => store.read(...args))
    .mockRejectedValueOnce(new Error("Disk"));
  await expect(repository.getRouterState(id)).rejects.toThrow("Disk");
  expect((await repository.getRouterState(id)).conversationHistory).toHaveLength(2402);
});

test("a long conversation's state stays as it was when later turns come", async () => {
  const { store, repository } = setUp();
  const builder = new DefaultRouterContextBuilder({ tokenCounter: { count: (text) => text.length } });
  const expected = fold(await append(store, ...turns(600), fixtures.noteAdded("Note")));
  const early = await repository.getRouterState(id);
  await append(store, fixtures.chatTurn("Later", "Yes"));
  const late = await repository.getRouterState(id);
  expect(await builder.build(early, 2000)).toEqual(await builder.build(expected, 2000));
  expect(structuredClone(early)).toStrictEqual(expected);
  expect(late.conversationHistory).toHaveLength(1203);
});

test("it uses a subclass's own reduce", async () => {
  class Counting extends DefaultRouterReducer {
    override reduce(state: RouterState & { seen?: number }, event: StoredEvent) {
      return super.reduce({ ...state, seen: (state.seen ?? 0) + 1 } as RouterState, event);
    }
  }
  const { store, repository } = setUp({ reducer: new Counting() });
  await append(store, fixtures.workflowStarted(), fixtures.paused());
  expect(await repository.getRouterState(id)).toMatchObject({ workflowStatus: "PAUSED", seen: 2 });
});

test("a store in the place of the options is refused with the right form", () => {
  const store = createMemoryEventStore();
  for (const options of [store, { store }, undefined]) {
    expect(() => new DefaultRouterRepository(options as never)).toThrow("takes { eventStore }");
  }
});
