import { userInfo } from "node:os";
import { join } from "node:path";
import { engineEvents } from "@correx/engine";
import type { EventStore } from "@correx/events";
import { createPipeline, type Pipeline, pipelineEvents } from "@correx/pipeline";
import { databaseUrl } from "./database-url.js";
import type { TeamDatabase } from "./open-database.js";
import { correxHome, type Place } from "./places.js";

/** The store with the pipeline on it, as one person uses them. */
export interface Runs extends Place {
  readonly store: EventStore;
  readonly pipeline: Required<Pipeline>;
  /** Only on PostgreSQL. */
  readonly queue?: TeamDatabase["queue"];
  readonly home: string;
  /** The script that runs `correx`, which a detached runner is started from. */
  readonly program: string;
  /** Who starts runs and writes notes. */
  readonly actor: string;
}

/** One run, with the store that holds it. */
export interface Run extends Runs {
  readonly id: string;
}

/** A store that is opened on first use, so that a refused command creates no home. */
export interface LazyRuns extends Place {
  open(): Promise<Runs>;
}

/** The store itself. */
export async function opened(runs: Runs | LazyRuns): Promise<Runs> {
  return "open" in runs ? runs.open() : runs;
}

/** Opens the store that the environment names. A missing home is created, for its owner only. */
export async function openRuns(place: Place, program: string): Promise<Runs> {
  const { env, cwd } = place;
  const home = correxHome(place);
  const actor = env.CORREX_ACTOR?.trim() || loginName();
  const events = [...engineEvents, ...pipelineEvents];
  const url = databaseUrl(env);
  const { store, queue }: Pick<Runs, "store" | "queue"> =
    url === undefined
      ? {
          store: await (await import("@correx/events/sqlite")).openSqliteEventStore(join(home, "correx.db"), {
            events,
          }),
        }
      : await (await import("./open-database.js")).openTeamDatabase(url, home, { events });
  const pipeline = createPipeline({ store, queue, home, env, actor, directory: cwd });
  return { store, queue, pipeline, home, env, cwd, actor, program };
}

function loginName(): string {
  try {
    return userInfo().username;
  } catch {
    // A container's user often has no entry in the password file.
    return `uid ${process.getuid?.()}`;
  }
}
