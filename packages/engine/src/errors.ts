import { CorrexError, type SessionId } from "@correx/events";

/** Why a call of the engine, or of a handler's `ctx`, was refused. docs/engine.md explains each. */
export type EngineErrorCode =
  | "invalid_argument"
  | "run_locked"
  | "run_lost"
  | "session_not_found"
  | "session_exists"
  | "invalid_sequence"
  | "fork_incomplete"
  | "duplicate_event"
  | "invalid_result"
  | "effect_ended"
  | "wrong_workflow";

/** The engine refused a call. A workflow that fails is an outcome, not an error. */
export class EngineError extends CorrexError<EngineErrorCode> {
  protected static override readonly kind: string = "EngineError";
}

/** Why a handler's `ctx.signal` aborted. The last three are only for tasks. */
export type AbortCode =
  "paused" | "cancelled" | "handed_back" | "run_lost" | "dropped" | "failed" | "completed";

/** The `reason` of a handler's `ctx.signal`. Its `name` is `AbortError`, as callers of `fetch` expect. */
export class EffectAbortedError extends CorrexError<AbortCode> {
  protected static override readonly kind: string = "EffectAbortedError";
  override readonly name: string = "AbortError";
}

/** The error for a session with no events. */
export function sessionNotFound(sessionId: SessionId): EngineError {
  return new EngineError(
    "session_not_found",
    `Session ${sessionId} has no events in this store. Check the id and the store.`,
  );
}

/** The error for an owner that must stop because the run is no longer its own. */
export function runLost(sessionId: SessionId, why: string, cause?: unknown): EngineError {
  return new EngineError(
    "run_lost",
    `This runner stopped driving ${sessionId}: ${why}. If nobody else drives it, run it again.`,
    cause === undefined ? undefined : { cause },
  );
}

/** The error for an id source that has started over, so that the store takes new events for a retry. */
export function repeatedIds(sessionId: SessionId): EngineError {
  return new EngineError(
    "duplicate_event",
    `The engine's id source gave ids that ${sessionId} already has. Share one source, or give each engine its own seed.`,
  );
}

/** Refuses a session that a workflow of another name began. */
export function checkName(
  sessionId: SessionId,
  run: { readonly name?: string },
  { name }: { readonly name?: string },
): void {
  if (name === undefined || run.name === undefined || name === run.name) return;
  throw new EngineError(
    "wrong_workflow",
    `Session ${sessionId} belongs to the workflow ${JSON.stringify(run.name)}, not ${JSON.stringify(name)}. Check the id, or pass that workflow.`,
  );
}
