import type { Io } from "../call.js";

/** The wish to leave the view, from a key, a command or a signal. It pauses a run that this process drives. */
export class Leaving {
  readonly signal: AbortSignal;
  readonly #asked = new AbortController();
  #quit = false;

  constructor(io: Io) {
    this.signal = AbortSignal.any([io.interruption(), this.#asked.signal]);
  }

  get wasInterrupted(): boolean {
    return this.signal.aborted && !this.#quit;
  }

  /** For Ctrl-C, which reaches the view as a key and not as a signal. */
  interrupt(reason = "Interrupted by Ctrl-C."): void {
    this.#asked.abort(reason);
  }

  quit(): void {
    this.#quit ||= !this.signal.aborted;
    this.#asked.abort("The view that drove it was closed.");
  }
}
