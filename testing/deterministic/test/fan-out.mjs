// A world with all that tasks can do: a limit, retries, a race with a timer, an effect beside them, children and signals.
import assert from "node:assert/strict";
import { complete, defineWorkflow, idle, perform, retryAt, runChild, wait } from "@correx/engine";

const ITEMS = ["a", "b", "c", "d"];

/** A child with tasks and a wait of its own. The one named `nest` has a child too. */
const child = defineWorkflow({
  name: "child",
  initialState: { parts: [], restUntil: null },
  reduce(state, { payload, metadata }) {
    if (payload.type === "Opened")
      return { parts: payload.parts, restUntil: Date.parse(metadata.timestamp) + 20 };
    if (payload.type === "PartDone")
      return { ...state, parts: state.parts.filter((part) => part !== payload.part) };
    return payload.type === "WaitEnded" ? { ...state, restUntil: null } : state;
  },
  tasks: ({ parts }) => parts.map((part) => [part, { type: "Part", part }]),
  maxTasks: 2,
  next: ({ parts, restUntil }) => (restUntil ? wait(restUntil) : parts.length > 0 ? idle() : complete()),
});

function reduce(state, event) {
  const { payload, metadata } = event;
  switch (payload.type) {
    case "Ordered":
      return {
        ...state,
        todo: payload.items,
        racing: true,
        deadline: Date.parse(metadata.timestamp) + payload.raceMs,
      };
    case "ItemDone":
      return {
        ...state,
        todo: state.todo.filter((item) => item !== payload.item),
        done: [...state.done, payload.item],
      };
    case "correx.TaskFailed":
      if (payload.key !== "flaky") return state;
      return {
        ...state,
        failures: state.failures + 1,
        retryAt: retryAt(event, state.failures + 1, { delayMs: 5, jitter: 0.5 }),
      };
    case "WaitEnded": {
      const now = Date.parse(metadata.timestamp);
      const retry = state.retryAt !== null && state.retryAt > now ? state.retryAt : null;
      return { ...state, racing: state.racing && now < state.deadline, retryAt: retry };
    }
    case "Won":
      return { ...state, racing: false };
    case "Audited":
      return { ...state, audited: true };
    case "Approved":
      return { ...state, approvals: [...state.approvals, payload.by] };
    default:
      return state;
  }
}

const workflow = defineWorkflow({
  name: "fan-out",
  initialState: {
    todo: [],
    done: [],
    racing: false,
    deadline: 0,
    failures: 0,
    retryAt: null,
    audited: false,
    approvals: [],
  },
  reduce,
  tasks: ({ todo, racing, retryAt, failures }) => [
    ...(racing ? [["racer", { type: "Race" }]] : []),
    ...todo
      .filter((item) => item !== "flaky" || retryAt === null)
      .map((item) => [item, { type: "Item", item, failures }]),
  ],
  maxTasks: 3,
  next({ todo, done, racing, deadline, retryAt, audited, approvals }) {
    if (done.length > 0 && !audited) return perform({ type: "Audit" }, { stage: "audit" });
    const until = Math.min(racing ? deadline : Infinity, retryAt ?? Infinity);
    if (todo.length === 0 && approvals.length >= 2) return complete();
    return until < Infinity ? wait(until, { stage: "work" }) : idle({ stage: "work" });
  },
});

/** `startChild` is there to be replaced with a broken one. */
export function fanOut({ random }, startChild = runChild) {
  const items = [...ITEMS.slice(random.below(3)), "flaky", "child"];
  const slowMs = random.pick([1, 30, 5000]);
  const start = (process, ctx, name, parts) =>
    startChild(process.engine, ctx, name, child, childHandler(process), { input: { type: "Opened", parts } });
  const childHandler = (process) => ({
    async execute({ part }, ctx) {
      if (part === "nest") assert.equal((await start(process, ctx, "nest", ["x"])).status, "COMPLETED");
      if (part === "slow") await process.clock.sleep(slowMs, ctx.signal);
      return { events: [{ type: "PartDone", part }] };
    },
  });
  return {
    workflow,
    input: { type: "Ordered", items, raceMs: random.pick([2, 40, 60_000]) },
    signals: [
      { payload: { type: "Approved", by: "first" } },
      { payload: { type: "Approved", by: "second" }, afterMs: random.pick([3, 50, 86_400_000]) },
    ],
    handler: (process) => ({
      async execute({ type, item, failures }, ctx) {
        if (type === "Audit") {
          await process.clock.sleep(2, ctx.signal);
          return { events: [{ type: "Audited" }] };
        }
        if (type === "Race") {
          await start(process, ctx, "racer", ["slow"]);
          return { events: [{ type: "Won" }] };
        }
        if (item === "flaky" && failures < 2) throw new Error("Not yet.");
        if (item === "child")
          assert.equal((await start(process, ctx, "one", ["p", "q", "nest"])).status, "COMPLETED");
        return { events: [{ type: "ItemDone", item }] };
      },
    }),
    check({ outcome, events }) {
      if (outcome.code === "cancelled") return;
      assert.equal(outcome.status, "COMPLETED", outcome.reason);
      assert.deepEqual(outcome.state.done.toSorted(), items.toSorted());
      assert.deepEqual(outcome.state.approvals.toSorted(), ["first", "second"]);
      assert.equal(events.filter(({ payload }) => payload.type === "Ordered").length, 1);
    },
  };
}
