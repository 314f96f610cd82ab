import { mkdir } from "node:fs/promises";
import { dirname, join } from "node:path";
import { CorrexError, type EventStore, type EventStoreOptions } from "@correx/events";
import { codeOf, messageOf } from "@correx/events/text";
import type { RunQueue } from "@correx/postgres";

/** A team's database. Closing the store also closes the queue. */
export interface TeamDatabase {
  readonly store: EventStore;
  /** It connects on first use, so a command that only looks never loads pg-boss. */
  readonly queue: Pick<RunQueue, "enqueue" | "work">;
}

type Postgres = typeof import("@correx/postgres");

/** Opens the database that CORREX_DATABASE_URL names. Nothing else loads the optional package for it. */
export async function openTeamDatabase(
  url: string,
  home: string,
  options: EventStoreOptions,
  load: () => Promise<Postgres> = () => import("@correx/postgres"),
): Promise<TeamDatabase> {
  const postgres = await load().catch(explainAbsence);
  await prepareHome(home);
  const store = await postgres.openPostgresEventStore(url, options).catch(nameTheVariable);
  let opening: Promise<RunQueue> | undefined;
  const queue = (): Promise<RunQueue> =>
    (opening ??= postgres.openRunQueue(url, { maxConnections: 2 }).catch((error: unknown) => {
      // A server lives on, and its next request should try again.
      opening = undefined;
      throw error;
    }));
  return {
    store: {
      ...store,
      async close() {
        await (await opening?.catch(() => undefined))?.close();
        await store.close();
      },
    },
    queue: {
      enqueue: async (id, how) => (await queue()).enqueue(id, how),
      work: async (how) => (await queue()).work(how),
    },
  };
}

function explainAbsence(cause: unknown): never {
  if (codeOf(cause) !== "ERR_MODULE_NOT_FOUND") throw cause;
  throw new CorrexError(
    "invalid_settings",
    "CORREX_DATABASE_URL is set, but the package @correx/postgres is not installed. Install it beside @correx/cli, or unset the variable to use SQLite.",
    { cause },
  );
}

function nameTheVariable(cause: unknown): never {
  if (codeOf(cause) !== "invalid_argument") throw cause;
  throw new CorrexError("invalid_settings", `CORREX_DATABASE_URL: ${messageOf(cause)}`, { cause });
}

/** Makes the folder for worktrees and transcripts, for the owner alone, or says why there can be none. */
export async function prepareHome(home: string): Promise<void> {
  await createFolders(join(home, "runs")).catch((cause: unknown) => {
    throw new CorrexError(
      "invalid_settings",
      `${home} cannot hold runs (${messageOf(cause)}). Set CORREX_HOME to a folder that you can write to.`,
      { cause },
    );
  });
}

/** Node's recursive `mkdir` never returns where a folder takes no new entries, as in /proc, so each is tried twice at most. */
async function createFolders(folder: string): Promise<void> {
  const create = (): Promise<void> =>
    mkdir(folder, 0o700).catch((error: unknown) => {
      if (codeOf(error) !== "EEXIST") throw error;
    });
  await create().catch(async (error: unknown) => {
    if (codeOf(error) !== "ENOENT" || dirname(folder) === folder) throw error;
    await createFolders(dirname(folder));
    await create();
  });
}
