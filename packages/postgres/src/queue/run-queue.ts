import type { HandBack } from "@correx/engine";
import type { SessionId } from "@correx/events";

/** Shares runs among workers on any number of machines. */
export interface RunQueue {
  /**
   * Has a worker drive a session as soon as one is free, and another if that one dies. Asking again is harmless, so ask after each `send`.
   * `queue` is any text; only workers that name it take the run.
   */
  enqueue(sessionId: SessionId, options?: { readonly queue?: string }): Promise<void>;
  /** Takes and drives runs until the signal aborts. Resolves once those in hand have been handed back. */
  work(options: WorkOptions): Promise<void>;
  /** Stops this process's workers as their signals would, and ends the connections. */
  close(): Promise<void>;
}

/** How a worker works. */
export interface WorkOptions {
  /** Drives one run: usually `engine.run(sessionId, workflow, handler, options)`. */
  drive(sessionId: SessionId, options: DriveOptions): Promise<DriveResult>;
  /** The queues to take runs from; by default the one that `enqueue` uses when it is given none. */
  readonly queues?: readonly string[];
  /** How many runs to drive at once; 1 by default. */
  readonly concurrency?: number;
  /** A run that must wait longer than this gives up its slot meanwhile; 30,000 by default. */
  readonly handBackAfterMs?: number;
  readonly signal?: AbortSignal;
  /** Hears of each failure that the worker gets over by trying again. */
  readonly onError?: (error: unknown, sessionId?: SessionId) => void;
}

/** What to pass on to `engine.run`. */
export interface DriveOptions {
  readonly signal: AbortSignal;
  readonly handBack: HandBack;
  readonly resume: false;
}

/** The part of an engine's outcome that a worker reads. A run that is `RUNNING` is queued again for `resumeAt`, unless it is `idle`. */
export type DriveResult =
  | { readonly status: "COMPLETED" | "PAUSED" | "FAILED" }
  | { readonly status: "RUNNING"; readonly resumeAt: string; readonly idle?: boolean };
