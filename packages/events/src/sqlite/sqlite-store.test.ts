import { readdirSync, readFileSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { setTimeout } from "node:timers/promises";
import { expect, onTestFinished, test } from "vitest";
import { describeDrivers, openForTest, temporaryPath } from "../../test/sqlite-drivers.js";
import { A, B, take, tick, ticks } from "../conformance/conformance-case.js";
import { conformanceCases } from "../conformance/index.js";
import { newEvent } from "../index.js";
import { loadDriver } from "./driver.js";
import { explain } from "./failures.js";
import { MIGRATIONS, migrate } from "./format.js";
import { openSqliteEventStore } from "./index.js";
import { createRowReader } from "./row-reader.js";
import { createRowWriter } from "./row-writer.js";

describeDrivers((driver) => {
  const open = (path: string, options = {}) => openForTest(path, { driver, ...options });
  const connect = async (path: string) => {
    const connection = (await loadDriver(driver))(path);
    onTestFinished(() => void connection.close());
    return connection;
  };
  const runSql = async (path: string, sql: string) => {
    const connection = (await loadDriver(driver))(path);
    connection.exec(sql);
    connection.close();
  };
  const filledLog = async () => {
    const path = temporaryPath();
    const store = await open(path);
    await store.append(ticks(A, 3));
    await store.append(tick(B));
    await store.close();
    return path;
  };
  const expectRefusedUntouched = async (path: string, code: string) => {
    const before = readFileSync(path);
    await expect(open(path)).rejects.toMatchObject({ code, message: expect.stringContaining(path) });
    expect(readFileSync(path).equals(before)).toBe(true);
    expect(readdirSync(dirname(path))).toEqual(["log.db"]);
  };

  const createDatabase = () => {
    const path = temporaryPath();
    return { open: (options: object) => openSqliteEventStore(path, { driver, ...options }) };
  };
  for (const { name, run } of conformanceCases({ createDatabase })) test(name, run);

  test.each([1, 100, 5000])("a file of %i bytes that is no database is left alone", async (size) => {
    const path = temporaryPath();
    writeFileSync(path, "x".repeat(size));
    await expectRefusedUntouched(path, "not_an_event_store");
  });

  test("another program's database is left alone", async () => {
    const path = temporaryPath();
    await runSql(path, "CREATE TABLE events (name)");
    await expectRefusedUntouched(path, "not_an_event_store");
  });

  test("a log in a newer format is left alone", async () => {
    const path = await filledLog();
    await runSql(path, "PRAGMA user_version = 99");
    await expectRefusedUntouched(path, "newer_store_format");
  });

  test.each([
    'UPDATE events SET payload = \'{"type":"Tic\' WHERE sequence = 2',
    "UPDATE events SET payload = 'null' WHERE sequence = 2",
    'UPDATE events SET payload = \'{"type":"StageStarted"}\' WHERE sequence = 2',
    "DELETE FROM events WHERE sequence = 2",
  ])("a damaged row is named, and the rest stays readable: %s", async (sql) => {
    const path = await filledLog();
    await runSql(path, sql);
    const store = await open(path);
    const error = { code: "damaged_event", message: expect.stringContaining("Event 2 of session a") };
    await expect(store.read(A)).rejects.toMatchObject(error);
    await expect(take(store.subscribe({ sessionId: A }), 3)).rejects.toMatchObject(error);
    expect(await store.read(A, { afterSequence: 2 })).toHaveLength(1);
    expect(await store.read(B)).toHaveLength(1);
  });

  test("damaged pages are reported as such", async () => {
    const path = await filledLog();
    writeFileSync(path, readFileSync(path).fill(0xff, 4096));
    await expect(open(path).then((store) => store.read(A))).rejects.toMatchObject({ code: "store_damaged" });
  });

  test("a database with no room says that the disk is full, and works again given room", async () => {
    const path = await filledLog();
    const connection = await connect(path);
    const reader = createRowReader(connection);
    const writer = createRowWriter(connection, path, reader);
    const rows = [{ ...tick(A).metadata, type: "Big", payload: "x".repeat(100_000) }];
    connection.exec("PRAGMA max_page_count = 1");
    const failure = await (async () => writer.insert(A, rows, {}))().catch((error) => explain(error, path));
    expect(failure).toMatchObject({ code: "store_full" });
    connection.exec("PRAGMA max_page_count = 1000");
    expect(writer.insert(A, rows, {})).toMatchObject({ firstSequence: 4 });
  });

  test("a migration applies whole or not at all, and an older store then stops writing", async () => {
    const path = await filledLog();
    const older = await open(path);
    const connection = await connect(path);
    const step = "CREATE TABLE extra AS SELECT count(*) FROM events";
    expect(() => migrate(connection, path, [...MIGRATIONS, step, "NONSENSE"])).toThrow("NONSENSE");
    await older.append(tick(A));
    migrate(connection, path, [...MIGRATIONS, step]);
    migrate(connection, path, [...MIGRATIONS, step]);
    expect(connection.prepare("SELECT * FROM extra").all()).toEqual([[5]]);
    await expect(older.append(tick(A))).rejects.toMatchObject({ code: "newer_store_format" });
  });

  test("appends wait for a busy database in call order, while timers and reads go on", async () => {
    const path = temporaryPath();
    const store = await open(path, { busyTimeoutMs: 100_000 });
    const other = await connect(path);
    other.exec("BEGIN IMMEDIATE");
    const appends = [];
    for (let n = 0; n < 5; n++) {
      appends.push(store.append(newEvent(A, { type: "Nth", n })));
      await setTimeout(1);
    }
    expect(await store.read(A)).toEqual([]);
    other.exec("COMMIT");
    await Promise.all(appends);
    expect((await store.read(A)).map((event) => event.payload.n)).toEqual([0, 1, 2, 3, 4]);
  });

  test("a database that stays locked is reported", async () => {
    const path = temporaryPath();
    const store = await open(path, { busyTimeoutMs: 20 });
    (await connect(path)).exec("BEGIN IMMEDIATE");
    await expect(store.append(tick(A))).rejects.toMatchObject({ code: "store_busy" });
  });

  test("everything that the store makes is for its owner alone", async () => {
    const path = temporaryPath("new/log.db");
    const store = await open(path);
    await store.append(tick(A));
    await store.runLock?.acquire(A);
    const made = readdirSync(dirname(path), { recursive: true });
    expect(made).toContain("log.db-wal");
    for (const name of [".", ...made]) expect(statSync(`${dirname(path)}/${name}`).mode & 0o077).toBe(0);
  });

  test("a link to a log shares its locks, and released locks leave no files", async () => {
    const path = await filledLog();
    symlinkSync(path, `${path}.link`);
    const lease = await (await open(path)).runLock?.acquire(A);
    expect(await (await open(`${path}.link`)).runLock?.acquire(A)).toBeNull();
    await lease?.release();
    expect(readdirSync(`${path}-locks`)).toEqual(["gate"]);
  });

  test("500 subscribers each hear of their own session", async () => {
    const path = temporaryPath();
    const [reader, writer] = [await open(path), await open(path, { synchronous: "normal" })];
    const ids = Array.from({ length: 500 }, (_, n) => `s${n}` as typeof A);
    const { signal } = new AbortController();
    const heard = Promise.all(ids.map((sessionId) => take(reader.subscribe({ sessionId, signal }), 1)));
    const stored = [];
    for (const id of ids) stored.push(await writer.append(tick(id)));
    expect(await heard).toEqual(stored);
  });

  test(":memory: gives a private store", async () => {
    const [one, two] = [await open(":memory:"), await open(":memory:")];
    await one.append(tick(A));
    expect([(await one.read(A)).length, (await two.read(A)).length]).toEqual([1, 0]);
  });

  test("bad paths and options are refused", async () => {
    const path = await filledLog();
    await expect(open(dirname(path))).rejects.toThrow("is a folder");
    await expect(open(`${path}/below.db`)).rejects.toMatchObject({ code: "store_unavailable" });
    await expect(open("")).rejects.toMatchObject({ code: "invalid_argument" });
    for (const options of [
      { synchronous: "off" },
      { driver: "mysql" },
      { busyTimeoutMs: -1 },
      { events: [1] },
    ]) {
      await expect(open(path, options)).rejects.toMatchObject({ code: "invalid_argument" });
    }
  });
});
