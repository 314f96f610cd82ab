import { CorrexError } from "@correx/events";
import { codeOf, messageOf } from "@correx/events/text";
import type { NoteView, RunView } from "@correx/pipeline";
import { usageError } from "../errors.js";
import type { OperationResult } from "../operations/operation.js";
import { shortId } from "../wording/format.js";
import { activeNotes, UNFINISHED, whenResumed } from "../wording/run-state.js";
import { quoted } from "./go-on.js";
import type { Run } from "./open-runs.js";

const MAX_NOTE_CHARS = 65_536;

/** Stores a note as typed, at once. Throws `too_late` if the run has ended. */
export async function addNote(run: Run, text: string, step?: number, once?: boolean): Promise<NoteView> {
  await assertSteerable(run, text, step);
  return run.pipeline.steer(run.id, text, { step, once }).catch(async (error) => {
    if (codeOf(error) === "run_finished") throw await tooLate(run, text);
    if (codeOf(error) !== "invalid_request") throw error;
    // The server's clients know these two codes for a note's text.
    throw new CorrexError(text.length > MAX_NOTE_CHARS ? "text_too_long" : "empty_text", messageOf(error));
  });
}

/** Withdraws the note with this id, or unique prefix of one. */
export async function withdrawNote(run: Run, typed: string): Promise<NoteView> {
  const active = activeNotes(await run.pipeline.view(run.id));
  const [note, another] = active.filter(({ id }) => typed !== "" && id.startsWith(typed));
  if (note === undefined || another !== undefined) {
    const cause = another
      ? `More than one note starts with "${typed}".`
      : `No note "${typed.slice(0, 80)}" is active.`;
    const choices = active.slice(-10).map(({ id }) => shortId(id));
    throw usageError(
      `${cause} ${choices.length > 0 ? `Choose from: ${choices.join(", ")}` : `${run.id} has none.`}`,
    );
  }
  return run.pipeline.withdraw(run.id, note.id).catch(async (error) => {
    if (codeOf(error) !== "run_finished") throw error;
    throw new CorrexError("workflow_ended", messageOf(error), { cause: error });
  });
}

/** Refuses a note that nothing would act on: the run has ended, or the step has. */
export async function assertSteerable(run: Run, text: string, step: number | undefined): Promise<void> {
  const view = await run.pipeline.view(run.id);
  if (!view.allowed?.includes("steer")) throw await tooLate(run, text);
  if (step !== undefined) assertUnfinished(view, step);
}

/** A note as the run sees it. Throws `too_late` if it reached the log after the end. */
export async function storedNote(run: Run, id: string): Promise<NoteView> {
  const note = (await run.pipeline.view(run.id)).notes.find((each) => each.id === id);
  if (note === undefined)
    throw new CorrexError("failed", `The note ${id} is not in the log of ${run.id}. Send it again.`);
  if (note.late) throw await tooLate(run, note.text);
  return note;
}

function assertUnfinished({ steps }: RunView, number: number): void {
  const step = steps.find((each) => each.number === number);
  if (step !== undefined && UNFINISHED.includes(step.state)) return;
  const cause = step
    ? `Step ${number} is already ${step.state}.`
    : `The plan has no step ${number}${steps.length ? "" : " yet"}.`;
  throw usageError(`${cause} Name an unfinished step, or leave out --step to steer the rest of the run.`);
}

async function tooLate(run: Run, text: string): Promise<CorrexError> {
  const { id, cancelled, continuedBy } = await run.pipeline.view(run.id);
  const next = continuedBy ? `steer ${continuedBy}` : `continue ${id}`;
  return new CorrexError(
    "too_late",
    `The note is too late: ${id} has ${cancelled ? "been cancelled" : "completed"}, so nothing will act on it. To go on from there with it:
  correx ${next} ${quoted(text, "YOUR NOTE")}`,
  );
}

/** Says that a note was stored or withdrawn. */
export async function noteResult({ id, pipeline }: Run, note: NoteView): Promise<OperationResult> {
  const data = { run: id, ...note };
  if (note.state === "withdrawn") return { data, text: `Withdrew note ${shortId(note.id)} from ${id}.` };
  const scope = note.step === null ? id : `step ${note.step} of ${id}`;
  const next = whenResumed(await pipeline.view(id)) || " A review must check it before the next commit.";
  const restated =
    note.guidance === null ? "" : `\nThe agents get your words, and this restatement: ${note.guidance}`;
  return {
    data,
    text: `Added note ${shortId(note.id)} to ${scope}.${note.once ? " It lapses once it is done." : ""}${next}${restated}`,
  };
}
