import { expect, it } from "vitest";
import { counter, counting, id, rig, splitClock } from "../test/rig.js";
import { complete, defineWorkflow, fail, idle, send } from "./index.js";

const approval = defineWorkflow({
  initialState: 0,
  reduce: (approvals, { payload }) => (payload.type === "Approved" ? approvals + 1 : approvals),
  next: (approvals) => (approvals < 2 ? idle({ reason: "Waiting for approval." }) : complete()),
});
const approved = { type: "Approved" };
const worker = { handBack: { waitsOverMs: 0 } };

it("wakes an idle run, and stores one signal for each key", async () => {
  const clock = splitClock();
  const { engine, store } = rig({ clock });
  const running = engine.run(id, approval, counting);
  await clock.sleeping();
  const key = "long ".repeat(100);
  const answers = await Promise.all([1, 2, 3].map(() => send(store, id, approved, { key })));
  expect(answers).toEqual(["stored", "duplicate", "duplicate"]);
  expect(await send(store, id, approved)).toBe("stored");
  expect(await running).toEqual({ status: "COMPLETED", state: 2 });
  expect(await send(store, id, approved, { key })).toBe("duplicate");
});

it("stores nothing once a run has ended for good, but does for one that can be resumed", async () => {
  const { engine, store, types } = rig();
  await engine.run(id, { ...approval, next: () => fail("For now.") }, counting);
  expect(await send(store, id, approved)).toBe("stored");
  await engine.cancel(id);
  await engine.run("other", counter(1), counting);
  const before = await types();
  expect([await send(store, id, approved), await send(store, "other", approved)]).toEqual(["ended", "ended"]);
  expect(await types()).toEqual(before);
});

it("an append after completion does not change the outcome", async () => {
  const { engine, append } = rig();
  const outcome = await engine.run(id, counter(1), counting);
  await append({ type: "Counted" });
  expect(await engine.run(id, counter(1), counting)).toEqual(outcome);
});

it("refuses a mistyped id, the engine's own types and an empty key", async () => {
  const { engine, store } = rig();
  await engine.run(id, approval, counting, worker);
  await expect(send(store, "run-l", approved)).rejects.toMatchObject({ code: "session_not_found" });
  for (const type of ["WorkflowCompleted", "WaitEnded", "correx.TaskCompleted", "correx.Later", undefined])
    await expect(send(store, id, { type })).rejects.toMatchObject({ code: "invalid_argument" });
  await expect(send(store, id, approved, { key: "" })).rejects.toThrow(/key/);
  expect(await store.listSessions()).toHaveLength(1);
});

it("an idle run is handed back as idle", async () => {
  expect(await rig().engine.run(id, approval, counting, worker)).toMatchObject({
    status: "RUNNING",
    idle: true,
  });
});

it("a signal that comes while the owner hands the run back is acted on", async () => {
  const { store } = rig();
  const answers: string[] = [];
  const lock = {
    ...store.runLock,
    async acquire(sessionId) {
      const lease = await store.runLock.acquire(sessionId);
      return {
        async release() {
          answers.push(await send(store, id, approved));
          await lease.release();
        },
      };
    },
  };
  const options = { ...worker, input: approved };
  expect((await rig({ store, lock }).engine.run(id, approval, counting, options)).status).toBe("COMPLETED");
  expect(answers).toEqual(["stored", "ended"]);
});
