import { EngineError } from "./errors.js";

const NEVER = "9999-12-31T23:59:59.999Z";

/** A piece of work for a handler: JSON, told apart by `type`. It is stored in the log, so keep it small. */
export interface Effect {
  readonly type: string;
}

/** What an orchestrator wants to happen next. Make one with `perform`, `wait`, `idle`, `pause`, `fail` or `complete`. */
export type Decision<E extends Effect = Effect> =
  | { readonly kind: "perform"; readonly effect: E; readonly stage?: string }
  | { readonly kind: "wait"; readonly until: string; readonly reason?: string; readonly stage?: string }
  | { readonly kind: "pause"; readonly reason: string }
  | { readonly kind: "fail"; readonly reason: string; readonly code?: string }
  | { readonly kind: "complete" };

/** Runs one effect. With no `stage`, the workflow stays in the stage that it is in. */
export function perform<const E extends Effect>(
  effect: E,
  options: { readonly stage?: string } = {},
): Decision<E> {
  return { kind: "perform", effect, ...options };
}

/**
 * Does nothing until an instant, in epoch milliseconds or ISO 8601. Derive it from an event's timestamp.
 * The reducer then gets `WaitEnded`. Any other event that changes the decision ends the wait early.
 */
export function wait(
  until: number | string,
  options: { readonly reason?: string; readonly stage?: string } = {},
): Decision<never> {
  const instant = new Date(until);
  if (Number.isNaN(instant.getTime())) {
    throw new EngineError(
      "invalid_argument",
      `wait takes an instant, in epoch milliseconds or ISO 8601; got ${String(until)}.`,
    );
  }
  return { kind: "wait", until: instant.toISOString(), ...options };
}

/** Does nothing until a task ends or an event comes. It is a wait whose deadline is never reached. */
export function idle(options: { readonly reason?: string; readonly stage?: string } = {}): Decision<never> {
  return { kind: "wait", until: NEVER, ...options };
}

/** Stops until someone runs the session again; the reducer then gets `OrchestrationResumed`. */
export function pause(reason: string): Decision<never> {
  return { kind: "pause", reason };
}

/** Stops on an error. Running the session again resumes it, with `OrchestrationResumed`. */
export function fail(reason: string, options: { readonly code?: string } = {}): Decision<never> {
  return { kind: "fail", reason, ...options };
}

/** Ends the run for good. */
export function complete(): Decision<never> {
  return { kind: "complete" };
}

/** Whether a wait is that of `idle()`. */
export function isIdle({ until }: { readonly until: string }): boolean {
  return until === NEVER;
}

/** Whether a decision keeps the run going. */
export function goesOn(decision: Decision): decision is Extract<Decision, { kind: "perform" | "wait" }> {
  return decision.kind === "perform" || decision.kind === "wait";
}
