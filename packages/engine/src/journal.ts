import { readPages, SequenceConflictError, type SessionId, type StoredEvent } from "@correx/events";
import { appendSurely } from "./append.js";
import { Draft } from "./draft.js";
import { repeatedIds, runLost } from "./errors.js";
import type { Parts } from "./parts.js";
import { fold, initialSnapshot, type Reducer, type Snapshot } from "./snapshot.js";
import { codeOf } from "./thrown.js";

const MAX_CONFLICTS = 1000;
const RESUBSCRIBE_MS = 1000;
const FINAL_ERRORS = new Set<string | undefined>(["store_closed", "session_deleted"]);

/** One session's log as one party sees it: folded in order, each event once, and appended to only at its end. */
export class Journal<State> {
  readonly sessionId: SessionId;
  /** The fold of stored events only. */
  snapshot: Snapshot<State>;
  readonly #parts: Parts;
  readonly #reducer: Reducer<State>;
  readonly #listeners = new Set<(event: StoredEvent) => void>();
  readonly #halt = new AbortController();
  #queue: Promise<unknown> = Promise.resolve();
  #watch: AbortController | undefined;

  constructor(parts: Parts, sessionId: SessionId, reducer: Reducer<State>) {
    this.sessionId = sessionId;
    this.snapshot = initialSnapshot(reducer);
    this.#parts = parts;
    this.#reducer = reducer;
  }

  /** Aborts, with the error to throw, once nothing more may be appended. */
  get halted(): AbortSignal {
    return this.#halt.signal;
  }

  halt(error: unknown): void {
    this.#halt.abort(error);
  }

  /** Calls `listener` after each event is folded. Returns a way to stop. */
  listen(listener: (event: StoredEvent) => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  /** Folds whatever has been stored since the snapshot. */
  async catchUp(): Promise<void> {
    for await (const page of readPages(this.#parts.store, this.sessionId, this.snapshot.sequence)) {
      for (const event of page) this.#accept(event);
    }
  }

  /** Stores what `plan` adds, in one transaction. If others got in first, folds their events and plans again. */
  commit(plan: (draft: Draft<State>) => void): Promise<void> {
    const done = this.#queue.then(() => this.#commit(plan));
    this.#queue = done.catch(() => {});
    return done;
  }

  /** Folds other writers' events as they come. Without it they are found by the next commit. */
  watch(): void {
    if (this.#watch) return;
    this.#watch = new AbortController();
    void this.#follow(this.#watch.signal);
  }

  unwatch(): void {
    this.#watch?.abort(null);
    this.#watch = undefined;
  }

  async #commit(plan: (draft: Draft<State>) => void): Promise<void> {
    // A refused draft's ids are used again, so that a seeded log does not depend on how soon others' events were seen.
    const drawn: string[] = [];
    for (let conflicts = 0; ; conflicts++) {
      let used = 0;
      const ids = { next: () => (drawn[used++] ??= this.#parts.ids.next()) };
      this.halted.throwIfAborted();
      const { sequence } = this.snapshot;
      const draft = new Draft(this.sessionId, this.#reducer, this.snapshot, {
        clock: this.#parts.clock,
        ids,
      });
      plan(draft);
      if (draft.events.length === 0) return;
      try {
        const stored = await appendSurely(
          this.#parts,
          draft.events,
          { expectedSequence: sequence },
          this.halted,
        );
        if (stored.some((event) => event.sequence <= sequence)) throw repeatedIds(this.sessionId);
        // The stored events are folded afresh, so the state is what any later reader of the log gets.
        for (const event of stored) this.#accept(event, draft.reducerFor(event, this.snapshot.state));
        return;
      } catch (error) {
        if (!(error instanceof SequenceConflictError) || conflicts === MAX_CONFLICTS) throw error;
        if (error.actualSequence < sequence) this.halt(runLost(this.sessionId, "its log was deleted", error));
        else await this.catchUp();
      }
    }
  }

  async #follow(signal: AbortSignal): Promise<void> {
    const { store, clock } = this.#parts;
    while (!signal.aborted) {
      try {
        const { sessionId, snapshot } = this;
        for await (const event of store.subscribe({ sessionId, afterSequence: snapshot.sequence, signal })) {
          if (signal.aborted) return;
          this.#accept(event);
        }
        // Only a closed store ends a subscription, and a read says so.
        if (!signal.aborted) await this.catchUp();
      } catch (error) {
        if (!signal.aborted && FINAL_ERRORS.has(codeOf(error))) return this.halt(error);
      }
      if (!signal.aborted) await clock.sleep(RESUBSCRIBE_MS, signal).catch(() => {});
    }
  }

  #accept(event: StoredEvent, reducer: Reducer<State> = this.#reducer): void {
    if (event.sequence <= this.snapshot.sequence) return;
    this.snapshot = fold(reducer, this.snapshot, event);
    for (const listener of this.#listeners) listener(event);
  }
}
