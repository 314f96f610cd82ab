// Writes this version's fixtures: `pnpm --filter @correx/pipeline fixtures`. FORMAT names their folder.
import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { engineEvents } from "@correx/engine";
import type { StoredEvent } from "@correx/events";
import { openSqliteEventStore } from "@correx/events/sqlite";
import { expect, test } from "vitest";
import { createPipeline, type Pipeline, pipelineEvents } from "../../src/index.js";
import { driveEventfulRun, EVENTFUL, eventfulWork } from "./eventful-run.js";
import { driveParallelRun, PARALLEL, parallelWork } from "./parallel-run.js";
import { CHECK, FIXTURES, STAGES, sampleMachine, sampleWork } from "./sample.js";

const idOf = (stage: string) => stage.replace("/", "-");

/** Pauses a run as an effect begins in a stage: the first, or in the rebase, the call to resolve its conflict. */
async function stopIn(stage: string, pipeline: Pipeline) {
  const stop = new AbortController();
  const stopped = await pipeline.drive(idOf(stage), {
    signal: stop.signal,
    onEvent({ payload }, view) {
      if (payload.type === "EffectStarted" && view().stage === stage && (stage !== "rebase" || view().doing))
        stop.abort();
    },
  });
  expect(stopped).toMatchObject({ status: "PAUSED", stage });
}

/** The log as it would be had the runner died in its last effect. */
function crashed(events: StoredEvent[]) {
  return events.slice(0, events.findLastIndex(({ payload }) => payload.type === "EffectStarted") + 1);
}

/** Takes out what names the machine that wrote it. */
function anonymous(event: StoredEvent, root: string): StoredEvent {
  const { metadata, payload } = JSON.parse(JSON.stringify(event).replaceAll(root, "/sample"));
  return {
    ...event,
    metadata,
    payload: payload.type === "RunClaimed" ? { ...payload, host: "sample", pid: 1 } : payload,
  };
}

test("writes the fixtures", async () => {
  const machine = sampleMachine((call) =>
    call.runId === PARALLEL
      ? parallelWork(call, machine)
      : [EVENTFUL.id, "continued"].includes(call.runId)
        ? eventfulWork(call, machine)
        : sampleWork(call),
  );
  const { pipeline, root, home, git } = machine;
  const checks = [{ run: CHECK }];
  for (const id of [...STAGES.map(idOf), "completed"])
    await machine.create({ id, checks, setup: ["true"], pullRequest: true });
  await machine.create({ ...EVENTFUL, checks });
  machine.commit("Greet differently", { "greeting.txt": "Hello from the base.\n" });
  for (const stage of STAGES) await stopIn(stage, pipeline);
  expect((await pipeline.drive("completed")).status).toBe("COMPLETED");
  await driveEventfulRun(machine);
  await driveParallelRun(machine);

  const folder = join(FIXTURES, process.env.FORMAT ?? "1");
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(join(folder, "logs"), { recursive: true });
  const database = join(root, "correx.db");
  const store = await openSqliteEventStore(database, { events: [...engineEvents, ...pipelineEvents] });
  for (const { sessionId } of await machine.store.listSessions()) {
    const events = await machine.store.read(sessionId);
    const kept = STAGES.map(idOf).indexOf(sessionId) % 2 === 0 ? crashed(events) : events;
    const stored = await store.append(kept.map((event) => anonymous(event, root)));
    writeFileSync(
      join(folder, "logs", `${sessionId.replace("/", ".")}.jsonl`),
      stored.map((event) => `${JSON.stringify(event)}\n`).join(""),
    );
  }
  const runs = (await createPipeline({ store, home }).list()).map(
    ({ id, status, cancelled, stage, stepsDone, costUsd }) => ({
      id,
      status,
      cancelled,
      stage,
      stepsDone,
      costUsd,
    }),
  );
  await store.close();
  writeFileSync(join(folder, "runs.json"), `${JSON.stringify(runs.reverse(), null, 2)}\n`);
  writeFileSync(join(folder, "correx.db.gz"), gzipSync(readFileSync(database)));
  git("bundle", "create", "--quiet", join(folder, "objects.bundle"), "--branches", "--glob=refs/correx/*");
});
