import { RunClaimedEvent, TaskStartedEvent, type Workflow } from "@correx/engine";
import {
  type SessionId,
  SteeringNoteAddedEvent,
  SteeringNoteWithdrawnEvent,
  type StoredEvent,
} from "@correx/events";
import { isFinal, type Ledger } from "./ledger.js";

const ANYONE_MAY_WRITE = new Set(["PauseRequested", "CancelRequested"]);
const STARTS = new Set(["EffectStarted", "correx.TaskStarted"]);
const ENDS = new Set(
  ["Completed", "Failed", "Interrupted"].flatMap((end) => [`Effect${end}`, `correx.Task${end}`]),
);
const STOPS = new Set(["OrchestrationPaused", "WorkflowFailed", "WorkflowCompleted"]);
const RESUMES = new Set(["WorkflowStarted", "OrchestrationResumed"]);

/** The log of the run, or of a child. */
export interface Log {
  readonly sessionId: SessionId;
  readonly events: readonly StoredEvent[];
}

/** Throws if a process appended after another had claimed the run. */
export function checkFencing(events: readonly StoredEvent[], { writers }: Ledger): void {
  let owner: number | undefined;
  let epoch = 0;
  for (const { payload, metadata, sequence } of events) {
    const writer = writers.get(metadata.eventId);
    if (RunClaimedEvent.is(payload) && payload.epoch > epoch) [owner, epoch] = [writer, payload.epoch];
    if (writer !== undefined && writer !== owner && !ANYONE_MAY_WRITE.has(payload.type)) {
      throw new Error(
        `A fenced owner appended: process ${writer} wrote event ${sequence} (${payload.type}) while process ${owner} had the run.`,
      );
    }
  }
}

/** Throws if an acknowledged note is not in the log, or an effect was not given exactly the notes in force. */
export function checkNotes(events: readonly StoredEvent[], { acknowledgedNotes, executions }: Ledger): void {
  const missing = new Set(acknowledgedNotes);
  const given = new Map(executions.map(({ attemptId, notes }) => [attemptId, notes]));
  const inForce = new Set<string>();
  for (const { payload, metadata, sequence } of events) {
    missing.delete(metadata.eventId);
    if (SteeringNoteAddedEvent.is(payload)) inForce.add(metadata.eventId);
    if (SteeringNoteWithdrawnEvent.is(payload)) inForce.delete(payload.noteId);
    const notes = given.get(metadata.eventId);
    if (notes && (notes.length !== inForce.size || notes.some((note) => !inForce.has(note.id)))) {
      throw new Error(`A note was lost: the effect at event ${sequence} was not given the notes in force.`);
    }
  }
  for (const id of missing) throw new Error(`A note was lost: ${id} was acknowledged and is not in the log.`);
}

/** Throws unless each intent ran at most once and ended once, and each result that could be kept was. */
export function checkEffects({ sessionId, events }: Log, ledger: Ledger): void {
  const intents = new Set<string>();
  const kept = new Set<string>();
  /** The attempt in flight for each task's key, and for the effect under `undefined`. */
  const open = new Map<unknown, string>();
  for (const { payload, metadata, sequence } of events) {
    if (STARTS.has(payload.type)) {
      if (open.has(payload.key))
        throw new Error(`Event ${sequence} starts an effect while another is in flight.`);
      open.set(payload.key, metadata.eventId);
      intents.add(metadata.eventId);
    } else if (ENDS.has(payload.type)) {
      const attemptId = open.get(payload.key);
      if (attemptId === undefined || metadata.causationId !== attemptId)
        throw new Error(`Event ${sequence} ends an effect that is not in flight.`);
      if (payload.type.endsWith("Completed") || payload.code === "invalid_result") kept.add(attemptId);
      open.delete(payload.key);
    } else if (STOPS.has(payload.type) && open.size > 0) {
      throw new Error(`The run stopped with an effect in flight, at event ${sequence}.`);
    }
  }
  for (const { attemptId, mustBeKept } of ledger.executionsIn(sessionId)) {
    if (!intents.delete(attemptId))
      throw new Error(`Attempt ${attemptId} ran twice, or with no intent in the log.`);
    if (mustBeKept && !kept.has(attemptId))
      throw new Error(
        `A finished effect was lost, and so repeated: attempt ${attemptId} returned and has no result in the log.`,
      );
  }
}

/** Throws if more tasks ran at once than the limit, or one started that a plain fold of the log does not list. */
export function checkTasks<State>(
  { sessionId, events }: Log,
  workflow: Workflow<State>,
  ledger: Ledger,
): void {
  const { tasks, reduce, maxTasks = Number.POSITIVE_INFINITY } = workflow;
  if (!tasks) return;
  for (const { attemptId, tasksAtOnce } of ledger.executionsIn(sessionId)) {
    if (tasksAtOnce > maxTasks)
      throw new Error(
        `The limit did not hold: ${tasksAtOnce} tasks ran with attempt ${attemptId}, and maxTasks is ${maxTasks}.`,
      );
  }
  let state = workflow.initialState;
  // Tasks that start together were chosen on the state before the first of them.
  let listed = new Set<string>();
  for (const event of events) {
    const { payload, sequence } = event;
    if (TaskStartedEvent.is(payload)) {
      if (!listed.has(payload.key)) listed = new Set(tasks(state).map(([key]) => key));
      if (!listed.delete(payload.key))
        throw new Error(
          `A finished task ran again: event ${sequence} starts ${payload.key}, which is not listed.`,
        );
    } else listed.clear();
    state = reduce(state, event);
  }
}

/** Throws if the run has ended for good and a child has not, or the run has stopped and a child goes on. */
export function checkChildren([root, ...children]: readonly Log[], { faults }: Ledger): void {
  const hasEnded = root?.events.some(isFinal);
  // An owner that thaws may resume a child for a moment, before it learns that it was replaced.
  if (!hasEnded && faults.some(({ kind }) => kind === "freeze")) return;
  for (const { sessionId, events } of children) {
    const last = events.findLast(({ payload }) => STOPS.has(payload.type) || RESUMES.has(payload.type));
    if (hasEnded ? !events.some(isFinal) : last && RESUMES.has(last.payload.type))
      throw new Error(
        `A child was left neither finished nor cancelled: ${sessionId}. Start children with runChild.`,
      );
  }
}

/** Throws unless each signal that was acknowledged is in the log once, before the run's end, and no other is. */
export function checkSignals(events: readonly StoredEvent[], { deliveries }: Ledger): void {
  const end = events.findIndex(isFinal);
  const seen = new Set(events.slice(0, end === -1 ? undefined : end).map(({ metadata }) => metadata.eventId));
  const sent = new Set<number>();
  for (const { index, answer, stored } of deliveries) {
    const isFirst = answer !== "ended" && !sent.has(index);
    if (isFirst) sent.add(index);
    if (
      stored.length !== Number(isFirst) ||
      (answer === "stored") !== isFirst ||
      !stored.every((id) => seen.has(id))
    )
      throw new Error(
        `Signal ${index + 1} was not acted on once: a ${isFirst ? "first" : "further"} send answered "${answer}" and stored ${stored.length}.`,
      );
  }
}
