import { createEngine, type EffectHandler, type Engine, type Workflow } from "@correx/engine";
import type { Clock, EventStore, NewEvent, RunLock, SessionId } from "@correx/events";
import type { Execution } from "./ledger.js";
import type { Machine } from "./machine.js";
import type { SimulatedProcess } from "./scenario.js";

/** A task ends at once or up to this much later, so that tasks end alone or together, in any order. */
const MAX_TASK_DELAY_MS = 3;

/** A point between two things that a process does. */
export interface Boundary {
  readonly at: string;
  /** Set on either side of an append, where the store can seem to fail. */
  readonly append?: "before" | "after";
}

/** May strike a process at a boundary. What it throws there, the store seems to have thrown. */
export type Striker = (process: Process, boundary: Boundary) => Promise<void> | undefined;

/**
 * A real engine whose every way out, to the store, the lock, the clock and the handler, has a gate.
 * A frozen process stands at its gates until it thaws; a crashed one stands there for ever.
 */
export class Process implements SimulatedProcess {
  readonly engine: Engine;
  readonly clock: Clock;
  /** Ctrl-C. */
  readonly interrupt: AbortController = new AbortController();
  /** Resolves when it crashes or freezes. */
  readonly halted: Promise<void>;
  readonly #pid: number;
  readonly #machine: Machine;
  readonly #lockLost = new AbortController();
  #strike: Striker | undefined;
  #gate: Promise<void> | undefined;
  #onHalt = () => {};
  /** The latest call for the effect of each session, and for each task. */
  readonly #latest = new Map<string, Execution>();
  readonly #runningTasks = new Map<SessionId, number>();
  #excused = false;

  constructor(machine: Machine, strike?: Striker) {
    const { timeline, ids } = machine;
    this.#machine = machine;
    this.#pid = ++machine.lastPid;
    this.#strike = strike;
    this.halted = new Promise((resolve) => {
      this.#onHalt = resolve;
    });
    const clockOf = (byEngine: boolean): Clock => ({
      now: () => timeline.now(),
      sleep: async (ms, signal) => {
        await this.crashPoint("in a sleep");
        await timeline.sleep(ms, signal, byEngine).finally(() => this.#pass());
      },
    });
    this.clock = clockOf(false);
    const identity = { host: "simulator", pid: this.#pid };
    const engine = createEngine({
      store: this.#store(),
      lock: this.#lock(),
      clock: clockOf(true),
      ids,
      identity,
    });
    const run = (id: SessionId, workflow: Workflow<unknown>, handler: EffectHandler, options?: object) => {
      machine.ledger.workflows.set(id, workflow);
      return engine.run(id, workflow, this.#instrument(handler), options);
    };
    this.engine = { ...engine, run: run as Engine["run"] };
  }

  /** Whether it has crashed, or is frozen. */
  get isHalted(): boolean {
    return this.#gate !== undefined;
  }

  readonly crashPoint = (at: string): Promise<void> => this.#cross({ at });

  /** Stops it where it stands and frees its lock. Gives the way to thaw it; without that, this is a crash. */
  halt(): (options: { noticesLostLock: boolean }) => void {
    let open = () => {};
    this.#gate = new Promise((resolve) => {
      open = resolve;
    });
    this.#strike = undefined;
    this.excuse();
    for (const sessionId of [...this.#machine.lockHolders.keys()]) this.#unlock(sessionId);
    this.#onHalt();
    return ({ noticesLostLock }) => {
      this.#gate = undefined;
      if (noticesLostLock) this.#lockLost.abort();
      open();
    };
  }

  /** Allows the loss of its latest results, which it may have had no chance to store. */
  excuse(): void {
    this.#excused = true;
    for (const execution of this.#latest.values()) execution.mustBeKept = false;
  }

  /** Puts boundaries before, during and after each effect, and records the call. */
  #instrument(handler: EffectHandler): EffectHandler {
    const { ledger, order, timeline } = this.#machine;
    return {
      execute: async (effect, ctx) => {
        const { sessionId, attemptId, notes, taskKey } = ctx;
        const countTask = (change: number) => {
          const count = (this.#runningTasks.get(sessionId) ?? 0) + (taskKey === undefined ? 0 : change);
          this.#runningTasks.set(sessionId, count);
          return count;
        };
        await this.crashPoint(`before ${effect.type}`);
        const execution = { sessionId, attemptId, notes, tasksAtOnce: countTask(1), mustBeKept: false };
        ledger.executions.push(execution);
        this.#latest.set(JSON.stringify([sessionId, taskKey]), execution);
        const running = (async () => handler.execute(effect, ctx))();
        running.catch(() => {});
        await this.crashPoint(`during ${effect.type}`);
        const result = await running.finally(async () => {
          if (taskKey !== undefined) await timeline.sleep(order.below(MAX_TASK_DELAY_MS + 1));
          await this.crashPoint(`after ${effect.type}`);
          countTask(-1);
        });
        execution.mustBeKept = !this.#excused;
        return result;
      },
    };
  }

  #pass(): Promise<void> | undefined {
    this.#machine.timeline.stir();
    return this.#gate;
  }

  async #cross(boundary: Boundary): Promise<void> {
    await this.#strike?.(this, boundary);
    await this.#pass();
  }

  #store(): EventStore {
    const { ledger, connect } = this.#machine;
    const store = connect(this.#machine.store);
    const pass = () => this.#pass();
    return {
      append: async (input, options) => {
        const events: readonly NewEvent[] = Array.isArray(input) ? input : [input];
        const what = `append of ${events.at(-1)?.payload.type}`;
        await this.#cross({ at: `before ${what}`, append: "before" });
        for (const { metadata } of events) ledger.writers.set(metadata.eventId, this.#pid);
        const stored = await store.append(events, options);
        ledger.stored(stored);
        await this.#cross({ at: `after ${what}`, append: "after" });
        return stored;
      },
      read: (sessionId, options) => store.read(sessionId, options).finally(pass),
      async *subscribe(options) {
        for await (const event of store.subscribe(options)) {
          await pass();
          yield event;
        }
        await pass();
      },
      listSessions: () => store.listSessions(),
      deleteSession: (sessionId) => store.deleteSession(sessionId),
      close: () => store.close(),
    };
  }

  #lock(): RunLock {
    const { lockHolders } = this.#machine;
    return {
      acquire: async (sessionId) => {
        await this.#pass();
        // It may have halted since it passed the gate.
        while (this.#gate) await this.#gate;
        if (lockHolders.has(sessionId)) return null;
        lockHolders.set(sessionId, this.#pid);
        return { lost: this.#lockLost.signal, release: async () => this.#unlock(sessionId) };
      },
      isHeld: async (sessionId) => {
        await this.#pass();
        return lockHolders.has(sessionId);
      },
    };
  }

  #unlock(sessionId: SessionId): void {
    const { lockHolders } = this.#machine;
    if (lockHolders.get(sessionId) === this.#pid) lockHolders.delete(sessionId);
  }
}
