import { readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { expect, test } from "vitest";
import { createSandbox } from "../support/sandbox.js";
import { jsonLines } from "../support/scripted-agent.js";
import { until } from "../support/until.js";
import { useCluster } from "./support/database.js";
import { twoSteps } from "./support/team.js";

/** Longer than a lock lasts, and than a query tries again. */
const OUTAGE_MS = 60_000;

const cluster = await useCluster();

test("a run that is not queued waits for its database, and the server's health says that it is away", async () => {
  const box = createSandbox();
  Object.assign(box.env, { CORREX_DATABASE_URL: await cluster.newDatabase() });
  const told = join(box.root, "told");
  box.write("correx.toml", `notify = ${JSON.stringify(`head -n 1 >> "${told}"`)}`);
  const agent = box.agent({ role: "develop", step: 2, hold: "second" });
  const run = box.start(["run", "--id", "night", "--agent", agent.spec, "--", twoSteps("night")]);
  const server = box.start(["serve", "--port", "0", "--json"]);
  await Promise.all([agent.holding("second"), server.prints("}\n")]);
  const { url, token } = JSON.parse(server.printed());
  const headers = { Authorization: `Bearer ${token}` };
  const health = async () => (await fetch(new URL("/api/health", url), { headers })).status;
  expect(await health()).toBe(200);

  await cluster.stop();
  const outage = setTimeout(OUTAGE_MS);
  expect(await health()).toBe(503);
  await run.prints("The run waits for it");
  agent.release("second");
  await outage;
  await cluster.start();

  await until(async () => (await health()) === 200, "the server is healthy");
  expect(await run.done).toMatchObject({ exitCode: 0 });
  expect(box.subjects("night")).toEqual(["First of night", "Second of night"]);
  expect(jsonLines(readFileSync(told, "utf8"))).toMatchObject([
    { event: "outage", reason: expect.stringContaining("database") },
    { event: "finish", status: "COMPLETED" },
  ]);
});
