import assert from "node:assert/strict";
import { complete, createEngine, defineWorkflow, engineEvents, idle, type Task } from "@correx/engine";
import { defineEvent, sessionId } from "@correx/events";
import { openSqliteEventStore } from "@correx/events/sqlite";
import { z } from "zod";
import { AT_ONCE, type FanOutOptions, stepRate } from "../stepping.js";
import { workload } from "../workload.js";

const Doubled = defineEvent("Doubled", z.object({ item: z.number(), result: z.number() }));

type Double = { readonly type: "Double"; readonly item: number };
const taskOf = (item: number): Task<Double> => [`item-${item}`, { type: "Double", item }];

/** Keeps `listed` items in its state, and adds the next as each is done. */
const doubling = (count: number, listed: number) =>
  defineWorkflow({
    initialState: { todo: Array.from({ length: listed }, (_, item) => item), next: listed, sum: 0 },
    reduce(state, { payload }) {
      if (!Doubled.is(payload)) return state;
      const { item, result } = payload;
      const todo = state.todo.filter((other) => other !== item);
      if (state.next < count) todo.push(state.next);
      return { todo, next: state.next + 1, sum: state.sum + result };
    },
    tasks: ({ todo }) => todo.map(taskOf),
    maxTasks: AT_ONCE,
    next: ({ todo }) => (todo.length > 0 ? idle() : complete()),
  });

await workload<FanOutOptions>(async ({ synchronous, steps, listed }) => {
  const fanOut = doubling(steps, Math.min(listed ?? steps, steps));
  const store = await openSqliteEventStore("fan-out.db", { synchronous, events: [...engineEvents, Doubled] });
  const figures = await stepRate(steps, async (runId) => {
    const { status, state } = await createEngine({ store }).run(sessionId(runId), fanOut, {
      execute: async ({ item }) => ({ events: [Doubled.create({ item, result: item * 2 })] }),
    });
    assert.deepEqual([status, state.sum], ["COMPLETED", steps * (steps - 1)]);
  });
  const sessions = await store.listSessions();
  const logs = await Promise.all(sessions.map((session) => store.read(session.sessionId)));
  assert.equal(logs.flat().filter(({ payload }) => Doubled.is(payload)).length, steps * 2);
  await store.close();
  return figures;
});
