import assert from "node:assert/strict";
import { defineEvent, newEvent, sessionId } from "@correx/events";
import { openSqliteEventStore, type SqliteDriver } from "@correx/events/sqlite";
import { z } from "zod";
import { firstValue, openBare } from "../bare-sqlite.js";
import { assertDurability, type Synchronous } from "../durability.js";
import { timed, workload } from "../workload.js";

/** Who appends, and how much. */
export interface AppendsOptions {
  readonly bare: boolean;
  readonly driver: SqliteDriver;
  readonly synchronous: Synchronous;
  readonly count: number;
}

const FILE = "events.db";
const id = sessionId("bench");
const LineRead = defineEvent("LineRead", z.object({ line: z.number(), text: z.string() }));
const text = "x".repeat(300 - JSON.stringify({ type: "LineRead", line: 1000, text: "" }).length);

async function appendWithStore({ driver, synchronous, count }: AppendsOptions): Promise<number> {
  const store = await openSqliteEventStore(FILE, { driver, synchronous, events: [LineRead] });
  const { ms } = await timed(async () => {
    for (let line = 0; line < count; line++) {
      await store.append(newEvent(id, LineRead.create({ line, text })), { expectedSequence: line });
    }
  });
  await store.close();
  return ms;
}

/** The store makes the table, so that both fill the same columns and indexes. */
async function appendBare({ driver, synchronous, count }: AppendsOptions): Promise<number> {
  await (await openSqliteEventStore(FILE, { driver })).close();
  const database = await openBare(driver, FILE);
  database.exec(`PRAGMA synchronous = ${synchronous}; PRAGMA fullfsync = ${synchronous === "full"}`);
  const insert = database.prepare(
    "INSERT INTO events VALUES (NULL, 1, ?, ?, ?, 1, NULL, NULL, 'LineRead', ?)",
  );
  const { ms } = await timed(() => {
    for (let line = 0; line < count; line++) {
      const payload = JSON.stringify({ type: "LineRead", line, text });
      insert.run(line + 1, crypto.randomUUID(), new Date().toISOString(), payload);
    }
  });
  await assertDurability(synchronous, (sql) => firstValue(database, sql));
  database.close();
  return ms;
}

await workload<AppendsOptions>(async (options) => {
  const ms = await (options.bare ? appendBare : appendWithStore)(options);
  const database = await openBare(options.driver, FILE);
  assert.equal(firstValue(database, "SELECT count(*) FROM events"), options.count);
  database.close();
  return { perSecond: (options.count / ms) * 1000 };
});
