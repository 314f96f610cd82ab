import { type EventPayload, type SessionId, sessionId } from "@correx/events";
import type { Effect } from "./decision.js";
import type { Engine, RunOptions, RunOutcome } from "./engine.js";
import { EngineError } from "./errors.js";
import type { EffectContext, EffectHandler, WithState } from "./handler.js";
import { byEngine } from "./reported-events.js";
import { codeOf } from "./thrown.js";
import type { Workflow } from "./workflow.js";

/** The option by which `runChild` tells `run` whose child it is running. */
export const PARENT: unique symbol = Symbol("correx.parent");

/** How a child is run. It stops with the handler that runs it, so it takes no signal. */
export type ChildOptions<State, Extra extends object> = Pick<
  RunOptions<State, Extra>,
  "context" | "input" | "onEvent"
>;

/** The session of a parent's child. */
export function childId(parent: SessionId, name: string): SessionId {
  return sessionId(`${parent}/${name}`);
}

/** The event by which a parent knows how its child stopped. */
export function childStopped(name: string, status: string, code: string | undefined): EventPayload {
  return byEngine({ type: "correx.ChildStopped", name, status, ...(code !== undefined && { code }) });
}

/**
 * From a handler, starts or resumes the session `<parent>/<name>` and drives it until it stops. If the handler is
 * aborted, the child is paused or cancelled with it, and the call rejects with the abort's reason.
 */
export async function runChild<State, E extends Effect, Extra extends object = object>(
  engine: Engine,
  ctx: Pick<EffectContext, "sessionId" | "signal" | "emit">,
  name: string,
  workflow: Workflow<State, E>,
  handler: EffectHandler<NoInfer<E>, WithState<NoInfer<State>, NoInfer<Extra>>>,
  options: ChildOptions<State, Extra> = {},
): Promise<RunOutcome<State>> {
  if (typeof name !== "string" || name === "" || name.includes("/")) {
    throw new EngineError(
      "invalid_argument",
      `A child's name must be a string that is not empty and has no "/"; got ${JSON.stringify(name)}.`,
    );
  }
  const id = childId(ctx.sessionId, name);
  const { signal } = ctx;
  const { context, input, onEvent } = options;
  const runOptions = { context, input, onEvent, signal, [PARENT]: ctx.sessionId };
  for (;;) {
    signal.throwIfAborted();
    // Only the parent's owner can append this, so one that was replaced leaves the child alone.
    await ctx.emit(byEngine({ type: "correx.ChildStarted", name }));
    try {
      const outcome = await engine.run(id, workflow, handler, runOptions);
      const { status, code } = outcome;
      if ((status as string) !== "RUNNING") await ctx.emit(childStopped(name, status, code));
      if (status !== "COMPLETED") signal.throwIfAborted();
      return outcome;
    } catch (error) {
      if (codeOf(error) !== "run_lost") throw error;
    }
  }
}
