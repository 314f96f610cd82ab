import assert from "node:assert/strict";
import { Mastra } from "@mastra/core/mastra";
import { createStep, createWorkflow } from "@mastra/core/workflows";
import { LibSQLStore } from "@mastra/libsql";
import { z } from "zod";
import { assertDurability } from "../../dist/durability.js";
import { type StepsOptions, stepRate } from "../../dist/stepping.js";
import { workload } from "../../dist/workload.js";
import { queryOf } from "./mastra-storage.js";

await workload<StepsOptions>(async ({ synchronous, steps }) => {
  const counter = z.object({ count: z.number() });
  const schemas = { inputSchema: counter, outputSchema: counter };
  const increase = createStep({
    id: "increase",
    ...schemas,
    execute: async ({ inputData }) => ({ count: inputData.count + 1 }),
  });
  // Nobody listens for step events. Storage version 2 takes about twice as long on this loop as the default.
  const loop = createWorkflow({ id: "loop", ...schemas, options: { emitStepEvents: false } })
    .dountil(increase, async ({ inputData }) => inputData.count >= steps)
    .commit();
  const storage = new LibSQLStore({ id: "bench", url: "file:steps.db" });
  const mastra = new Mastra({ storage, workflows: { loop }, logger: false });
  await storage.init();
  const figures = await stepRate(steps, async (runId) => {
    const run = await mastra.getWorkflow("loop").createRun({ runId });
    const outcome = await run.start({ inputData: { count: 0 } });
    assert.deepEqual(outcome.status === "success" && outcome.result, { count: steps });
  });
  const query = queryOf(storage);
  assert.ok(Number(await query("SELECT total_changes()")) >= steps * 2);
  await assertDurability(synchronous, query);
  return figures;
});
