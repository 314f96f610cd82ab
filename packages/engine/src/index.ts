export type { RunLease, RunLock } from "@correx/events";
export { type ChildOptions, runChild } from "./children.js";
export { createEngine } from "./create-engine.js";
export { complete, type Decision, type Effect, fail, idle, pause, perform, wait } from "./decision.js";
export type {
  Engine,
  EngineOptions,
  ForkOptions,
  HandBack,
  HandedBack,
  RunOptions,
  RunOutcome,
  StopOptions,
} from "./engine.js";
export {
  EffectCompletedEvent,
  EffectFailedEvent,
  EffectInterruptedEvent,
  EffectStartedEvent,
  engineEvents,
  RunClaimedEvent,
  SessionForkedEvent,
  WaitEndedEvent,
  WaitStartedEvent,
} from "./engine-events.js";
export { EffectAbortedError, EngineError, type EngineErrorCode } from "./errors.js";
export type { EffectContext, EffectHandler, EffectResult, Note, WithState } from "./handler.js";
export type { ReplayResult } from "./replay.js";
export { type RetryPolicy, retryAt } from "./retry.js";
export { type SendOptions, send } from "./send.js";
export { deleteRun, type ListedRun, type ListRunsOptions, listRuns } from "./sessions.js";
export {
  ChildStartedEvent,
  ChildStoppedEvent,
  TaskCompletedEvent,
  TaskFailedEvent,
  TaskInterruptedEvent,
  TaskStartedEvent,
} from "./task-events.js";
export { defineWorkflow, type StageReport, type Task, type Workflow } from "./workflow.js";
