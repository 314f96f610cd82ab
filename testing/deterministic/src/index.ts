export { deepFreeze } from "./deep-freeze.js";
export { type Fixtures, fixtures } from "./fixtures.js";
export { type ManualClock, manualClock } from "./manual-clock.js";
export { type ModelServer, type ModelServerRequest, startModelServer } from "./model-server.js";
export type { ModelServerReply } from "./model-server-reply.js";
export { reducerSpec, type Spec, type SpecEvent, type ThenState } from "./reducer-spec.js";
export type { Script, ScriptedToolCall } from "./script.js";
export {
  type ScriptedProvider,
  type ScriptedProviderOptions,
  type ScriptedReply,
  scriptedProvider,
} from "./scripted-provider.js";
export { seededIds } from "./seeded-ids.js";
export type { SeededRandom } from "./simulator/random.js";
export type {
  Fault,
  FaultKind,
  Scenario,
  SimulatedProcess,
  SimulatedSignal,
  Trial,
  TrialEnd,
  World,
} from "./simulator/scenario.js";
export {
  type SimulateOptions,
  type SimulationReport,
  type SweepOptions,
  simulate,
  sweepCrashes,
} from "./simulator/simulate.js";
export { SimulationError } from "./simulator/trial.js";
export { type StoredEventsOptions, storedEvents } from "./stored-events.js";
export { type ThenDecision, workflowSpec } from "./workflow-spec.js";
