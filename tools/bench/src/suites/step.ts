import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { runChecklist } from "../correx-run.js";
import { benchFolder, environment } from "../processes.js";
import { commitsOn, createRepository } from "../sample-repository.js";
import { gaps, median } from "../statistics.js";
import type { Contender, Row, Suite } from "../suite.js";

const row = (size: string, files: string, atMost: number): Row => ({
  work: `A pipeline step, ${files} files`,
  unit: "ms",
  correx: [`correx-${size}`, "ms"],
  baseline: { name: "shell script", source: [`shell-${size}`, "ms"] },
  target: { atMost },
});

/** Develop, check, review and commit with an agent that answers at once, beside `scripts/steps.sh`. */
export const step: Suite = {
  rounds: 3,
  rows: [row("small", "1,000", 2.74), row("large", "50,000", 2)],
  async prepare({ tiny }) {
    const stepping =
      (take: typeof stepWithShell, files: number, steps: number): Contender =>
      async (home) => {
        const repository = await createRepository(home, tiny ? files / 1000 : files);
        return { ms: median(await take(home, repository, tiny ? 1 : steps)) };
      };
    return {
      "correx-small": stepping(stepWithCorrex, 1000, 25),
      "shell-small": stepping(stepWithShell, 1000, 25),
      "correx-large": stepping(stepWithCorrex, 50_000, 7),
      "shell-large": stepping(stepWithShell, 50_000, 7),
    };
  },
};

async function stepWithCorrex(home: string, repository: string, steps: number): Promise<readonly number[]> {
  return (await runChecklist(home, repository, steps)).stepsMs;
}

/** The script prints a line before its first step and after each. */
async function stepWithShell(home: string, repository: string, steps: number): Promise<readonly number[]> {
  const script = spawn("sh", [join(benchFolder, "scripts/steps.sh"), String(steps)], {
    cwd: repository,
    env: environment(home),
    stdio: ["ignore", "pipe", "inherit"],
  });
  const boundaries: number[] = [];
  createInterface(script.stdout).on("line", () => boundaries.push(performance.now()));
  assert.deepEqual(await once(script, "close"), [0, null]);
  assert.equal(await commitsOn("work", home, repository), steps);
  return gaps(boundaries);
}
