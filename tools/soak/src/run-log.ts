import { existsSync } from "node:fs";
import { type EventStore, sessionId } from "@correx/events";
import { openSqliteEventStore } from "@correx/events/sqlite";
import { RUN } from "./site.js";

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
}

const ENDINGS = ["EffectCompleted", "EffectFailed", "EffectInterrupted"];

/** Follows a run's log from outside. */
export class RunLog {
  readonly entries: Entry[] = [];
  readonly #database: string;
  #store: EventStore | undefined;

  constructor(database: string) {
    this.#database = database;
  }

  /** Reads what is new. The database is left for the command to create. */
  async refresh(): Promise<void> {
    if (!this.#store && !existsSync(this.#database)) return;
    this.#store ??= await openSqliteEventStore(this.#database);
    const events = await this.#store.read(sessionId(RUN), { afterSequence: this.entries.length });
    for (const { payload, metadata } of events)
      this.entries.push({ ...payload, id: metadata.eventId, time: Date.parse(metadata.timestamp) });
  }

  /** The intent that has no ending, if it was logged after the first `since` events. */
  inFlight(since: number): Entry | undefined {
    const last = this.entries
      .slice(since)
      .findLast(({ type }) => type === "EffectStarted" || ENDINGS.includes(type));
    return last?.effect ? last : undefined;
  }

  has(type: string): boolean {
    return this.entries.some((entry) => entry.type === type);
  }

  /** How long each type of effect took when it last ran to its end. */
  durationsMs(): Map<string, number> {
    const durations = new Map<string, number>();
    let intent: Entry | undefined;
    for (const entry of this.entries) {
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
