import type { Decision, Effect, Task, Workflow } from "@correx/engine";
import { extendedSpec, type Spec, type ThenState } from "./reducer-spec.js";

/** What a test can require of a workflow's next decision, and of its state. */
export interface ThenDecision<State, E extends Effect> extends ThenState<State> {
  /** The decision equals this one, stage and all. Make it with the engine's `perform`, `wait`, `complete`… */
  thenDecides(expected: Decision<E>): void;
  /** The decision is to perform this effect, in whatever stage. */
  thenPerforms(expected: E): void;
}

interface ThenTasks<E extends Effect> {
  /** The workflow lists these tasks, in this order. */
  thenLists(expected: readonly Task<E>[]): void;
}

/** Given/when/then for a workflow's reducer and orchestrator. It needs no store and runs no effect. */
export function workflowSpec<State, E extends Effect>(
  workflow: Workflow<State, E>,
): Spec<ThenDecision<State, E> & ThenTasks<E>> {
  return extendedSpec(workflow, (state, check) => ({
    thenDecides: (expected: Decision<E>) => check("The decision", workflow.next(state), expected),
    thenLists: (expected: readonly Task<E>[]) =>
      check("The list of tasks", workflow.tasks?.(state) ?? [], expected),
    thenPerforms(effect: E) {
      const decision = workflow.next(state);
      const actual =
        decision.kind === "perform" ? { kind: decision.kind, effect: decision.effect } : decision;
      check("The decision", actual, { kind: "perform", effect });
    },
  }));
}
