import type { EventDefinition } from "@correx/events";
import { z } from "zod";
import { type Checkpoint, checkpointSchema } from "./checkpoint.js";
import { lazyEvent } from "./lazy-event.js";

const actor = z.string().optional();
const numbers = z.array(z.number());
const strings = z.array(z.string());

/** A person approved the plan. */
export type PlanApprovedEvent = { readonly type: "correx.PlanApproved"; readonly actor?: string };
export const PlanApprovedEvent: EventDefinition<PlanApprovedEvent> = lazyEvent("correx.PlanApproved", () => ({
  actor,
}));

/** A step as a person wrote it. */
export type EditedStep = {
  readonly number: number;
  readonly title: string;
  readonly detail?: string;
  readonly after?: readonly number[];
  /** The step whose commit it reverts. */
  readonly undoes?: number;
};

/** A change of the plan. */
export type PlanEdit = {
  /** Steps with a new text and, with the next free numbers, new steps. */
  readonly steps: readonly EditedStep[];
  /** Steps that are skipped from now on. */
  readonly removed: readonly number[];
  /** Every step's number, in the new order. */
  readonly order: readonly number[];
};

/** A person changed the plan. */
export type PlanEditedEvent = { readonly type: "correx.PlanEdited"; readonly actor?: string } & PlanEdit;
export const PlanEditedEvent: EventDefinition<PlanEditedEvent> = lazyEvent("correx.PlanEdited", () => ({
  steps: z.array(
    z.object({
      number: z.number(),
      title: z.string(),
      detail: z.string().optional(),
      after: numbers.optional(),
      undoes: z.number().optional(),
    }),
  ),
  removed: numbers,
  order: numbers,
  actor,
}));

/** A person put a parked or skipped step back in the plan. */
export type StepRetriedEvent = {
  readonly type: "correx.StepRetried";
  readonly step: number;
  readonly answer?: string;
  readonly actor?: string;
};
export const StepRetriedEvent: EventDefinition<StepRetriedEvent> = lazyEvent("correx.StepRetried", () => ({
  step: z.number(),
  answer: z.string().optional(),
  actor,
}));

/** A person asked the run to pause once the current step is settled. */
export type PauseScheduledEvent = {
  readonly type: "correx.PauseScheduled";
  readonly reason?: string;
  readonly actor?: string;
};
export const PauseScheduledEvent: EventDefinition<PauseScheduledEvent> = lazyEvent(
  "correx.PauseScheduled",
  () => ({ reason: z.string().optional(), actor }),
);

/** A commit's change, or its reverse, is in the files. */
export type ChangeAppliedEvent = {
  readonly type: "correx.ChangeApplied";
  readonly checkpoint: Checkpoint;
  /** The files in which it did not apply cleanly. */
  readonly conflicts: readonly string[];
  /** That commit's subject. */
  readonly subject: string;
};
export const ChangeAppliedEvent: EventDefinition<ChangeAppliedEvent> = lazyEvent(
  "correx.ChangeApplied",
  () => ({ checkpoint: checkpointSchema, conflicts: strings, subject: z.string() }),
);

/** Which files of a tree still have conflict markers; perhaps none. */
export type MarkersFoundEvent = {
  readonly type: "correx.MarkersFound";
  readonly tree: string;
  readonly files: readonly string[];
};
export const MarkersFoundEvent: EventDefinition<MarkersFoundEvent> = lazyEvent("correx.MarkersFound", () => ({
  tree: z.string(),
  files: strings,
}));

/** Another run is about to take this finished one's branch. It counts only if that run was then logged. */
export type RunContinuedEvent = {
  readonly type: "correx.RunContinued";
  readonly by: string;
  readonly actor?: string;
};
export const RunContinuedEvent: EventDefinition<RunContinuedEvent> = lazyEvent("correx.RunContinued", () => ({
  by: z.string(),
  actor,
}));

/** The base branch has this finished run's work. */
export type RunLandedEvent = {
  readonly type: "correx.RunLanded";
  readonly baseName: string;
  readonly commit: string;
  readonly actor?: string;
};
export const RunLandedEvent: EventDefinition<RunLandedEvent> = lazyEvent("correx.RunLanded", () => ({
  baseName: z.string(),
  commit: z.string(),
  actor,
}));

/** The payloads of a plan that a person revises, and of what follows a run. */
export type PlanEvent =
  | PlanApprovedEvent
  | PlanEditedEvent
  | StepRetriedEvent
  | PauseScheduledEvent
  | ChangeAppliedEvent
  | MarkersFoundEvent
  | RunContinuedEvent
  | RunLandedEvent;
