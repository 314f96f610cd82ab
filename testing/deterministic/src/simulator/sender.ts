import { send } from "@correx/engine";
import type { EventId, EventStore } from "@correx/events";
import type { Machine } from "./machine.js";
import type { SimulatedSignal } from "./scenario.js";

/** A signal with no time of its own comes at some boundary, or else after this long. */
const LATEST_MS = 1000;
const CHANCE_AT_A_BOUNDARY = 0.08;
const CHANCE_OF_A_REPEAT = 0.6;

/** Sends a world's signals as a webhook's caller would: at any moment, and often more than once. */
export class Sender {
  readonly #machine: Machine;
  readonly #signals: readonly SimulatedSignal[];
  /** The signals that may come at the next boundary, by their place in the list. */
  readonly #due = new Set<number>();
  readonly #callOffs: (() => void)[];
  #sending: Promise<void> = Promise.resolve();

  constructor(machine: Machine, signals: readonly SimulatedSignal[]) {
    const { timeline } = machine;
    this.#machine = machine;
    this.#signals = signals;
    this.#callOffs = signals.map(({ afterMs }, index) => {
      if (afterMs === undefined) this.#due.add(index);
      return timeline.setAlarm(
        timeline.now() + (afterMs ?? LATEST_MS),
        () => void this.#deliver(index).catch(() => {}),
      );
    });
  }

  /** Perhaps sends a signal, while the runner stands at a boundary. */
  atBoundary(): Promise<void> | undefined {
    const { ledger, order } = this.#machine;
    const index = [...this.#due].find(() => ledger.events > 0 && order.chance(CHANCE_AT_A_BOUNDARY));
    return index === undefined ? undefined : this.#deliver(index).catch(() => {});
  }

  /** Sends no more, and throws what any `send` threw. */
  async finish(): Promise<void> {
    for (const callOff of this.#callOffs) callOff();
    await this.#sending;
  }

  #deliver(index: number): Promise<void> {
    const machine = this.#machine;
    const { sessionId, timeline: clock, ids, ledger, order } = machine;
    this.#due.delete(index);
    this.#callOffs[index]?.();
    this.#sending = this.#sending.then(async () => {
      const connection = machine.connect(machine.store);
      const stored: EventId[] = [];
      const store: EventStore = {
        ...machine.store,
        read: (...args) => connection.read(...args),
        async append(...args) {
          const events = await connection.append(...args);
          stored.push(...ledger.stored(events).map(({ metadata }) => metadata.eventId));
          return events;
        },
      };
      const { payload } = this.#signals[index] as SimulatedSignal;
      const answer = await send(store, sessionId, payload, { key: `signal-${index}`, clock, ids });
      ledger.deliveries.push({ index, answer, stored });
      if (order.chance(CHANCE_OF_A_REPEAT)) this.#due.add(index);
      if (!machine.lockHolders.has(sessionId)) machine.wakeRunner();
    });
    return this.#sending;
  }
}
