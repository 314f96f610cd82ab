import type { NoteVerdict } from "../contract/results.js";
import { isFinished } from "./lifecycle.js";
import type { RunPayload } from "./run-event.js";
import type { NoteRecord, RunState } from "./state.js";

/** Follows each steering note from `queued` to its verdict. */
export function reduceNotes(state: RunState, payload: RunPayload, eventId: string): RunState {
  switch (payload.type) {
    case "SteeringNoteAdded": {
      const text = payload.original ?? payload.content;
      const note: NoteRecord = {
        id: eventId,
        text,
        guidance: text === payload.content ? null : payload.content,
        state: "queued",
        step: payload.step ?? null,
        once: payload.once === true,
        evidence: null,
        late: isFinished(state.lifecycle),
        actor: payload.actor ?? null,
        closed: false,
      };
      return { ...state, notes: [...state.notes, note] };
    }
    case "SteeringNoteWithdrawn":
      return mapNotes(state, (note) => (note.id === payload.noteId ? { ...note, state: "withdrawn" } : note));
    case "NoteDelivered":
      return delivered(state, [payload.noteId]);
    case "EffectStarted":
      return payload.effect.type === "CallAgent" ? delivered(state, payload.effect.noteIds) : state;
    case "InvocationSucceeded": {
      if (state.work.reworded) return state;
      const { result } = payload;
      return result.role === "review" ? withVerdicts(state, result.value.notes) : state;
    }
    default:
      return state;
  }
}

/** The notes as a review has judged them. */
export function withVerdicts(state: RunState, verdicts: readonly NoteVerdict[]): RunState {
  return mapNotes(state, (note) => judged(note, verdicts) ?? note);
}

function mapNotes(state: RunState, change: (note: NoteRecord) => NoteRecord): RunState {
  if (state.notes.length === 0) return state;
  return { ...state, notes: state.notes.map((note) => (note.state === "withdrawn" ? note : change(note))) };
}

/** The notes once an agent has been given these. */
export function delivered(state: RunState, ids: readonly string[]): RunState {
  return mapNotes(state, (note) =>
    note.state === "queued" && ids.includes(note.id) ? { ...note, state: "delivered" } : note,
  );
}

function judged(note: NoteRecord, verdicts: readonly NoteVerdict[]): NoteRecord | undefined {
  const found = verdictOn(note, verdicts);
  return (
    found && {
      ...note,
      state: found.verdict === "pending" ? "delivered" : found.verdict,
      evidence: found.evidence,
    }
  );
}

export function verdictOn(note: NoteRecord, verdicts: readonly NoteVerdict[]): NoteVerdict | undefined {
  return verdicts.find((verdict) => verdict.id === note.id);
}

/**
 * Ends the notes for one step, or for once, that the review behind settled work found followed.
 * A note for once stays if a hook has `rewritten` what that review saw.
 */
export function closeStepNotes(
  state: RunState,
  verdicts: readonly NoteVerdict[],
  rewritten: boolean,
): RunState {
  return mapNotes(state, (note) =>
    (note.once ? !rewritten : note.step !== null) && verdictOn(note, verdicts)?.verdict === "followed"
      ? { ...note, closed: true }
      : note,
  );
}

/** Takes back the verdicts on work that was set aside: they say nothing of the branch. */
export function revertVerdicts(state: RunState): RunState {
  return mapNotes(state, (note) => {
    if (note.closed || note.state === "queued" || note.step === state.work.step) return note;
    return judged(note, state.branch.verdicts) ?? { ...note, state: "delivered", evidence: null };
  });
}

/**
 * The notes that the current work must heed. A note for one step that was settled without it, or that the
 * plan does not have, binds all later work until it is found followed, so it is never lost.
 */
export function activeNotes({ notes, steps, work }: RunState): readonly NoteRecord[] {
  return notes.filter((note) => {
    if (note.state === "withdrawn" || (note.once && note.closed)) return false;
    if (note.step === null || note.step === work.step) return true;
    if (note.closed) return false;
    const target = steps[note.step - 1]?.state;
    return target === undefined || target === "committed" || target === "unchanged";
  });
}

/** Whether a note can no longer wait for later work. */
export function isDue(note: NoteRecord, { work }: RunState): boolean {
  return work.step === null || note.step === work.step;
}
