import { join } from "node:path";
import { onTestFinished } from "vitest";
import type { OperationContext } from "../src/operations/operation.js";
import { operationNamed } from "../src/operations/table.js";
import { Runner } from "../src/runner/runner.js";
import { openRuns } from "../src/runs/open-runs.js";
import { AGENT, checkout } from "./place.js";

/** Drives a run in this process until it stops. */
export const HERE: OperationContext = {
  async drive(run, changes) {
    const runner = new Runner(run, (problem) => {
      throw new Error(problem);
    });
    await runner.drive(changes);
    await runner.notified();
  },
};

/** A person at a repository whose settings name the scripted agent, with no front end between them and the table. */
export async function person(settings = "") {
  const place = await checkout();
  await place.write("correx.toml", `${settings}\n[roles]\ndefault = ${JSON.stringify(AGENT)}`);
  const runs = await openRuns({ env: place.env, cwd: place.repo }, join(import.meta.dirname, "runner.mjs"));
  onTestFinished(() => runs.store.close());
  const perform = (name: string, input: object = {}, context = HERE) =>
    operationNamed(name).perform(runs, input, context);
  return { ...place, runs, perform };
}
