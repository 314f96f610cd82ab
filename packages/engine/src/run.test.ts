import { expect, it } from "vitest";
import { counter, counting, fanOut, finishing, gated, id, openLock, rig } from "../test/rig.js";
import { createEngine, listRuns, pause } from "./index.js";

it("logs the input once, before the first decision", async () => {
  const { engine, types } = rig();
  const workflow = { ...counter(0), next: (count) => pause(`Counted ${count}.`) };
  const run = (input) => engine.run(id, workflow, counting, { input });
  await expect(run({ question: "No type" })).rejects.toThrow(/input is an event/);
  expect((await run({ type: "Counted" })).reason).toBe("Counted 1.");
  expect((await run({ type: "Counted" })).reason).toBe("Counted 1.");
  expect((await types()).slice(0, 3)).toEqual(["RunClaimed", "Counted", "WorkflowStarted"]);
});

it("refuses another workflow's session if both have a name", async () => {
  const { engine, types } = rig();
  const named = (name) => ({ ...counter(0), name, next: () => pause("Later.") });
  await engine.run(id, named("a"), counting);
  const before = await types();
  const refusal = { code: "wrong_workflow", message: expect.stringContaining('"a", not "b"') };
  await expect(engine.run(id, named("b"), counting)).rejects.toMatchObject(refusal);
  await expect(engine.replay(id, named("b"))).rejects.toMatchObject(refusal);
  expect(await types()).toEqual(before);
  expect((await engine.run(id, named(undefined), counting)).status).toBe("PAUSED");
});

it("lists runs with their workflow, status and tasks", async () => {
  const { engine, store } = rig();
  const { handler, call } = gated();
  await engine.run("finished", { ...fanOut(["a"]), name: "fan" }, finishing);
  await engine.run("nameless", { ...counter(0), next: () => pause("Later.") }, counting);
  const running = engine.run(id, { ...fanOut(["a"]), name: "fan" }, handler);
  const task = await call(0);
  expect(await listRuns(store, { status: "RUNNING" })).toMatchObject([
    { sessionId: id, workflow: "fan", tasks: ["a"] },
  ]);
  expect((await listRuns(store, { workflow: "fan" })).map(({ status }) => status)).toEqual([
    "COMPLETED",
    "RUNNING",
  ]);
  expect(await listRuns(store)).toHaveLength(3);
  task.end();
  await running;
});

it.each([
  ["an effect", counter(1), counting, "during Count 20 times"],
  ["a task", fanOut(["a"]), finishing, "during the task a 20 times"],
])(
  "%s that always ends its process fails the run, which can be resumed",
  async (_, workflow, mended, words) => {
    const { store, engine } = rig();
    const { handler, call } = gated();
    for (let life = 0; life < 20; life++) {
      void createEngine({ store, lock: openLock }).run(id, workflow, handler);
      await call(life);
    }
    expect(await engine.run(id, workflow, mended)).toMatchObject({
      code: "crash_loop",
      reason: expect.stringContaining(words),
    });
    expect((await engine.run(id, workflow, mended)).status).toBe("COMPLETED");
    expect((await engine.replay(id, workflow)).matches).toBe(true);
  },
);

it("crashes with progress between them never add up", async () => {
  const { store, engine } = rig();
  const workflow = { ...counter(4), maxCrashes: 2 };
  for (let life = 0; life < 3; life++) {
    const { handler, call } = gated();
    void createEngine({ store, lock: openLock }).run(id, workflow, handler);
    (await call(0)).end({ events: [{ type: "Counted" }] });
    await call(1);
  }
  expect((await engine.run(id, workflow, counting)).status).toBe("COMPLETED");
});
