import type { Machine } from "./machine.js";
import { type Person, SIMULATED_REASON } from "./person.js";
import type { Boundary, Process } from "./process.js";
import type { SeededRandom } from "./random.js";
import type { FaultKind, World } from "./scenario.js";

/** Chooses the fault for a boundary, among those that can happen there. */
export type FaultPlan = (boundary: number, isPossible: (kind: FaultKind) => boolean) => FaultKind | undefined;

/** What the store seems to throw when a request or a reply is lost. */
export class LostMessage extends Error {}

const JUMPS_MS = [-3_600_000, -1000, 1000, 60_000, 86_400_000] as const;
const THAW_CHANCE = 0.25;

/** Carries out a plan's faults. */
export class Faults {
  readonly #machine: Machine;
  readonly #person: Person;
  readonly #plan: FaultPlan;
  readonly #random: SeededRandom;
  readonly #note: World<unknown>["note"];
  readonly #frozen = new Set<{ readonly epoch: number; thaw(): void }>();
  readonly #everFrozen = new Set<Process>();

  constructor(
    machine: Machine,
    person: Person,
    plan: FaultPlan,
    random: SeededRandom,
    note: World<unknown>["note"],
  ) {
    this.#machine = machine;
    this.#person = person;
    this.#plan = plan;
    this.#random = random;
    this.#note = note;
  }

  /** Counts a boundary of the runner's and does what the plan says. */
  strike(process: Process, boundary: Boundary): Promise<void> | undefined {
    const { ledger } = this.#machine;
    for (const owner of this.#frozen) {
      if (ledger.epoch > owner.epoch && this.#random.chance(THAW_CHANCE)) owner.thaw();
    }
    const kind = this.#plan(++ledger.boundaries, (candidate) => this.#isPossible(candidate, boundary));
    if (kind === undefined) return undefined;
    ledger.faults.push({ kind, boundary: ledger.boundaries, at: boundary.at });
    return this.#inject(kind, process);
  }

  /** Whether the process was frozen, and so will run again. */
  hasFrozen(process: Process): boolean {
    return this.#everFrozen.has(process);
  }

  thawAll(): void {
    for (const owner of this.#frozen) owner.thaw();
  }

  #isPossible(kind: FaultKind, { append }: Boundary): boolean {
    const { finished, events } = this.#machine.ledger;
    switch (kind) {
      case "lostRequest":
        return append === "before";
      case "lostReply":
        return append === "after";
      case "note":
        return !finished;
      case "withdrawal":
        return !finished && this.#person.notesInForce.length > 0;
      case "pause":
      case "cancel":
        return events > 0;
      default:
        return true;
    }
  }

  async #inject(kind: FaultKind, process: Process): Promise<void> {
    const random = this.#random;
    const person = this.#person;
    const { ledger, timeline } = this.#machine;
    switch (kind) {
      case "crash":
        return void process.halt();
      case "freeze":
        return this.#freeze(process);
      case "lostRequest":
      case "lostReply":
        throw new LostMessage("The simulator dropped the connection to the store.");
      case "note":
        return person.addNote(this.#note?.() ?? { content: `Note ${ledger.acknowledgedNotes.length + 1}` });
      case "withdrawal":
        return person.withdrawNote(random.below(person.notesInForce.length));
      case "pause":
        if (random.chance(0.25)) return process.interrupt.abort(SIMULATED_REASON);
        return person.askTo(kind, { waits: random.chance(0.5) });
      case "cancel":
        return person.askTo(kind, { waits: random.chance(0.5) });
      case "clockJump":
        return timeline.jump(random.pick(JUMPS_MS));
    }
  }

  /** Half of the thawed owners are never told that their lock is gone, so that only the log can fence them. */
  #freeze(process: Process): void {
    const thaw = process.halt();
    const owner = {
      epoch: this.#machine.ledger.epoch,
      thaw: () => {
        this.#frozen.delete(owner);
        thaw({ noticesLostLock: this.#random.chance(0.5) });
      },
    };
    this.#frozen.add(owner);
    this.#everFrozen.add(process);
  }
}
