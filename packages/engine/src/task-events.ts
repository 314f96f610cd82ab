import { defineEvent, type EventDefinition } from "@correx/events";
import { z } from "zod";

/** A task is about to run. The events that it gives name this one as their `causationId`. */
export type TaskStartedEvent = {
  readonly type: "correx.TaskStarted";
  readonly key: string;
  readonly effect: { readonly type: string; readonly [field: string]: unknown };
};
/** Makes and recognises `correx.TaskStarted` payloads. */
export const TaskStartedEvent: EventDefinition<TaskStartedEvent> = defineEvent(
  "correx.TaskStarted",
  z.object({ key: z.string(), effect: z.looseObject({ type: z.string() }) }),
);

/** A task's handler returned. Its events come just before this one, in the same transaction. */
export type TaskCompletedEvent = { readonly type: "correx.TaskCompleted"; readonly key: string };
/** Makes and recognises `correx.TaskCompleted` payloads. */
export const TaskCompletedEvent: EventDefinition<TaskCompletedEvent> = defineEvent(
  "correx.TaskCompleted",
  z.object({ key: z.string() }),
);

/** A task's handler threw. If the task is listed and the state stays the same, the run fails with the error. */
export type TaskFailedEvent = {
  readonly type: "correx.TaskFailed";
  readonly key: string;
  readonly effectType: string;
  readonly message: string;
  readonly code?: string;
};
/** Makes and recognises `correx.TaskFailed` payloads. */
export const TaskFailedEvent: EventDefinition<TaskFailedEvent> = defineEvent(
  "correx.TaskFailed",
  z.object({ key: z.string(), effectType: z.string(), message: z.string(), code: z.string().optional() }),
);

/** A task was cut short, and may have done any part of its work. If it is listed, it starts again. */
export type TaskInterruptedEvent = {
  readonly type: "correx.TaskInterrupted";
  readonly key: string;
  readonly effectType: string;
  readonly cause: "crash" | "stopped";
};
/** Makes and recognises `correx.TaskInterrupted` payloads. */
export const TaskInterruptedEvent: EventDefinition<TaskInterruptedEvent> = defineEvent(
  "correx.TaskInterrupted",
  z.object({ key: z.string(), effectType: z.string(), cause: z.enum(["crash", "stopped"]) }),
);

/** The session `<this session>/<name>` is about to be started or resumed. */
export type ChildStartedEvent = { readonly type: "correx.ChildStarted"; readonly name: string };
/** Makes and recognises `correx.ChildStarted` payloads. */
export const ChildStartedEvent: EventDefinition<ChildStartedEvent> = defineEvent(
  "correx.ChildStarted",
  z.object({ name: z.string() }),
);

/** A child has stopped. The `code` of one that was cancelled is `cancelled`. */
export type ChildStoppedEvent = {
  readonly type: "correx.ChildStopped";
  readonly name: string;
  readonly status: "COMPLETED" | "PAUSED" | "FAILED";
  readonly code?: string;
};
/** Makes and recognises `correx.ChildStopped` payloads. */
export const ChildStoppedEvent: EventDefinition<ChildStoppedEvent> = defineEvent(
  "correx.ChildStopped",
  z.object({
    name: z.string(),
    status: z.enum(["COMPLETED", "PAUSED", "FAILED"]),
    code: z.string().optional(),
  }),
);

/** The session belongs to the workflow of this name. */
export type WorkflowNamedEvent = { readonly type: "correx.WorkflowNamed"; readonly name: string };

/** The payloads of tasks, children and names. */
export type TaskEvent =
  | TaskStartedEvent
  | TaskCompletedEvent
  | TaskFailedEvent
  | TaskInterruptedEvent
  | ChildStartedEvent
  | ChildStoppedEvent
  | WorkflowNamedEvent;
