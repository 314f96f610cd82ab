import { type EventId, type EventPayload, newEvent, type StoredEvent } from "@correx/events";
import type { Machine } from "./machine.js";
import { Process } from "./process.js";

/** The reason that the simulator's own pauses and cancels give. */
export const SIMULATED_REASON = "Asked for by the simulator.";

/** Someone who steers and stops the run from another terminal. */
export class Person {
  readonly notesInForce: EventId[] = [];
  hasCancelled = false;
  readonly #machine: Machine;
  readonly #requests: Promise<unknown>[] = [];

  constructor(machine: Machine) {
    this.#machine = machine;
  }

  async append(payloads: readonly EventPayload[]): Promise<StoredEvent[]> {
    const { store, sessionId, timeline: clock, ids, ledger } = this.#machine;
    const stored = await store.append(
      payloads.map((payload) => newEvent(sessionId, payload, { clock, ids })),
    );
    ledger.stored(stored);
    if (!this.#machine.lockHolders.has(sessionId)) this.#machine.wakeRunner();
    return stored;
  }

  async addNote(note: { readonly content: string; readonly step?: number }): Promise<void> {
    const { sessionId, ledger } = this.#machine;
    for (const { metadata } of await this.append([
      { type: "SteeringNoteAdded", sessionId, stageId: null, ...note },
    ])) {
      ledger.acknowledgedNotes.push(metadata.eventId);
      this.notesInForce.push(metadata.eventId);
    }
  }

  async withdrawNote(index: number): Promise<void> {
    const [noteId] = this.notesInForce.splice(index, 1);
    await this.append([{ type: "SteeringNoteWithdrawn", noteId }]);
  }

  /** Asks through an engine, which waits for the stop, or else logs the request and walks away. */
  async askTo(action: "pause" | "cancel", { waits }: { waits: boolean }): Promise<void> {
    this.hasCancelled ||= action === "cancel";
    const reason = SIMULATED_REASON;
    if (waits) {
      const request = new Process(this.#machine).engine[action](this.#machine.sessionId, { reason });
      request.then(
        () => this.#machine.wakeRunner(),
        () => {},
      );
      this.#requests.push(request);
    } else {
      await this.append([{ type: action === "pause" ? "PauseRequested" : "CancelRequested", reason }]);
    }
  }

  /** Resolves when every pause and cancel that is waited for has been answered. */
  async answered(): Promise<void> {
    await Promise.all(this.#requests.splice(0));
  }
}
