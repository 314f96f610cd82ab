import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { engineEvents } from "@correx/engine";
import * as core from "@correx/events";
import { openSqliteEventStore } from "@correx/events/sqlite";
import { describe, expect, it, onTestFinished } from "vitest";
import { createPipeline, pipelineEvents } from "../../src/index.js";
import { FIXTURES, STAGES, sampleMachine } from "./sample.js";
import { expectFinished, formats, isStopped, logOf, machineOf, runsOf } from "./stored-runs.js";

it("the fixtures hold every type of event", () => {
  const coreTypes = Object.values(core).flatMap((value) =>
    typeof value === "object" && "is" in value ? value.type : [],
  );
  const types = [...coreTypes, ...[...engineEvents, ...pipelineEvents].map(({ type }) => type)];
  const stored = formats.flatMap((format) =>
    readdirSync(join(FIXTURES, format, "logs")).flatMap((file) =>
      logOf(format, file.replace(/\.jsonl$/, "")),
    ),
  );
  expect(coreTypes).toContain("WorkflowStarted");
  expect(types.filter((type) => !stored.some(({ payload }) => payload.type === type))).toEqual([]);
});

// An older format is never rewritten, so it cannot have a stage that was added since.
it("the newest format has a run stopped in each stage", () => {
  const stopped = runsOf(String(Math.max(...formats.map(Number)))).filter(isStopped);
  expect(stopped.map(({ stage }) => stage).sort()).toEqual(STAGES.toSorted());
});

describe.each(formats)("format %s", (format) => {
  const runs = runsOf(format);
  const stopped = runs.filter(isStopped);

  /** A new machine with a copy of the old database and of the repository. */
  async function inherit() {
    const machine = machineOf(format);
    const { root, home, env, createAgent } = machine;
    const database = join(root, "correx.db");
    writeFileSync(database, gunzipSync(readFileSync(join(FIXTURES, format, "correx.db.gz"))));
    const store = await openSqliteEventStore(database, { events: [...engineEvents, ...pipelineEvents] });
    onTestFinished(() => store.close());
    return { ...machine, store, pipeline: createPipeline({ store, home, env, createAgent }) };
  }

  it("is read, from the database and from JSON lines, as it was written", async () => {
    const fromDatabase = await inherit();
    const fromLines = sampleMachine();
    for (const run of runs) {
      const log = logOf(format, run.id);
      await fromLines.store.append(log);
      for (const child of new Set(
        log.flatMap(({ payload }) => (payload.type === "correx.ChildStarted" ? [payload.name] : [])),
      ))
        await fromLines.store.append(logOf(format, `${run.id}.${child}`));
      for (const { store, pipeline } of [fromDatabase, fromLines]) {
        expect(await store.read(core.sessionId(run.id))).toHaveLength(log.length);
        expect(await pipeline.view(run.id)).toMatchObject(run);
      }
      expect(await fromLines.pipeline.report(run.id)).toEqual(await fromDatabase.pipeline.report(run.id));
    }
  });

  it.each(stopped)(
    "resumes a run that is $status in $stage, and repeats no finished call",
    async ({ id }) => {
      const machine = await inherit();
      await expectFinished(machine, await machine.pipeline.drive(id, { directory: machine.repository }));
    },
  );
});
