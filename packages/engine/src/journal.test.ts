import type { EventStore, NewEvent } from "@correx/events";
import fc from "fast-check";
import { expect, it, vi } from "vitest";
import { blocking, counted, counter, counting, hastyClock, id, rig, runBlocked } from "../test/rig.js";
import { complete, defineWorkflow, perform } from "./index.js";

const typesOf = (events: NewEvent | readonly NewEvent[]) =>
  [events].flat().map((event) => event.payload.type);

it("stores a result, the stage events and the next intent in one append, at an expected sequence", async () => {
  const { engine, store } = rig({ wrap: () => ({ append: (...args) => append(...args) }) });
  const append = vi.fn(store.append);
  await engine.run(id, counter(2, String), counting);
  expect(
    append.mock.calls.map(([events, options]) => [options?.expectedSequence, typesOf(events).join(" ")]),
  ).toEqual([
    [0, "RunClaimed WorkflowStarted"],
    [2, "StageStarted EffectStarted"],
    [4, "Counted EffectCompleted StageCompleted TransitionExecuted StageStarted EffectStarted"],
    [10, "Counted EffectCompleted StageCompleted WorkflowCompleted"],
  ]);
});

it("neither reads, subscribes nor sleeps between instant effects, yet lets the event loop turn", async () => {
  const clock = { now: Date.now, sleep: vi.fn() };
  const spies: EventStore[] = [];
  const { engine } = rig({
    clock,
    wrap: (store) =>
      spies[
        spies.push({ ...store, read: vi.fn(store.read), subscribe: vi.fn(store.subscribe) }) - 1
      ] as EventStore,
  });
  const stop = new AbortController();
  const outcome = await engine.run(id, counter(Number.POSITIVE_INFINITY), counting, {
    signal: stop.signal,
    onEvent: ({ sequence }) => void (sequence === 600 && setTimeout(() => stop.abort())),
  });
  expect(outcome).toMatchObject({ status: "PAUSED", reason: "Interrupted." });
  expect(spies[0]?.read).toHaveBeenCalledTimes(2);
  expect(spies[0]?.subscribe).not.toHaveBeenCalled();
  expect(clock.sleep).not.toHaveBeenCalled();
});

it("sees a note that gets in just before completion, and keeps the finished result", async () => {
  const { engine, note, types } = rig();
  const workflow = defineWorkflow({
    initialState: 1,
    reduce: (owed, { payload }) =>
      owed + (payload.type === "SteeringNoteAdded" ? 1 : payload.type === "Counted" ? -1 : 0),
    next: (owed) => (owed > 0 ? perform({ type: "Count" }) : complete()),
  });
  const notesSeen: number[] = [];
  await engine.run(id, workflow, {
    async execute(_effect, ctx) {
      if (notesSeen.push(ctx.notes.length) === 1) await note("One more");
      return counted;
    },
  });
  expect(notesSeen).toEqual([0, 1]);
  expect((await types()).slice(4, 8)).toEqual([
    "SteeringNoteAdded",
    "Counted",
    "EffectCompleted",
    "EffectStarted",
  ]);
});

it("folds exactly the log, and runs each effect once, through any conflicts and lost messages", async () => {
  const troubles = fc.array(
    fc.constantFrom("none", "conflict", "lostRequest", "lostReply", "lostReplyThenNote"),
    { maxLength: 5 },
  );
  await fc.assert(
    fc.asyncProperty(fc.nat(3), troubles, async (calm, planned) => {
      const script: string[] = [...Array(calm).fill("none"), ...planned];
      const { engine, store, note } = rig({
        clock: hastyClock,
        wrap: (inner) => ({
          async append(events, options) {
            const trouble = script.shift();
            if (trouble === "conflict") await note("First");
            if (trouble === "lostRequest") throw new Error("Dropped");
            const stored = await inner.append(events, options);
            if (trouble === "lostReplyThenNote" && !typesOf(events).includes("WorkflowCompleted"))
              await note("After");
            if (trouble?.startsWith("lostReply")) throw new Error("Dropped");
            return stored;
          },
        }),
      });
      const workflow = defineWorkflow({
        initialState: [] as Awaited<ReturnType<EventStore["read"]>>,
        reduce: (seen, event) => [...seen, event],
        next: (seen) =>
          seen.filter(({ payload }) => payload.type === "Counted").length < 3
            ? perform({ type: "Count" })
            : complete(),
      });
      const execute = vi.fn(counting.execute);
      const outcome = await engine.run(id, workflow, { execute });
      expect(outcome).toEqual({ status: "COMPLETED", state: await store.read(id) });
      expect(execute).toHaveBeenCalledTimes(3);
    }),
    { seed: 1, numRuns: 150 },
  );
});

it("gives up on a store that stays out of reach, and frees the run", async () => {
  const append = vi.fn(() => Promise.reject(new Error("Unreachable")));
  const { engine } = rig({ clock: hastyClock, wrap: () => ({ append }) });
  await expect(engine.run(id, counter(1), counting)).rejects.toThrow("Unreachable");
  expect(append).toHaveBeenCalledTimes(6);
  expect(await engine.isRunning(id)).toBe(false);
});

it("subscribes again after a subscription fails", async () => {
  let failures = 2;
  const { engine, append } = rig({
    clock: hastyClock,
    wrap: (store) => ({
      subscribe(options) {
        if (failures-- > 0) throw new Error("Dropped");
        return store.subscribe(options);
      },
    }),
  });
  const { running } = await runBlocked(engine);
  await append({ type: "PauseRequested" });
  expect((await running).status).toBe("PAUSED");
});

it("stops the handler when the store is closed under it", async () => {
  const { engine, store } = rig();
  const { handler, started } = blocking();
  const refused = expect(engine.run(id, counter(1), handler)).rejects.toMatchObject({ code: "store_closed" });
  await started;
  await store.close();
  await refused;
});

it("does not write into a session that was deleted", async () => {
  const { engine, store } = rig();
  const running = engine.run(id, counter(2), { execute: () => store.deleteSession(id).then(() => counted) });
  await expect(running).rejects.toMatchObject({ code: "run_lost" });
  expect(await store.read(id)).toEqual([]);
});

it("says so when an id source starts over", async () => {
  let count = 0;
  const { engine } = rig({ ids: { next: () => `id-${count++}` } });
  await engine.run(id, counter(1), { execute: () => Promise.reject(new Error("No")) });
  count = 0;
  await expect(engine.run(id, counter(1), counting)).rejects.toMatchObject({ code: "duplicate_event" });
});

it("tells onEvent of each new event once, with its state, whatever it throws", async () => {
  const { engine, store, append } = rig();
  await append({ type: "Counted" });
  const seen: number[][] = [];
  await engine.run(id, counter(2), counting, {
    async onEvent({ sequence }, state) {
      seen.push([sequence, state]);
      throw new Error("Observer");
    },
  });
  expect(seen).toEqual(
    (await store.read(id)).slice(1).map(({ sequence }) => [sequence, sequence < 6 ? 1 : 2]),
  );
});
