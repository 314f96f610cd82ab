import { existsSync } from "node:fs";
import { type EventStore, sessionId } from "@correx/events";
import { openSqliteEventStore } from "@correx/events/sqlite";
import { RUN } from "./story.js";

/** The fields of a run's events that the soak reads. */
export interface Entry {
  readonly type: string;
  readonly id: string;
  readonly time: number;
  readonly effect?: {
    readonly type: string;
    readonly step?: { readonly number: number } | null;
    readonly noteIds?: readonly string[];
    readonly brief?: { readonly role: string; readonly tree?: string };
  };
  readonly result?: { readonly role: string; readonly value: { readonly status?: string } };
  readonly content?: string;
  readonly text?: string;
  readonly summary?: string;
  readonly name?: string;
}

/** An effect that has begun and not ended. */
export interface Intent {
  /** Its type, and whether it is a child's. */
  readonly place: string;
  readonly type: string;
  readonly time: number;
}

/** How many events of each session had been read at some moment. */
export type Mark = ReadonlyMap<string, number>;

const ENDINGS = ["EffectCompleted", "EffectFailed", "EffectInterrupted"];

/** Follows the log of a run, and those of its children, from outside. */
export class RunLog {
  /** The run's own events. */
  readonly entries: Entry[] = [];
  readonly sessions: Map<string, Entry[]> = new Map([[RUN, this.entries]]);
  readonly #database: string;
  #store: EventStore | undefined;

  constructor(database: string) {
    this.#database = database;
  }

  /** Reads what is new. The database is left for the command to create. */
  async refresh(): Promise<void> {
    if (!this.#store && !existsSync(this.#database)) return;
    this.#store ??= await openSqliteEventStore(this.#database);
    for (const [id, entries] of this.sessions) {
      if (entries.at(-1)?.type === "WorkflowCompleted" && id !== RUN) continue;
      const events = await this.#store.read(sessionId(id), { afterSequence: entries.length });
      for (const { payload, metadata } of events) {
        const entry: Entry = { ...payload, id: metadata.eventId, time: Date.parse(metadata.timestamp) };
        entries.push(entry);
        const child = `${id}/${entry.name}`;
        if (entry.type === "correx.ChildStarted" && !this.sessions.has(child)) this.sessions.set(child, []);
      }
    }
  }

  mark(): Mark {
    return new Map([...this.sessions].map(([id, { length }]) => [id, length]));
  }

  /** Each session's intent that has no ending, if it was logged after the mark. */
  inFlight(since: Mark): Intent[] {
    return [...this.sessions].flatMap(([id, entries]) => {
      const last = entries
        .slice(since.get(id))
        .findLast(({ type }) => type === "EffectStarted" || ENDINGS.includes(type));
      if (!last?.effect) return [];
      const { type } = last.effect;
      const where = id !== RUN ? ", in a child" : this.has("WorktreeOpened") ? "" : ", creating it";
      return [{ place: type + where, type, time: last.time }];
    });
  }

  has(type: string): boolean {
    return this.entries.some((entry) => entry.type === type);
  }

  /** How long each type of effect took when it last ran to its end. */
  durationsMs(): Map<string, number> {
    const durations = new Map<string, number>();
    let intent: Entry | undefined;
    for (const entry of [...this.sessions.values()].reverse().flat()) {
      if (entry.effect) intent = entry;
      if (entry.type === "EffectCompleted" && intent?.effect)
        durations.set(intent.effect.type, entry.time - intent.time);
    }
    return durations;
  }

  async close(): Promise<void> {
    await this.#store?.close();
    this.#store = undefined;
  }
}
