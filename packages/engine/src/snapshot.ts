import { isDeepStrictEqual } from "node:util";
import { type EventStore, readPages, type SessionId, type StoredEvent } from "@correx/events";
import { copyEndAfter } from "./copy-mark.js";
import { checkedState, faultOf, frozen } from "./purity.js";
import { initialRunState, isFinished, type RunPayload, type RunState, reduceRun } from "./run-state.js";
import { listTasks, type Workflow } from "./workflow.js";

/** The part of a workflow that a fold needs. */
export type Reducer<State> = Pick<Workflow<State>, "initialState" | "reduce" | "tasks">;

/** For those who follow a run without knowing its workflow. */
export const noReducer: Reducer<null> = { initialState: null, reduce: () => null };

const NO_STALLS: ReadonlyMap<string, number> = new Map();

/** Everything that a decision depends on, as of one sequence. It is never changed in place. */
export interface Snapshot<State> {
  readonly sequence: number;
  readonly position: number;
  readonly run: RunState;
  readonly state: State;
  /** Set once the reducer has thrown; `state` is then the last good one. */
  readonly reducerError: string | null;
  /** The first error of a handler's that the reducer ignored. */
  readonly ignoredFailure: { readonly message: string; readonly code?: string } | null;
  /** Effects and waits that have ended since the last progress. */
  readonly stalledSteps: number;
  /** How often each task has completed since the last progress. */
  readonly stalledTasks: ReadonlyMap<string, number>;
  /** In a fork whose marker has not come yet, the sequence at which the copy should end. */
  readonly copyEnd: number | null;
}

/** The snapshot of a session with no events. */
export function initialSnapshot<State>({ initialState }: Reducer<State>): Snapshot<State> {
  return {
    sequence: 0,
    position: 0,
    run: initialRunState,
    state: frozen(initialState),
    reducerError: null,
    ignoredFailure: null,
    stalledSteps: 0,
    stalledTasks: NO_STALLS,
    copyEnd: null,
  };
}

/** Folds one event into the engine's state and the workflow's, unless the run has finished. It never throws. */
export function fold<State>(
  reducer: Reducer<State>,
  before: Snapshot<State>,
  event: StoredEvent,
): Snapshot<State> {
  const { sequence, position } = event;
  const payload = event.payload as RunPayload;
  const copyEnd = copyEndAfter(before.copyEnd, event);
  if (isFinished(before.run)) return { ...before, sequence, position, copyEnd };
  let { state, reducerError, ignoredFailure, stalledSteps, stalledTasks } = before;
  try {
    if (reducerError === null) state = checkedState(reducer.reduce(state, event), reducer.initialState);
  } catch (error) {
    reducerError = `The workflow's reduce failed on event ${sequence} (${payload.type}): ${faultOf(error)}`;
  }
  const changed = () => state !== before.state && !isDeepStrictEqual(state, before.state);
  const run = reduceRun(before.run, event, before.state);

  let progressed = false;
  switch (payload.type) {
    case "EffectFailed":
      stalledSteps += 1;
      if (!changed()) ignoredFailure ??= payload;
      break;
    case "EffectCompleted":
      stalledSteps += 1;
      break;
    case "correx.TaskFailed":
      progressed = changed();
      if (!progressed && isListed(reducer, state, payload.key)) ignoredFailure ??= payload;
      break;
    case "correx.TaskCompleted":
      progressed = changed();
      stalledTasks = new Map(stalledTasks).set(payload.key, (stalledTasks.get(payload.key) ?? 0) + 1);
      break;
    case "WaitEnded": {
      const { wait } = before.run;
      progressed = wait !== null && Date.parse(wait.until) > Date.parse(wait.since) && changed();
      stalledSteps += 1;
      break;
    }
    case "OrchestrationResumed":
      progressed = true;
      ignoredFailure = null;
      break;
    default:
      progressed = run === undefined && (stalledSteps !== 0 || stalledTasks.size !== 0) && changed();
  }
  return {
    sequence,
    position,
    run: run ?? before.run,
    state,
    reducerError,
    ignoredFailure,
    stalledSteps: progressed ? 0 : stalledSteps,
    stalledTasks: progressed ? NO_STALLS : stalledTasks,
    copyEnd,
  };
}

/** Folds a whole log without its workflow, and shows each event to `visit`. */
export async function readSnapshot(
  store: EventStore,
  sessionId: SessionId,
  visit?: (event: StoredEvent) => void,
): Promise<Snapshot<null>> {
  let snapshot = initialSnapshot(noReducer);
  for await (const page of readPages(store, sessionId)) {
    for (const event of page) {
      visit?.(event);
      snapshot = fold(noReducer, snapshot, event);
    }
  }
  return snapshot;
}

/** The loser of a race may fail before it is aborted, and that is nobody's concern. */
function isListed<State>(reducer: Reducer<State>, state: State, key: string): boolean {
  try {
    return listTasks(reducer, state).some(([listed]) => listed === key);
  } catch {
    return true;
  }
}
