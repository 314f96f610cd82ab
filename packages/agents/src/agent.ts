import type { Processes } from "@correx/workspace";

/** A coding agent. A driver makes one call once and reports; it never retries. */
export interface Agent {
  /** Rejects only when `context.signal` aborts; every other ending is an outcome. */
  call(request: AgentRequest, context: AgentContext): Promise<AgentOutcome>;
}

/** Who pays for an agent's calls. */
export interface AgentAccount {
  /** With `token`, the agent does not say what kind of account the token is for. */
  readonly kind: "api" | "subscription" | "token";
  /** Words to follow the agent's name, as in "bills your bedrock account". */
  readonly description: string;
  /** The environment variable that makes it so, if the agent would use its own login without it. */
  readonly variable?: string;
}

/** A person's steering note. */
export interface AgentNote {
  readonly id: string;
  /** The person's own words. */
  readonly text: string;
  /** A model's restatement of them. */
  readonly guidance?: string;
}

/** What one call asks of an agent. */
export interface AgentRequest {
  /** Complete in itself, with the task and the notes, so it also serves when a conversation cannot be resumed. */
  readonly prompt: string;
  /** Where the agent works. */
  readonly cwd: string;
  /** The folder that the agent may read and change, if `cwd` is only a part of it. */
  readonly worktree?: string;
  /** The person's own folder that `cwd` is a copy of. An agent that trusts folders by path trusts the two alike. */
  readonly checkout?: string;
  /** Use the agent's read-only mode. */
  readonly readOnly: boolean;
  /** The context's processes are confined already. Sandboxes do not nest, so the agent must not start its own. */
  readonly sandboxed?: boolean;
  readonly runId: string;
  readonly role: string;
  readonly task: string;
  readonly step: { readonly number: number; readonly title: string } | null;
  /** The notes that the prompt carries. */
  readonly notes: readonly AgentNote[];
  /** A conversation to go on with, as last reported by `onProgress`. If the agent refuses, the call starts afresh. */
  readonly conversation?: string;
  /** A folder outside `cwd` for this run's request files and large inputs. The agent must be able to read it. */
  readonly inputDir: string;
  /** A new file for everything that the program is sent and prints. */
  readonly transcriptPath: string;
  readonly timeoutMs: number;
  readonly idleTimeoutMs: number;
  /** The most that this call may spend, for an agent that can cap it. */
  readonly maxCostUsd?: number;
}

/** What a driver is given besides the request. */
export interface AgentContext {
  readonly processes: Processes;
  readonly signal: AbortSignal;
  /** Calls `listener` for each note that arrives during the call. Returns a way to stop. */
  onNote(listener: (note: AgentNote) => void): () => void;
  /** Call it once the agent has confirmed that it took a note in mid-call. */
  onNoteReceived(noteId: string): void;
  /** Call it when the conversation or the usage becomes known, so that an interrupted call loses neither. */
  onProgress(progress: AgentProgress): void;
  /** Call it with what the agent is doing, for display. */
  onActivity(activity: AgentActivity): void;
}

/** What a call has come to so far. */
export interface AgentProgress {
  /** An opaque token by which a later call resumes this conversation. */
  readonly conversation?: string;
  /** This call's usage so far, not the conversation's. */
  readonly usage?: AgentUsage;
}

/** One line about what an agent is doing. The text is the agent's own: escape it before showing it. */
export interface AgentActivity {
  readonly kind: "text" | "tool" | "file";
  readonly text: string;
}

/** What one call used. Null means that the agent does not report it. */
export interface AgentUsage {
  readonly inputTokens: number | null;
  readonly outputTokens: number | null;
  readonly costUsd: number | null;
}

/** Why a call failed. */
export type AgentFailureKind =
  | "missing"
  | "auth"
  | "usage_limit"
  | "server"
  | "context_overflow"
  | "denied"
  | "budget"
  | "idle"
  | "timeout"
  | "crash";

/** A failed call, classified from the agent's error channels and never from its prose. */
export interface AgentFailure {
  readonly kind: AgentFailureKind;
  /** The agent's own message: short, and free of secrets and control characters. */
  readonly message: string;
  /** When a usage limit lifts (ISO 8601), if the agent said. */
  readonly resetsAt?: string;
}

/** How a call ended. A failed call may still have answered, as when a program prints its result and exits 1. */
export interface AgentOutcome extends AgentProgress {
  /** The end of what the agent said, bounded. */
  readonly answer: string;
  readonly usage: AgentUsage;
  readonly failure?: AgentFailure;
}
