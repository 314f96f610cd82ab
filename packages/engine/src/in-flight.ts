import type { EventPayload } from "@correx/events";
import { type Performer, performAttempt } from "./attempt.js";
import { type AbortCode, EffectAbortedError } from "./errors.js";
import type { Journal } from "./journal.js";
import { type Attempt, attemptsOf } from "./run-state.js";

/** An attempt whose handler has ended, and the events that say how. */
export interface Ending {
  readonly attempt: Attempt;
  readonly events: readonly EventPayload[];
}

/** The handlers that one owner has started: the effect's, and the tasks'. */
export class InFlight<State> {
  readonly #journal: Journal<State>;
  readonly #performer: Performer;
  readonly #onEnd: () => void;
  readonly #running = new Map<Attempt, { readonly stop: AbortController; readonly done: Promise<void> }>();
  /** The ids of those that are running, or whose ending has not been taken. */
  readonly #started = new Set<string>();
  #endings: Ending[] = [];

  constructor(journal: Journal<State>, performer: Performer, onEnd: () => void) {
    this.#journal = journal;
    this.#performer = performer;
    this.#onEnd = onEnd;
  }

  get isBusy(): boolean {
    return this.#running.size > 0;
  }

  get hasEndings(): boolean {
    return this.#endings.length > 0;
  }

  /** The logged intents that have no handler yet. */
  unstarted(): Attempt[] {
    return attemptsOf(this.#journal.snapshot.run).filter(({ id }) => !this.#started.has(id));
  }

  /** Calls the handler, unless there is already a reason to abort it. */
  start(attempt: Attempt, reason: EffectAbortedError | undefined): void {
    const stop = new AbortController();
    if (reason) stop.abort(reason);
    this.#started.add(attempt.id);
    const done = performAttempt(this.#journal, attempt, this.#performer, stop.signal).then((events) => {
      this.#running.delete(attempt);
      this.#endings.push({ attempt, events });
      this.#onEnd();
    });
    this.#running.set(attempt, { stop, done });
  }

  /** Hands over the endings so far. The caller must store them before it looks for `unstarted` again. */
  takeEndings(): Ending[] {
    const endings = this.#endings;
    this.#endings = [];
    for (const { attempt } of endings) this.#started.delete(attempt.id);
    return endings;
  }

  abortAll(reason: EffectAbortedError): void {
    for (const { stop } of this.#running.values()) stop.abort(reason);
  }

  /** Aborts the tasks that are not among `wanted`. */
  abortTasks(code: AbortCode, wanted?: ReadonlySet<string>): void {
    for (const [{ key }, { stop }] of this.#running) {
      if (key === undefined || wanted?.has(key) || stop.signal.aborted) continue;
      const message =
        code === "dropped" ? "The task is no longer listed." : `The run is stopping as ${code}.`;
      stop.abort(new EffectAbortedError(code, message));
    }
  }

  /** Resolves once every handler has ended. */
  async settled(): Promise<void> {
    await Promise.all(Array.from(this.#running.values(), ({ done }) => done));
  }
}
