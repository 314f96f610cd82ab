import { setImmediate } from "node:timers/promises";
import type { Clock } from "@correx/events";
import { manualClock } from "../manual-clock.js";

/** The engine lets the event loop turn between steps, so one quiet turn does not mean that it is idle. */
const QUIET_TURNS = 3;
const STUCK_TURNS = 1000;
const MAX_WAKINGS = 100_000;
/** An engine sleeps this long between two looks at the clock in a wait. */
const LONG_NAP_MS = 10_000;
const IDLE_NAPS = 3;

/** Simulated time. It passes only when nothing else can happen. */
export class Timeline implements Clock {
  /** The deadline of each session's wait; infinite for `idle()`. Time skips to one, as on a laptop that sleeps. */
  readonly waits: Map<string, number> = new Map();
  readonly #timers = manualClock();
  readonly #sleeps = new Set<{ readonly deadline: number; readonly isLongNap: boolean }>();
  readonly #alarms = new Set<{ readonly at: number; ring(): void }>();
  #skewMs = 0;
  #quietTurns = 0;
  #idleNaps = 0;

  now(): number {
    return this.#timers.now() + this.#skewMs;
  }

  async sleep(ms: number, signal?: AbortSignal, byEngine = false): Promise<void> {
    const sleep = { deadline: this.#timers.now() + ms, isLongNap: byEngine && ms >= LONG_NAP_MS };
    this.#sleeps.add(sleep);
    try {
      await this.#timers.sleep(ms, signal);
    } finally {
      this.#sleeps.delete(sleep);
      this.stir();
    }
  }

  /** Calls `ring` once the wall clock has reached `at`. Returns a way to call it off. */
  setAlarm(at: number, ring: () => void): () => void {
    const alarm = { at, ring };
    this.#alarms.add(alarm);
    return () => this.#alarms.delete(alarm);
  }

  /** Sets the wall clock forward or back. Timers do not notice, as on a real machine. */
  jump(ms: number): void {
    this.#skewMs += ms;
  }

  /** Says that something has happened, so that time stands still a little longer. */
  stir(): void {
    this.#quietTurns = 0;
  }

  /** Lets time pass until `work` settles. */
  async runUntil<Result>(work: Promise<Result>): Promise<Result> {
    let settled = false;
    const settle = () => {
      settled = true;
    };
    work.then(settle, settle);
    for (let wakings = 0; !settled; ) {
      await setImmediate();
      if (settled || ++this.#quietTurns < QUIET_TURNS) continue;
      if (this.#sleeps.size + this.#alarms.size > 0) {
        if (++wakings > MAX_WAKINGS) throw new Error(`The run did not end within ${MAX_WAKINGS} sleeps.`);
        await this.#wakeNext();
      } else if (this.#quietTurns > STUCK_TURNS) {
        throw new Error(
          "The run hangs: nothing is running and nothing sleeps on the process's clock. Is a handler waiting for a real timer or real I/O, or the workflow for a signal that never comes?",
        );
      }
    }
    return work;
  }

  async #wakeNext(): Promise<void> {
    const sleeps = [...this.#sleeps];
    const alarmAt = Math.min(...Array.from(this.#alarms, ({ at }) => at));
    const toSleeper = Math.min(...sleeps.map(({ deadline }) => deadline)) - this.#timers.now();
    const ms = Math.max(0, Math.min(toSleeper, alarmAt - this.now()));
    const deadlines = [alarmAt, ...this.waits.values()].filter(Number.isFinite);
    const onlyNaps = sleeps.every(({ isLongNap }) => isLongNap);
    this.#idleNaps = onlyNaps && deadlines.length === 0 ? this.#idleNaps + 1 : 0;
    if (this.#idleNaps > IDLE_NAPS + sleeps.length)
      throw new Error("The run hangs: it is idle, with no task running and no signal to come.");
    if (onlyNaps && deadlines.length > 0) this.jump(Math.max(0, Math.min(...deadlines) - this.now() - ms));
    await this.#timers.advance(ms);
    for (const alarm of [...this.#alarms]) {
      if (alarm.at > this.now() || !this.#alarms.delete(alarm)) continue;
      this.stir();
      alarm.ring();
    }
  }
}
