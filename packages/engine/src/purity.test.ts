import { createMemoryEventStore } from "@correx/events";
import { expect, it, vi } from "vitest";
import { counter, counting, id, rig } from "../test/rig.js";
import {
  complete,
  createEngine,
  defineWorkflow,
  EngineError,
  perform,
  type Workflow,
  wait,
} from "./index.js";

const failure = (reason: string, code = "workflow_error") => ({
  status: "FAILED",
  code,
  reason: expect.stringContaining(reason),
});

it.each([4, 4000])(
  "stops a reducer that changes a list of %i in place, before it can skip an effect",
  async (length) => {
    const workflow = defineWorkflow({
      initialState: { todo: Array.from({ length }, (_, item) => `item ${item}`) },
      reduce(state, { payload }) {
        if (payload.type === "Counted") state.todo.shift();
        return { ...state };
      },
      next: ({ todo: [item] }) => (item ? perform({ type: "Count", item }) : complete()),
    });
    const handler = { execute: vi.fn(counting.execute) };
    expect(await rig().engine.run(id, workflow, handler)).toMatchObject(failure("in place"));
    expect(handler.execute).toHaveBeenCalledOnce();
    expect(workflow.initialState.todo).toHaveLength(length);
  },
);

it("takes an initial state with a cycle, and one that is undefined", async () => {
  const cycle: Record<string, unknown> = { bytes: new Uint8Array(2) };
  cycle.self = cycle;
  for (const initialState of [cycle, undefined]) {
    const workflow = defineWorkflow({ initialState, reduce: (state) => state, next: complete });
    expect(await rig().engine.run(id, workflow, counting)).toMatchObject({ status: "COMPLETED" });
  }
});

it.each([
  ["an async reducer", { reduce: async () => Promise.reject(new Error("Oops")) }, failure("cannot be async")],
  ["a reducer with no last return", { reduce: () => undefined }, failure("returned undefined")],
  ["a wait for no instant", { next: () => wait("soon") }, failure("ISO 8601; got soon")],
  ["a wait for a duration", { next: () => wait(1000) }, failure("not a duration", "no_progress")],
])("names the mistake in %s", async (_name, mistake, outcome) => {
  const workflow = { ...counter(1), ...mistake } as unknown as Workflow<number>;
  expect(await rig().engine.run(id, workflow, counting)).toMatchObject(outcome);
});

it("refuses a store that was not awaited, or not named", () => {
  const store = createMemoryEventStore();
  for (const options of [{ store: Promise.resolve(store) }, store, undefined]) {
    expect(() => createEngine(options as never)).toThrow(EngineError);
  }
});
