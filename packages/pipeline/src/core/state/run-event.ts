import type {
  ChildStartedEvent,
  EffectCompletedEvent,
  EffectFailedEvent,
  EffectInterruptedEvent,
  RunClaimedEvent,
  SessionForkedEvent,
  TaskFailedEvent,
  TaskStartedEvent,
  WaitEndedEvent,
  WaitStartedEvent,
} from "@correx/engine";
import type { CoreEvent, StoredEvent } from "@correx/events";
import type { PipelineEffect } from "../contract/effects.js";
import type { PipelineEvent } from "../contract/pipeline-events.js";

/** Every payload that a run's log holds. */
export type RunPayload =
  | CoreEvent
  | PipelineEvent
  | RunClaimedEvent
  | { readonly type: "EffectStarted"; readonly effect: PipelineEffect }
  | EffectCompletedEvent
  | EffectFailedEvent
  | EffectInterruptedEvent
  | TaskStartedEvent
  | ChildStartedEvent
  | TaskFailedEvent
  | WaitStartedEvent
  | WaitEndedEvent
  | SessionForkedEvent;

/** A payload as the core reads it. The store has validated those it knows; any other matches no `case`. */
export function payloadOf(event: StoredEvent): RunPayload {
  return event.payload as RunPayload;
}

/** Whether an event is the first of a run. */
export function isOpening(
  payload: RunPayload,
): payload is Extract<RunPayload, { type: "RunCreated" | "correx.RunOpened" }> {
  return payload.type === "RunCreated" || payload.type === "correx.RunOpened";
}
