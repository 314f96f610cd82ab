import type { WorkflowStatus } from "@correx/events";
import type { Role } from "./contract/results.js";
import type { Budget, Team } from "./contract/run-spec.js";

/** Where a steering note stands. */
export type NoteState = "queued" | "delivered" | "followed" | "violated" | "withdrawn";

/** A steering note and what became of it. */
export interface NoteView {
  readonly id: string;
  /** The person's own words. */
  readonly text: string;
  /** A model's restatement of them. */
  readonly guidance: string | null;
  readonly state: NoteState;
  /** The one step that it is for. */
  readonly step: number | null;
  /** It is a request and not a rule. */
  readonly once?: boolean;
  /** Such a request was found done, and binds no later work. */
  readonly lapsed?: boolean;
  /** What the latest review gave as the reason for its verdict. */
  readonly evidence: string | null;
  /** It reached the log after the run's end, so nothing acted on it. */
  readonly late: boolean;
  readonly actor: string | null;
}

/** One step of the plan. */
export interface StepView {
  readonly number: number;
  readonly title: string;
  /** The rest of its text. */
  readonly detail?: string | null;
  /** The numbers of the steps that come before it. */
  readonly after?: readonly number[];
  /** Its id in the task file, such as `T012`. */
  readonly sourceId?: string | null;
  readonly state: "pending" | "active" | "stuck" | "committed" | "unchanged" | "parked" | "skipped";
  readonly commit: string | null;
  /** Where the work of a parked or skipped step is. */
  readonly ref: string | null;
  /** Why it is stuck or parked. */
  readonly reason: string | null;
  /** What its developer said, if it needed no change. */
  readonly summary?: string;
  /** What the check or hook printed that it is stuck on, or was parked for. */
  readonly output?: string;
  /** The step whose commit it reverts. */
  readonly undoes?: number;
  /** The parked steps that it is itself parked for, having no trouble of its own. */
  readonly parkedFor?: readonly number[];
}

/** A run in a list. */
export interface RunSummary {
  readonly id: string;
  /** The task's first line, shortened. */
  readonly title: string;
  readonly status: WorkflowStatus;
  /** Why it is paused or failed. */
  readonly reason: string | null;
  readonly cancelled: boolean;
  /** False with the status `RUNNING` means that the runner died and the run can be resumed, unless it is `queued`. */
  readonly runnerAlive: boolean;
  /** It is in the queue: a worker takes it when one is free and `waitingUntil` has passed. */
  readonly queued: boolean;
  /** The remote of a run that workers drive, such as `github.com/acme/shop`; null for any other run. */
  readonly remote: string | null;
  /** The hosts that have worked on it, and so have its transcripts; the latest is last. */
  readonly hosts: readonly string[];
  readonly stage: string | null;
  /** The number of the current step. */
  readonly step: number | null;
  readonly stepCount: number;
  /** Steps that are committed, unchanged, parked or skipped. */
  readonly stepsDone: number;
  readonly stepsParked: number;
  /** The counts to show. `done` is the steps that are committed or needed no change. */
  readonly counts?: {
    readonly total: number;
    readonly done: number;
    readonly parked: number;
    readonly skipped: number;
  };
  readonly waitingUntil: string | null;
  readonly repository: string;
  /** True if its agents, checks, set-up and hooks are confined. */
  readonly sandboxed?: boolean;
  readonly branch: string;
  /** The sum of the costs that agents reported; null if none did. */
  readonly costUsd: number | null;
  /** The finished run that this one goes on from. Its steps are this one's first, under the same numbers. */
  readonly continues?: string | null;
  /** The run that has taken over this one's branch. */
  readonly continuedBy?: string | null;
  /** The issue that its pull request closes. */
  readonly issueUrl?: string;
  /** Where `land` put its work. */
  readonly landed?: { readonly baseName: string; readonly commit: string } | null;
  /** It has a plan, and develops nothing until a person approves that. */
  readonly awaitingApproval?: boolean;
  /** What a paused run waits for: an answer, approval, a higher limit, or only the person who asked for the pause. Null for other trouble. */
  readonly pausedFor?: "question" | "approval" | "limit" | "request" | null;
  readonly actor: string | null;
  readonly createdAt: string;
  readonly updatedAt: string;
}

/** All that `status` tells of a run. */
export interface RunView extends RunSummary {
  /** The last event that this view includes. */
  readonly sequence: number;
  /** The names of the operations that may change the run now, such as `pause` and `land`. */
  readonly allowed?: readonly string[];
  /** Whether the latest review of the current work holds its commit back. */
  readonly held?: boolean;
  readonly worktree: string;
  /** The host and process that last claimed the run. */
  readonly runner: { readonly host: string; readonly pid: number } | null;
  readonly waitReason: string | null;
  /** Whether the wait is for a usage limit to lift, or a back-off before a retry. */
  readonly waitingFor: "limit" | "retry" | null;
  /** The retry that it waits for is of a model's server that is failing or out of reach. */
  readonly outage?: boolean;
  /** The agent call or check in flight. */
  readonly doing:
    | { readonly kind: "agent"; readonly agent: string; readonly role: Role; readonly since: string }
    | { readonly kind: "check"; readonly command: string; readonly since: string }
    | null;
  /** How many steps may be developed at once. */
  readonly parallel?: number;
  /** The steps that are being worked on, lowest first. `slot` is 0 for the run's own worktree, where steps are merged. */
  readonly active?: readonly {
    readonly step: number;
    readonly slot: number;
    readonly stage: string | null;
    readonly doing: RunView["doing"];
    /** Set while it waits for an agent. */
    readonly waitingUntil?: string;
  }[];
  /** The steps whose work waits to be merged, in their turn. */
  readonly mergeQueue?: readonly number[];
  /** How much longer the work so far would have taken with nothing at once. */
  readonly savedMs?: number;
  /** The base's short name, such as `main`; null if the run started from a commit. */
  readonly baseName: string | null;
  /** The commit that the branch stands on. */
  readonly baseCommit: string;
  readonly head: string;
  readonly commitCount: number;
  /** In the plan's order, which may not be that of their numbers. */
  readonly steps: readonly StepView[];
  /** It will pause when the current step is settled. */
  readonly pausesAfterStep?: boolean;
  /** The working time that the remaining steps need if they go as those so far did; null until one is done. */
  readonly estimatedRemainingMs?: number | null;
  readonly notes: readonly NoteView[];
  /** What a stuck run wants to know; `resume --answer` answers it. */
  readonly question: string | null;
  /** Agents whose calls reported no cost, and are missing from `costUsd`. */
  readonly unpricedAgents: readonly string[];
  readonly inputTokens: number;
  readonly outputTokens: number;
  /** Time spent on effects that have ended; waits and pauses do not count. */
  readonly workingMs: number;
  /** When the work began that is still going on, and so is not in `workingMs`. */
  readonly workingSince?: string | null;
  readonly budget: Budget;
  readonly team: Team;
  /** The checks' commands. */
  readonly checks: readonly string[];
  /** Those that failed twice before any work, and have not passed since. */
  readonly redChecks?: readonly string[];
  readonly notify: string | null;
  /** It was started with `--pr`. */
  readonly opensPullRequest?: boolean;
  readonly pullRequestUrl: string | null;
  /** Its push or its pull request failed, and has not been made up for. */
  readonly publishFailed?: boolean;
  /** Things that the person should know, such as a check that failed before any work. */
  readonly warnings: readonly string[];
}
