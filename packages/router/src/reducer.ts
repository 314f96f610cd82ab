import {
  type CoreEvent,
  type EventId,
  type EventMetadata,
  isCoreEvent,
  type SteeringNoteAddedEvent,
  type StoredEvent,
} from "@correx/events";
import { RouterError } from "./errors.js";
import { endOf, type RouterNote, type RouterState, type RouterTurn, type TurnReceipt } from "./state.js";
import { StateDraft } from "./state-draft.js";

/** Folds a session's events into what the router knows. */
export interface RouterReducer {
  /** Pure. Returns the same object for an event that changes nothing. */
  reduce(state: RouterState, event: StoredEvent): RouterState;
}

/** How a reducer treats events that are not Correx's own. */
export interface RouterReducerOptions {
  /**
   * Turns an event of your own into a line that the model may be shown, or returns nothing to keep it
   * out. It must be pure. It is the only way for such an event to reach a model.
   */
  readonly describe?: (event: StoredEvent) => string | null | undefined;
}

/** The engine's events that start and end a task. */
const TASK_EVENTS = new Set([
  "correx.TaskStarted",
  "correx.TaskCompleted",
  "correx.TaskFailed",
  "correx.TaskInterrupted",
]);

/** The `reduce` functions that no subclass has replaced, each with its options. */
const standardReducers = new WeakMap<RouterReducer["reduce"], RouterReducerOptions>();

/** The reducer that `createRouter` uses. Its `reduce` is bound, so it can be passed on by itself. */
export class DefaultRouterReducer implements RouterReducer {
  readonly #describe: RouterReducerOptions["describe"];

  constructor({ describe }: RouterReducerOptions = {}) {
    this.#describe = describe;
    const isStandard = this.reduce === DefaultRouterReducer.prototype.reduce;
    this.reduce = this.reduce.bind(this);
    if (isStandard) standardReducers.set(this.reduce, { describe });
  }

  reduce(state: RouterState, event: StoredEvent): RouterState {
    const draft = new StateDraft(state);
    apply(draft, event, this.#describe);
    const next = draft.snapshot();
    // The spread keeps any fields that a subclass has added.
    return next === state ? state : { ...state, ...next };
  }
}

/** A fold in progress. */
export interface Fold {
  add(event: StoredEvent): void;
  snapshot(): RouterState;
}

/** Gives what calling `reduce` for each event gives. For the default reducer, it copies no list per event. */
export function startFold(reducer: RouterReducer, from: RouterState): Fold {
  const standard = standardReducers.get(reducer.reduce);
  if (standard) {
    const draft = new StateDraft(from);
    return { add: (event) => apply(draft, event, standard.describe), snapshot: () => draft.snapshot() };
  }
  let state = from;
  return {
    add(event) {
      state = reducer.reduce(state, event);
    },
    snapshot: () => state,
  };
}

/** The note that a `SteeringNoteAdded` event puts in force. */
export function noteOf(
  { content, stageId, original, step, actor }: SteeringNoteAddedEvent,
  { eventId, timestamp }: EventMetadata,
): RouterNote {
  return {
    id: eventId,
    content,
    stageId,
    timestamp,
    ...(original !== undefined && { original }),
    ...(step !== undefined && { step }),
    ...(actor !== undefined && { actor }),
  };
}

function apply(draft: StateDraft, event: StoredEvent, describe: RouterReducerOptions["describe"]): void {
  const { payload, metadata } = event;
  if (isCoreEvent(payload)) {
    applyCore(draft, payload, metadata);
    return;
  }
  if (TASK_EVENTS.has(payload.type))
    draft.setTask(String(payload.key), payload.type === "correx.TaskStarted");
  try {
    const text = describe?.(event)?.trim();
    if (text) draft.addMemory({ text, timestamp: metadata.timestamp });
  } catch (cause) {
    throw new RouterError(
      "describe_failed",
      `describe failed on event ${event.sequence} (${payload.type}) of session ${metadata.sessionId}. It must return a string, or undefined for an event that it does not know.`,
      { cause },
    );
  }
}

function applyCore(draft: StateDraft, event: CoreEvent, metadata: EventMetadata): void {
  const { timestamp } = metadata;
  switch (event.type) {
    case "WorkflowStarted":
      draft.setStatus("RUNNING");
      draft.setStage(event.startStageId);
      break;
    case "WorkflowCompleted":
      draft.setStatus("COMPLETED");
      draft.setStage(null);
      break;
    case "WorkflowFailed":
      draft.setStatus("FAILED", event.reason, event.code);
      draft.setStage(null);
      break;
    case "OrchestrationPaused":
      draft.setStatus("PAUSED", event.reason);
      break;
    case "OrchestrationResumed":
      draft.setStatus("RUNNING");
      break;
    case "StageCompleted": {
      const summary = `Stage ${event.stageId} completed${event.summary ? `: ${event.summary}` : ""}`;
      draft.addStage({ stageId: event.stageId, outcome: "SUCCESS", summary, timestamp });
      break;
    }
    case "StageFailed": {
      const summary = `Stage ${event.stageId} failed: ${event.reason}`;
      draft.addStage({ stageId: event.stageId, outcome: "FAILURE", summary, timestamp });
      draft.setStage(null);
      break;
    }
    case "TransitionExecuted":
      draft.setStage(event.toStageId);
      break;
    case "ChatTurnRecorded": {
      const answer: RouterTurn = { role: "ROUTER", content: event.answer, timestamp };
      const turns: RouterTurn[] = [
        userTurn(event.question, timestamp, event, event.replaces ?? metadata.eventId),
        event.lookedUp ? { ...answer, lookedUp: true } : answer,
      ];
      if (event.thread === undefined) for (const turn of turns) draft.addTurn(turn);
      else draft.addToThread(event.thread, turns, event.replaces);
      break;
    }
    case "SteeringNoteAdded":
      draft.addNote(
        { ...noteOf(event, metadata), ...(endOf(draft.standing) && { late: true }) },
        userTurn(event.content, timestamp, event, metadata.eventId),
      );
      break;
    case "SteeringNoteWithdrawn":
      draft.withdrawNote(event.noteId);
      break;
  }
}

/** A spread in every turn would slow the first load of a long conversation. */
function userTurn(
  content: string,
  timestamp: string,
  payload: TurnReceipt["payload"],
  id: EventId,
): RouterTurn {
  const turn: RouterTurn = { role: "USER", content, timestamp };
  return payload.idempotencyKey === undefined ? turn : { ...turn, receipt: { id, payload } };
}
