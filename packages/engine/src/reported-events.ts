import type { EventPayload } from "@correx/events";
import { engineEvents } from "./engine-events.js";
import { EngineError } from "./errors.js";

const ENGINE_TYPES = new Set([
  "WorkflowStarted",
  "WorkflowCompleted",
  "WorkflowFailed",
  "OrchestrationPaused",
  "OrchestrationResumed",
  "StageStarted",
  "StageCompleted",
  "StageFailed",
  "TransitionExecuted",
  ...engineEvents.map(({ type }) => type),
  "correx.TaskStarted",
  "correx.TaskCompleted",
  "correx.TaskFailed",
  "correx.TaskInterrupted",
  "correx.ChildStarted",
  "correx.ChildStopped",
  "correx.WorkflowNamed",
]);

const ownPayloads = new WeakSet<EventPayload>();

/** Whether events of this type would corrupt a run if anyone else wrote them. */
export function isWrittenByEngine(type: string): boolean {
  return ENGINE_TYPES.has(type);
}

/** Marks a payload that the engine itself reports through a handler's `ctx`. */
export function byEngine(payload: EventPayload): EventPayload {
  ownPayloads.add(payload);
  return payload;
}

/** Refuses what is not a list of payloads, and the engine's own types. */
export function checkReported(events: unknown): readonly EventPayload[] {
  if (!Array.isArray(events)) {
    throw new EngineError(
      "invalid_result",
      "Expected { events: [...] }. With nothing to report, give { events: [] }.",
    );
  }
  for (const event of events) {
    const type: unknown = event?.type;
    if (typeof type !== "string") {
      throw new EngineError(
        "invalid_result",
        "An event has no `type`. Make it with its definition's create().",
      );
    }
    if (isWrittenByEngine(type) && !ownPayloads.has(event)) {
      throw new EngineError(
        "invalid_result",
        `Only the engine writes ${type}. Report an event of your own, and let the workflow decide.`,
      );
    }
  }
  return [...events];
}
