// Adds `postgres.sql.gz` to a folder of the pipeline's fixtures: its logs in this version's store, and its stopped
// runs in this version's queue.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { engineEvents } from "@correx/engine";
import { pipelineEvents } from "@correx/pipeline";
import { openPostgresEventStore, openRunQueue } from "@correx/postgres";
import { startCluster } from "./cluster.mjs";

const folder = process.argv[2];
const read = (...path) => readFileSync(join(folder, ...path), "utf8");
const cluster = await startCluster();
try {
  const url = await cluster.newDatabase();
  const store = await openPostgresEventStore(url, { events: [...engineEvents, ...pipelineEvents] });
  for (const file of readdirSync(join(folder, "logs"))) {
    const lines = read("logs", file).trimEnd().split("\n");
    await store.append(lines.map((line) => JSON.parse(line)));
  }
  const queue = await openRunQueue(url);
  for (const { id, status, cancelled } of JSON.parse(read("runs.json")))
    if (status !== "COMPLETED" && !cancelled) await queue.enqueue(id, { queue: "example.invalid/sample" });
  await Promise.all([store.close(), queue.close()]);
  writeFileSync(join(folder, "postgres.sql.gz"), gzipSync(await cluster.dump(url)));
} finally {
  await cluster.destroy();
}
