import type { EventDefinition } from "@correx/events";
import { z } from "zod";
import { lazyEvent } from "./lazy-event.js";
import {
  type Base,
  type Budget,
  baseSchema,
  budgetSchema,
  type Reloadable,
  type RunSpec,
  reloadableSchema,
  runSpecSchema,
  type Team,
  teamSchema,
} from "./run-spec.js";

/** The first event of a run that every version can drive. */
export type RunCreatedEvent = { readonly type: "RunCreated"; readonly spec: RunSpec };
export const RunCreatedEvent: EventDefinition<RunCreatedEvent> = lazyEvent("RunCreated", () => ({
  spec: runSpecSchema,
}));

/** A person changed some settings of a stopped run. Each field that is given replaces the old one. */
export type SettingsChangedEvent = {
  readonly type: "SettingsChanged";
  readonly team?: Team;
  readonly budget?: Budget;
  readonly parallel?: number;
  readonly branch?: string;
  readonly repository?: string;
  /** A fork publishes nothing. */
  readonly publish?: null;
  /** A fork of a queued run is a local one, and names its base as its own clone does. */
  readonly remote?: null;
  readonly base?: Base;
  readonly actor?: string;
};
export const SettingsChangedEvent: EventDefinition<SettingsChangedEvent> = lazyEvent(
  "SettingsChanged",
  () => ({
    team: teamSchema.optional(),
    budget: budgetSchema.optional(),
    parallel: z.int().min(1).optional(),
    branch: z.string().optional(),
    repository: z.string().optional(),
    publish: z.null().optional(),
    remote: z.null().optional(),
    base: baseSchema.optional(),
    actor: z.string().optional(),
  }),
);

/** A person had a stopped run read its settings again. `copy` and the set-up are then done again. */
export type SettingsReloadedEvent = {
  readonly type: "correx.SettingsReloaded";
  readonly settings: Reloadable;
  /** The names of those that differ from before. */
  readonly changed: readonly string[];
  readonly actor?: string;
};
export const SettingsReloadedEvent: EventDefinition<SettingsReloadedEvent> = lazyEvent(
  "correx.SettingsReloaded",
  () => ({ settings: reloadableSchema, changed: z.array(z.string()), actor: z.string().optional() }),
);

/** A person answered the question of a stuck step. */
export type AnswerGivenEvent = {
  readonly type: "AnswerGiven";
  readonly text: string;
  readonly actor?: string;
};
export const AnswerGivenEvent: EventDefinition<AnswerGivenEvent> = lazyEvent("AnswerGiven", () => ({
  text: z.string(),
  actor: z.string().optional(),
}));

/** A person added a step to the end of the plan. */
export type StepAddedEvent = {
  readonly type: "StepAdded";
  readonly title: string;
  readonly actor?: string;
};
export const StepAddedEvent: EventDefinition<StepAddedEvent> = lazyEvent("StepAdded", () => ({
  title: z.string(),
  actor: z.string().optional(),
}));

/** A person took a step out of the plan. */
export type SkipRequestedEvent = {
  readonly type: "SkipRequested";
  readonly step: number;
  readonly actor?: string;
};
export const SkipRequestedEvent: EventDefinition<SkipRequestedEvent> = lazyEvent("SkipRequested", () => ({
  step: z.number(),
  actor: z.string().optional(),
}));

/** A person asked a waiting run to try its agents now, as after buying more usage. */
export type WaitLiftedEvent = { readonly type: "correx.WaitLifted"; readonly actor?: string };
export const WaitLiftedEvent: EventDefinition<WaitLiftedEvent> = lazyEvent("correx.WaitLifted", () => ({
  actor: z.string().optional(),
}));

/** The payloads of a run's start, and of a person's requests. */
export type RequestEvent =
  | RunCreatedEvent
  | SettingsChangedEvent
  | SettingsReloadedEvent
  | AnswerGivenEvent
  | StepAddedEvent
  | SkipRequestedEvent
  | WaitLiftedEvent;
