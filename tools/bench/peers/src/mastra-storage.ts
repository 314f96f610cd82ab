import type { LibSQLStore } from "@mastra/libsql";

/** The store keeps its client private, but only that connection can say what it runs at. */
interface Internals {
  readonly client: { execute(sql: string): Promise<{ rows: readonly ArrayLike<unknown>[] }> };
}

/** Gives the first value of a query's result, on the store's own connection. */
export function queryOf(storage: LibSQLStore): (sql: string) => Promise<unknown> {
  return async (sql) => (await (storage as unknown as Internals).client.execute(sql)).rows[0]?.[0];
}
