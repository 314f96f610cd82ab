import type { Checkpoint } from "./checkpoint.js";
import type { CommitMessage, ReviewIssue } from "./results.js";

/** A step of the plan. Where an effect's step is null, it is about the whole branch. */
export type StepRef = { readonly number: number; readonly title: string; readonly detail?: string };

/** A check's result on the tree in question. */
export type CheckReport = {
  readonly command: string;
  readonly passed: boolean;
  /** It failed before any work and has not passed since. */
  readonly failedBefore: boolean;
  /** The end of its output, if it failed. */
  readonly output?: string;
};

/** Something that holds a commit back. */
export type Problem =
  | {
      readonly kind: "check";
      readonly command: string;
      readonly output: string;
      readonly transcript?: string;
      /** It failed on a clean checkout, which lacks these files of the worktree's. */
      readonly leftOut?: readonly string[];
    }
  | { readonly kind: "markers"; readonly files: readonly string[] }
  | {
      readonly kind: "hook";
      readonly output: string;
      /** It is Correx's own scan that refuses, and `output` says where the secrets are. */
      readonly secrets?: true;
    }
  | { readonly kind: "issue"; readonly issue: ReviewIssue }
  | { readonly kind: "note"; readonly noteId: string; readonly evidence: string };

/** One finished round of fixing. */
export type FixRound = {
  /** What the fixer was given, a line each, with no tool's output. */
  readonly problems: readonly string[];
  /** The fixer's summary. */
  readonly reply: string;
  readonly changedFiles: boolean;
};

/** A step that comes before the current one, and whose work is not on the branch. */
export type MissingStep = { readonly number: number; readonly title: string; readonly why: string };

/** A stuck step's question or reason, and what the person said to it. */
export type Answer = { readonly question: string; readonly answer: string };

/** A commit that does not apply cleanly to the base. */
export type Conflict = {
  readonly commit: string;
  readonly subject: string;
  readonly files: readonly string[];
};

/** A nearby step of the plan, so that an agent knows what is done and what is not its job. */
export type OutlineItem = {
  readonly number: number;
  readonly title: string;
  readonly state: "done" | "current" | "later" | "dropped";
};

/** What one role needs to know besides the task, the step and the notes. */
export type Brief =
  | { readonly role: "plan"; readonly checks: readonly CheckReport[] }
  | {
      readonly role: "develop";
      readonly missing?: readonly MissingStep[];
      /** The files already hold the step's saved work, or the revert that it is to make. */
      readonly applied?: { readonly change: "saved" | "revert"; readonly conflicts: readonly string[] };
      /** Why the step was parked before. */
      readonly parkedFor?: string;
      readonly outline: readonly OutlineItem[];
      readonly checks: readonly CheckReport[];
    }
  | {
      readonly role: "review";
      readonly outline: readonly OutlineItem[];
      /** The diff to review is from this commit to `tree`. */
      readonly from: string;
      readonly tree: string;
      /** That diff is empty, and the reviewer must agree that nothing was needed. */
      readonly unchanged: boolean;
      readonly developerSummary: string | null;
      readonly checks: readonly CheckReport[];
      /** Notes that an earlier step's review found followed. */
      readonly followedNoteIds: readonly string[];
      /** Notes that cannot wait for later work, so `pending` counts as not followed. */
      readonly dueNoteIds: readonly string[];
      readonly earlierRounds?: readonly FixRound[];
      /** The reviewer is shown every open minor issue, and those that it does not repeat are closed. */
      readonly settlesMinorIssues?: true;
    }
  | {
      readonly role: "fix";
      readonly problems: readonly Problem[];
      readonly message: CommitMessage | null;
      /** This round's number, from 1. */
      readonly round: number;
      readonly earlierRounds: readonly FixRound[];
      /** The steps that were committed while this one was developed beside them. */
      readonly mergedMeanwhile?: readonly number[];
      readonly developerSummary: string | null;
      /** The work so far is the diff from this commit to `tree`. */
      readonly from: string;
      readonly tree: string;
    }
  | {
      readonly role: "commit";
      readonly from: string;
      readonly tree: string;
      readonly developerSummary: string | null;
    }
  | {
      readonly role: "resolve";
      readonly conflict: Conflict;
      /** Files that the last attempt left with conflict markers. */
      readonly unresolved: readonly string[];
    };

/** Calls one agent once. Gives `InvocationSucceeded` or `InvocationFailed`. */
export type CallAgent = {
  readonly type: "CallAgent";
  /** A name in the run's team. */
  readonly agent: string;
  readonly brief: Brief;
  readonly step: StepRef | null;
  /** Which of `ctx.notes` the prompt carries. A review must give a verdict on each. */
  readonly noteIds: readonly string[];
  readonly answers: readonly Answer[];
  /** What the previous, `partial`, result said. */
  readonly earlierSummary?: string;
  /** Why the previous attempt at this call gave no result. Its edits are still there. */
  readonly previousAttempt?: {
    readonly kind: "invalid_result" | "failed" | "interrupted";
    readonly message: string;
  };
  readonly conversation?: string;
  readonly timeoutMs: number;
  readonly maxCostUsd?: number;
};

/**
 * Makes the worktree usable and gives `WorktreeOpened`. One that is marked `worktreeId` is kept, edits and
 * all, and rid of stale locks. Anything else is built anew, with the copied files, at `checkpoint` or the base.
 */
export type OpenWorktree = {
  readonly type: "OpenWorktree";
  readonly worktreeId: string | null;
  readonly checkpoint: Checkpoint | null;
  /** An effect was cut short, so the branch may have a commit of the run's own that was never logged. */
  readonly discarding?: true;
  /** The run takes the branch as it finds it, as after a rebase that it left to the person. */
  readonly adopting?: true;
};

/** Runs the set-up commands in order. Gives `SetupCompleted` or `SetupFailed`. */
export type RunSetup = {
  readonly type: "RunSetup";
  /** Which of the `copy` files to bring again first. */
  readonly copy?: "missing" | "all";
};

/** Detaches the worktree so that the branch can be checked out elsewhere. Gives `WorktreeReleased`. */
export type ReleaseWorktree = { readonly type: "ReleaseWorktree" };

/**
 * Puts HEAD and the branch back at `head` with the files as they are, which folds an agent's own commits into
 * the changes, and gives `CheckpointSaved`. A null `head` accepts the branch's tip, which a person may have moved.
 */
export type SaveCheckpoint = {
  readonly type: "SaveCheckpoint";
  readonly head: string | null;
  readonly detached: boolean;
};

/** Makes HEAD, the branch (unless detached) and the files equal a checkpoint, having saved what differs. Gives `CheckpointRestored`. */
export type RestoreCheckpoint = {
  readonly type: "RestoreCheckpoint";
  readonly checkpoint: Checkpoint;
  /** A check, a hook or set-up has just run, so what differs is likely its own, and worth no warning. */
  readonly expected?: true;
  /** Edits to tracked files stay. If there are any, it gives `CheckpointSaved` instead. */
  readonly keepEdits?: true;
};

/** Keeps a step's uncommitted work, if it has any, on a ref of its own. Gives `StepParked`. */
export type ParkStep = {
  readonly type: "ParkStep";
  readonly step: number;
  readonly checkpoint: Checkpoint;
  readonly cause: "stuck" | "skipped";
  readonly reason: string;
};

/** Adds a commit's change, or its reverse, to the checkpoint's files. Gives `ChangeApplied`. */
export type ApplyChange = {
  readonly type: "ApplyChange";
  readonly commit: string;
  readonly reverse: boolean;
  readonly checkpoint: Checkpoint;
  /** A step whose item is marked in the same go, unless there are conflicts. That also gives `ItemMarked`. */
  readonly marks?: number;
};

/** Looks for conflict markers in the files that an applied change had conflicts in. Gives `MarkersFound`. */
export type FindMarkers = {
  readonly type: "FindMarkers";
  readonly files: readonly string[];
  readonly checkpoint: Checkpoint;
};

/** Marks a step's item as done in the worktree's task file, and saves the result. Gives `correx.ItemMarked`. */
export type MarkItem = { readonly type: "MarkItem"; readonly step: number; readonly checkpoint: Checkpoint };

/** Finds which checks' `paths` the diff from a commit to `tree` touches. Gives `correx.PathsMatched`. */
export type MatchPaths = { readonly type: "MatchPaths"; readonly from: string; readonly tree: string };

/** Runs the run's check at `index` once. Gives `CheckFinished`. */
export type RunCheck = {
  readonly type: "RunCheck";
  readonly index: number;
  readonly tree: string;
  /** What to put in the worktree first, if `tree` is not the current one. */
  readonly checkpoint?: Checkpoint;
};

/** Runs a check on a commit that it has passed on, after the set-up if `setUp`. Gives `correx.CheckProbed`. */
export type ProbeCheck = {
  readonly type: "ProbeCheck";
  readonly index: number;
  readonly checkpoint: Checkpoint;
  readonly setUp: boolean;
};

/** Runs set-up and every check once on a clean checkout of `commit`, whose files are `tree`. Gives `correx.CleanCheckFinished`. */
export type CheckCleanly = { readonly type: "CheckCleanly"; readonly commit: string; readonly tree: string };

/** Commits `tree` onto `parent`, with hooks and a trailer. Gives `CommitCreated` or `CommitRejected`. */
export type CreateCommit = {
  readonly type: "CreateCommit";
  readonly step: number | null;
  readonly parent: string;
  readonly tree: string;
  readonly message: CommitMessage;
};

/** Looks, by its trailer, for the commit that an interrupted `CreateCommit` made. Gives `CommitCreated` or `CommitNotFound`. */
export type FindCommit = {
  readonly type: "FindCommit";
  readonly step: number | null;
  readonly parent: string;
};

/** Records that a step rightly changed nothing. Gives `StepUnchanged`. */
export type AcceptUnchanged = { readonly type: "AcceptUnchanged"; readonly step: number };

/** Finds the base's current tip, fetching it first if it is a remote's. Gives `BaseFetched`. */
export type FetchBase = { readonly type: "FetchBase"; readonly base: string; readonly head: string };

/** Applies commits to `onto` on a detached HEAD, as far as the first conflict. Gives `CommitsReplayed`. */
export type ReplayCommits = {
  readonly type: "ReplayCommits";
  readonly onto: string;
  readonly commits: readonly string[];
};

/** Commits a conflict's resolution as it is in `checkpoint`. Gives `CommitsReplayed`, or `ConflictUnresolved` if markers remain. */
export type ConcludeConflict = {
  readonly type: "ConcludeConflict";
  readonly conflict: Conflict;
  readonly checkpoint: Checkpoint;
};

/** Pushes the branch. Gives `BranchPushed` or `PublishFailed`, or `BaseFetched` if the base was rewound. */
export type PushBranch = { readonly type: "PushBranch"; readonly remote: string; readonly head: string };

/** Opens a pull request unless the branch has one. Gives `PullRequestOpened` or `PublishFailed`. */
export type OpenPullRequest = { readonly type: "OpenPullRequest"; readonly title: string };

/** Takes a step's candidate up for merging, or sends it `back` to a child. Gives `QueueMoved`. */
export type MoveQueue = { readonly type: "MoveQueue"; readonly step: number; readonly back: boolean };

/** The task that removes the children's worktrees, having kept what they alone had. Gives `SlotsRemoved`. */
export type RemoveSlots = { readonly type: "RemoveSlots" };

/** The task that runs a step's child. Gives `CandidateOffered` or `StepHalted`. */
export type RunStep = { readonly type: "RunStep"; readonly step: number };

/** What runs beside the run's own effect. */
export type PipelineTask = RunStep | RemoveSlots;

/** All that the pipeline can ask of its handlers. Each may run again after a crash at any point in it. */
export type PipelineEffect =
  | CallAgent
  | OpenWorktree
  | RunSetup
  | ReleaseWorktree
  | SaveCheckpoint
  | RestoreCheckpoint
  | ParkStep
  | MoveQueue
  | ApplyChange
  | FindMarkers
  | MarkItem
  | MatchPaths
  | RunCheck
  | ProbeCheck
  | CheckCleanly
  | CreateCommit
  | FindCommit
  | AcceptUnchanged
  | FetchBase
  | ReplayCommits
  | ConcludeConflict
  | PushBranch
  | OpenPullRequest;
