import { z } from "zod";
import { defineEvent, type EventDefinition } from "./define-event.js";
import type { EventId, SessionId, StageId } from "./ids.js";

const id = <Id extends string>() => z.string().min(1) as unknown as z.ZodType<Id>;
const stage = id<StageId>();

/** The workflow began. */
export type WorkflowStartedEvent = {
  readonly type: "WorkflowStarted";
  readonly startStageId: StageId;
};
/** Makes and recognises `WorkflowStarted` payloads. */
export const WorkflowStartedEvent: EventDefinition<WorkflowStartedEvent> = defineEvent(
  "WorkflowStarted",
  z.object({ startStageId: stage }),
);

/** The workflow finished its work. This is final. */
export type WorkflowCompletedEvent = { readonly type: "WorkflowCompleted" };
/** Makes and recognises `WorkflowCompleted` payloads. */
export const WorkflowCompletedEvent: EventDefinition<WorkflowCompletedEvent> = defineEvent(
  "WorkflowCompleted",
  z.object({}),
);

/** The workflow stopped on an error. */
export type WorkflowFailedEvent = {
  readonly type: "WorkflowFailed";
  readonly reason: string;
  /** `"cancelled"` is final; any other failure can be resumed. */
  readonly code?: string;
};
/** Makes and recognises `WorkflowFailed` payloads. */
export const WorkflowFailedEvent: EventDefinition<WorkflowFailedEvent> = defineEvent(
  "WorkflowFailed",
  z.object({ reason: z.string(), code: z.string().optional() }),
);

/** Someone asked the run's owner to pause. */
export type PauseRequestedEvent = {
  readonly type: "PauseRequested";
  readonly reason?: string;
  /** Who asked. */
  readonly actor?: string;
};
/** Makes and recognises `PauseRequested` payloads. */
export const PauseRequestedEvent: EventDefinition<PauseRequestedEvent> = defineEvent(
  "PauseRequested",
  z.object({ reason: z.string().optional(), actor: z.string().optional() }),
);

/** Someone asked the run's owner to stop for good. */
export type CancelRequestedEvent = {
  readonly type: "CancelRequested";
  readonly reason?: string;
  /** Who asked. */
  readonly actor?: string;
};
/** Makes and recognises `CancelRequested` payloads. */
export const CancelRequestedEvent: EventDefinition<CancelRequestedEvent> = defineEvent(
  "CancelRequested",
  z.object({ reason: z.string().optional(), actor: z.string().optional() }),
);

/** The owner has stopped; the run can be resumed. */
export type OrchestrationPausedEvent = {
  readonly type: "OrchestrationPaused";
  readonly reason?: string;
};
/** Makes and recognises `OrchestrationPaused` payloads. */
export const OrchestrationPausedEvent: EventDefinition<OrchestrationPausedEvent> = defineEvent(
  "OrchestrationPaused",
  z.object({ reason: z.string().optional() }),
);

/** A paused or failed run goes on. */
export type OrchestrationResumedEvent = { readonly type: "OrchestrationResumed" };
/** Makes and recognises `OrchestrationResumed` payloads. */
export const OrchestrationResumedEvent: EventDefinition<OrchestrationResumedEvent> = defineEvent(
  "OrchestrationResumed",
  z.object({}),
);

/** Work on a stage began. */
export type StageStartedEvent = {
  readonly type: "StageStarted";
  readonly stageId: StageId;
};
/** Makes and recognises `StageStarted` payloads. */
export const StageStartedEvent: EventDefinition<StageStartedEvent> = defineEvent(
  "StageStarted",
  z.object({ stageId: stage }),
);

/** A stage ended well. */
export type StageCompletedEvent = {
  readonly type: "StageCompleted";
  readonly stageId: StageId;
  /** A sentence or two of prose, never a tool's output. */
  readonly summary?: string;
};
/** Makes and recognises `StageCompleted` payloads. */
export const StageCompletedEvent: EventDefinition<StageCompletedEvent> = defineEvent(
  "StageCompleted",
  z.object({ stageId: stage, summary: z.string().optional() }),
);

/** A stage ended badly. The workflow may still go on. */
export type StageFailedEvent = {
  readonly type: "StageFailed";
  readonly stageId: StageId;
  /** A sentence or two of prose, never a tool's output. */
  readonly reason: string;
};
/** Makes and recognises `StageFailed` payloads. */
export const StageFailedEvent: EventDefinition<StageFailedEvent> = defineEvent(
  "StageFailed",
  z.object({ stageId: stage, reason: z.string() }),
);

/** The workflow moved to another stage. */
export type TransitionExecutedEvent = {
  readonly type: "TransitionExecuted";
  readonly fromStageId: StageId | null;
  readonly toStageId: StageId;
};
/** Makes and recognises `TransitionExecuted` payloads. */
export const TransitionExecutedEvent: EventDefinition<TransitionExecutedEvent> = defineEvent(
  "TransitionExecuted",
  z.object({ fromStageId: stage.nullable(), toStageId: stage }),
);

/** A person gave guidance. The note's id is the event's id. */
export type SteeringNoteAddedEvent = {
  readonly type: "SteeringNoteAdded";
  readonly sessionId: SessionId;
  /** The guidance: as typed, or as a model put it. */
  readonly content: string;
  /** The stage that the person named. It does not limit where the note applies. */
  readonly stageId: StageId | null;
  /** The person's own words, when `content` is a model's. */
  readonly original?: string;
  /** The one step that the note is for, in a workflow with numbered steps. */
  readonly step?: number;
  /** It asks for one thing to be done, and is no rule for later work. */
  readonly once?: boolean;
  /** Who added it. */
  readonly actor?: string;
  /** The sender's name for the request, so that a repeat adds no second note. */
  readonly idempotencyKey?: string;
};
/** Makes and recognises `SteeringNoteAdded` payloads. */
export const SteeringNoteAddedEvent: EventDefinition<SteeringNoteAddedEvent> = defineEvent(
  "SteeringNoteAdded",
  z.object({
    sessionId: id<SessionId>(),
    content: z.string(),
    stageId: stage.nullable(),
    original: z.string().optional(),
    step: z.int().positive().optional(),
    once: z.boolean().optional(),
    actor: z.string().optional(),
    idempotencyKey: z.string().optional(),
  }),
);

/** A note is no longer in force. */
export type SteeringNoteWithdrawnEvent = {
  readonly type: "SteeringNoteWithdrawn";
  readonly noteId: EventId;
};
/** Makes and recognises `SteeringNoteWithdrawn` payloads. */
export const SteeringNoteWithdrawnEvent: EventDefinition<SteeringNoteWithdrawnEvent> = defineEvent(
  "SteeringNoteWithdrawn",
  z.object({ noteId: id<EventId>() }),
);

/** A question about the workflow, and its answer. */
export type ChatTurnRecordedEvent = {
  readonly type: "ChatTurnRecorded";
  readonly question: string;
  readonly answer: string;
  /** The conversation that it belongs to, if not the session's shared one. */
  readonly thread?: string;
  /** Set if the model had read tools' results, which the answer may repeat. */
  readonly lookedUp?: boolean;
  /** The sender's name for the request. A repeat is answered from this event. */
  readonly idempotencyKey?: string;
  /** The first event of the turn that this one answers again. That turn, and any after it, leave the thread. */
  readonly replaces?: EventId;
  /** Kept for a repeat: why the answer ended, unless it was whole. */
  readonly finishReason?: "length" | "content-filter" | "other";
  /** Kept for a repeat: the changes that were proposed. */
  readonly proposals?: readonly { readonly operation: string; readonly input: unknown }[];
};
/** Makes and recognises `ChatTurnRecorded` payloads. */
export const ChatTurnRecordedEvent: EventDefinition<ChatTurnRecordedEvent> = defineEvent(
  "ChatTurnRecorded",
  z.object({
    question: z.string(),
    answer: z.string(),
    thread: z.string().optional(),
    lookedUp: z.boolean().optional(),
    idempotencyKey: z.string().optional(),
    replaces: id<EventId>().optional(),
    finishReason: z.enum(["length", "content-filter", "other"]).optional(),
    proposals: z
      .array(z.object({ operation: z.string(), input: z.unknown() }))
      .readonly()
      .optional(),
  }),
);

/** The payloads that every Correx package understands. */
export type CoreEvent =
  | WorkflowStartedEvent
  | WorkflowCompletedEvent
  | WorkflowFailedEvent
  | PauseRequestedEvent
  | CancelRequestedEvent
  | OrchestrationPausedEvent
  | OrchestrationResumedEvent
  | StageStartedEvent
  | StageCompletedEvent
  | StageFailedEvent
  | TransitionExecutedEvent
  | SteeringNoteAddedEvent
  | SteeringNoteWithdrawnEvent
  | ChatTurnRecordedEvent;

export const coreEvents: readonly EventDefinition<CoreEvent>[] = [
  WorkflowStartedEvent,
  WorkflowCompletedEvent,
  WorkflowFailedEvent,
  PauseRequestedEvent,
  CancelRequestedEvent,
  OrchestrationPausedEvent,
  OrchestrationResumedEvent,
  StageStartedEvent,
  StageCompletedEvent,
  StageFailedEvent,
  TransitionExecutedEvent,
  SteeringNoteAddedEvent,
  SteeringNoteWithdrawnEvent,
  ChatTurnRecordedEvent,
];

const coreTypes = new Set<string>(coreEvents.map((definition) => definition.type));

/** Narrows a payload so that a `switch` on its `type` knows its fields. */
export function isCoreEvent(payload: { readonly type: string }): payload is CoreEvent {
  return coreTypes.has(payload.type);
}
