import { CodedError } from "../coded-error.js";
import type { ProcessSpec } from "../process/processes.js";

/** How to run a git command. */
export interface GitOptions extends Pick<ProcessSpec, "env" | "input" | "signal"> {
  readonly cwd?: string;
  /** Settings for this command alone, as `git -c` takes them. */
  readonly config?: Readonly<Record<string, string>>;
  /** Runs the repository's hooks, which are otherwise off. Only the end of the output is then kept. */
  readonly hooks?: boolean;
  /** 30 minutes by default. */
  readonly timeoutMs?: number;
}

/** What git answered. Credentials in addresses are left out of `output`. */
export interface GitResult {
  /** Null if git was ended, by the time limit or by a signal. */
  readonly exitCode: number | null;
  readonly timedOut: boolean;
  readonly stdout: string;
  /** The end of what it printed on both streams, as plain text for a person. */
  readonly output: string;
}

/** Runs git with no prompt, pager or editor, and with the settings that would change its answers overridden. */
export interface Git {
  /** Resolves to standard output less its last line break. Throws a `GitError` unless git succeeds. */
  run(args: readonly string[], options?: GitOptions): Promise<string>;
  /** For a command whose failure is an answer. It still throws if git cannot start, is aborted or fills the disk. */
  attempt(args: readonly string[], options?: GitOptions): Promise<GitResult>;
  /** The same git, with other defaults. `env` and `config` are merged. */
  with(defaults: GitOptions): Git;
}

/** Why a git command gave no answer. */
export type GitErrorCode =
  /** Git is not installed, or the folder does not exist. */
  "git_not_started" | "git_failed" | "git_timeout" | "git_aborted" | "git_output_too_large" | "disk_full";

/** A git command failed. */
export class GitError extends CodedError<GitErrorCode> {
  protected static override readonly kind: string = "GitError";
}
