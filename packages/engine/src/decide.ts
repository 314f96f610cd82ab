import { stageId } from "@correx/events";
import { type Decision, type Effect, fail, goesOn, isIdle } from "./decision.js";
import { faultOf } from "./purity.js";
import { crashKey } from "./run-state.js";
import type { Snapshot } from "./snapshot.js";
import { listTasks, MAX_TASKS, type Task, type Workflow } from "./workflow.js";

const MAX_STALLED_STEPS = 20;
const MAX_CRASHES = 20;

/** The tasks to start now and the keys of all that may run, or else the failure that ends the run. */
export type TaskPlan =
  { readonly wanted: ReadonlySet<string>; readonly start: readonly Task[] } | { readonly failure: Decision };

/** A workflow's choices, or the failures that overrule them. Pure, so replay shares it. It never throws. */
export interface Orchestrator<State> {
  /** What to do next, when no effect is in flight. */
  decide(snapshot: Snapshot<State>): Decision;
  planTasks(snapshot: Snapshot<State>): TaskPlan;
}

/** Makes a workflow's orchestrator. It asks `tasks` once for a state, as the list may be long. */
export function orchestrate<State>(workflow: Workflow<State>): Orchestrator<State> {
  const { maxStalledSteps = MAX_STALLED_STEPS, maxCrashes = MAX_CRASHES, maxTasks = MAX_TASKS } = workflow;
  let last: { readonly state: State; readonly tasks: readonly Task[] } | undefined;

  function crashLoop({ run }: Snapshot<State>, effect: Effect, key?: string): Decision | undefined {
    const crashes = run.crashes.size === 0 ? 0 : (run.crashes.get(crashKey({ effect, key })) ?? 0);
    if (crashes < maxCrashes) return undefined;
    const what = key === undefined ? effect.type : `the task ${key}`;
    return fail(
      `The process died during ${what} ${crashes} times in a row. Look for what ends it, such as a lack of memory, and then run it again.`,
      { code: "crash_loop" },
    );
  }

  function planTasks(snapshot: Snapshot<State>): TaskPlan {
    const { state, run, stalledTasks } = snapshot;
    const standing = standingFailure(snapshot);
    if (standing) return { failure: standing };
    try {
      if (!last || last.state !== state) last = { state, tasks: listTasks(workflow, state, last?.tasks) };
    } catch (error) {
      return { failure: fail(`The workflow's tasks failed: ${faultOf(error)}`, { code: "workflow_error" }) };
    }
    const running = new Set(run.tasks.map(({ key }) => key));
    const start: Task[] = [];
    const wanted = new Set<string>();
    for (const task of last.tasks) {
      if (wanted.size === maxTasks) break;
      const [key, effect] = task;
      if (running.has(key)) wanted.add(key);
      if (running.has(key) || running.size + start.length >= maxTasks) continue;
      const stalls = stalledTasks.get(key) ?? 0;
      const failure =
        stalls < maxStalledSteps
          ? crashLoop(snapshot, effect, key)
          : noProgress(stalls, `start the task ${key} again. Stop listing a task once it is done`);
      if (failure) return { failure };
      start.push(task);
      wanted.add(key);
    }
    return { wanted, start };
  }

  function decide(snapshot: Snapshot<State>): Decision {
    const decision = standingFailure(snapshot) ?? ask(workflow, snapshot.state);
    if (!goesOn(decision)) return decision;
    const { stalledSteps } = snapshot;
    if (stalledSteps >= maxStalledSteps && !(decision.kind === "wait" && isIdle(decision))) {
      return noProgress(
        stalledSteps,
        decision.kind === "wait"
          ? `wait until ${decision.until}. A wait takes an instant, not a duration, and the reducer must change the state on WaitEnded`
          : `perform ${decision.effect.type}. Have the handler return an event that changes the state`,
      );
    }
    const plan = workflow.tasks && planTasks(snapshot);
    if (plan && "failure" in plan) return plan.failure;
    return (decision.kind === "perform" && crashLoop(snapshot, decision.effect)) || decision;
  }

  return { decide, planTasks };
}

/** The failure that the log so far calls for, whatever the workflow would decide. */
function standingFailure<State>({ reducerError, ignoredFailure }: Snapshot<State>): Decision | undefined {
  if (reducerError !== null) return fail(reducerError, { code: "workflow_error" });
  if (ignoredFailure === null) return undefined;
  // A handler's error must not make the run final by chance.
  const { message, code = "effect_failed" } = ignoredFailure;
  return fail(message, { code: code === "cancelled" ? "effect_failed" : code });
}

function noProgress(steps: number, again: string): Decision {
  return fail(`The workflow made no progress in ${steps} steps and wants to ${again}.`, {
    code: "no_progress",
  });
}

function ask<State>(workflow: Workflow<State>, state: State): Decision {
  try {
    const decision = workflow.next(state);
    if (!isWellFormed(decision)) {
      throw new Error(
        "it must return perform({ type }), wait(until), idle(), pause(reason), fail(reason) or complete().",
      );
    }
    if ("stage" in decision && decision.stage !== undefined) stageId(decision.stage);
    return decision;
  } catch (error) {
    return fail(`The workflow's next failed: ${faultOf(error)}`, { code: "workflow_error" });
  }
}

function isWellFormed(decision: Decision | undefined): boolean {
  switch (decision?.kind) {
    case "perform":
      return typeof decision.effect?.type === "string";
    case "wait":
      return !Number.isNaN(Date.parse(decision.until));
    case "pause":
    case "fail":
      return typeof decision.reason === "string";
    default:
      return decision?.kind === "complete";
  }
}
