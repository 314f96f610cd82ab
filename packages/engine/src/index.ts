export type { RunLease, RunLock } from "@correx/events";
export { createEngine } from "./create-engine.js";
export { complete, type Decision, type Effect, fail, pause, perform, wait } from "./decision.js";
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
export { type AbortCode, EffectAbortedError, EngineError, type EngineErrorCode } from "./errors.js";
export type { EffectContext, EffectHandler, EffectResult, Note, WithState } from "./handler.js";
export type { ReplayResult } from "./replay.js";
export { defineWorkflow, type StageReport, type Workflow } from "./workflow.js";
