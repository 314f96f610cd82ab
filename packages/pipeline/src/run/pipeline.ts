import type { AgentActivity } from "@correx/agents";
import type { HandBack } from "@correx/engine";
import type { SessionId, StoredEvent } from "@correx/events";
import type { SecretFilter } from "@correx/events/secrets";
import type { Role } from "../core/contract/results.js";
import type { Budget, CheckSpec, Policy, SandboxSpec, Team } from "../core/contract/run-spec.js";
import type { RunReport } from "../core/report/run-report.js";
import type { StepHistory } from "../core/report/step-history.js";
import type { NoteView, RunSummary, RunView } from "../core/view-types.js";
import type { ContinueRequest, PlanChanges, Revisit, RevisitOptions } from "./revision-types.js";

/** What a person asks for when starting a run. */
export interface RunRequest {
  /** A list of items, in a format that Correx knows, is its own plan. */
  readonly task: string;
  /** The path of the file that `task` was read from. Agents are told of it, and finished items are marked in it. */
  readonly taskFile?: string;
  /** Whether the task's items are the steps, or an agent plans it. By default `auto`, which goes by its format. */
  readonly plan?: "auto" | "items" | "agent";
  /** False leaves the task file's marks as they are. */
  readonly tick?: boolean;
  /** With `end`, a step is reviewed only if a note is active or it changed nothing, and the branch at the finish. */
  readonly review?: "each" | "end";
  /** How many steps may be developed at once, from 1, which is the default, to 64. */
  readonly parallel?: number;
  /** Pause once there is a plan, until `approve`. */
  readonly approve?: boolean;
  /** Any folder in the person's checkout. Agents and checks run in the same folder of the worktree. */
  readonly directory: string;
  readonly team: Team;
  readonly id?: string;
  /** By default, the branch or commit that is checked out. */
  readonly base?: string;
  /** By default, `correx/<id>`. */
  readonly branch?: string;
  readonly setup?: readonly string[];
  readonly copy?: readonly string[];
  /** By default a check runs at each step, for at most 20 minutes. */
  readonly checks?: readonly (Pick<CheckSpec, "run"> & Partial<CheckSpec>)[];
  /** False skips the run of the checks on a clean checkout, which otherwise comes before the run completes. */
  readonly cleanCheck?: boolean;
  /** Globs of files in which a secret holds no commit back. */
  readonly allowSecretsIn?: readonly string[];
  /** Confines agents, checks, set-up and hooks; `{}` allows only the defaults. A reload never turns it on or off. */
  readonly sandbox?: Partial<SandboxSpec>;
  /** Additions to the prompts of one role, or of `all`. */
  readonly prompts?: Readonly<Partial<Record<Role | "all", string>>>;
  readonly policy?: Partial<Policy>;
  readonly budget?: Partial<Budget>;
  readonly notify?: string;
  /** Push the finished branch and open a pull request with `gh`. */
  readonly pullRequest?: boolean;
  /** Open it as a draft. */
  readonly draft?: boolean;
  /** The URL of an issue, which the pull request closes. */
  readonly issue?: string;
  /** Leave the run to workers, who clone the repository's remote and push the branch to it. */
  readonly queue?: boolean;
}

/** How to resume a run, and follow or stop it. */
export interface DriveOptions {
  /** Aborting it stops the agent and pauses the run. */
  readonly signal?: AbortSignal;
  /** Gets each event logged from now on, by anyone. `view()` gives the run just after it. */
  readonly onEvent?: (event: StoredEvent, view: () => RunView) => void;
  readonly onActivity?: (activity: RunActivity) => void;
  /** Replaces the run's agents. Like the fields below, it is logged only once this process owns the run. */
  readonly team?: Team;
  readonly budget?: Partial<Budget>;
  /** Settings that replace the run's; one that is left out stays. `copy` and the set-up are then done again. */
  readonly reload?: Pick<
    RunRequest,
    "setup" | "copy" | "checks" | "cleanCheck" | "policy" | "allowSecretsIn" | "sandbox"
  >;
  /** How many steps may be developed at once from now on. */
  readonly parallel?: number;
  /** The person's answer to a stuck step. */
  readonly answer?: string;
  /** A folder in the repository's new place, if it has moved. */
  readonly directory?: string;
}

/** One line of what an agent or a check was doing, as plain text. */
export interface RunActivity extends AgentActivity {
  readonly timestamp: string;
  readonly stage: string | null;
}

/** How to land a run. */
export interface LandOptions {
  readonly rebase?: boolean;
  readonly check?: boolean;
  /** Is told of each set-up command and check as it begins. */
  readonly onActivity?: (activity: AgentActivity) => void;
  readonly signal?: AbortSignal;
}

/** A change of the base branch by `land`. */
export interface Landing {
  readonly baseName: string;
  readonly from: string;
  readonly to: string;
  /** The commits were first rebased. */
  readonly rebased: boolean;
  /** Set if the run had not verified what landed: whether the checks were run on it first. */
  readonly checked?: boolean;
  /** What the run's worktree has that did not land, a phrase each. */
  readonly unlanded?: readonly string[];
  /** The task file in which `count` finished items are now marked, and `reopened` undone ones are open again. `missed` more could not be found in it, or have no box. */
  readonly marked?: {
    readonly path: string;
    readonly count: number;
    readonly missed?: number;
    readonly reopened?: number;
  };
  /** For beads, whose file is not edited: the command that closes the finished issues. */
  readonly closeCommand?: string;
}

/** What `clean` did to one run, or with `dryRun` would do. */
export interface Cleaning {
  readonly id: string;
  /** Whether it had a worktree to remove. */
  readonly worktree: boolean;
  /** What only the worktree had, and the ref or folder that has it now. `where` is null in a dry run. */
  readonly kept: readonly { readonly what: string; readonly where: string | null }[];
  /** The refs and folders that `forget` drops. */
  readonly forgotten: readonly string[];
}

/** Which finished runs to clean, and how far. */
export interface CleanOptions {
  /** By default, all. */
  readonly id?: string;
  readonly dryRun?: boolean;
  /** Also drops each run's refs, transcripts and kept files, but for what this call itself has to keep. */
  readonly forget?: boolean;
  /** Is told of each run that had something to remove. */
  readonly onCleaned?: (cleaning: Cleaning) => void;
}

/**
 * Starts, drives and inspects runs. Refusals are `PipelineError`s. One of your own may leave out the optional
 * methods; `createPipeline` gives a `Required<Pipeline>`.
 */
export interface Pipeline {
  /** Checks all that can be known to fail, and logs the run. No agent is called until `drive`. */
  create(request: RunRequest): Promise<{
    readonly id: string;
    readonly warnings: readonly string[];
    /** One line: the format that was found, the number of steps, and what was left out. */
    readonly plan?: string;
  }>;
  /**
   * Drives a new, paused, failed or crashed run in this process until it stops. Throws `run_locked` if another does.
   * A run that waits for an agent tries it at once. This resolves at once for such a run if it has a runner, and for
   * one that was made with `queue`, which goes back to the workers.
   */
  drive(id: string, options?: DriveOptions): Promise<RunView>;
  /** Gets ready to drive the queued runs of these repositories: each a URL to clone, or the folder of a checkout. */
  worker(
    repositories: readonly string[],
    options?: { readonly signal?: AbortSignal },
  ): Promise<PipelineWorker>;
  /** Resolves once the runner, if there is one, has stopped. With `afterStep`, it only asks, and resolves at once. */
  pause(
    id: string,
    options?: { readonly afterStep?: boolean; readonly reason?: string; readonly signal?: AbortSignal },
  ): Promise<RunView>;
  cancel(id: string, options?: { readonly reason?: string; readonly signal?: AbortSignal }): Promise<RunView>;
  /** Takes a step out of the plan; by default the current one. Resolves to its number. */
  skip(id: string, step?: number): Promise<number>;
  /** Adds a step to the end of the plan, or `after` another; after 0 is first. Resolves to its number. */
  add(id: string, title: string, options?: { readonly after?: number }): Promise<number>;
  /** The plan in Markdown. */
  plan?(id: string): Promise<string>;
  /** Takes an edited copy of that text. A bad edit changes nothing. */
  editPlan?(id: string, text: string): Promise<PlanChanges>;
  /** Approves the plan of a run that was made with `approve`. As with the next three, `drive` then does the work. */
  approve?(id: string): Promise<RunView>;
  /** Puts a parked or skipped step back in the plan, with its saved work and the steps that were parked for it. */
  retry?(id: string, step: number, options?: RevisitOptions & { readonly answer?: string }): Promise<Revisit>;
  /** Adds a step that reverts another's commit, and is the next to begin. */
  undo?(id: string, step: number, options?: RevisitOptions): Promise<Revisit>;
  /** Logs a run that takes over a finished one's branch, worktree, pull request, settings, active notes and memory. */
  continue?(id: string, request?: ContinueRequest): Promise<{ readonly id: string; readonly plan: string }>;
  /** Adds a steering note as it was typed, for one unfinished step or for the rest of the run. With `once`, it lapses when it is done. */
  steer?(
    id: string,
    text: string,
    options?: { readonly step?: number; readonly once?: boolean },
  ): Promise<NoteView>;
  /** Takes a note back, by its whole id. */
  withdraw?(id: string, noteId: string): Promise<NoteView>;
  view(id: string): Promise<RunView>;
  /** The run now, and again after each event or the runner's death, until the signal aborts. A slow reader gets only the latest. */
  watch(id: string, options: { readonly signal: AbortSignal }): AsyncIterable<RunView>;
  /** The whole log in order, each event with the run just after it. With `follow`, also what comes, until that signal aborts. */
  history(
    id: string,
    options?: { readonly follow?: AbortSignal },
  ): AsyncIterable<{ readonly event: StoredEvent; readonly view: () => RunView }>;
  /** Every run, newest first. */
  list(): Promise<RunSummary[]>;
  report(id: string): Promise<RunReport>;
  /** What happened in each step that has begun, or in one. `files` asks git for what each changed. */
  steps?(id: string, options?: { readonly step?: number; readonly files?: boolean }): Promise<StepHistory[]>;
  /** A text file of up to 4 MB as the run last saved it, or a folder's entries, one to a line. */
  file?(id: string, path: string): Promise<string>;
  /** A filter for the secrets of this environment and of the run's `.env` files. `diff` and `file` hide none. */
  secrets?(id: string): Promise<SecretFilter>;
  /** Recent activity, from any process on this machine. With `follow`, also what comes, until that signal aborts. */
  activity(id: string, options?: { readonly follow?: AbortSignal }): AsyncIterable<RunActivity>;
  /** The patch of the whole run, uncommitted work included, or of one commit or step, in pieces. */
  diff(
    id: string,
    options?: {
      readonly commit?: string;
      readonly step?: number;
      readonly stat?: boolean;
      readonly path?: string;
    },
  ): AsyncIterable<string>;
  /** Fast-forwards the base branch to a completed or cancelled run's branch. A tree that the run did not verify is checked first, unless `check` is false. */
  land(id: string, options?: LandOptions): Promise<Landing>;
  /** Pushes a completed or cancelled run's branch, and opens its pull request with `gh` or renews the report in it. */
  publish?(id: string, options?: { readonly draft?: boolean }): Promise<RunView>;
  /** Removes the worktrees of completed and cancelled runs. Branches and logs stay, and what only a worktree had is kept. Resolves to those runs' ids. */
  clean(options?: CleanOptions): Promise<string[]>;
  /** Checks that today's code makes the decisions in a run's log. */
  replay(id: string): Promise<{ readonly decisions: number; readonly difference: string | null }>;
  /** Makes a new, paused run from the last checkpoint at or before an event. It publishes nothing, unless it keeps the `pullRequest` setting. */
  fork(
    id: string,
    options: { readonly atSequence: number; readonly pullRequest?: boolean; readonly id?: string },
  ): Promise<RunView>;
}

/** Where a pipeline puts runs for workers, such as the queue of `@correx/postgres`. */
export interface PipelineQueue {
  enqueue(id: SessionId, options: { readonly queue: string }): Promise<void>;
}

/** How a worker takes a turn at a run. Aborting the signal hands the run back, and does not pause it. */
export interface WorkerDriveOptions extends Pick<DriveOptions, "signal" | "onEvent"> {
  readonly handBack: HandBack;
}

/** How a turn ended. A run that is still `RUNNING` needs another at `resumeAt`. */
export type WorkerTurn =
  | { readonly status: "COMPLETED" | "PAUSED" | "FAILED" }
  | { readonly status: "RUNNING"; readonly resumeAt: string };

/** Drives queued runs in this machine's clones. */
export interface PipelineWorker {
  /** The repositories' remotes, as a run's `remote` names them. */
  readonly remotes?: readonly string[];
  /** The queues to take from: one named after each remote, and others for its runs that need more of a worker. */
  readonly queues: readonly string[];
  drive(id: string, options: WorkerDriveOptions): Promise<WorkerTurn>;
}
