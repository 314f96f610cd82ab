import { mkdir } from "node:fs/promises";
import { join } from "node:path";
import { readRun, runChecklist } from "../correx-run.js";
import { createRepository } from "../sample-repository.js";
import { median } from "../statistics.js";
import type { Suite } from "../suite.js";

/** How much longer a call to an agent that answers at once takes with `--sandbox`. */
export const sandbox: Suite = {
  rounds: 3,
  onRequest: true,
  rows: [
    { work: "The sandbox, added to a call", unit: "ms", correx: ["correx", "ms"], target: { atMost: 1500 } },
  ],
  async prepare({ tiny }) {
    const steps = tiny ? 1 : 4;
    return {
      correx: async (home) => ({
        ms:
          (await callMs(join(home, "confined"), steps, ["--sandbox"])) -
          (await callMs(join(home, "bare"), steps, [])),
      }),
    };
  },
};

/** The median time from the start of a call's effect to its result. */
async function callMs(home: string, steps: number, flags: readonly string[]): Promise<number> {
  await mkdir(home);
  await runChecklist(home, await createRepository(home, 10), steps, flags);
  const calls: number[] = [];
  let began = 0;
  for (const { payload, metadata } of await readRun(home)) {
    if (payload.type === "EffectStarted") began = Date.parse(metadata.timestamp);
    if (payload.type === "InvocationSucceeded") calls.push(Date.parse(metadata.timestamp) - began);
  }
  return median(calls);
}
