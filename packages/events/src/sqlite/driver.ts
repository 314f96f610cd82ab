import { EventStoreError } from "../errors.js";
import { messageOf } from "../text.js";

/** The libraries that can reach SQLite. */
export type SqliteDriver = "node:sqlite" | "better-sqlite3";

type Value = string | number | null;

/** A prepared statement. Rows are arrays, which cost half as much as objects. */
export interface Statement<Row> {
  run(...values: Value[]): unknown;
  get(...values: Value[]): Row | undefined;
  all(...values: Value[]): Row[];
}

/** What the two drivers have in common. It never waits for a lock. */
export interface Connection {
  readonly inTransaction: boolean;
  exec(sql: string): unknown;
  prepare<Row extends unknown[] = never>(sql: string): Statement<Row>;
  close(): unknown;
}

/** Opens a database file. */
export type Connect = (path: string) => Connection;

const loaders: Record<SqliteDriver, () => Promise<Connect>> = {
  "node:sqlite": loadNodeSqlite,
  "better-sqlite3": loadBetterSqlite,
};

/** Loads the named driver, or else the first that works and is safe with many processes. */
export async function loadDriver(driver?: SqliteDriver): Promise<Connect> {
  if (driver !== undefined && !Object.hasOwn(loaders, driver)) {
    throw new EventStoreError("invalid_argument", 'driver must be "node:sqlite" or "better-sqlite3".');
  }
  const problems: string[] = [];
  let cause: unknown;
  for (const name of driver ? [driver] : (Object.keys(loaders) as SqliteDriver[])) {
    try {
      const connect = await loaders[name]();
      const probe = connect(":memory:");
      const [version] = probe.prepare<[string]>("SELECT sqlite_version()").get() as [string];
      probe.close();
      if (hasWalFix(version)) return connect;
      problems.push(`${name}: its SQLite ${version} can corrupt a file that several processes write`);
    } catch (error) {
      cause = error;
      problems.push(`${name}: ${messageOf(error).split(/\. Tried:|\n/)[0]}`);
    }
  }
  throw new EventStoreError(
    "driver_unavailable",
    `No usable SQLite driver (${problems.join("; ")}). Use the latest Node 24, or install better-sqlite3@12 and let its build script run.`,
    { cause },
  );
}

/** Whether this SQLite has the fix for the race between a WAL reset and a checkpoint. */
export function hasWalFix(version: string): boolean {
  const [major = 0, minor = 0, patch = 0] = version.split(".").map(Number);
  if (major !== 3) return major > 3;
  const firstFixedPatch = ({ 44: 6, 50: 7, 51: 3 } as Record<number, number>)[minor];
  return firstFixedPatch === undefined ? minor > 51 : patch >= firstFixedPatch;
}

interface NodeSqlite {
  DatabaseSync: new (
    path: string,
  ) => {
    readonly isTransaction: boolean;
    exec(sql: string): void;
    prepare<Row>(sql: string): Statement<Row> & { setReturnArrays(enabled: boolean): void };
    close(): void;
  };
}

async function loadNodeSqlite(): Promise<Connect> {
  const sqlite = withoutWarnings(() => process.getBuiltinModule("node:sqlite") as NodeSqlite | undefined);
  if (!sqlite) throw new Error(`Node ${process.versions.node} does not have it`);
  return (path) => {
    const database = new sqlite.DatabaseSync(path);
    return {
      get inTransaction() {
        return database.isTransaction;
      },
      exec: (sql) => database.exec(sql),
      prepare<Row>(sql: string) {
        const statement = database.prepare<Row>(sql);
        statement.setReturnArrays(true);
        return statement;
      },
      close: () => database.close(),
    };
  };
}

/** Node 22 calls the module experimental as it loads. Loading is synchronous, so no other warning is lost. */
function withoutWarnings<Result>(load: () => Result): Result {
  const { emitWarning } = process;
  process.emitWarning = () => {};
  try {
    return load();
  } finally {
    process.emitWarning = emitWarning;
  }
}

async function loadBetterSqlite(): Promise<Connect> {
  // A bundler accepts that a module is missing only if the import itself has a catch.
  const { default: Database } = await import("better-sqlite3").catch((error: unknown) =>
    Promise.reject(error),
  );
  return (path) => {
    const database = new Database(path, { timeout: 0 });
    return {
      get inTransaction() {
        return database.inTransaction;
      },
      exec: (sql) => database.exec(sql),
      prepare<Row>(sql: string) {
        const statement = database.prepare<Value[], Row>(sql);
        return statement.reader ? statement.raw() : statement;
      },
      close: () => database.close(),
    };
  };
}
