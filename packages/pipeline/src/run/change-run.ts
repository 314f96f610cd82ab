import { type EventPayload, eventId, SequenceConflictError } from "@correx/events";
import { plural } from "@correx/events/text";
import { PlanEditedEvent } from "../core/contract/plan-events.js";
import { SkipRequestedEvent, StepAddedEvent } from "../core/contract/request-events.js";
import { isFinished } from "../core/state/lifecycle.js";
import { orderWith } from "../core/state/order.js";
import { clip, MAX_TITLE_LENGTH } from "../core/text.js";
import { noteViews, stepViews } from "../core/view.js";
import type { NoteView, StepView } from "../core/view-types.js";
import { invalid, PipelineError, refused } from "../errors.js";
import { eventFor, type LoadedRun, loadRun, type Parts } from "./parts.js";
import { enqueue } from "./queue.js";

const MAX_NOTE_LENGTH = 65_536;
const MAX_TRIES = 50;

/** The events that could make a person's change wrong. Any other may come between its check and its append. */
const CONFLICTING_EVENTS = [
  "WorkflowCompleted",
  "WorkflowFailed",
  "CommitCreated",
  "StepUnchanged",
  "StepParked",
  "StepAdded",
  "SkipRequested",
  "EffectStarted",
  "correx.PlanApproved",
  "correx.PlanEdited",
  "correx.StepRetried",
  "SteeringNoteWithdrawn",
];

/** `Pipeline.skip`. */
export async function skipStep(parts: Parts, name: string, number?: number): Promise<number> {
  const { payload } = await changeRun(parts, name, "plan", (run) => {
    const { id, state } = planned(run);
    const begun = state.parallel.lanes.map(({ step }) => step).sort((a, b) => a - b);
    if (number === undefined && begun.length > 1)
      throw invalid(`Steps ${begun.join(", ")} are under way. Name the one to skip: correx skip ${id} STEP`);
    const step = number ?? state.work.step;
    if (step === null) throw refused(`Run ${id} has no step left to skip.`);
    assertUnfinished(run, step);
    return SkipRequestedEvent.create({ step, actor: parts.actor });
  });
  return payload.step;
}

/** `Pipeline.add`. */
export async function addStep(
  parts: Parts,
  name: string,
  text: string,
  { after }: { readonly after?: number } = {},
): Promise<number> {
  const title = checkedTitle(text);
  const { actor } = parts;
  const { before } = await changeRun(parts, name, "plan", (run) => {
    const { steps } = planned(run).state;
    if (after === undefined) return StepAddedEvent.create({ title, actor });
    if (after !== 0) stepOf(run, after);
    const order = orderWith(steps, steps[after - 1]?.place ?? 0);
    return PlanEditedEvent.create({
      steps: [{ number: steps.length + 1, title }],
      removed: [],
      order,
      actor,
    });
  });
  return before.state.steps.length + 1;
}

/** A step's title on one line. Refuses one that is empty or too long. */
export function checkedTitle(text: string): string {
  const title = text.length > MAX_TITLE_LENGTH ? "" : text.replace(/[\s\p{Cc}]+/gu, " ").trim();
  if (title !== "") return title;
  throw invalid(`A step's title must have 1 to ${MAX_TITLE_LENGTH} characters.`);
}

/** Refuses an answer that is empty or too long. */
export function checkedAnswer(answer: string): string {
  if (answer.trim() !== "" && answer.length <= MAX_NOTE_LENGTH) return answer;
  throw invalid(`An answer must have 1 to ${MAX_NOTE_LENGTH} characters.`);
}

/** `Pipeline.steer`. */
export async function addNote(
  parts: Parts,
  name: string,
  text: string,
  { step, once }: { readonly step?: number; readonly once?: boolean } = {},
): Promise<NoteView> {
  if (text.length > MAX_NOTE_LENGTH || !/[^\s\p{Cc}\p{Cf}]/u.test(text))
    throw invalid(`A note must have 1 to ${MAX_NOTE_LENGTH} characters.`);
  const { id } = await changeRun(parts, name, "notes", (run) => {
    if (step !== undefined) assertUnfinished(run, step);
    return {
      type: "SteeringNoteAdded",
      sessionId: run.id,
      content: text,
      stageId: null,
      ...(step !== undefined && { step }),
      ...(once && { once }),
      ...(parts.actor !== undefined && { actor: parts.actor }),
    };
  });
  return noteOf(await loadRun(parts, name), id);
}

/** `Pipeline.withdraw`. */
export async function withdrawNote(parts: Parts, name: string, noteId: string): Promise<NoteView> {
  await changeRun(parts, name, "notes", (run) => {
    if (noteOf(run, noteId).state === "withdrawn") throw refused(`The note ${noteId} is already withdrawn.`);
    return { type: "SteeringNoteWithdrawn", noteId: eventId(noteId) };
  });
  return noteOf(await loadRun(parts, name), noteId);
}

function noteOf({ id, state }: LoadedRun, noteId: string): NoteView {
  const note = noteViews(state).find((each) => each.id === noteId);
  if (note) return note;
  throw invalid(`Run ${id} has no note "${clip(noteId, 80)}". \`correx status ${id}\` lists them.`);
}

/** Refuses a run that has no plan yet. */
export function planned(run: LoadedRun): LoadedRun {
  if (run.state.planned) return run;
  throw refused(
    `Run ${run.id} has no plan yet. Wait for it, or guide the planner with: correx steer ${run.id} "…"`,
  );
}

/** Refuses a number that the plan does not have. */
export function stepOf({ id, state }: LoadedRun, number: number): StepView {
  const step = stepViews(state).find((each) => each.number === number);
  if (step) return step;
  throw invalid(`Run ${id} has no step ${number}: its plan has ${plural(state.steps.length, "step")}.`);
}

function assertUnfinished(run: LoadedRun, number: number): void {
  const step = stepOf(run, number);
  if (!["pending", "active", "stuck"].includes(step.state))
    throw refused(`Step ${number} is already ${step.state === "unchanged" ? "done" : step.state}.`);
}

/** Loads a run, has `change` check it and make an event, and logs that unless the run has moved on meanwhile. Null logs nothing. */
export async function changeRun<Payload extends EventPayload | null>(
  parts: Parts,
  name: string,
  what: "plan" | "notes" | "course",
  change: (run: LoadedRun) => Payload,
): Promise<{ id: string; payload: Payload; before: LoadedRun }> {
  for (let tries = 1; ; tries++) {
    const before = await loadRun(parts, name);
    const { id, state, sequence } = before;
    if (isFinished(state.lifecycle)) {
      throw new PipelineError(
        "run_finished",
        `Run ${id} has ended, so its ${what} cannot change. Go on from its end with: correx continue ${before.lastContinuation ?? id} "…"`,
      );
    }
    const payload = change(before);
    if (payload === null) return { id: "", payload, before };
    const event = eventFor(parts, id, payload);
    try {
      await parts.store.append(event, { expectedSequence: sequence, conflictTypes: CONFLICTING_EVENTS });
      // A queued run that waits for a limit has no worker to see a change of its plan.
      if (what === "plan" && state.lifecycle.waiting)
        await enqueue(parts, id, (await loadRun(parts, id)).state);
      return { id: event.metadata.eventId, payload, before };
    } catch (error) {
      if (!(error instanceof SequenceConflictError) || tries === MAX_TRIES) throw error;
    }
  }
}
