import type { StageId, StoredEvent } from "@correx/events";
import type { Decision, Effect } from "./decision.js";
import { EngineError } from "./errors.js";

/** The most tasks that can run at once, so that their starts fit one transaction. */
export const MAX_TASKS = 1000;
const MAX_KEY_LENGTH = 2000;

/** How a stage ended, in a sentence or two of prose. */
export type StageReport = { readonly summary: string } | { readonly failure: string };

/** An effect that runs beside others, under a key that tells it from them. */
export type Task<E extends Effect = Effect> = readonly [key: string, effect: E];

/** A pure description of work: no clock, randomness or I/O, and no state changed in place. */
export interface Workflow<State, E extends Effect = Effect> {
  /** Is logged with a session, which a workflow of another name then refuses. */
  readonly name?: string;
  /** The state of an empty log. The engine freezes it; in an array of over 100 items, it only disables `push` and the like. */
  readonly initialState: State;
  /** Folds one event. Return the same object for an event that does not concern you. */
  readonly reduce: (state: State, event: StoredEvent) => State;
  /** The orchestrator: decides what happens next. */
  readonly next: (state: State) => Decision<E>;
  /** What should be running now. A listed key starts when a slot is free; one that is no longer listed is aborted. */
  readonly tasks?: (state: State) => readonly Task<E>[];
  /** How many tasks may run at once: from 1 to 1,000, which is the default. */
  readonly maxTasks?: number;
  /** Asked when the workflow leaves a stage. With no answer, the stage completed with no summary. */
  readonly reportStage?: (state: State, stageId: StageId) => StageReport | undefined;
  /** The run fails with `no_progress` after this many effects and waits in a row that change nothing. 20 by default. */
  readonly maxStalledSteps?: number;
  /** The run fails with `crash_loop` once a task, or a type of effect, has died with its process this often in a row. 20 by default. */
  readonly maxCrashes?: number;
}

/** A workflow whose `next` returns `D`. TypeScript infers a union of decisions, but not of the effects inside them. */
interface WorkflowParts<State, D, T extends Task> extends Omit<Workflow<State>, "next" | "tasks"> {
  readonly next: (state: State) => D;
  readonly tasks?: (state: State) => readonly T[];
}

type EffectOf<D extends Decision> = Extract<D, { kind: "perform" }>["effect"];

/** Infers a workflow's state and effect types from its parts, or takes them as `defineWorkflow<State, Effect>`. */
export function defineWorkflow<
  State,
  E extends Effect = Effect,
  D extends Decision<E> = Decision<E>,
  // `Type` keeps a task's `type` from widening to string.
  Type extends string = string,
  T extends Task<{ readonly type: Type }> | Task = Task<EffectOf<D>>,
>(workflow: WorkflowParts<State, D, T>): Workflow<State, EffectOf<D> | T[1]> {
  return workflow;
}

/** Refuses what cannot be run as a workflow. */
export function checkWorkflow<State>(workflow: Workflow<State>): void {
  const refuse = (message: string) => new EngineError("invalid_argument", message);
  if (typeof workflow?.reduce !== "function" || typeof workflow.next !== "function")
    throw refuse("A workflow needs initialState, reduce and next. Make one with defineWorkflow.");
  const { name, maxTasks = 1, maxCrashes = 1 } = workflow;
  if (name !== undefined && (typeof name !== "string" || name === ""))
    throw refuse("A workflow's name must be a string that is not empty.");
  if (!Number.isInteger(maxTasks) || maxTasks < 1 || maxTasks > MAX_TASKS)
    throw refuse(`maxTasks must be a whole number from 1 to ${MAX_TASKS}; got ${maxTasks}.`);
  if (!(maxCrashes >= 1)) throw refuse(`maxCrashes must be 1 or more; got ${maxCrashes}.`);
}

/**
 * Asks a workflow for its tasks, and throws unless they are pairs with keys of their own. `earlier` is a list that
 * passed: one that only drops some of its keys, as a fan-out's does at every step, needs no search for repeats.
 */
export function listTasks<State>(
  workflow: Pick<Workflow<State>, "tasks">,
  state: State,
  earlier: readonly Task[] = [],
): readonly Task[] {
  const tasks = workflow.tasks ? workflow.tasks(state) : [];
  if (tasks instanceof Promise) tasks.catch(() => {});
  if (!Array.isArray(tasks))
    throw new Error("it must return an array of [key, effect], and cannot be async.");
  const malformed = tasks.findIndex((task) => !isTask(task));
  if (malformed >= 0) {
    throw new Error(
      `item ${malformed} is not [key, effect]. A key is a string of up to ${MAX_KEY_LENGTH} characters, and an effect has a type.`,
    );
  }
  if (tasks !== earlier && isSubsequence(tasks, earlier)) return tasks;
  const keys = new Set<string>();
  for (const [key] of tasks) {
    if (keys.size === keys.add(key).size)
      throw new Error(`it lists the key ${JSON.stringify(key)} twice. Give each task a key of its own.`);
  }
  return tasks;
}

function isTask(task: Task | undefined): boolean {
  const key = task?.[0];
  return typeof key === "string" && key.length <= MAX_KEY_LENGTH && typeof task?.[1]?.type === "string";
}

function isSubsequence(tasks: readonly Task[], earlier: readonly Task[]): boolean {
  let matched = 0;
  for (const task of earlier) if (task[0] === tasks[matched]?.[0]) matched++;
  return matched === tasks.length;
}
