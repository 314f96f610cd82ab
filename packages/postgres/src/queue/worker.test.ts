import { once } from "node:events";
import { complete, createEngine, defineWorkflow, idle, perform, send } from "@correx/engine";
import { sessionId } from "@correx/events";
import { expect, onTestFinished, test, vi } from "vitest";
import { usePglite } from "../../test/pglite.js";
import { openPostgresEventStore, openRunQueue, type WorkOptions } from "../index.js";

const server = usePglite();
const [A, B] = [sessionId("a"), sessionId("b")];
const until = (condition: () => unknown) => vi.waitUntil(condition, { timeout: 110_000 });

async function setUp() {
  const schema = server.newSchema();
  const store = await openPostgresEventStore(server.url, { schema, leaseMs: 600_000 });
  const queue = await openRunQueue(server.url, { schema });
  onTestFinished(async () => {
    await queue.close();
    await store.close();
  });
  const jobs = () => server.sql(`SELECT singleton_key AS key, state, start_after FROM ${schema}_queue.job`);
  return {
    ...{ store, queue, jobs },
    emptied: () => until(async () => (await jobs()).length === 0),
    work(options: WorkOptions) {
      const stop = new AbortController();
      const working = queue.work({ ...options, signal: stop.signal });
      return () => {
        stop.abort();
        return working;
      };
    },
  };
}

test("a stopped worker hands its run back, and the next finishes it", async () => {
  const { store, queue, work, emptied } = await setUp();
  const engine = createEngine({ store });
  const workflow = defineWorkflow({
    initialState: false,
    reduce: (done, { payload }) => done || payload.type === "Done",
    next: (done) => (done ? complete() : perform({ type: "Work" })),
  });
  let calls = 0;
  const drive: WorkOptions["drive"] = (id, options) =>
    engine.run(
      id,
      workflow,
      {
        async execute(_, { signal }) {
          if (++calls === 1) await once(signal, "abort");
          signal.throwIfAborted();
          return { events: [{ type: "Done" }] };
        },
      },
      options,
    );
  await queue.enqueue(A);
  const stop = work({ drive });
  await until(() => calls === 1);
  await stop();
  work({ drive });
  await emptied();
  const types = (await store.read(A)).map(({ payload }) => payload.type);
  expect([calls, types.at(-1), types.includes("OrchestrationPaused")]).toEqual([
    2,
    "WorkflowCompleted",
    false,
  ]);
});

test("an idle run leaves no job, and goes on when a signal's sender enqueues it", async () => {
  const { store, queue, work, emptied } = await setUp();
  const workflow = defineWorkflow({
    initialState: false,
    reduce: (approved, { payload }) => approved || payload.type === "Approved",
    next: (approved) => (approved ? complete() : idle()),
  });
  const last = async () => (await store.read(A)).at(-1)?.payload.type;
  await queue.enqueue(A);
  work({ drive: (id, options) => createEngine({ store }).run(id, workflow, { execute: vi.fn() }, options) });
  await emptied();
  expect(await last()).toBe("WaitStarted");
  for (const answer of ["stored", "duplicate"])
    expect(await send(store, A, { type: "Approved" }, { key: "1" })).toBe(answer);
  await queue.enqueue(A);
  await emptied();
  expect(await last()).toBe("WorkflowCompleted");
  expect(await send(store, A, { type: "Approved" })).toBe("ended");
});

test("a worker takes only its own queues, which share its slots", async () => {
  const { queue, work, jobs } = await setUp();
  for (const name of ["one/é", "one/é", "two", "other"])
    await queue.enqueue(sessionId(name), { queue: name });
  const steps: string[] = [];
  work({
    queues: ["one/é", "two"],
    async drive(id) {
      steps.push(`${id} begins`);
      await jobs();
      steps.push(`${id} ends`);
      return { status: "PAUSED" };
    },
  });
  await until(async () => (await jobs()).length === 1);
  expect(steps).toEqual(["one/é begins", "one/é ends", "two begins", "two ends"]);
});

test("a run that waits gives up its slot until its time, or until it is queued again", async () => {
  const { queue, work, jobs } = await setUp();
  const resumeAt = new Date(Date.now() + 3 * 86_400_000).toISOString();
  const driven: string[] = [];
  await queue.enqueue(A);
  await queue.enqueue(B);
  work({
    drive: async (id) =>
      driven.push(id) && id === A ? { status: "RUNNING", resumeAt } : { status: "COMPLETED" },
  });
  await until(() => driven.length === 2);
  await queue.enqueue(A);
  await until(async () => driven.length === 3 && (await jobs()).length === 1);
  expect(driven).toEqual([A, B, A]);
  expect(await jobs()).toMatchObject([{ state: "created", start_after: new Date(resumeAt) }]);
});

test("a run that another process holds is watched until its lock is free", async () => {
  const { store, queue, work, jobs, emptied } = await setUp();
  const lease = await store.runLock?.acquire(A);
  const drive = vi.fn(async () => ({ status: "COMPLETED" }) as const);
  await queue.enqueue(A);
  work({ drive });
  await until(async () => (await jobs()).some(({ key }) => key === "watch a"));
  expect(drive).not.toHaveBeenCalled();
  await lease?.release();
  await emptied();
  expect(drive).toHaveBeenCalledOnce();
});

test("a drive that throws is reported and tried again", async () => {
  const { queue, work, emptied } = await setUp();
  const failure = new Error("The disk is full.");
  const drive = vi.fn().mockRejectedValueOnce(failure).mockResolvedValue({ status: "COMPLETED" });
  const onError = vi.fn();
  await queue.enqueue(A);
  work({ drive, onError });
  await emptied();
  expect(drive).toHaveBeenCalledTimes(2);
  expect(onError).toHaveBeenCalledWith(failure, A);
});

test("wrong options, and calls after closing, are refused", async () => {
  const { queue } = await setUp();
  for (const wrong of [{ concurrency: 0 }, { queues: [] }, { handBackAfterMs: -1 }])
    await expect(queue.work({ drive: vi.fn(), ...wrong })).rejects.toMatchObject({
      code: "invalid_argument",
    });
  await queue.close();
  await expect(queue.enqueue(A)).rejects.toMatchObject({ code: "store_closed" });
});
