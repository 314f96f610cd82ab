import {
  type NewEvent,
  readPages,
  SequenceConflictError,
  type SessionId,
  type StoredEvent,
} from "@correx/events";
import { appendSurely } from "./append.js";
import { inBatches } from "./copy-mark.js";
import { Draft } from "./draft.js";
import type { ForkOptions } from "./engine.js";
import { EngineError, sessionNotFound } from "./errors.js";
import type { Parts } from "./parts.js";
import { checkReported } from "./reported-events.js";
import { isFinished } from "./run-state.js";
import { fold, initialSnapshot, noReducer, type Snapshot } from "./snapshot.js";
import { codeOf } from "./thrown.js";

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
  const { attempt } = snapshot.run;
  draft.add({ type: "SessionForked", parentSessionId: parentId, atSequence: snapshot.sequence });
  if (attempt)
    draft.add({ type: "EffectInterrupted", effectType: attempt.effect.type, cause: "stopped" }, attempt.id);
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
    for (const batch of batches) stored += (await appendSurely(parts, batch, stored)).length;
  } catch (error) {
    if (error instanceof SequenceConflictError || codeOf(error) === "duplicate_event") throw exists(error);
    if (batches.length > 1) await parts.store.deleteSession(into).catch(() => {});
    throw error;
  }
  return { atSequence: snapshot.sequence };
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

/** Whether `event` and the one before it were reported together by the effect in flight. */
function continuesReport(
  { metadata }: StoredEvent,
  previous: StoredEvent | undefined,
  { run }: Snapshot<null>,
): boolean {
  return (
    metadata.causationId === run.attempt?.id &&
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
