import { SqliteSaver } from "@langchain/langgraph-checkpoint-sqlite";
import { assertDurability, type Synchronous } from "../../dist/durability.js";

/** LangGraph's SQLite checkpointer. It has no setting for durability, so that is set on its connection. */
export function openSaver(path: string, synchronous: Synchronous): SqliteSaver {
  const saver = SqliteSaver.fromConnString(path);
  saver.db.pragma(`synchronous = ${synchronous}`);
  // As Correx does. It matters only on macOS.
  saver.db.pragma(`fullfsync = ${synchronous === "full"}`);
  return saver;
}

/** Checks what the checkpointer really ran at, and closes it. */
export async function closeSaver({ db }: SqliteSaver, synchronous: Synchronous): Promise<void> {
  await assertDurability(synchronous, (sql) => db.prepare(sql).pluck().get());
  db.close();
}
