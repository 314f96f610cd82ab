import {
  type NewEvent,
  readPages,
  SequenceConflictError,
  type SessionId,
  type StoredEvent,
} from "@correx/events";
import { appendSurely } from "./append.js";
import { interruptionOf } from "./attempt.js";
import { childId } from "./children.js";
import { inBatches } from "./copy-mark.js";
import { Draft } from "./draft.js";
import type { ForkOptions } from "./engine.js";
import { EngineError, sessionNotFound } from "./errors.js";
import type { Parts } from "./parts.js";
import { checkReported } from "./reported-events.js";
import { attemptsOf, isFinished } from "./run-state.js";
import { fold, initialSnapshot, noReducer, readSnapshot, type Snapshot } from "./snapshot.js";
import { codeOf } from "./thrown.js";

const ENDS_WELL = new Set(["EffectCompleted", "correx.TaskCompleted"]);

/** Copies a log's beginning and marks the copy: `Engine.fork`. */
export async function fork(
  parts: Parts,
  parentId: SessionId,
  { atSequence, into, events = [] }: ForkOptions,
): Promise<{ atSequence: number }> {
  const further = checkReported(events);
  if (!Number.isSafeInteger(atSequence) || atSequence < 1) {
    throw new EngineError(
      "invalid_sequence",
      `Cannot fork at ${atSequence}. Give an event's sequence: a whole number from 1.`,
    );
  }
  const exists = (cause?: unknown) =>
    new EngineError("session_exists", `Session ${into} already exists. Fork into a new id.`, { cause });
  const { kept, snapshot } = await readBeginning(parts, parentId, atSequence);
  if ((await parts.store.read(into, { limit: 1 })).length > 0) throw exists();

  const draft = new Draft(into, noReducer, snapshot, parts);
  draft.add({ type: "SessionForked", parentSessionId: parentId, atSequence: snapshot.sequence });
  for (const attempt of attemptsOf(snapshot.run)) draft.add(interruptionOf(attempt, "stopped"), attempt.id);
  for (const payload of further) draft.add(payload);
  draft.add({
    type: "OrchestrationPaused",
    reason: `Forked from ${parentId} at event ${snapshot.sequence}.`,
  });
  const batches = inBatches(
    kept.map((event) => copy(event, into)),
    draft.events,
  );
  try {
    let stored = 0;
    for (const batch of batches)
      stored += (await appendSurely(parts, batch, { expectedSequence: stored })).length;
  } catch (error) {
    if (error instanceof SequenceConflictError || codeOf(error) === "duplicate_event") throw exists(error);
    if (batches.length > 1) await parts.store.deleteSession(into).catch(() => {});
    throw error;
  }
  await forkChildren(parts, parentId, into, kept, snapshot);
  return { atSequence: snapshot.sequence };
}

/** Copies each child whose result the cut leaves out, as it stood just before the parent's next event. */
async function forkChildren(
  parts: Parts,
  parentId: SessionId,
  into: SessionId,
  kept: readonly StoredEvent[],
  { run, sequence }: Snapshot<null>,
): Promise<void> {
  const completed = new Set(
    kept.filter(({ payload }) => ENDS_WELL.has(payload.type)).map(({ metadata }) => metadata.causationId),
  );
  const names = new Set(run.children.map(({ name }) => name));
  for (const { payload, metadata } of kept)
    if (payload.type === "correx.ChildStarted" && !completed.has(metadata.causationId))
      names.add(String(payload.name));
  if (names.size === 0) return;
  const [next] = await parts.store.read(parentId, { afterSequence: sequence, limit: 1 });
  for (const name of names) {
    let atSequence = 0;
    await readSnapshot(parts.store, childId(parentId, name), (event) => {
      if (next === undefined || event.position < next.position) atSequence = event.sequence;
    });
    if (atSequence > 0) await fork(parts, childId(parentId, name), { atSequence, into: childId(into, name) });
  }
}

async function readBeginning(
  { store }: Parts,
  sessionId: SessionId,
  atSequence: number,
): Promise<{ kept: StoredEvent[]; snapshot: Snapshot<null> }> {
  const kept: StoredEvent[] = [];
  let snapshot = initialSnapshot(noReducer);
  let lastSequence = 0;
  let finished = false;
  for await (const page of readPages(store, sessionId)) {
    for (const event of page) {
      if (event.sequence > atSequence && (finished || !continuesReport(event, kept.at(-1), snapshot)))
        return { kept, snapshot };
      lastSequence = event.sequence;
      const after = fold(noReducer, snapshot, event);
      finished ||= event.sequence > 1 && isFinished(after.run);
      if (finished) continue;
      kept.push(event);
      snapshot = after;
    }
  }
  if (lastSequence === 0) throw sessionNotFound(sessionId);
  if (lastSequence < atSequence) {
    throw new EngineError(
      "invalid_sequence",
      `Session ${sessionId} ends at event ${lastSequence}, before ${atSequence}. Fork at or before its end.`,
    );
  }
  return { kept, snapshot };
}

/** Whether `event` and the one before it were reported together by an attempt in flight. */
function continuesReport(
  { metadata }: StoredEvent,
  previous: StoredEvent | undefined,
  { run }: Snapshot<null>,
): boolean {
  return (
    attemptsOf(run).some(({ id }) => id === metadata.causationId) &&
    metadata.correlationId !== null &&
    metadata.correlationId === previous?.metadata.correlationId
  );
}

/** Ids and sequences are kept, because later events refer to them. */
function copy({ metadata, payload }: StoredEvent, sessionId: SessionId): NewEvent {
  return {
    metadata: { ...metadata, sessionId },
    payload: payload.type === "SteeringNoteAdded" ? { ...payload, sessionId } : payload,
  };
}
