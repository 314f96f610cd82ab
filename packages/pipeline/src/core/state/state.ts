import type { AgentUsage } from "@correx/agents";
import type { StageReport } from "@correx/engine";
import type { WorkflowStatus } from "@correx/events";
import type { Checkpoint } from "../contract/checkpoint.js";
import type { Answer, CallAgent, Conflict, FixRound, PipelineEffect, Problem } from "../contract/effects.js";
import type { Absence, Candidate } from "../contract/lane-events.js";
import type {
  CommitMessage,
  NoteVerdict,
  PlannedStep,
  ReviewIssue,
  ReviewResult,
  Role,
  WorkResult,
} from "../contract/results.js";
import type { RunSpec } from "../contract/run-spec.js";
import type { Parallel } from "../parallel/lane.js";
import type { NoteView } from "../view-types.js";

/** The fold of a run's log. It is null until its opening event. */
export interface RunState {
  readonly spec: RunSpec;
  /** The latest event's time: the core's only clock. */
  readonly now: number;
  readonly lifecycle: Lifecycle;
  /** A stop that only a resume lifts. */
  readonly halt: { readonly kind: "pause" | "fail"; readonly reason: string; readonly code?: string } | null;
  readonly running: RunningEffect | null;
  readonly worktree: Worktree;
  /** The capabilities that whoever drives it must have. */
  readonly requires: readonly string[];
  readonly planned: boolean;
  readonly approved: boolean;
  /** A pause that a person wants between steps. `after` is set when the step is settled. */
  readonly scheduledPause: { readonly reason: string | null; readonly after: number | null } | null;
  /** The run that has taken over the branch. */
  readonly continuedBy: string | null;
  readonly landed: { readonly baseName: string; readonly commit: string } | null;
  /** By number. Their order is in `place`. */
  readonly steps: readonly Step[];
  readonly work: Work;
  readonly parallel: Parallel;
  readonly checks: readonly CheckRecord[];
  /** How many items in a row were parked because fixing did not help. */
  readonly unfixedItems: number;
  readonly notes: readonly NoteRecord[];
  readonly memory: Memory;
  readonly branch: Branch;
  readonly rebase: Rebase;
  readonly health: ReadonlyMap<string, AgentHealth>;
  readonly attempts: Attempts | null;
  readonly spend: Spend;
  readonly stageReport: StageReport | null;
  /** The warning that a pull request, once it is opened after all, takes back. */
  readonly publishFailure?: string;
  readonly warnings: readonly string[];
}

/** What the engine's own events say of the run. */
export interface Lifecycle {
  readonly status: WorkflowStatus;
  readonly reason: string | null;
  readonly cancelled: boolean;
  /** A person has asked for a pause since the run last went on. */
  readonly pauseAsked?: boolean;
  readonly stage: string | null;
  readonly waiting: {
    readonly until: string;
    readonly reason: string | null;
    readonly cause: "limit" | "outage" | "retry";
  } | null;
  readonly runner: { readonly host: string; readonly pid: number } | null;
  /** Where effects have run, the latest last. Whoever only pauses or requeues a run is not among them. */
  readonly hosts: readonly string[];
  readonly createdAt: string;
}

/** The effect that has begun and not ended. */
export interface RunningEffect {
  readonly effect: PipelineEffect;
  readonly since: number;
  /** Its last sign of life, which is when it ended if the runner crashed. */
  readonly lastSeen: number;
  readonly usage: AgentUsage | null;
  /** The machine slept in it. `since` is moved on by that time. */
  readonly slept: boolean;
}

export interface Worktree {
  readonly id: string | null;
  /** False after each claim, since anything may have happened to it in between. */
  readonly open: boolean;
  readonly setUp: boolean;
  /** Which of the `copy` files are to be brought again, with the set-up. */
  readonly recopy?: "missing" | "all";
  /** The set-up has left processes running. */
  readonly services?: boolean;
  /** No agent or check has run since the set-up. */
  readonly justSetUp?: boolean;
  readonly released: boolean;
  readonly checkpoint: Checkpoint | null;
  /**
   * What must happen before the files can be trusted to equal the checkpoint. It is set when an effect
   * begins, so it holds however that effect ends.
   */
  readonly pendingCleanup: "save" | "adopt" | "restore" | "find-commit" | null;
  /** The last to act on it was a check, a hook or set-up, with no stop since. */
  readonly leavingsExpected?: boolean;
  /** Its set-up was for other files than it has now, so it is run again if a check fails. */
  readonly staleSetUp?: boolean;
}

export interface Step extends PlannedStep {
  readonly number: number;
  /** Where it is in the plan, from 1, and the number of the step just before it. */
  readonly place: number;
  readonly previous: number | null;
  readonly state: "pending" | "committed" | "unchanged" | "parked" | "skipped";
  readonly commit: string | null;
  readonly ref: string | null;
  readonly reason: string | null;
  /** What its developer said of it, once it is done. */
  readonly summary: string | null;
  /** The commit at `ref`, and those of its files that may have conflict markers. */
  readonly saved?: { readonly commit: string; readonly conflicts: readonly string[] };
  /** What the check or hook printed that it was parked for. */
  readonly output?: string;
  /** It was parked only because a step that it depends on was. */
  readonly dependent?: boolean;
  /** What the person said on retrying it. */
  readonly answers?: readonly Answer[];
  /** The step whose commit it reverts. */
  readonly undoes?: number;
  /** A person has changed its text since it was added. */
  readonly reworded?: boolean;
  /** The working time that it took, once it is done. */
  readonly workingMs?: number;
}

/** What the run has found out, for later calls and for the report. A null `step` is the plan or the finish. */
export interface Memory {
  readonly planSummary: string | null;
  /** The tasks of the runs that this one continues, shortened. */
  readonly earlierTasks?: readonly string[];
  readonly answers: readonly (Answer & { readonly step: number | null })[];
  readonly lessons: readonly { readonly step: number | null; readonly text: string }[];
  /** Those that no later review of the same step, or of the whole branch, took back. */
  readonly minorIssues: readonly (ReviewIssue & { readonly step: number | null })[];
}

/** The way of one step, or of the finish when `step` is null, to its commit. */
export interface Work {
  readonly step: number | null;
  /** The run's working time when the step began; null until then. */
  readonly begunAtMs: number | null;
  /** The step's text has changed since its developer was last called, so a result that is on its way does not count. */
  readonly reworded: boolean;
  /** Its saved work, or the revert that it makes, is in the files, with conflicts in these. */
  readonly applied: { readonly conflicts: readonly string[] } | null;
  /** Which of those files have conflict markers in a tree. */
  readonly markers: { readonly tree: string; readonly files: readonly string[] } | null;
  /** It is a child's candidate. `resolved` is false while its conflicts with the tip have had no resolver. */
  readonly merging: { readonly candidate: Candidate; readonly resolved: boolean } | null;
  /** In a child that was given work back: the steps that were committed while it was developed. */
  readonly mergedMeanwhile: readonly number[];
  readonly developed: boolean;
  /** The problems that a fix, once begun, goes on with though the tree changes under it. */
  readonly fixing: { readonly problems: readonly Problem[]; readonly tree: string } | null;
  readonly partial: { readonly summary: string; readonly tree: string; readonly count: number } | null;
  /** A result whose edits are not in a checkpoint yet. It counts only once they are. */
  readonly unsaved: { readonly role: Role; readonly value: WorkResult } | null;
  readonly rounds: number;
  /** The latest rounds, also from before a resume. */
  readonly history: readonly FixRound[];
  /** The last round, if it changed nothing: what it was given, and the tree that it left. */
  readonly idleRound: { readonly problems: readonly Problem[]; readonly tree: string } | null;
  /** The conversation of the last editing call, which a fixer goes on with. */
  readonly conversation: { readonly agent: string; readonly id: string } | null;
  /** The tree in which the item was last marked as done, and the files just before that. */
  readonly marked: { readonly tree: string; readonly before: Checkpoint } | null;
  /** The checks whose `paths` a tree does not touch. */
  readonly matched: { readonly tree: string; readonly untouched: readonly number[] } | null;
  /** How each check did on its last good commit, since the last edit. Null if the person says that the cause is in the code. */
  readonly probes: Readonly<Record<number, Probe>> | null;
  readonly summary: string | null;
  readonly message: CommitMessage | null;
  readonly review: (ReviewResult & { readonly tree: string }) | null;
  readonly hook: Failure | null;
  readonly cleanFailure: (Failure & { readonly command: string; readonly leftOut: readonly string[] }) | null;
  /** A hook has changed the tree once already. */
  readonly rewritten: boolean;
  readonly blocked: string | null;
  readonly answers: readonly Answer[];
  readonly skip: boolean;
}

/** How often in a row a check or hook has failed on one tree. */
export interface Failure {
  readonly tree: string;
  readonly count: number;
  readonly output: string;
  readonly transcript?: string;
}

/** A check's runs on its last good commit. */
export interface Probe {
  readonly runs: number;
  readonly passed: boolean;
  readonly output: string;
  readonly transcript: string;
}

export interface CheckRecord {
  /** How it did before any work; null until then. */
  readonly baseline: { readonly passed: boolean; readonly output: string } | null;
  /** Where it has passed: on work that is on the branch, only on the current work, or never. */
  readonly proven: "branch" | "work" | "never";
  /** Before any work: it has failed once and gets another try, or it has timed out, which stops the run. */
  readonly start?: "retry" | "timeout";
  /** It has just passed, so its edits are `due` to be kept. Once they are `kept`, no more are until an agent has worked. */
  readonly edits?: "due" | "kept";
  readonly passedTrees: readonly string[];
  /** The latest commit of the branch that it passed on. */
  readonly lastGood?: { readonly commit: string; readonly tree: string };
  readonly failure: Failure | null;
}

export interface NoteRecord extends Omit<NoteView, "lapsed"> {
  /** It was for one step or for once, and the review of work that was then settled found it followed. */
  readonly closed: boolean;
}

export interface Branch {
  /** The commit that it stands on. */
  readonly base: string;
  readonly commitCount: number;
  /** The verdicts of the review behind the last settled work. */
  readonly verdicts: readonly NoteVerdict[];
  /** It needs a review as a whole: it has several planned steps or unreviewed ones, or changed after its reviews. */
  readonly unreviewed: boolean;
  /** The tree on whose clean checkout the checks last passed. */
  readonly cleanTree?: string;
  readonly pushed: string | null;
  readonly pullRequestUrl: string | null;
  readonly publishFailed: boolean;
}

export interface Rebase {
  readonly done: boolean;
  /** The finish was resumed, so if a check still fails, the person may have fixed it on the base. */
  readonly lookAgain?: boolean;
  /** Why the last one was aborted, until the run is resumed. */
  readonly failure: string | null;
  readonly active: {
    readonly base: string;
    /** What an abort goes back to. */
    readonly before: Checkpoint;
    readonly onto: string;
    readonly todo: readonly string[];
    readonly replayed: readonly { readonly from: string; readonly to: string | null }[];
    readonly conflict: Conflict | null;
    /** An agent says that the conflict is resolved. */
    readonly claimed: boolean;
    readonly unresolved: readonly string[];
  } | null;
}

/** What is known of an agent across calls. */
export interface AgentHealth {
  /** Why it cannot be used until a person acts. */
  readonly unusable: string | null;
  /** Trouble that passes by itself. */
  readonly away: Omit<Absence, "agent"> | null;
  /** It has given a result in this run. */
  readonly worked: boolean;
}

/** The tries so far at getting one result. */
export interface Attempts {
  readonly role: Role;
  readonly byAgent: ReadonlyMap<string, AgentAttempts>;
  readonly previous: (NonNullable<CallAgent["previousAttempt"]> & { readonly agent: string }) | null;
  /** A call has timed out. If its files turn out to have changed, the agent gets these tries back. */
  readonly timedOut?: { readonly agent: string; readonly tries: AgentAttempts };
}

export interface AgentAttempts {
  readonly cycles: number;
  /** Invalid results and crashes in the current cycle. */
  readonly invalid: number;
  readonly crashes: number;
  readonly backoffs: number;
  /** Calls that timed out and had changed files. */
  readonly longCalls: number;
  readonly notBefore: number;
  readonly lastError: string | null;
  readonly conversation: string | null;
}

/** Totals over the effects that have ended. */
export interface Spend {
  readonly costUsd: number | null;
  readonly inputTokens: number;
  readonly outputTokens: number;
  readonly workingMs: number;
  readonly unpricedAgents: readonly string[];
}
