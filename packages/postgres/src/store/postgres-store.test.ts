import { once } from "node:events";
import { type AddressInfo, createServer } from "node:net";
import { newEvent, sessionId } from "@correx/events";
import { expect, onTestFinished, test } from "vitest";
import { usePglite } from "../../test/pglite.js";
import { openPostgresEventStore, type PostgresEventStoreOptions } from "./postgres-store.js";

const server = usePglite();
const id = sessionId("a");
const tick = (count = 0) => newEvent(id, { type: "Tick", count });

async function open(options: PostgresEventStoreOptions = {}) {
  const { schema = server.newSchema() } = options;
  const store = await openPostgresEventStore(server.url, { ...options, schema });
  onTestFinished(() => store.close());
  return { store, schema };
}

test("appends that are not waited for keep the order of their calls", async () => {
  const { store } = await open();
  await Promise.all(
    [0, 1, 2, 3, 4, 5].map((count) => store.append(tick(count), { expectedSequence: count })),
  );
  expect((await store.read(id)).map(({ payload }) => payload)).toMatchObject(
    [0, 1, 2, 3, 4, 5].map((count) => ({ count })),
  );
});

test("another program's schema is refused and left alone", async () => {
  await server.sql("CREATE SCHEMA shop; CREATE TABLE shop.store (format text)");
  await expect(open({ schema: "shop" })).rejects.toMatchObject({ code: "not_an_event_store" });
  expect(await server.sql("SELECT tablename FROM pg_tables WHERE schemaname = 'shop'")).toEqual([
    { tablename: "store" },
  ]);
});

test("a newer format is refused, also by a store that is already open", async () => {
  const { store, schema } = await open();
  await server.sql(`UPDATE ${schema}.store SET format = 99`);
  await expect(open({ schema })).rejects.toThrow(/format 99.*Upgrade Correx/);
  await expect(store.append(tick())).rejects.toMatchObject({ code: "newer_store_format" });
  expect(await server.sql(`SELECT * FROM ${schema}.events`)).toEqual([]);
});

test("a damaged row is named", async () => {
  const { store, schema } = await open();
  await store.append(tick());
  await server.sql(`UPDATE ${schema}.events SET payload = '{'`);
  await expect(store.read(id)).rejects.toMatchObject({ code: "damaged_event" });
});

test("a server that hangs up is named", async () => {
  const rude = createServer((socket) => socket.destroy()).listen(0, "127.0.0.1");
  onTestFinished(() => void rude.close());
  await once(rude, "listening");
  const where = `127.0.0.1:${(rude.address() as AddressInfo).port}/work`;
  await expect(openPostgresEventStore(`postgres://ada:s3cret@${where}`)).rejects.toMatchObject({
    code: "store_unavailable",
    message: expect.stringContaining(`PostgreSQL at ${where}`),
  });
});

test.each([{ schema: 'a"; DROP' }, { leaseMs: 5 }, { maxConnections: 0 }, { retryForMs: -1 }])(
  "%j is refused",
  async (options) => {
    await expect(open(options)).rejects.toMatchObject({ code: "invalid_argument" });
  },
);

test("a lease is renewed, and its holder hears when another has taken the lock", async () => {
  const { store, schema } = await open();
  const lost = (await store.runLock?.acquire(id))?.lost as AbortSignal;
  const expiry = async () =>
    Number((await server.sql(`SELECT expires_at FROM ${schema}.run_locks`))[0].expires_at);
  await expect.poll(expiry, { timeout: 100_000 }).toBeGreaterThan(await expiry());
  await server.sql(`UPDATE ${schema}.run_locks SET token = gen_random_uuid()`);
  if (!lost.aborted) await once(lost, "abort");
  expect(lost.reason).toMatchObject({ code: "store_unavailable" });
});

test.each(["expires_at = now()", "backend_pid = 99999999"])("a lock with %s can be taken", async (change) => {
  const { store, schema } = await open({ leaseMs: 3_600_000 });
  await store.runLock?.acquire(id);
  await server.sql(`UPDATE ${schema}.run_locks SET ${change}`);
  expect(await store.runLock?.isHeld(id)).toBe(false);
  expect(await store.runLock?.acquire(id)).not.toBeNull();
});
