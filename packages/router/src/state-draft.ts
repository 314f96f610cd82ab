import type { EventId, WorkflowStatus } from "@correx/events";
import type { RouterL2Entry, RouterMemory, RouterNote, RouterState, RouterTurn } from "./state.js";
import { turnsBefore, turnsOf } from "./threads.js";
import { withTranscript } from "./transcript.js";

/** The fields of a state that are not lists. */
type Standing = Pick<RouterState, "workflowStatus" | "statusReason" | "failureCode" | "currentStageId">;

/**
 * Gathers changes to a state, which it never touches. A list is copied once for each `snapshot`, however
 * many events were applied: that keeps a long fold linear.
 */
export class StateDraft {
  #base: RouterState;
  #standing: Standing;
  #changed = false;
  #tasks: Set<string> | undefined;
  /** The whole conversation, once a turn has been added. Only ever appended to, so snapshots share it. */
  #turns: RouterTurn[] | undefined;
  #notes: Map<EventId, RouterNote> | undefined;
  /** The threads that have changed since the last snapshot. */
  #threads: Map<string, RouterTurn[]> | undefined;
  readonly #noteTurnIndexes: number[] = [];
  readonly #stages: RouterL2Entry[] = [];
  readonly #memories: RouterMemory[] = [];

  constructor(base: RouterState) {
    this.#base = base;
    this.#standing = base;
  }

  get standing(): Standing {
    return this.#standing;
  }

  setStatus(
    workflowStatus: WorkflowStatus,
    statusReason: string | null = null,
    failureCode: string | null = null,
  ): void {
    this.#standing = {
      workflowStatus,
      statusReason,
      failureCode,
      currentStageId: this.#standing.currentStageId,
    };
    this.#changed = true;
  }

  setStage(currentStageId: Standing["currentStageId"]): void {
    const { workflowStatus, statusReason, failureCode } = this.#standing;
    this.#standing = { workflowStatus, statusReason, failureCode, currentStageId };
    this.#changed = true;
  }

  setTask(key: string, isRunning: boolean): void {
    this.#tasks ??= new Set(this.#base.runningTasks);
    if (isRunning) this.#tasks.add(key);
    else this.#tasks.delete(key);
    this.#changed = true;
  }

  addStage(entry: RouterL2Entry): void {
    this.#stages.push(entry);
    this.#changed = true;
  }

  addMemory(memory: RouterMemory): void {
    this.#memories.push(memory);
    this.#changed = true;
  }

  /** Returns the turn's index. */
  addTurn(turn: RouterTurn): number {
    this.#turns ??= this.#base.conversationHistory.slice();
    this.#changed = true;
    return this.#turns.push(turn) - 1;
  }

  /** Adds to a named thread, from which the turn that is replaced and any after it go first. */
  addToThread(thread: string, added: readonly RouterTurn[], replaces: EventId | undefined): void {
    this.#threads ??= new Map();
    const turns = turnsBefore(this.#threads.get(thread) ?? turnsOf(this.#base, thread).slice(), replaces);
    turns.push(...added);
    this.#threads.set(thread, turns);
    this.#changed = true;
  }

  addNote(note: RouterNote, turn: RouterTurn): void {
    this.#noteTurnIndexes.push(this.addTurn(turn));
    this.#notesById().set(note.id, note);
  }

  withdrawNote(id: EventId): void {
    if (this.#notesById().delete(id)) this.#changed = true;
  }

  /** The state so far: the same object as before if nothing has changed. More changes may follow. */
  snapshot(): RouterState {
    const base = this.#base;
    if (!this.#changed) return base;
    const { workflowStatus, statusReason, failureCode, currentStageId } = this.#standing;
    const runningTasks = this.#tasks ? [...this.#tasks] : base.runningTasks;
    const threads = this.#threads ? { ...base.threads, ...Object.fromEntries(this.#threads) } : base.threads;
    this.#threads = undefined;
    const fields = {
      sessionId: base.sessionId,
      workflowStatus,
      statusReason,
      failureCode,
      currentStageId,
      noteTurnIndexes: drainOnto(base.noteTurnIndexes, this.#noteTurnIndexes),
      l2Memory: drainOnto(base.l2Memory, this.#stages),
      notes: this.#notes ? [...this.#notes.values()] : base.notes,
      memories: drainOnto(base.memories, this.#memories),
      // Last, since V8 adds each field after a spread slowly.
      ...(runningTasks && { runningTasks }),
      ...(threads && { threads }),
    };
    this.#base = this.#turns
      ? withTranscript(fields, this.#turns)
      : { ...fields, conversationHistory: base.conversationHistory };
    this.#notes = undefined;
    this.#tasks = undefined;
    this.#changed = false;
    return this.#base;
  }

  #notesById(): Map<EventId, RouterNote> {
    this.#notes ??= new Map(this.#base.notes.map((note) => [note.id, note]));
    return this.#notes;
  }
}

function drainOnto<T>(list: readonly T[], added: T[]): readonly T[] {
  return added.length === 0 ? list : list.concat(added.splice(0));
}
