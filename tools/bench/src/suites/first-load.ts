import { join } from "node:path";
import { type EventPayload, newEvent, sessionId } from "@correx/events";
import { openSqliteEventStore } from "@correx/events/sqlite";
import { runWorkload } from "../processes.js";
import type { Contender, Suite } from "../suite.js";
import type { FirstLoadOptions } from "../workloads/first-load.js";

const BATCH = 1000;
const work = "First load of router state, 100,000 events";

/** A new process folds a long log, beside a loop that only reads and parses it. */
export const firstLoad: Suite = {
  rounds: 5,
  rows: [
    {
      work,
      unit: "ms",
      correx: ["correx", "ms"],
      baseline: { name: "bare read of the events", source: ["bare-events", "ms"] },
      target: { atMost: 2.39 },
    },
    {
      work,
      unit: "ms",
      correx: ["correx", "ms"],
      baseline: { name: "bare read of the payloads alone", source: ["bare-payloads", "ms"] },
    },
    {
      work: "First load of router state, 1,000,000 events",
      unit: "ms",
      correx: ["correx-tenfold", "ms"],
      baseline: { name: "100,000 events", source: ["correx", "ms"] },
      target: { atMost: 12 },
    },
  ],
  async prepare({ tiny, driver, folder }) {
    const log = await writeLog(join(folder, "log.db"), tiny ? BATCH : 100_000);
    const tenfold = await writeLog(join(folder, "tenfold.db"), log.count * 10);
    const loading =
      (reader: FirstLoadOptions["reader"], { path, count } = log): Contender =>
      (scratch) =>
        runWorkload<FirstLoadOptions>("first-load", scratch, { reader, driver, path, count });
    return {
      "bare-events": loading("events"),
      correx: loading("router"),
      "bare-payloads": loading("payloads"),
      "correx-tenfold": loading("router", tenfold),
    };
  },
};

async function writeLog(path: string, count: number): Promise<{ path: string; count: number }> {
  const store = await openSqliteEventStore(path, { synchronous: "normal" });
  // Rising ids fill the index several times faster than random ones, and a load never reads it.
  let issued = 0;
  const ids = { next: () => String(issued++).padStart(36, "0") };
  const event = (index: number) => newEvent(sessionId("bench"), payloadAt(index), { ids });
  for (let start = 0; start < count; start += BATCH) {
    await store.append(Array.from({ length: BATCH }, (_, offset) => event(start + offset)));
  }
  await store.close();
  return { path, count };
}

/** Half of the events add to a list in the state, which is where a fold can turn quadratic. */
function payloadAt(index: number): EventPayload {
  const stageId = `stage-${index >> 2}`;
  switch (index % 4) {
    case 0:
      return { type: "TransitionExecuted", fromStageId: null, toStageId: stageId };
    case 1:
      return { type: "RowsLoaded", table: stageId, rows: index };
    case 2:
      return { type: "StageCompleted", stageId, summary: `Loaded ${index} rows and checked their keys.` };
    default:
      return {
        type: "ChatTurnRecorded",
        question: `How far is ${stageId}?`,
        answer: "It has just completed.",
      };
  }
}
