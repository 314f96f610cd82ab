import { setTimeout } from "node:timers/promises";
import type { Connection } from "./driver.js";
import { explain, isBusy } from "./failures.js";

const LONGEST_PAUSE_MS = 16;

/** Runs synchronous database work, again and again while the database is busy. Errors come out typed. */
export type Attempt = <Result>(work: () => Result) => Promise<Result>;

/** Waits on timers, because SQLite's own busy handler would block the event loop. */
export function createAttempt(path: string, busyTimeoutMs: number): Attempt {
  return async (work) => {
    let deadline: number | undefined;
    for (let pauseMs = 1; ; pauseMs = Math.min(pauseMs * 2, LONGEST_PAUSE_MS)) {
      try {
        return work();
      } catch (error) {
        deadline ??= performance.now() + busyTimeoutMs;
        if (!isBusy(error) || performance.now() >= deadline) throw explain(error, path);
      }
      await setTimeout(1 + Math.random() * pauseMs);
    }
  };
}

/** Keeps work in the order of the calls, even when an earlier one has to wait. */
export function inCallOrder(attempt: Attempt): Attempt {
  let last: Promise<unknown> = Promise.resolve();
  return (work) => {
    const result = last.then(() => attempt(work));
    last = result.catch(() => {});
    return result;
  };
}

/** Returns a function that runs work under the write lock: all of it, or none. */
export function writeTransactions(connection: Connection): <Result>(work: () => Result) => Result {
  const begin = connection.prepare("BEGIN IMMEDIATE");
  const commit = connection.prepare("COMMIT");
  return (work) => {
    begin.run();
    try {
      const result = work();
      commit.run();
      return result;
    } catch (error) {
      // After some errors, such as a full disk, SQLite has rolled back by itself.
      if (connection.inTransaction) connection.exec("ROLLBACK");
      throw error;
    }
  };
}

/** On macOS a plain sync leaves data in the drive's cache, which a power cut loses. Elsewhere `fullfsync` does nothing. */
export function setDurability(connection: Connection, synchronous: "full" | "normal"): void {
  connection.exec(
    `PRAGMA synchronous = ${synchronous}; PRAGMA fullfsync = ${synchronous === "full"}; PRAGMA checkpoint_fullfsync = true`,
  );
}
