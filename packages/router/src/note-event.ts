import {
  type NewEvent,
  type NewEventOptions,
  newEvent,
  type SessionId,
  type SteeringNoteAddedEvent,
  stageId,
} from "@correx/events";
import type { NoteOptions } from "./input.js";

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
