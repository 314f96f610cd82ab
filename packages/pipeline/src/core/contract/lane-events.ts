import type { EventDefinition } from "@correx/events";
import { z } from "zod";
import type { CheckRecord, Spend, Step } from "../state/state.js";
import { type Checkpoint, checkpointSchema } from "./checkpoint.js";
import type { Answer, FixRound, Problem } from "./effects.js";
import { storedChecksSchema, storedStepsSchema } from "./inheritance.js";
import { lazyEvent } from "./lazy-event.js";
import {
  type CommitMessage,
  issueSchema,
  type ReviewResult,
  type Role,
  roleSchema,
  verdictSchema,
} from "./results.js";
import { type RunSpec, runSpecSchema } from "./run-spec.js";

/** A step's work as it passes between a child and the merge queue. */
export type Candidate = {
  readonly checkpoint: Checkpoint;
  readonly developed: boolean;
  readonly summary: string | null;
  readonly message: CommitMessage | null;
  readonly rounds: number;
  readonly history: readonly FixRound[];
  readonly answers: readonly Answer[];
  /** The files that may have conflict markers; null if no saved work or revert has been applied. */
  readonly conflicts: readonly string[] | null;
  /** The review of the checkpoint's files. */
  readonly review: ReviewResult | null;
  /** The places of the checks that passed on those files. */
  readonly passed: readonly number[];
  /** What holds it back. A child that is given these starts by fixing them. */
  readonly problems: readonly Problem[];
  /** The steps that were merged while it was being developed. */
  readonly mergedMeanwhile: readonly number[];
  /** Why it cannot go on without a person. */
  readonly stuck: { readonly cause: "blocked" | "unfixed" | "outside"; readonly reason: string } | null;
};

/** An agent that is not to be called before `until`. */
export type Absence = {
  readonly agent: string;
  readonly cause: "limit" | "outage" | "login";
  readonly message: string;
  /** When it was first met, with no result since. */
  readonly since: number;
  /** When the agent is tried again. */
  readonly until: number;
  /** How often in a row the end was unknown. */
  readonly streak: number;
};

const strings = z.array(z.string());
const numbers = z.array(z.number());
const candidate: z.ZodType<Candidate> = z.lazy(() =>
  z.object({
    checkpoint: checkpointSchema,
    developed: z.boolean(),
    summary: z.string().nullable(),
    message: z.object({ subject: z.string(), body: z.string().optional() }).nullable(),
    rounds: z.number(),
    history: z.array(z.object({ problems: strings, reply: z.string(), changedFiles: z.boolean() })),
    answers: z.array(z.object({ question: z.string(), answer: z.string() })),
    conflicts: strings.nullable(),
    review: z
      .object({ summary: z.string(), issues: z.array(issueSchema), notes: z.array(verdictSchema) })
      .nullable(),
    passed: numbers,
    // As in the effects that carry them, their kinds may grow.
    problems: z.array(
      z.custom<Problem>((value) => typeof value === "object" && value !== null && "kind" in value),
    ),
    mergedMeanwhile: numbers,
    stuck: z.object({ cause: z.enum(["blocked", "unfixed", "outside"]), reason: z.string() }).nullable(),
  }),
);
const absences = z.lazy(() =>
  z.array(
    z.object({
      agent: z.string(),
      cause: z.enum(["limit", "outage", "login"]),
      message: z.string(),
      since: z.number(),
      until: z.number(),
      streak: z.number(),
    }),
  ),
);

/** The first event of a child: one step to take from `checkpoint` to a candidate. */
export type StepAssignedEvent = {
  readonly type: "correx.StepAssigned";
  /** The run's settings, without its task. */
  readonly spec: RunSpec;
  readonly step: number;
  readonly stepCount: number;
  /** That step, and the others that its agents hear of. */
  readonly steps: readonly Step[];
  readonly checkRecords: readonly CheckRecord[];
  readonly checkpoint: Checkpoint;
  /** What an earlier child or the merge queue left of the step. */
  readonly candidate: Candidate | null;
};
export const StepAssignedEvent: EventDefinition<StepAssignedEvent> = lazyEvent("correx.StepAssigned", () => ({
  spec: runSpecSchema,
  step: z.number(),
  stepCount: z.number(),
  steps: storedStepsSchema,
  checkRecords: storedChecksSchema,
  checkpoint: checkpointSchema,
  candidate: candidate.nullable(),
}));

/** In a child: the run has found these agents limited or out of reach. */
export type AgentsAwayEvent = { readonly type: "correx.AgentsAway"; readonly away: readonly Absence[] };
export const AgentsAwayEvent: EventDefinition<AgentsAwayEvent> = lazyEvent("correx.AgentsAway", () => ({
  away: absences,
}));

/** Where a step's child stands. Each report is whole, so one that a crash loses is made up for by the next. */
export type StepProgressedEvent = {
  readonly type: "correx.StepProgressed";
  readonly step: number;
  /** Such as `step-3/review`. */
  readonly stage: string | null;
  readonly doing:
    | { readonly kind: "agent"; readonly agent: string; readonly role: Role; readonly since: string }
    | { readonly kind: "check"; readonly command: string; readonly since: string }
    | null;
  readonly waiting: { readonly until: string; readonly reason: string | null } | null;
  /** The child's totals. */
  readonly spend: Spend;
  readonly away: readonly Absence[];
  readonly lessons: readonly string[];
  readonly warnings: readonly string[];
  readonly deliveredNoteIds: readonly string[];
  /** What has just happened, in a sentence. */
  readonly summary?: string;
  /** Set if that was the end of `doing`. */
  readonly outcome?: "ok" | "failed";
};
export const StepProgressedEvent: EventDefinition<StepProgressedEvent> = lazyEvent(
  "correx.StepProgressed",
  () => ({
    step: z.number(),
    stage: z.string().nullable(),
    doing: z
      .discriminatedUnion("kind", [
        z.object({ kind: z.literal("agent"), agent: z.string(), role: roleSchema, since: z.string() }),
        z.object({ kind: z.literal("check"), command: z.string(), since: z.string() }),
      ])
      .nullable(),
    waiting: z.object({ until: z.string(), reason: z.string().nullable() }).nullable(),
    spend: z.object({
      costUsd: z.number().nullable(),
      inputTokens: z.number(),
      outputTokens: z.number(),
      workingMs: z.number(),
      unpricedAgents: strings,
    }),
    away: absences,
    lessons: strings,
    warnings: strings,
    deliveredNoteIds: strings,
    summary: z.string().optional(),
    outcome: z.enum(["ok", "failed"]).optional(),
  }),
);

/** A step's child has ended, with this work. */
export type CandidateOfferedEvent = {
  readonly type: "correx.CandidateOffered";
  readonly step: number;
  readonly candidate: Candidate;
};
export const CandidateOfferedEvent: EventDefinition<CandidateOfferedEvent> = lazyEvent(
  "correx.CandidateOffered",
  () => ({ step: z.number(), candidate }),
);

/** A step's child has stopped by itself, and can go on. With `budget`, its share of the cost or time ran out. */
export type StepHaltedEvent = {
  readonly type: "correx.StepHalted";
  readonly step: number;
  readonly kind: "budget" | "pause" | "fail";
  readonly reason: string;
  readonly code?: string;
};
export const StepHaltedEvent: EventDefinition<StepHaltedEvent> = lazyEvent("correx.StepHalted", () => ({
  step: z.number(),
  kind: z.enum(["budget", "pause", "fail"]),
  reason: z.string(),
  code: z.string().optional(),
}));

/** A step's candidate is now the run's current work, or, having failed there, goes `back` to a child. */
export type QueueMovedEvent = {
  readonly type: "correx.QueueMoved";
  readonly step: number;
  readonly back: boolean;
};
export const QueueMovedEvent: EventDefinition<QueueMovedEvent> = lazyEvent("correx.QueueMoved", () => ({
  step: z.number(),
  back: z.boolean(),
}));

/** The children's worktrees are gone. */
export type SlotsRemovedEvent = { readonly type: "correx.SlotsRemoved" };
export const SlotsRemovedEvent: EventDefinition<SlotsRemovedEvent> = lazyEvent(
  "correx.SlotsRemoved",
  () => ({}),
);

/** The payloads of steps that run in parallel. */
export type LaneEvent =
  | StepAssignedEvent
  | AgentsAwayEvent
  | StepProgressedEvent
  | CandidateOfferedEvent
  | StepHaltedEvent
  | QueueMovedEvent
  | SlotsRemovedEvent;
