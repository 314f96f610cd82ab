import type { EventDefinition } from "@correx/events";
import { z } from "zod";
import { type Checkpoint, checkpointSchema } from "./checkpoint.js";
import type { Conflict } from "./effects.js";
import { lazyEvent } from "./lazy-event.js";

const conflict = z.object({ commit: z.string(), subject: z.string(), files: z.array(z.string()) });

/** A commit is on the branch. A hook may have made its tree differ from the approved one. */
export type CommitCreatedEvent = {
  readonly type: "CommitCreated";
  readonly step: number | null;
  readonly commit: string;
  readonly tree: string;
  readonly subject: string;
  /** What it does to tests or to the checks' own files, a phrase each. */
  readonly checkEdits?: readonly string[];
};
export const CommitCreatedEvent: EventDefinition<CommitCreatedEvent> = lazyEvent("CommitCreated", () => ({
  step: z.number().nullable(),
  commit: z.string(),
  tree: z.string(),
  subject: z.string(),
  checkEdits: z.array(z.string()).optional(),
}));

/** A hook refused the commit. */
export type CommitRejectedEvent = {
  readonly type: "CommitRejected";
  /** The end of its output, as plain text. */
  readonly output: string;
};
export const CommitRejectedEvent: EventDefinition<CommitRejectedEvent> = lazyEvent("CommitRejected", () => ({
  output: z.string(),
}));

/** An interrupted commit had not been made. */
export type CommitNotFoundEvent = { readonly type: "CommitNotFound" };
export const CommitNotFoundEvent: EventDefinition<CommitNotFoundEvent> = lazyEvent(
  "CommitNotFound",
  () => ({}),
);

/** A step is done, and needed no change. */
export type StepUnchangedEvent = { readonly type: "StepUnchanged"; readonly step: number };
export const StepUnchangedEvent: EventDefinition<StepUnchangedEvent> = lazyEvent("StepUnchanged", () => ({
  step: z.number(),
}));

/** Where the base is now. */
export type BaseFetchedEvent = {
  readonly type: "BaseFetched";
  /** The commit to rebase onto or, with nothing to replay, the one that the branch stands on. */
  readonly base: string;
  /** The run's commits to replay, oldest first; none if the branch is up to date. */
  readonly commits: readonly string[];
  /** The base no longer has the commit that the branch stood on. */
  readonly rewound?: boolean;
  /** Why the base could not be fetched or found. */
  readonly warning?: string;
};
export const BaseFetchedEvent: EventDefinition<BaseFetchedEvent> = lazyEvent("BaseFetched", () => ({
  base: z.string(),
  commits: z.array(z.string()),
  rewound: z.boolean().optional(),
  warning: z.string().optional(),
}));

/** Some commits were applied to the new base. */
export type CommitsReplayedEvent = {
  readonly type: "CommitsReplayed";
  /** `to` is null for a commit whose change the base already has. */
  readonly replayed: readonly { readonly from: string; readonly to: string | null }[];
  /** The next commit, whose conflict markers are in the checkpoint's files. */
  readonly conflict: Conflict | null;
  readonly checkpoint: Checkpoint;
};
export const CommitsReplayedEvent: EventDefinition<CommitsReplayedEvent> = lazyEvent(
  "CommitsReplayed",
  () => ({
    replayed: z.array(z.object({ from: z.string(), to: z.string().nullable() })),
    conflict: conflict.nullable(),
    checkpoint: checkpointSchema,
  }),
);

/** Conflict markers remain. */
export type ConflictUnresolvedEvent = {
  readonly type: "ConflictUnresolved";
  readonly files: readonly string[];
};
export const ConflictUnresolvedEvent: EventDefinition<ConflictUnresolvedEvent> = lazyEvent(
  "ConflictUnresolved",
  () => ({ files: z.array(z.string()) }),
);

/** The remote has the branch at this commit. */
export type BranchPushedEvent = { readonly type: "BranchPushed"; readonly head: string };
export const BranchPushedEvent: EventDefinition<BranchPushedEvent> = lazyEvent("BranchPushed", () => ({
  head: z.string(),
}));

/** The branch has a pull request. */
export type PullRequestOpenedEvent = { readonly type: "PullRequestOpened"; readonly url: string };
export const PullRequestOpenedEvent: EventDefinition<PullRequestOpenedEvent> = lazyEvent(
  "PullRequestOpened",
  () => ({ url: z.string() }),
);

/** The push or the pull request failed. The branch is safe. */
export type PublishFailedEvent = {
  readonly type: "PublishFailed";
  /** The cause, and the commands that finish the job by hand. */
  readonly message: string;
};
export const PublishFailedEvent: EventDefinition<PublishFailedEvent> = lazyEvent("PublishFailed", () => ({
  message: z.string(),
}));

/** The payloads of commits, rebases and pushes. */
export type BranchEvent =
  | CommitCreatedEvent
  | CommitRejectedEvent
  | CommitNotFoundEvent
  | StepUnchangedEvent
  | BaseFetchedEvent
  | CommitsReplayedEvent
  | ConflictUnresolvedEvent
  | BranchPushedEvent
  | PullRequestOpenedEvent
  | PublishFailedEvent;
