import type { EventDefinition } from "@correx/events";
import { z } from "zod";
import { type Checkpoint, checkpointSchema } from "./checkpoint.js";
import { lazyEvent } from "./lazy-event.js";

/** The worktree is usable. */
export type WorktreeOpenedEvent = {
  readonly type: "WorktreeOpened";
  /** Marks this very worktree, so that a stale or half-made one is never taken for it. */
  readonly worktreeId: string;
  /** What a newly built worktree holds; null if the old one was kept. */
  readonly built: Checkpoint | null;
  readonly warnings: readonly string[];
  /** Git has lost the checkpoint's objects, so the files that were kept take its place. */
  readonly lost?: boolean;
  /** It is a slot's, with what an earlier child's set-up left in it. */
  readonly reused?: boolean;
};
export const WorktreeOpenedEvent: EventDefinition<WorktreeOpenedEvent> = lazyEvent("WorktreeOpened", () => ({
  worktreeId: z.string(),
  built: checkpointSchema.nullable(),
  warnings: z.array(z.string()),
  lost: z.boolean().optional(),
  reused: z.boolean().optional(),
}));

/** Every set-up command passed. */
export type SetupCompletedEvent = {
  readonly type: "SetupCompleted";
  /** They left processes running, which end with this runner. */
  readonly services?: true;
};
export const SetupCompletedEvent: EventDefinition<SetupCompletedEvent> = lazyEvent("SetupCompleted", () => ({
  services: z.literal(true).optional(),
}));

/** Files that were copied or set up are gone, as after `git clean -fdx`. */
export type SetupFilesLostEvent = {
  readonly type: "correx.SetupFilesLost";
  /** The first few. */
  readonly paths: readonly string[];
  readonly all: boolean;
};
export const SetupFilesLostEvent: EventDefinition<SetupFilesLostEvent> = lazyEvent(
  "correx.SetupFilesLost",
  () => ({ paths: z.array(z.string()), all: z.boolean() }),
);

/** A set-up command failed. */
export type SetupFailedEvent = {
  readonly type: "SetupFailed";
  readonly command: string;
  /** The end of its output. */
  readonly output: string;
  readonly transcript: string;
};
export const SetupFailedEvent: EventDefinition<SetupFailedEvent> = lazyEvent("SetupFailed", () => ({
  command: z.string(),
  output: z.string(),
  transcript: z.string(),
}));

/** The worktree has let go of the branch. */
export type WorktreeReleasedEvent = { readonly type: "WorktreeReleased" };
export const WorktreeReleasedEvent: EventDefinition<WorktreeReleasedEvent> = lazyEvent(
  "WorktreeReleased",
  () => ({}),
);

/** The worktree's state is safe in git. */
export type CheckpointSavedEvent = {
  readonly type: "CheckpointSaved";
  readonly checkpoint: Checkpoint;
  /** Submodules with edits, which no checkpoint holds. */
  readonly dirtySubmodules: readonly string[];
};
export const CheckpointSavedEvent: EventDefinition<CheckpointSavedEvent> = lazyEvent(
  "CheckpointSaved",
  () => ({ checkpoint: checkpointSchema, dirtySubmodules: z.array(z.string()) }),
);

/** The worktree equals the last checkpoint. */
export type CheckpointRestoredEvent = { readonly type: "CheckpointRestored" };
export const CheckpointRestoredEvent: EventDefinition<CheckpointRestoredEvent> = lazyEvent(
  "CheckpointRestored",
  () => ({}),
);

/** A step was set aside uncommitted. */
export type StepParkedEvent = {
  readonly type: "StepParked";
  readonly step: number;
  readonly cause: "stuck" | "skipped";
  readonly reason: string;
  /** Where its work is; null if it had changed nothing. */
  readonly ref: string | null;
};
export const StepParkedEvent: EventDefinition<StepParkedEvent> = lazyEvent("StepParked", () => ({
  step: z.number(),
  cause: z.enum(["stuck", "skipped"]),
  reason: z.string(),
  ref: z.string().nullable(),
}));

/** A step's item is marked as done in the task file, if the file still has it. */
export type ItemMarkedEvent = {
  readonly type: "correx.ItemMarked";
  readonly step: number;
  readonly before: Checkpoint;
  readonly checkpoint: Checkpoint;
};
export const ItemMarkedEvent: EventDefinition<ItemMarkedEvent> = lazyEvent("correx.ItemMarked", () => ({
  step: z.number(),
  before: checkpointSchema,
  checkpoint: checkpointSchema,
}));

/** Which checks have `paths` that the work in `tree` does not touch, by their places among the run's checks. */
export type PathsMatchedEvent = {
  readonly type: "correx.PathsMatched";
  readonly tree: string;
  readonly untouched: readonly number[];
};
export const PathsMatchedEvent: EventDefinition<PathsMatchedEvent> = lazyEvent("correx.PathsMatched", () => ({
  tree: z.string(),
  untouched: z.array(z.number()),
}));

/** A check ran once. */
export type CheckFinishedEvent = {
  readonly type: "CheckFinished";
  /** Its place among the run's checks. */
  readonly index: number;
  readonly tree: string;
  readonly outcome: "passed" | "failed" | "timeout" | "unstartable";
  /** An excerpt of its output, as plain text; empty if it passed. */
  readonly output: string;
  readonly transcript: string;
};
export const CheckFinishedEvent: EventDefinition<CheckFinishedEvent> = lazyEvent("CheckFinished", () => ({
  index: z.number(),
  tree: z.string(),
  outcome: z.enum(["passed", "failed", "timeout", "unstartable"]),
  output: z.string(),
  transcript: z.string(),
}));

/** A check ran again on a commit that it had passed on. If it fails there, the cause is not in the code. */
export type CheckProbedEvent = {
  readonly type: "correx.CheckProbed";
  readonly index: number;
  readonly passed: boolean;
  /** An excerpt of its output, as plain text; empty if it passed. */
  readonly output: string;
  readonly transcript: string;
};
export const CheckProbedEvent: EventDefinition<CheckProbedEvent> = lazyEvent("correx.CheckProbed", () => ({
  index: z.number(),
  passed: z.boolean(),
  output: z.string(),
  transcript: z.string(),
}));

/** Set-up and the checks ran once on a clean checkout. */
export type CleanCheckFinishedEvent = {
  readonly type: "correx.CleanCheckFinished";
  readonly tree: string;
  /** The first command that failed; null if all passed. */
  readonly failure: {
    readonly command: string;
    readonly output: string;
    readonly transcript: string;
    /** The first of the worktree's files and folders that the checkout lacked. */
    readonly leftOut: readonly string[];
  } | null;
};
export const CleanCheckFinishedEvent: EventDefinition<CleanCheckFinishedEvent> = lazyEvent(
  "correx.CleanCheckFinished",
  () => ({
    tree: z.string(),
    failure: z
      .object({
        command: z.string(),
        output: z.string(),
        transcript: z.string(),
        leftOut: z.array(z.string()),
      })
      .nullable(),
  }),
);

/** A word to the person, such as where a copy is of something that was undone. `pause` is a warning that stops the run. */
export type Notice = { readonly level: "info" | "warning" | "pause"; readonly text: string };

/** The run has something to tell the person. After a crash it may do so twice. */
export type NoticeGivenEvent = { readonly type: "correx.NoticeGiven" } & Notice;
export const NoticeGivenEvent: EventDefinition<NoticeGivenEvent> = lazyEvent("correx.NoticeGiven", () => ({
  level: z.enum(["info", "warning", "pause"]),
  text: z.string(),
}));

/** The payloads of the worktree, its set-up and its checks. */
export type WorktreeEvent =
  | WorktreeOpenedEvent
  | SetupCompletedEvent
  | SetupFilesLostEvent
  | SetupFailedEvent
  | WorktreeReleasedEvent
  | CheckpointSavedEvent
  | CheckpointRestoredEvent
  | StepParkedEvent
  | ItemMarkedEvent
  | PathsMatchedEvent
  | CheckFinishedEvent
  | CheckProbedEvent
  | CleanCheckFinishedEvent
  | NoticeGivenEvent;
