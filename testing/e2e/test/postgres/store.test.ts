import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { inspect } from "node:util";
import { newEvent, sessionId } from "@correx/events";
import { conformanceCases } from "@correx/events/conformance";
import { openPostgresEventStore } from "@correx/postgres";
import { execa } from "execa";
import { describe, expect, test } from "vitest";
import { until } from "../support/until.js";
import { network, openStore, sql, startScript, useCluster } from "./support/database.js";

const cluster = await useCluster();
const id = sessionId("shared");
const tick = () => newEvent(id, { type: "Tick" });
const storeProcess = (url: string, job: string) => startScript("store-process.mjs", url, job);

async function holder(url: string) {
  const holding = storeProcess(url, "hold");
  holding.go();
  await holding.says("holding");
  return holding;
}

describe("conformance", async () => {
  const url = await cluster.newDatabase();
  // The store must not depend on the database's default.
  await sql(
    url,
    `ALTER DATABASE ${url.split("/").at(-1)} SET default_transaction_isolation = 'repeatable read'`,
  );
  let schemas = 0;
  const cases = conformanceCases({
    createDatabase() {
      const schema = `case_${++schemas}`;
      return { open: (options) => openPostgresEventStore(url, { ...options, schema }) };
    },
  });
  for (const { name, run } of cases) test(name, run);
});

test("eight processes open a new database at once; one wins a sequence, and a subscriber misses nothing", async () => {
  const url = await cluster.newDatabase();
  const racers = Array.from({ length: 8 }, () => storeProcess(url, "race"));
  await Promise.all(racers.map(({ says }) => says("ready")));
  for (const { go } of racers) go();
  const store = await openStore(url);
  const heard: number[] = [];
  const following = (async () => {
    for await (const { sequence } of store.subscribe()) if (heard.push(sequence) === 201) return;
  })();
  const results = await Promise.all(racers.map(({ child }) => child));
  expect(results.map(({ exitCode, stderr }) => [exitCode, stderr])).toEqual(Array(8).fill([0, ""]));
  expect(results.map(({ stdout }) => stdout.split("\n")[1]).sort()).toEqual([
    ...Array(7).fill("sequence_conflict"),
    "won",
  ]);
  await following;
  expect(heard).toEqual(Array.from({ length: 201 }, (_, index) => index + 1));
});

test("an append whose reply is lost is stored once", async () => {
  const link = await network(await cluster.newDatabase());
  const store = await openStore(link.url);
  link.loseReplyTo(".append(");
  const stored = await store.append([tick(), tick()], { expectedSequence: 0 });
  expect(link.repliesLost()).toBe(1);
  expect(stored.map(({ sequence }) => sequence)).toEqual([1, 2]);
  expect(await store.read(id)).toEqual(stored);
});

test("a wrong password, a missing database and a narrow encoding are named, and the password is not", async () => {
  const url = await cluster.newDatabase();
  const narrow = await cluster.newDatabase("--encoding=LATIN1", "--template=template0");
  const wrong = url.replace("secret-", "wrong-secret-");
  for (const [tried, cause] of [
    [wrong, /password authentication failed/],
    [`${url}_x`, /Create the database/],
    [narrow, /LATIN1/],
  ] as const) {
    const error = await openPostgresEventStore(tried).catch((thrown) => thrown);
    expect(error.message).toMatch(cause);
    expect(inspect(error, { depth: null, showHidden: true })).not.toContain(cluster.password);
  }
});

test("a subscriber is woken by a notification for its own session", async () => {
  const url = await cluster.newDatabase();
  const store = await openStore(url);
  const next = store.subscribe({ sessionId: id })[Symbol.asyncIterator]().next();
  const listeners =
    "SELECT 1 FROM pg_stat_activity WHERE datname = current_database() AND query LIKE 'SELECT coalesce((SELECT max%'";
  await until(async () => (await sql(url, listeners)).length > 0, "the store listens");
  // The probe that backs notifications up cannot notice position 0.
  await sql(
    url,
    "INSERT INTO correx.sessions (id) VALUES ('shared'); INSERT INTO correx.events VALUES (0, 1, 1, 'e', '2026-01-01T00:00:00.000Z', 1, NULL, NULL, 'Tick', '{\"type\":\"Tick\"}'); NOTIFY correx_events, '0 shared'",
  );
  expect((await next).value.payload).toEqual({ type: "Tick" });
});

test("subscriptions, appends and locks outlast a crash of the server", async () => {
  const url = await cluster.newDatabase();
  const patient = { retryForMs: 240_000, leaseMs: 240_000 };
  const [reader, writer] = [await openStore(url, patient), await openStore(url, patient)];
  const lease = await reader.runLock?.acquire(id);
  const events = reader.subscribe({ sessionId: id })[Symbol.asyncIterator]();
  await writer.append(tick());
  await events.next();
  const next = events.next();
  await cluster.stop("SIGQUIT");
  const appending = writer.append(tick());
  await cluster.start();
  expect((await next).value).toEqual((await appending)[0]);
  expect(await writer.runLock?.acquire(id)).toBeNull();
  expect(lease?.lost?.aborted).toBe(false);
});

test("a killed holder's lock is free before its lease ends", async () => {
  const url = await cluster.newDatabase();
  const { child } = await holder(url);
  child.kill("SIGKILL");
  await child;
  await sql(url, "UPDATE correx.run_locks SET expires_at = now() + interval '1 day'");
  const store = await openStore(url);
  await until(() => store.runLock?.acquire(id), "the lock is free");
  expect(await store.runLock?.isHeld(id)).toBe(true);
});

test("a frozen holder loses its lock, and knows it when it thaws", async () => {
  const url = await cluster.newDatabase();
  const store = await openStore(url);
  const { child, says } = await holder(url);
  child.kill("SIGSTOP");
  await until(() => store.runLock?.acquire(id), "the lease has run out");
  child.kill("SIGCONT");
  await says("lost");
  await child;
  expect(await store.runLock?.isHeld(id)).toBe(true);
});

test("a holder that is cut off gives up by itself", async () => {
  const link = await network(await cluster.newDatabase());
  const store = await openStore(link.url, { leaseMs: 3000 });
  const lost = (await store.runLock?.acquire(id))?.lost as AbortSignal;
  link.cut();
  await once(lost, "abort");
  expect(lost.reason.message).toMatch(/could not be renewed/);
  link.mend();
});

test("a hundred locks take one connection", async () => {
  const url = await cluster.newDatabase();
  const store = await openStore(url, { maxConnections: 1, leaseMs: 240_000 });
  for (let count = 0; count < 100; count++) await store.runLock?.acquire(sessionId(`run-${count}`));
  expect(
    await sql(
      url,
      "SELECT count(*)::int AS locks, count(DISTINCT backend_pid)::int AS connections FROM correx.run_locks",
    ),
  ).toEqual([{ locks: 100, connections: 1 }]);
});

test("the README's example runs", async () => {
  const readme = readFileSync(join(import.meta.dirname, "../../../../packages/postgres/README.md"), "utf8");
  const input = /```ts\n(.*?)```/s.exec(readme)?.[1];
  const env = { DATABASE_URL: await cluster.newDatabase() };
  const { stdout } = await execa(process.execPath, ["--input-type=module"], {
    input,
    env,
    extendEnv: false,
    cwd: import.meta.dirname,
  });
  expect(stdout).toBe("countdown-1 COMPLETED");
});
