export { z } from "zod";
export { type Clock, systemClock } from "./clock.js";
export {
  CancelRequestedEvent,
  ChatTurnRecordedEvent,
  type CoreEvent,
  isCoreEvent,
  OrchestrationPausedEvent,
  OrchestrationResumedEvent,
  PauseRequestedEvent,
  StageCompletedEvent,
  StageFailedEvent,
  StageStartedEvent,
  SteeringNoteAddedEvent,
  SteeringNoteWithdrawnEvent,
  TransitionExecutedEvent,
  WorkflowCompletedEvent,
  WorkflowFailedEvent,
  WorkflowStartedEvent,
} from "./core-events.js";
export {
  type DefineEventOptions,
  defineEvent,
  type EventDefinition,
  type PayloadOf,
} from "./define-event.js";
export { CorrexError, EventStoreError, type EventStoreErrorCode, SequenceConflictError } from "./errors.js";
export {
  type EventMetadata,
  type EventPayload,
  type NewEvent,
  type NewEventOptions,
  newEvent,
  type StoredEvent,
} from "./event.js";
export { EventDispatcher, type EventDispatcherOptions, type EventListener } from "./event-dispatcher.js";
export type {
  AppendOptions,
  EventStore,
  EventStoreOptions,
  ReadOptions,
  SessionSummary,
  SubscribeOptions,
} from "./event-store.js";
export { eventLimits, readPages } from "./event-store.js";
export {
  type EventId,
  eventId,
  type IdSource,
  randomIds,
  type SessionId,
  type StageId,
  sessionId,
  stageId,
} from "./ids.js";
export { createMemoryEventStore } from "./memory-store.js";
export type { RunLease, RunLock } from "./run-lock.js";
export { createSessionFold, type Folded, type SessionFold, type SessionFoldOptions } from "./session-fold.js";
export { WorkflowStatus } from "./workflow-status.js";
