import type { WorkflowStatus } from "@correx/events";
import type { ReviewIssue } from "../contract/results.js";
import type { NoteView, StepView } from "../view-types.js";

/** A commit on the run's branch, with the grounds on which it was made. */
export interface CommitReport {
  readonly commit: string;
  readonly subject: string;
  /** Null for a commit made at the finish. */
  readonly step: number | null;
  /** The checks that ran on its tree. A failed one had failed since before any work. */
  readonly checks: readonly { readonly command: string; readonly outcome: "passed" | "flaky" | "failed" }[];
  /** Both are empty if the step was left to the review of the whole branch. */
  readonly review: { readonly agent: string; readonly summary: string };
  readonly fixRounds: number;
  /** What the approving review left open. */
  readonly minorIssues: readonly ReviewIssue[];
}

/** The cost and working time of one kind of stage, or of one agent. */
export interface SpendReport {
  readonly name: string;
  readonly calls: number;
  /** Null if no call reported a cost. */
  readonly costUsd: number | null;
  readonly workingMs: number;
}

/** What happened in a run, from its log alone. */
export interface RunReport {
  readonly id: string;
  readonly title: string;
  readonly status: WorkflowStatus;
  readonly reason: string | null;
  readonly cancelled: boolean;
  /** The runs that this one goes on from, the earliest first. The report covers them too. */
  readonly continues?: readonly { readonly id: string; readonly title: string }[];
  /** Where `land` put the work. */
  readonly landed?: { readonly baseName: string; readonly commit: string } | null;
  readonly branch: string;
  readonly baseName: string | null;
  readonly commits: readonly CommitReport[];
  readonly steps: readonly StepView[];
  /** Every review in order, and whether it held a commit back. A null `step` is the whole branch. */
  readonly reviews?: readonly {
    readonly step: number | null;
    readonly agent: string;
    readonly summary: string;
    readonly held: boolean;
  }[];
  /** What the run asked the person. `answer` is null while the question is open. */
  readonly questions?: readonly {
    readonly step: number | null;
    readonly question: string;
    readonly answer: string | null;
  }[];
  /** What agents reported that they had learned. */
  readonly lessons?: readonly { readonly step: number | null; readonly text: string }[];
  /** Minor issues that no later review of the same step, or of the whole branch, took back. */
  readonly minorIssues: readonly (ReviewIssue & { readonly step: number | null })[];
  readonly flakyChecks: readonly { readonly command: string; readonly times: number }[];
  readonly notes: readonly NoteView[];
  /** The rebase onto a base that had moved. */
  readonly rebase: { readonly onto: string; readonly conflicts: number } | null;
  readonly costUsd: number | null;
  readonly unpricedAgents: readonly string[];
  readonly workingMs: number;
  /** How much longer the work would have taken with no steps at once. */
  readonly savedMs?: number;
  /** Time spent waiting for usage limits to lift. */
  readonly limitWaitMs: number;
  readonly byStage: readonly SpendReport[];
  readonly byAgent: readonly SpendReport[];
  readonly pullRequestUrl: string | null;
  readonly warnings: readonly string[];
  /** The latest lesser notices, such as where a copy is of what a check left behind. */
  readonly notices?: readonly string[];
}
