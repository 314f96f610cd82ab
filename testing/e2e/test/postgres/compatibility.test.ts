import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { engineEvents } from "@correx/engine";
import { sessionId } from "@correx/events";
import { createPipeline, pipelineEvents } from "@correx/pipeline";
import { openRunQueue } from "@correx/postgres";
import { describe, expect, onTestFinished, test } from "vitest";
import { FIXTURES } from "../../../../packages/pipeline/test/compatibility/sample.js";
import {
  expectFinished,
  formats,
  isStopped,
  logOf,
  machineOf,
  runsOf,
} from "../../../../packages/pipeline/test/compatibility/stored-runs.js";
import { openStore, sql, useCluster } from "./support/database.js";

const cluster = await useCluster();
const dumpOf = (format: string) => join(FIXTURES, format, "postgres.sql.gz");

describe.each(formats.filter((format) => existsSync(dumpOf(format))))("format %s", (format) => {
  const runs = runsOf(format);

  /** A new machine with a copy of the old database and of the repository. */
  async function inherit() {
    const url = await cluster.newDatabase();
    await sql(url, gunzipSync(readFileSync(dumpOf(format))).toString());
    // The queue drops a job after a year, and the fixtures do not age.
    await sql(url, "UPDATE correx_queue.job SET start_after = now(), keep_until = now() + interval '1 day'");
    const store = await openStore(url, { events: [...engineEvents, ...pipelineEvents] });
    const machine = machineOf(format);
    const { home, env, createAgent } = machine;
    return { ...machine, url, store, pipeline: createPipeline({ store, home, env, createAgent }) };
  }

  test("is read as it was written", async () => {
    const { store, pipeline } = await inherit();
    expect(await pipeline.list()).toHaveLength(runs.length);
    for (const run of runs) {
      const log = logOf(format, run.id).map(({ metadata, payload }) => ({ metadata, payload }));
      expect(await store.read(sessionId(run.id))).toMatchObject(log);
      expect(await pipeline.view(run.id)).toMatchObject(run);
    }
  });

  test("a worker takes each stopped run from the queue, and repeats no finished call", async () => {
    const machine = await inherit();
    const queue = await openRunQueue(machine.url);
    onTestFinished(() => queue.close());
    const stopped = runs.filter(isStopped).map(({ id }) => id);
    const taken: string[] = [];
    const errors: unknown[] = [];
    const done = new AbortController();
    await queue.work({
      queues: ["example.invalid/sample"],
      signal: done.signal,
      async drive(id) {
        await machine.pipeline.drive(id, { directory: machine.repository });
        if (taken.push(id) === stopped.length) done.abort();
        return { status: "COMPLETED" };
      },
      onError(error) {
        errors.push(error);
        done.abort();
      },
    });

    expect(errors).toEqual([]);
    expect(taken.sort()).toEqual(stopped.sort());
    for (const id of stopped) await expectFinished(machine, await machine.pipeline.view(id));
  });
});
