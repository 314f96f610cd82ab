import { expect, it } from "vitest";
import {
  aborted,
  blocking,
  counted,
  counter,
  counting,
  done,
  fanOut,
  id,
  openLock,
  rig,
  splitClock,
  until,
} from "../test/rig.js";
import { complete, createEngine, deleteRun, idle, listRuns, runChild } from "./index.js";

const childId = `${id}/a`;

/** Runs each task as a child that counts to two. */
const parenting = (engine, handler, workflow = counter(2)) => ({
  async execute({ item }, ctx) {
    const { status } = await runChild(engine, ctx, item, workflow, handler);
    return status === "COMPLETED" ? done(item) : Promise.reject(new Error(`The child is ${status}.`));
  },
});

/** Starts a parent whose child counts once, and then works until it is stopped. */
async function runHalfway(engine, workflow = fanOut(["a"]), options = {}) {
  const { handler, started } = blocking();
  const execute = async (effect, ctx) => (effect.count === 0 ? counted : handler.execute(effect, ctx));
  const running = engine.run(id, workflow, parenting(engine, { execute }), options);
  return { running, signal: (await started).signal };
}

/** Leaves a parent and its child as a crash in the child's second effect does. */
async function crashed() {
  const parts = rig();
  const dead = {
    ...parts.store,
    subscribe: () => ({ [Symbol.asyncIterator]: () => ({ next: () => new Promise(() => {}) }) }),
  };
  await runHalfway(createEngine({ store: dead, lock: openLock }));
  return parts;
}

const statuses = async (store) =>
  (await listRuns(store, { children: true })).map(({ status, code }) => code ?? status);

it("a crash resumes a child where it was", async () => {
  const { engine, types, store } = await crashed();
  expect((await engine.run(id, fanOut(["a"]), parenting(engine, counting))).status).toBe("COMPLETED");
  expect((await types(childId)).filter((type) => type === "Counted")).toHaveLength(2);
  expect(await listRuns(store, { children: true })).toMatchObject([
    { sessionId: id },
    { sessionId: childId, parent: id },
  ]);
  expect(await listRuns(store)).toHaveLength(1);
});

it.each([
  ["pause", "paused", "PAUSED"],
  ["cancel", "cancelled", "cancelled"],
])("a %s reaches a child, with or without a live handler", async (action, code, status) => {
  const { engine, store } = rig();
  const { running, signal } = await runHalfway(engine);
  await engine[action](id);
  await running;
  expect(signal.reason.code).toBe(code);
  expect(await statuses(store)).toEqual([status, status]);

  const orphaned = await crashed();
  await orphaned.engine[action](id);
  expect(await statuses(orphaned.store)).toEqual([status, status]);
  await orphaned.engine.cancel(id);
  expect(await statuses(orphaned.store)).toEqual(["cancelled", "cancelled"]);
});

it("a parent that completes cancels a child that no handler came back for", async () => {
  const { engine, store } = await crashed();
  await engine.run(id, { ...fanOut(["a"]), next: complete }, counting);
  expect(await statuses(store)).toEqual(["COMPLETED", "cancelled"]);
});

it("a task that is no longer listed cancels its child", async () => {
  const { engine, store, append } = rig();
  const { running } = await runHalfway(engine, { ...fanOut(["a"]), next: () => idle() });
  await append({ type: "Done", item: "a" });
  await until(async () => (await statuses(store)).join() === "RUNNING,cancelled");
  await engine.pause(id);
  expect((await running).status).toBe("PAUSED");
});

it("a child is handed back with its parent, and is not paused", async () => {
  const { engine, store } = rig();
  const stop = new AbortController();
  const options = { signal: stop.signal, handBack: { waitsOverMs: 0 } };
  const { running } = await runHalfway(engine, fanOut(["a"]), options);
  stop.abort();
  expect(await running).not.toHaveProperty("idle");
  expect(await statuses(store)).toEqual(["RUNNING", "RUNNING"]);
  expect(await engine.isRunning(childId)).toBe(false);
});

it("waits for a child's lock that outlasts its parent's", async () => {
  const clock = splitClock();
  const { engine, store } = rig({ clock });
  const lease = await store.runLock.acquire(childId);
  const running = engine.run(id, fanOut(["a"]), parenting(engine, counting));
  await clock.sleeping();
  await lease.release();
  await clock.fire();
  expect((await running).status).toBe("COMPLETED");
});

it("a fork takes a child as it stood, and leaves the original alone", async () => {
  const { engine, store, types } = await crashed();
  await engine.fork(id, { atSequence: (await types()).length, into: "copy" });
  const counts: number[] = [];
  const handler = { execute: async ({ count }) => counts.push(count) && counted };
  expect((await engine.run("copy", fanOut(["a"]), parenting(engine, handler))).status).toBe("COMPLETED");
  expect(counts).toEqual([1]);
  expect(await statuses(store)).toEqual(["RUNNING", "RUNNING", "COMPLETED", "COMPLETED"]);
});

it("deleting a run deletes its descendants and nothing else, and refuses a live one", async () => {
  const { engine, store } = rig();
  await engine.run(`${id}/stranger`, counter(1), counting);
  const handler = parenting(engine, parenting(engine, counting), fanOut(["b"]));
  await engine.run(id, fanOut(["a"]), handler);
  expect(await store.listSessions()).toHaveLength(4);
  const lease = await store.runLock.acquire(id);
  await expect(deleteRun(store, id)).rejects.toMatchObject({ code: "run_locked" });
  await lease.release();
  expect(await deleteRun(store, id)).toBe(true);
  expect(await store.listSessions()).toMatchObject([{ sessionId: `${id}/stranger` }]);
  expect(await deleteRun(store, id)).toBe(false);
});

it.each(["", "a/b"])("refuses the name %j", async (name) => {
  const { engine } = rig();
  const outcome = await engine.run(id, fanOut([name]), parenting(engine, counting));
  expect(outcome).toMatchObject({ status: "FAILED", code: "invalid_argument" });
});

it("a child that gets on between crashes does not count them against its parent", async () => {
  const { store } = rig();
  const parent = { ...fanOut(["a"]), maxCrashes: 2 };
  const child = { ...counter(4), maxCrashes: 2 };
  for (let life = 1; life <= 3; life++) {
    const engine = createEngine({ store, lock: openLock });
    let isStuck = false;
    const handler = {
      async execute({ count }, { signal }) {
        isStuck = count === life;
        if (isStuck) await aborted(signal);
        return counted;
      },
    };
    void engine.run(id, parent, parenting(engine, handler, child)).catch(() => {});
    await until(() => isStuck);
  }
  const engine = createEngine({ store });
  expect((await engine.run(id, parent, parenting(engine, counting, child))).status).toBe("COMPLETED");
});
