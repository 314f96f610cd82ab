import assert from "node:assert/strict";
import { copyFileSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { type EventStore, StageStartedEvent, type StoredEvent, sessionId } from "@correx/events";
import { openSqliteEventStore } from "@correx/events/sqlite";
import { benchFolder, run } from "./processes.js";
import { commitsOn } from "./sample-repository.js";
import { gaps } from "./statistics.js";

/** The built command. */
export const CORREX: string = join(benchFolder, "node_modules/@correx/cli/bin/correx.js");

/** The id of the run that `runChecklist` makes. */
export const RUN_ID = "bench";

/** What a run cost. */
export interface RunCost {
  readonly stepsMs: readonly number[];
  readonly peakMegabytes: number;
}

/** Has `correx run` work through a checklist with the instant agent, and one check that passes at once. */
export async function runChecklist(
  home: string,
  repository: string,
  steps: number,
  more: readonly string[] = [],
): Promise<RunCost> {
  const task = Array.from({ length: steps }, (_, index) => `- [ ] Add line ${index + 1}\n`);
  writeFileSync(join(home, "task.md"), task.join(""));
  copyFileSync(join(benchFolder, "scripts/agent.sh"), join(home, "agent.sh"));
  const flags = ["--id", RUN_ID, "--repo", repository, "--file", "task.md", "--check", "true", ...more];
  const meter = ["--import", import.meta.resolve("./record-memory.js")];
  await run(process.execPath, [...meter, CORREX, "run", ...flags, "--agent", "cmd:sh ./agent.sh"], { home });

  assert.equal(await commitsOn(`correx/${RUN_ID}`, home, repository), steps);
  const stepsMs = gaps(await stepBoundaries(home));
  assert.equal(stepsMs.length, steps);
  return { stepsMs, peakMegabytes: Number(readFileSync(join(home, "peak-bytes"), "utf8")) / 1e6 };
}

/** The log of the command that ran with this home. */
export function openLog(home: string): Promise<EventStore> {
  return openSqliteEventStore(join(home, "correx/correx.db"));
}

/** The events of the run that `runChecklist` made with this home. */
export async function readRun(home: string): Promise<StoredEvent[]> {
  const store = await openLog(home);
  return store.read(sessionId(RUN_ID)).finally(() => store.close());
}

/** When each step began, and when the last one ended. */
async function stepBoundaries(home: string): Promise<number[]> {
  return (await readRun(home))
    .filter(({ payload }) => StageStartedEvent.is(payload) && /\/develop$|^rebase$/.test(payload.stageId))
    .map(({ metadata }) => Date.parse(metadata.timestamp));
}
