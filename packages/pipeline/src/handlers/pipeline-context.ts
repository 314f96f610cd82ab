import type { Agent, AgentActivity, AgentSpec } from "@correx/agents";
import type { EffectContext } from "@correx/engine";
import type { Processes, Workspace } from "@correx/workspace";
import type { RunSpec } from "../core/contract/run-spec.js";
import type { RunState } from "../core/state/state.js";
import type { RunGit } from "./run-git.js";

/** Where a run keeps things, as absolute paths, for the programs that it starts. */
export interface RunPaths {
  /** The run's folder, and the root of `ctx.workspace`. */
  readonly root: string;
  /** `worktree/` in it. */
  readonly worktree: string;
  /** The folder of the earlier run that has the worktree instead, if this run took it over. */
  readonly worktreeHome?: string;
  /** Where in the worktree agents and checks run. */
  readonly cwd: string;
  /** `transcripts/` in it: one file per agent call or check. */
  readonly transcripts: string;
  /** `inputs/` in it: what is too large for a prompt. */
  readonly inputs: string;
  /** Set for a slot of a parallel run, from 1. `root` is then the slot's folder, and `transcripts` still the run's. */
  readonly slot?: number;
}

/** What a check or a set-up command gets in place of the inherited variables. */
export interface CommandEnvironment {
  /** `undefined` removes one. */
  readonly env: Readonly<Record<string, string | undefined>>;
  /** For checks only: it says that nobody is watching. */
  readonly ci: Readonly<Record<string, string>>;
  /** The folders of the person's checkout that were left out, each with its variable. */
  readonly removed: readonly string[];
}

/** What a command is for, which decides what it may reach in a sandbox. */
export interface Purpose {
  readonly kind: "agent" | "check" | "setup" | "hook";
  readonly agent?: AgentSpec | undefined;
  /** The checkout that it works in; by default the worktree. */
  readonly top?: string;
  /** Whether it may only read that checkout. */
  readonly readOnly?: boolean;
  /** Further folders that it needs. */
  readonly read?: readonly string[];
  readonly write?: readonly string[];
}

/** Gives processes that start in a sandbox. */
export type Confine = (purpose: Purpose) => Processes;

/** What the pipeline adds to the engine's `ctx`. A handler reaches the world only through these. */
export interface RunContext {
  readonly run: RunSpec;
  /** The run as it was when the effect was decided. */
  readonly state: RunState;
  readonly paths: RunPaths;
  readonly workspace: Workspace;
  /** The files in `paths.transcripts`. */
  readonly transcripts: Workspace;
  readonly git: RunGit;
  readonly processes: Processes;
  /** Set in a sandboxed run. `processes` is then only for Correx's own programs. */
  readonly confine?: Confine | undefined;
  /** The environment for commands in the worktree or clean checkout at `top`. */
  environment(top: string): Promise<CommandEnvironment>;
  /** The driver for a name in the run's team. */
  agent(name: string): Agent;
  /** A file name for a new transcript: unique, and sorting in the order of the calls. */
  transcriptName(label: string): string;
  /** Shows what an agent or a check is doing. It is not logged. */
  onActivity(activity: AgentActivity): void;
  /** Runs `work` when no other exclusive work of the run is running. */
  exclusively<T>(work: () => Promise<T>): Promise<T>;
  /** The run's report so far, in Markdown. */
  report(): Promise<string>;
}

/** All that a pipeline handler is given. */
export type PipelineContext = EffectContext & RunContext;
