import assert from "node:assert/strict";
import { Annotation, END, Send, START, StateGraph } from "@langchain/langgraph";
import { AT_ONCE, type StepsOptions, stepRate } from "../../dist/stepping.js";
import { workload } from "../../dist/workload.js";
import { closeSaver, openSaver } from "./langgraph-saver.js";

await workload<StepsOptions>(async ({ synchronous, steps }) => {
  const checkpointer = openSaver("fan-out.db", synchronous);
  const sum = Annotation<number>({ reducer: (total, result) => total + result, default: () => 0 });
  const graph = new StateGraph(Annotation.Root({ sum }))
    .addNode("double", ({ item }: { item: number }) => ({ sum: item * 2 }))
    .addConditionalEdges(START, () =>
      Array.from({ length: steps }, (_, item) => new Send("double", { item })),
    )
    .addEdge("double", END)
    .compile({ checkpointer });
  const figures = await stepRate(steps, async (runId) => {
    const options = {
      configurable: { thread_id: runId },
      durability: "sync",
      maxConcurrency: AT_ONCE,
    } as const;
    assert.deepEqual(await graph.invoke({ sum: 0 }, options), { sum: steps * (steps - 1) });
  });
  assert.ok(Number(checkpointer.db.prepare("SELECT count(*) FROM writes").pluck().get()) >= steps * 2);
  await closeSaver(checkpointer, synchronous);
  return figures;
});
