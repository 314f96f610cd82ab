import { chmodSync, realpathSync, statSync } from "node:fs";
import { checkCount } from "../arguments.js";
import { EventStoreError } from "../errors.js";
import type { EventStore, EventStoreOptions } from "../event-store.js";
import { createMemoryRunLock } from "../run-lock.js";
import { createEventStore } from "../store-kit/create-event-store.js";
import type { EventStorage } from "../store-kit/event-storage.js";
import { createChangePoller } from "./change-poller.js";
import { type Connection, loadDriver, type SqliteDriver } from "./driver.js";
import { notAnEventStore } from "./failures.js";
import { createFileRunLock, type FileRunLock } from "./file-run-lock.js";
import { migrate } from "./format.js";
import { createPrivateFile } from "./private-file.js";
import { createRowReader } from "./row-reader.js";
import { createRowWriter } from "./row-writer.js";
import { type Attempt, createAttempt, inCallOrder, setDurability } from "./transactions.js";

const IN_MEMORY = ":memory:";
const SMALLEST_DATABASE_BYTES = 512;

/** How to open a SQLite store. */
export interface SqliteEventStoreOptions extends EventStoreOptions {
  /** `"full"`, the default, survives a power cut. `"normal"` is faster, and a power cut may lose its last appends. */
  readonly synchronous?: "full" | "normal";
  /** By default node:sqlite where it is safe, and otherwise better-sqlite3. */
  readonly driver?: SqliteDriver;
  /** How long a call waits for another process's lock; 30,000 by default. */
  readonly busyTimeoutMs?: number;
}

/** Opens a log in a SQLite file, making the file and its folders if need be. Many processes may share it. */
export async function openSqliteEventStore(
  path: string,
  options: SqliteEventStoreOptions = {},
): Promise<EventStore> {
  const { synchronous = "full", busyTimeoutMs = 30_000 } = options;
  if (typeof path !== "string" || path.trim() === "") {
    throw new EventStoreError(
      "invalid_argument",
      'A SQLite store needs the path of a file, such as "app.db".',
    );
  }
  if (synchronous !== "full" && synchronous !== "normal") {
    throw new EventStoreError("invalid_argument", 'synchronous must be "full" or "normal".');
  }
  checkCount("busyTimeoutMs", busyTimeoutMs);
  const connect = await loadDriver(options.driver);
  const attempt = createAttempt(path, busyTimeoutMs);
  return attempt(() => {
    const file = path === IN_MEMORY ? path : prepareFile(path);
    const connection = connect(file);
    try {
      setDurability(connection, synchronous);
      migrate(connection, path);
      const fileLock = path === IN_MEMORY ? undefined : createFileRunLock(`${file}-locks`, connect, attempt);
      return createEventStore(createStorage(connection, path, attempt, fileLock), options);
    } catch (error) {
      connection.close();
      throw error;
    }
  });
}

/** Returns the real path, so that every name for one file shares its locks. */
function prepareFile(path: string): string {
  createPrivateFile(path);
  const stats = statSync(path);
  if (!stats.isFile()) throw notAnEventStore(path, stats.isDirectory() ? "a folder" : "not a regular file");
  // SQLite gives its side files the same mode.
  if (stats.size === 0 && (stats.mode & 0o077) !== 0) chmodSync(path, 0o600);
  // SQLite takes a one-byte file for an empty one, and would overwrite it.
  if (stats.size > 0 && stats.size < SMALLEST_DATABASE_BYTES)
    throw notAnEventStore(path, "not a SQLite database");
  return realpathSync.native(path);
}

function createStorage(
  connection: Connection,
  path: string,
  attempt: Attempt,
  fileLock?: FileRunLock,
): EventStorage {
  const reader = createRowReader(connection);
  const writer = createRowWriter(connection, path, reader);
  const write = inCallOrder(attempt);
  return {
    insert: (...request) => write(() => writer.insert(...request)),
    deleteSession: (sessionId) => write(() => writer.deleteSession(sessionId)),
    readSession: (...range) => attempt(() => reader.session(...range)),
    readAll: (...range) => attempt(() => reader.all(...range)),
    listSessions: () => attempt(() => reader.summaries()),
    watch: fileLock && createChangePoller(connection),
    runLock: fileLock ?? createMemoryRunLock(),
    async close() {
      await fileLock?.releaseAll();
      await attempt(() => connection.close());
    },
  };
}
