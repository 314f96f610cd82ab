import {
  type EventStore,
  eventId,
  type NewEvent,
  type NewEventOptions,
  newEvent,
  SequenceConflictError,
  type SessionId,
  type SteeringNoteAddedEvent,
  type StoredEvent,
  stageId,
} from "@correx/events";
import { RouterError } from "./errors.js";
import { checkNoteOptions, checkText, type NoteOptions } from "./input.js";
import { noteOf } from "./reducer.js";
import type { DefaultRouterRepository } from "./repository.js";
import { endOf, type RouterNote, type RouterState } from "./state.js";
import { checkRepeat, keyedEventId, receiptFor } from "./threads.js";

const ENDINGS = ["WorkflowCompleted", "WorkflowFailed"];
const MAX_ATTEMPTS = 100;

/** Adds and withdraws notes with no model, and only while the workflow can still act on them. */
export class NoteDesk {
  readonly #store: EventStore;
  readonly #repository: DefaultRouterRepository;
  readonly #stamp: NewEventOptions;

  constructor(store: EventStore, repository: DefaultRouterRepository, stamp: NewEventOptions) {
    this.#store = store;
    this.#repository = repository;
    this.#stamp = stamp;
  }

  async add(sessionId: SessionId, text: string, options: NoteOptions = {}): Promise<RouterNote> {
    checkText("note", text);
    checkNoteOptions(options);
    const id = keyedEventId(sessionId, { idempotencyKey: options.idempotencyKey });
    const stamp = id ? { ...this.#stamp, ids: { next: () => id } } : this.#stamp;
    const event = noteEvent(sessionId, { content: text }, options, stamp);
    // The store answers a repeat with the first event, which stands even if the workflow has ended since.
    const isRepeat = id && receiptFor(await this.#repository.getRouterState(sessionId), id);
    const [stored] = await (isRepeat ? this.#store.append(event) : this.#appendUnlessEnded(event, ENDINGS));
    const { payload, metadata } = stored as NewEvent as typeof event;
    checkRepeat(payload, "SteeringNoteAdded", text);
    return noteOf(payload, metadata);
  }

  async withdraw(sessionId: SessionId, noteId: string): Promise<void> {
    const event = newEvent(
      sessionId,
      { type: "SteeringNoteWithdrawn", noteId: eventId(noteId) },
      this.#stamp,
    );
    await this.#appendUnlessEnded(event, [...ENDINGS, "SteeringNoteWithdrawn"], ({ notes }) => {
      if (notes.some(({ id }) => id === noteId)) return;
      throw new RouterError(
        "unknown_note",
        `No note ${noteId} is in force in ${sessionId}. Check the id; the note may have been withdrawn already.`,
      );
    });
  }

  /** The workflow may have ended while a model wrote the note. It is stored by then, so a failed read is no error. */
  async cameAfterEnd(sessionId: SessionId, noteId: string): Promise<boolean> {
    const state = await this.#repository.getRouterState(sessionId).catch(() => undefined);
    return state?.notes.findLast(({ id }) => id === noteId)?.late === true;
  }

  /** Only events of `conflictTypes` can change the verdict, so a writer of any others cannot starve the append. */
  async #appendUnlessEnded(
    event: NewEvent,
    conflictTypes: readonly string[],
    check?: (state: RouterState) => void,
  ): Promise<StoredEvent[]> {
    const { sessionId } = event.metadata;
    for (let attempt = 1; ; attempt++) {
      const { state, sequence } = await this.#repository.load(sessionId);
      const end = endOf(state);
      if (end) {
        throw new RouterError(
          "workflow_ended",
          `${sessionId} has ${end === "cancelled" ? "been cancelled" : "completed"}, so its notes can no longer change. Start a new run with the guidance.`,
        );
      }
      check?.(state);
      try {
        return await this.#store.append(event, { expectedSequence: sequence, conflictTypes });
      } catch (cause) {
        if (!(cause instanceof SequenceConflictError)) throw cause;
        if (attempt < MAX_ATTEMPTS) continue;
        const message = `Another writer to ${sessionId} got in first ${MAX_ATTEMPTS} times, so nothing was stored. Try again.`;
        throw new RouterError("store_busy", message, { cause });
      }
    }
  }
}

/** The event that adds a note. Its `stageId` is the one that the person gave, never the current one. */
export function noteEvent(
  sessionId: SessionId,
  words: { readonly content: string; readonly original?: string },
  { stageId: stage = null, step, actor, idempotencyKey }: NoteOptions,
  stamp: NewEventOptions,
): NewEvent<SteeringNoteAddedEvent> {
  const payload: SteeringNoteAddedEvent = {
    type: "SteeringNoteAdded",
    sessionId,
    ...words,
    stageId: stage === null ? null : stageId(stage),
    ...(step !== undefined && { step }),
    ...(actor !== undefined && { actor }),
    ...(idempotencyKey !== undefined && { idempotencyKey }),
  };
  return newEvent(sessionId, payload, stamp);
}
