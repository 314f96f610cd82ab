import type { BaseFetchedEvent, CommitsReplayedEvent } from "../core/contract/branch-events.js";
import type { Checkpoint } from "../core/contract/checkpoint.js";
import type {
  ApplyChange,
  Conflict,
  CreateCommit,
  OpenWorktree,
  RestoreCheckpoint,
} from "../core/contract/effects.js";
import type { ChangeAppliedEvent } from "../core/contract/plan-events.js";
import type { CheckpointSavedEvent, Notice, WorktreeOpenedEvent } from "../core/contract/worktree-events.js";

/** One file in a diff. The counts are null for a binary file. */
export interface ChangedFile {
  readonly path: string;
  readonly added: number | null;
  readonly removed: number | null;
}

/** A commit on the run's branch. */
export interface MadeCommit {
  readonly commit: string;
  readonly tree: string;
  readonly subject: string;
}

/** A commit, which is `clean` if the worktree is known to equal it, or what a hook had against it. */
export type CommitOutcome = (MadeCommit & { readonly clean?: true }) | { readonly refusal: string };

/** A change in the files, and the checkpoint after that if an item was then marked. */
export type Applied = Omit<ChangeAppliedEvent, "type"> & { readonly marked?: Checkpoint };

/** How far a replay got. */
export type Replay = Omit<CommitsReplayedEvent, "type">;

/** A checkout that has only a commit's files and the copied ones. */
export interface CleanCheckout {
  readonly top: string;
  /** In a run with no set-up, the commands that install what an agent had installed by hand. */
  readonly installs: readonly { readonly command: string; readonly cwd: string }[];
}

/** Where a pull request goes. With no `baseBranch`, to the default one. */
export interface PullRequestTarget {
  /** In lower case, whose fork has the branch, if the pull request goes to another repository. */
  readonly forkOwner: string | null;
  readonly baseBranch: string | null;
}

/**
 * The git operations that handlers need, on one run's worktree and branch. Each may be repeated after a crash
 * in it. Each throws if git itself fails, or if its signal aborts.
 */
export interface RunGit {
  /** The files that differ between two commits or trees. */
  changedFiles(from: string, to: string): Promise<ChangedFile[]>;
  /** Whether the diff between two commits or trees has a file that these globs, from the top, match. */
  touches(from: string, to: string, globs: readonly string[]): Promise<boolean>;
  /** Writes the patch between two commits or trees to a file, given by its absolute path. Resolves to its size in bytes. */
  writeDiff(from: string, to: string, path: string): Promise<number>;
  /** The subjects of the latest commits, newest first, to show the repository's style. */
  recentSubjects(commit: string, count: number): Promise<string[]>;

  /** What a diff does to tests, to the checks' own files, or with links that leave the repository: a phrase for each. */
  checkEdits(from: string, to: string): Promise<string[]>;
  /** Gives `log` what these operations have to tell the person. A notice that was not logged comes again. */
  flushNotices(log: (notices: Notice[]) => Promise<void>): Promise<void>;
  /** Runs an agent's call, and compares around it what the worktree shares with the person's checkout. */
  duringCall<T>(call: () => Promise<T>): Promise<T>;
  /** Runs `work` on a clean checkout of a commit, which is then removed. */
  inCleanCheckout<T>(
    commit: string,
    work: (checkout: CleanCheckout) => Promise<T>,
    signal?: AbortSignal,
  ): Promise<T>;
  /** The worktree's files and folders that no checkpoint holds. */
  leftOut(): Promise<string[]>;

  /** Keeps the worktree marked `worktreeId`, or else builds one at the checkpoint or the base. */
  open(
    worktreeId: string | null,
    checkpoint: Checkpoint | null,
    signal?: AbortSignal,
    next?: Pick<OpenWorktree, "discarding" | "adopting">,
  ): Promise<Omit<WorktreeOpenedEvent, "type">>;
  /** Runs `work`. The untracked files that it leaves stay out of checkpoints, and survive restores. */
  duringSetup<T>(work: () => Promise<T>): Promise<T>;
  /** Brings the `copy` files and an uncommitted task file again. With `replace`, over untracked files that are there. */
  copyAgain(replace: boolean): Promise<void>;
  /** The copied and set-up files that are gone, or null. It starts no process. */
  lostSetupFiles(): Promise<{ readonly paths: readonly string[]; readonly all: boolean } | null>;
  /** Lets go of the branch and leaves the files. It works at any point of a run, with no worktree too. */
  release(): Promise<void>;

  /** Puts HEAD at `head`, or at the branch's tip if that is null, and records the files as they are. They are not scanned again if only Correx has written since `scanned`. */
  save(
    head: string | null,
    detached: boolean,
    scanned?: Checkpoint,
  ): Promise<Omit<CheckpointSavedEvent, "type">>;
  /** Saves all that it undoes. Resolves to a new checkpoint if it kept a check's edits. */
  restore(
    checkpoint: Checkpoint,
    how?: Pick<RestoreCheckpoint, "expected" | "keepEdits">,
  ): Promise<Checkpoint | undefined>;
  /** Names a step's uncommitted work. Resolves to the ref, or to null if there is no such work. */
  park(step: number, checkpoint: Checkpoint): Promise<string | null>;
  /** Adds a commit's change, or its reverse, to a checkpoint's files, with markers where they conflict. If none does, it marks `item` as done. */
  apply(change: ApplyChange, item?: number): Promise<Applied>;
  /** Those of these files that have conflict markers in the checkpoint. */
  findMarkers(files: readonly string[], checkpoint: Checkpoint): Promise<string[]>;
  /** Marks these steps' items as done in the worktree's task file. An item that is no longer there is passed over. */
  markDone(steps: readonly number[]): Promise<void>;

  /** Commits with the person's identity and hooks. `refusal` is what a hook said. */
  commit(request: Omit<CreateCommit, "type">, signal?: AbortSignal): Promise<CommitOutcome>;
  /** The branch's tip, if it is this step's commit on `parent`. */
  findCommit(step: number | null, parent: string): Promise<MadeCommit | null>;

  fetchBase(base: string, head: string, signal?: AbortSignal): Promise<Omit<BaseFetchedEvent, "type">>;
  replay(onto: string, commits: readonly string[], signal?: AbortSignal): Promise<Replay>;
  /** Commits a resolution, unless it leaves files `unresolved`. */
  conclude(
    conflict: Conflict,
    checkpoint: Checkpoint,
  ): Promise<Replay | { readonly unresolved: readonly string[] }>;

  /** Pushes `head` as the run's branch, over nobody else's commits. Resolves to why that failed, or to null. */
  push(remote: string, head: string, signal?: AbortSignal): Promise<string | null>;
  pullRequestTarget(): Promise<PullRequestTarget>;
}
