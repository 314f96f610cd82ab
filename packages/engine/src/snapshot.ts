import { isDeepStrictEqual } from "node:util";
import type { StoredEvent } from "@correx/events";
import { copyEndAfter } from "./copy-mark.js";
import { EffectFailedEvent } from "./engine-events.js";
import { checkedState, faultOf, frozen } from "./purity.js";
import { initialRunState, isFinished, type RunState, reduceRun } from "./run-state.js";
import type { Workflow } from "./workflow.js";

/** The part of a workflow that folds. */
export type Reducer<State> = Pick<Workflow<State>, "initialState" | "reduce">;

/** For those who follow a run without knowing its workflow. */
export const noReducer: Reducer<null> = { initialState: null, reduce: () => null };

/** Everything that a decision depends on, as of one sequence. It is never changed in place. */
export interface Snapshot<State> {
  readonly sequence: number;
  readonly position: number;
  readonly run: RunState;
  readonly state: State;
  /** Set once the reducer has thrown; `state` is then the last good one. */
  readonly reducerError: string | null;
  /** A handler's error that the reducer ignored. */
  readonly ignoredFailure: EffectFailedEvent | null;
  /** Effects and waits that have ended since the last progress. */
  readonly stalledSteps: number;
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
    copyEnd: null,
  };
}

/** Folds one event into the engine's state and the workflow's. It never throws. */
export function fold<State>(
  reducer: Reducer<State>,
  before: Snapshot<State>,
  event: StoredEvent,
): Snapshot<State> {
  const { payload, sequence, position } = event;
  let { state, reducerError, ignoredFailure, stalledSteps } = before;
  try {
    if (reducerError === null) state = checkedState(reducer.reduce(state, event), reducer.initialState);
  } catch (error) {
    reducerError = `The workflow's reduce failed on event ${sequence} (${payload.type}): ${faultOf(error)}`;
  }
  const changed = () => state !== before.state && !isDeepStrictEqual(state, before.state);
  const run = reduceRun(before.run, event, before.state);

  if (run === undefined) {
    if (stalledSteps !== 0 && changed()) stalledSteps = 0;
  } else if (EffectFailedEvent.is(payload)) {
    stalledSteps += 1;
    ignoredFailure = changed() ? null : payload;
  } else if (payload.type === "EffectCompleted") {
    stalledSteps += 1;
  } else if (payload.type === "WaitEnded") {
    const { wait } = before.run;
    const tookTime = wait !== null && Date.parse(wait.until) > Date.parse(wait.since);
    stalledSteps = tookTime && changed() ? 0 : stalledSteps + 1;
  } else if (payload.type === "OrchestrationResumed") {
    stalledSteps = 0;
    ignoredFailure = null;
  }
  const copyEnd = copyEndAfter(before.copyEnd, event);
  return {
    sequence,
    position,
    copyEnd,
    run: run === undefined || isFinished(before.run) ? before.run : run,
    state,
    reducerError,
    ignoredFailure,
    stalledSteps,
  };
}
