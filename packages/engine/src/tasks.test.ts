import { describe, expect, it } from "vitest";
import {
  aborted,
  done,
  fanOut,
  finishing,
  gated,
  id,
  openLock,
  rig,
  splitClock,
  until,
} from "../test/rig.js";
import { complete, createEngine, fail, idle, pause, perform, wait } from "./index.js";

describe("tasks", () => {
  it("start as slots come free, and a new order preempts none", async () => {
    const { engine, types, append } = rig();
    const { handler, call, keys } = gated();
    const base = fanOut(["a", "b", "c", "d"], 2);
    const workflow = {
      ...base,
      reduce: (todo, event) =>
        event.payload.type === "Reversed" ? todo.toReversed() : base.reduce(todo, event),
    };
    const running = engine.run(id, workflow, handler);
    const [a, b] = [await call(0), await call(1)];
    await append({ type: "Reversed" });
    b.end();
    const d = await call(2);
    expect(keys()).toEqual(["a", "b", "d"]);
    expect(a.ctx.signal.aborted).toBe(false);
    a.end();
    d.end();
    (await call(3)).end();
    expect((await running).status).toBe("COMPLETED");
    expect(await types()).not.toContain("EffectStarted");
    expect(await engine.replay(id, workflow)).toEqual({ matches: true, checked: 6 });
  });

  it("that end together share a transaction", async () => {
    let appends = 0;
    const { engine } = rig({
      wrap: (store) => ({
        append(...args) {
          appends += 1;
          return store.append(...args);
        },
      }),
    });
    await engine.run(
      id,
      fanOut(
        Array.from({ length: 100 }, (_, n) => `${n}`),
        50,
      ),
      finishing,
    );
    expect(appends).toBe(4);
  });

  it("have each result reduced once, as a copy that the handler cannot change", async () => {
    let reduced = 0;
    const found = ["early"];
    const workflow = {
      ...fanOut([]),
      reduce(lists, { payload }) {
        if (payload.type !== "Found") return lists;
        reduced += 1;
        return [...lists, payload.found];
      },
      tasks: () => [["find", { type: "Find" }]],
      next: (lists) => (lists.length > 0 ? complete() : idle()),
    };
    const { state } = await rig().engine.run(id, workflow, {
      execute: async () => ({ events: [{ type: "Found", found }] }),
    });
    found.push("late");
    expect([state, reduced]).toEqual([[["early"]], 1]);
  });

  it("are aborted once unlisted, keep their slot until they end, and may then fail unheeded", async () => {
    const { engine, append, payloads } = rig();
    const { handler, call, keys } = gated();
    const running = engine.run(id, fanOut(["a", "b"], 1), handler);
    const a = await call(0);
    await append({ type: "Done", item: "a" });
    await aborted(a.ctx.signal);
    expect(a.ctx.signal.reason.code).toBe("dropped");
    expect(keys()).toEqual(["a"]);
    a.end(new Error("Aborted."));
    (await call(1)).end();
    expect((await running).status).toBe("COMPLETED");
    expect(await payloads()).toContainEqual({
      type: "correx.TaskInterrupted",
      key: "a",
      effectType: "Item",
      cause: "stopped",
    });
  });

  it("do not fail the run by losing a race in the winner's own turn", async () => {
    const outcome = await rig().engine.run(id, fanOut(["a", "b"]), {
      async execute({ item }) {
        if (item === "a") return { events: [...done("a").events, ...done("b").events] };
        await null;
        throw new Error("Too late.");
      },
    });
    expect(outcome.status).toBe("COMPLETED");
  });

  it("start and end beside an effect", async () => {
    const { engine, types } = rig();
    const { handler, call } = gated();
    const workflow = {
      ...fanOut(["a", "b"], 1),
      next: (todo) => (todo.length ? perform({ type: "Long" }) : complete()),
    };
    const running = engine.run(id, workflow, handler);
    (await call(1)).end();
    (await call(2)).end();
    await until(async () => (await types()).filter((type) => type === "Done").length === 2);
    (await call(0)).end({ events: [] });
    expect((await running).status).toBe("COMPLETED");
    expect((await engine.replay(id, workflow)).matches).toBe(true);
  });

  it("can be timed out from their own start", async () => {
    const clock = splitClock();
    const { handler, call } = gated();
    const running = rig({ clock }).engine.run(
      id,
      {
        initialState: { deadline: 0, late: false },
        reduce(state, { payload, metadata }) {
          if (payload.type === "correx.TaskStarted")
            return { ...state, deadline: Date.parse(metadata.timestamp) + 500 };
          return payload.type === "WaitEnded" ? { ...state, late: true } : state;
        },
        tasks: () => [["slow", { type: "Slow" }]],
        next: ({ deadline, late }) => (late ? fail("Too slow.") : deadline ? wait(deadline) : idle()),
      },
      handler,
    );
    const slow = await call(0);
    await clock.sleeping();
    clock.time = 500;
    await clock.fire();
    await aborted(slow.ctx.signal);
    slow.end(slow.ctx.signal.reason);
    expect(await running).toMatchObject({ status: "FAILED", reason: "Too slow." });
  });

  it("that a crash cut short start again, and no others", async () => {
    const { store, payloads } = rig();
    const { handler, call } = gated();
    void createEngine({ store, lock: openLock })
      .run(id, fanOut(["a", "b", "c"], 2), handler)
      .catch(() => {});
    (await call(0)).end();
    await call(2);
    const again: unknown[] = [];
    await createEngine({ store }).run(id, fanOut(["a", "b", "c"], 2), {
      execute: async ({ item }) => done(again[again.push(item) - 1]),
    });
    expect(again).toEqual(["b", "c"]);
    expect((await payloads()).filter(({ cause }) => cause === "crash").map(({ key }) => key)).toEqual([
      "b",
      "c",
    ]);
  });
});

describe("a run that stops", () => {
  it.each([
    ["completed", complete(), "WorkflowCompleted"],
    ["paused", pause("Enough."), "OrchestrationPaused"],
    ["failed", fail("Enough."), "WorkflowFailed"],
  ])("as %s aborts its tasks, waits for them and keeps their results", async (code, decision, last) => {
    const { engine, types } = rig();
    const { handler, call, keys } = gated();
    const workflow = {
      ...fanOut(["a", "b", "c"], 2),
      next: (todo) => (todo.includes("a") ? idle() : decision),
    };
    const running = engine.run(id, workflow, handler);
    (await call(0)).end();
    const b = await call(1);
    await aborted(b.ctx.signal);
    expect(b.ctx.signal.reason.code).toBe(code);
    expect(await types()).not.toContain(last);
    b.end();
    expect((await running).state).toEqual(["c"]);
    expect(keys()).toEqual(["a", "b"]);
    expect((await types()).at(-1)).toBe(last);
    expect((await engine.replay(id, workflow)).matches).toBe(true);
  });

  it("on an error of the store's leaves no handler running", async () => {
    const { engine, store } = rig();
    const { handler, call } = gated();
    let hasThrown = false;
    const running = engine.run(id, fanOut(["a", "b"]), handler).catch((error) => {
      hasThrown = true;
      return error.code;
    });
    const [a, b] = [await call(0), await call(1)];
    await store.close();
    a.end();
    await aborted(b.ctx.signal);
    expect(hasThrown).toBe(false);
    b.end();
    expect(await running).toBe("store_closed");
  });

  it("on a task's ignored error keeps the others' results, and resumes with that task alone", async () => {
    const { engine } = rig();
    const workflow = fanOut(["a", "b", "c"]);
    const failed = await engine.run(id, workflow, {
      async execute({ item }, { signal }) {
        if (item === "b") throw Object.assign(new Error("No b."), { code: "no_b" });
        await aborted(signal);
        return done(item);
      },
    });
    expect(failed).toEqual({ status: "FAILED", state: ["b"], reason: "No b.", code: "no_b" });
    expect((await engine.run(id, workflow, finishing)).status).toBe("COMPLETED");
  });

  it.each([
    ["throws", () => JSON.parse("{"), "workflow_error", /tasks failed/],
    [
      "repeats a key",
      () => [
        ["x", { type: "X" }],
        ["x", { type: "X" }],
      ],
      "workflow_error",
      /"x" twice/,
    ],
    [
      "repeats a key that it listed before",
      () => [
        ["c", { type: "X" }],
        ["c", { type: "X" }],
      ],
      "workflow_error",
      /"c" twice/,
    ],
    ["gives no pairs", () => [{ type: "X" }], "workflow_error", /item 0 is not \[key, effect\]/],
    ["is async", async () => [], "workflow_error", /cannot be async/],
    [
      "gives what is not JSON",
      () => [["x", { type: "X", at: new Date() }]],
      "invalid_decision",
      /effect\.at is an instance of Date/,
    ],
  ])("because tasks %s has a clear code, and loses no result", async (_, broken, code, reason) => {
    const { engine } = rig();
    const base = fanOut(["a", "b", "c"], 2);
    const workflow = { ...base, tasks: (todo) => (todo.includes("a") ? base.tasks(todo) : broken()) };
    const outcome = await engine.run(id, workflow, {
      async execute({ item }, { signal }) {
        if (item === "b") await aborted(signal);
        return done(item);
      },
    });
    expect(outcome).toEqual({ status: "FAILED", state: ["c"], code, reason: expect.stringMatching(reason) });
    expect((await engine.run(id, base, finishing)).status).toBe("COMPLETED");
  });

  it("on one result that cannot be stored keeps those that came with it", async () => {
    const outcome = await rig().engine.run(id, fanOut(["a", "b", "c"]), {
      execute: async ({ item }) => done(item === "b" ? 1n : item),
    });
    expect(outcome).toMatchObject({ status: "FAILED", code: "invalid_result", state: ["b"] });
  });

  it("for lack of progress names the task that is never taken off the list", async () => {
    const outcome = await rig().engine.run(id, fanOut(["a"]), { execute: async () => ({ events: [] }) });
    expect(outcome).toMatchObject({
      code: "no_progress",
      reason: expect.stringContaining("the task a again"),
    });
  });
});

it("many failures that the reducer handles are no lack of progress", async () => {
  const workflow = {
    ...fanOut(Array.from({ length: 60 }, (_, n) => `${n}`)),
    reduce: (todo, { payload }) =>
      payload.type === "correx.TaskFailed" ? todo.filter((item) => item !== payload.key) : todo,
  };
  const outcome = await rig().engine.run(id, workflow, { execute: () => Promise.reject(new Error("No.")) });
  expect(outcome.status).toBe("COMPLETED");
});

it.each([0, 1.5, Number.NaN, 1001])("refuses a maxTasks of %d", async (maxTasks) => {
  await expect(rig().engine.run(id, fanOut(["a"], maxTasks), finishing)).rejects.toThrow(/from 1 to 1000/);
});

it("replay names the first task that today's code starts differently", async () => {
  const { engine } = rig();
  await engine.run(id, fanOut(["a", "b", "c"], 2), finishing);
  const start = (item) => ({ kind: "perform", task: item, effect: { type: "Item", item } });
  expect(await engine.replay(id, fanOut(["a", "c", "b"], 2))).toMatchObject({
    recorded: start("b"),
    decided: start("c"),
  });
  expect(await engine.replay(id, fanOut(["a", "b", "c"], 1))).toMatchObject({
    recorded: start("b"),
    decided: idle(),
  });
  expect(await engine.replay(id, fanOut(["a", "b", "c"], 3))).toMatchObject({
    recorded: idle(),
    decided: start("c"),
  });
});

it("a fork at any event finishes, replays, and does each task once", async () => {
  const { engine, payloads } = rig();
  const workflow = fanOut(["a", "b", "c"], 2);
  await engine.run(id, workflow, finishing);
  for (let atSequence = 1; atSequence <= (await payloads()).length; atSequence++) {
    const into = `fork-${atSequence}`;
    await engine.fork(id, { atSequence, into });
    expect((await engine.run(into, workflow, finishing)).status).toBe("COMPLETED");
    expect((await engine.replay(into, workflow)).matches).toBe(true);
    const log = await payloads(into);
    expect(log.filter(({ type }) => type === "Done")).toHaveLength(3);
    expect(log.filter(({ type }) => type === "correx.TaskCompleted")).toHaveLength(3);
  }
});
