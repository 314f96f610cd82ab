import assert from "node:assert/strict";
import { Mastra } from "@mastra/core/mastra";
import { createStep, createWorkflow } from "@mastra/core/workflows";
import { LibSQLStore } from "@mastra/libsql";
import { z } from "zod";
import { assertDurability } from "../../dist/durability.js";
import { AT_ONCE, type StepsOptions, stepRate } from "../../dist/stepping.js";
import { workload } from "../../dist/workload.js";
import { queryOf } from "./mastra-storage.js";

await workload<StepsOptions>(async ({ synchronous, steps }) => {
  const double = createStep({
    id: "double",
    inputSchema: z.number(),
    outputSchema: z.number(),
    execute: async ({ inputData }) => inputData * 2,
  });
  const numbers = z.array(z.number());
  const fanOut = createWorkflow({
    id: "fan-out",
    inputSchema: numbers,
    outputSchema: numbers,
    options: { emitStepEvents: false },
  })
    .foreach(double, { concurrency: AT_ONCE })
    .commit();
  const storage = new LibSQLStore({ id: "bench", url: "file:fan-out.db" });
  const mastra = new Mastra({ storage, workflows: { fanOut }, logger: false });
  await storage.init();
  // Mastra sets NORMAL on one connection. Work at once opens more, so each of them is set and checked.
  const onEach = <Result>(work: () => Promise<Result>) => Promise.all(Array.from({ length: AT_ONCE }, work));
  const query = queryOf(storage);
  await onEach(() => query(`PRAGMA synchronous = ${synchronous}`));
  const figures = await stepRate(steps, async (runId) => {
    const run = await mastra.getWorkflow("fanOut").createRun({ runId });
    const outcome = await run.start({ inputData: Array.from({ length: steps }, (_, item) => item) });
    assert.equal(
      outcome.status === "success" && outcome.result.reduce((sum, result) => sum + result),
      steps * (steps - 1),
    );
  });
  await onEach(() => assertDurability(synchronous, query));
  assert.equal(await query("SELECT count(*) FROM mastra_workflow_snapshot"), 2);
  return figures;
});
