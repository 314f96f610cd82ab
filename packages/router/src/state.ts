import type {
  ChatTurnRecordedEvent,
  EventId,
  SessionId,
  StageId,
  SteeringNoteAddedEvent,
  WorkflowStatus,
} from "@correx/events";

/** Who spoke. */
export type TurnRole = "USER" | "ROUTER";

/** The values of `TurnRole`, by name. */
export const TurnRole: { readonly [Role in TurnRole]: Role } = { USER: "USER", ROUTER: "ROUTER" };

/** How a stage ended. */
export type StageOutcomeKind = "SUCCESS" | "FAILURE";

/** The values of `StageOutcomeKind`, by name. */
export const StageOutcomeKind: { readonly [Kind in StageOutcomeKind]: Kind } = {
  SUCCESS: "SUCCESS",
  FAILURE: "FAILURE",
};

/** One message of the conversation. */
export interface RouterTurn {
  readonly role: TurnRole;
  readonly content: string;
  readonly timestamp: string;
  /** Set on an answer for which the model had read tools' results. */
  readonly lookedUp?: true;
  /** Set on a message that came with an idempotency key. */
  readonly receipt?: TurnReceipt;
}

/** What was stored for a message with an idempotency key. A repeat is answered from it. */
export interface TurnReceipt {
  /** The id of the message's first event. */
  readonly id: EventId;
  readonly payload: ChatTurnRecordedEvent | SteeringNoteAddedEvent;
}

/** What is remembered of a stage that ended. */
export interface RouterL2Entry {
  readonly stageId: StageId;
  readonly outcome: StageOutcomeKind;
  readonly summary: string;
  readonly timestamp: string;
}

/** A line that `describe` made of an event. */
export interface RouterMemory {
  readonly text: string;
  readonly timestamp: string;
}

/** A person's guidance that is in force. */
export interface RouterNote {
  /** The id of its `SteeringNoteAdded` event. */
  readonly id: EventId;
  /** The guidance: as typed, or as a model put it. */
  readonly content: string;
  /** The person's own words, for a note that went through a model. */
  readonly original?: string;
  /** The stage that the person named. It does not limit where the note applies. */
  readonly stageId: StageId | null;
  readonly step?: number;
  readonly actor?: string;
  readonly timestamp: string;
  /** Set if the workflow had already completed or been cancelled, so that nothing will act on the note. */
  readonly late?: true;
}

/** All that the router knows of a session: a fold of its log. Lists are oldest first. */
export interface RouterState {
  readonly sessionId: SessionId;
  readonly workflowStatus: WorkflowStatus;
  /** Why the workflow is paused or has failed. */
  readonly statusReason: string | null;
  /** The failure's code, while the status is `FAILED`. `"cancelled"` is final. */
  readonly failureCode: string | null;
  readonly currentStageId: StageId | null;
  /** The keys of the engine's tasks that have started and not ended. Absent until one has started. */
  readonly runningTasks?: readonly string[];
  /** The shared conversation. */
  readonly conversationHistory: readonly RouterTurn[];
  /** The turns of each named thread. Absent until there is one. */
  readonly threads?: Readonly<Record<string, readonly RouterTurn[]>>;
  /** The indexes in `conversationHistory` of the turns that notes added, withdrawn or not. */
  readonly noteTurnIndexes: readonly number[];
  readonly l2Memory: readonly RouterL2Entry[];
  readonly notes: readonly RouterNote[];
  readonly memories: readonly RouterMemory[];
}

/** The state of a session with no events. */
export function initialRouterState(sessionId: SessionId): RouterState {
  return {
    sessionId,
    workflowStatus: "IDLE",
    statusReason: null,
    failureCode: null,
    currentStageId: null,
    conversationHistory: [],
    noteTurnIndexes: [],
    l2Memory: [],
    notes: [],
    memories: [],
  };
}

/** How the workflow ended for good, if it has. Any other failure can be resumed. */
export function endOf(
  state: Pick<RouterState, "workflowStatus" | "failureCode">,
): "completed" | "cancelled" | undefined {
  if (state.workflowStatus === "COMPLETED") return "completed";
  return state.workflowStatus === "FAILED" && state.failureCode === "cancelled" ? "cancelled" : undefined;
}
