import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { newEvent, sessionId } from "@correx/events";
import { expect, vi } from "vitest";
import { type Call, limitedUntil, type Reply } from "../whole-run.js";
import type { sampleMachine } from "./sample.js";

type Machine = ReturnType<typeof sampleMachine>;

export const PARALLEL = "parallel";

/** The agent of the parallel run. One child meets a usage limit, and the other a check whose database has gone. */
export async function parallelWork({ role, step }: Call, { calls, root, store }: Machine): Promise<Reply> {
  const nth = calls.filter((each) => each.runId === PARALLEL && each.step?.number === step?.number).length;
  if (role !== "develop" || nth > 2) return undefined;
  if (step?.number === 1)
    return nth === 1
      ? { failure: { kind: "budget", message: "Spent." } }
      : limitedUntil(Date.now() + 3_600_000);
  const told = async () =>
    (await store.read(sessionId(`${PARALLEL}/step-2`))).some(
      ({ payload }) => payload.type === "correx.AgentsAway",
    );
  await vi.waitUntil(told, 60_000);
  rmSync(join(root, "database"));
  await store.append(newEvent(sessionId(`${PARALLEL}/step-2`), { type: "correx.MachineSlept", ms: 1 }));
  await store.append(newEvent(sessionId(PARALLEL), { type: "correx.WaitLifted" }));
  return undefined;
}

/** Takes a marked list through two slots, a pause for a cause outside the code, and the merge queue. */
export async function driveParallelRun({ run, pipeline, git, commit, root, repository }: Machine) {
  const task = "- [ ] One\n- [ ] Two\n";
  git("switch", "--quiet", "--create", "listed");
  commit("Add a list", { "TODO.md": task });
  writeFileSync(join(root, "database"), "");
  const checks = [{ run: 'test -e "$HOME/database"', paths: ["*.txt"] }];
  const taskFile = join(repository, "TODO.md");
  const paused = await run({ id: PARALLEL, task, taskFile, parallel: 2, checks, budget: { maxCostUsd: 5 } });
  expect(paused.reason).toContain("outside the code");
  writeFileSync(join(root, "database"), "");
  expect((await pipeline.drive(PARALLEL)).status).toBe("COMPLETED");
  git("switch", "--quiet", "main");
}
