import type { Candidate, StepProgressedEvent } from "../contract/lane-events.js";
import type { RunState, Spend } from "../state/state.js";

/** A step on its way from a child to the merge queue, perhaps more than once. */
export interface Lane {
  readonly step: number;
  /** The step's text as its agents were given it. */
  readonly text: string;
  /** `waiting` for a slot or a share of the budget; `ready` for the merge queue; `asking` a person. */
  readonly phase: "waiting" | "working" | "ready" | "merging" | "asking";
  /** The worktree that its child has, from 1. It keeps it until that child ends. */
  readonly slot: number | null;
  /** The most that its child may have spent in all; null with no cost budget. */
  readonly allowanceUsd: number | null;
  /** What its child starts from or, once that has ended, what it left. */
  readonly candidate: Candidate | null;
  /** Its child is to end early: the step is skipped, or a new child starts from its files by a new text or new settings. */
  readonly stop: "skip" | "rewrite" | "restart" | null;
  readonly progress: Pick<StepProgressedEvent, "stage" | "doing" | "waiting"> | null;
  /** Its child's totals, as far as the run has counted them. */
  readonly spend: Spend;
  /** What its child had spent when it got its allowance. */
  readonly grantedAtUsd: number;
  /** The working time of all its children. */
  readonly workingMs: number;
  /** The steps that have been committed since its work last stood on the branch's tip. */
  readonly mergedMeanwhile: readonly number[];
}

/** What a run keeps of its parallel steps. */
export interface Parallel {
  /** In the order of the merge queue. */
  readonly lanes: readonly Lane[];
  /** How many children each step has had that will not be resumed. */
  readonly endedChildren: Readonly<Record<number, number>>;
  /** A slot may have a worktree. */
  readonly hasSlots: boolean;
  /** The slots go while the run finishes. A step that is added meanwhile waits until they are gone. */
  readonly removingSlots: boolean;
  /** When a person last asked for the agents to be tried again. What children met before that no longer counts. */
  readonly liftedAt: number;
  /** The latest spans of time in which anything worked, in order and apart. */
  readonly busy: readonly (readonly [from: number, to: number])[];
  /** Working time that overlapped other work. */
  readonly savedMs: number;
}

export const NO_SPEND: Spend = {
  costUsd: null,
  inputTokens: 0,
  outputTokens: 0,
  workingMs: 0,
  unpricedAgents: [],
};

export const NO_PARALLEL: Parallel = {
  lanes: [],
  endedChildren: {},
  hasSlots: false,
  removingSlots: false,
  liftedAt: 0,
  busy: [],
  savedMs: 0,
};

export function textOf({ steps }: RunState, step: number): string {
  return `${steps[step - 1]?.title}\n${steps[step - 1]?.detail ?? ""}`;
}

export function newLane(state: RunState, step: number): Lane {
  return {
    step,
    text: textOf(state, step),
    phase: "waiting",
    slot: null,
    allowanceUsd: null,
    candidate: null,
    stop: null,
    progress: null,
    spend: NO_SPEND,
    grantedAtUsd: 0,
    workingMs: 0,
    mergedMeanwhile: [],
  };
}

export function laneOf({ parallel }: RunState, step: number | null): Lane | undefined {
  return parallel.lanes.find((lane) => lane.step === step);
}

export function lanesIn({ parallel }: RunState, ...phases: Lane["phase"][]): readonly Lane[] {
  return parallel.lanes.filter(({ phase }) => phases.includes(phase));
}

/** The name of a step's current child, which is also its task's key. */
export function childName({ parallel }: RunState, step: number): string {
  const ended = parallel.endedChildren[step];
  return ended ? `step-${step}-${ended + 1}` : `step-${step}`;
}

/** Whether the run only waits for its children: it has steps left, and is neither merging one nor working on one itself. */
export function isBetweenMerges(state: RunState): boolean {
  const { work, spec, parallel } = state;
  return (
    work.step !== null && work.begunAtMs === null && ((spec.parallel ?? 1) > 1 || parallel.lanes.length > 0)
  );
}

/** The lane whose question the run stops for: at once if the cause is outside the code, else when nothing else can go on. */
export function askingLane(state: RunState): Lane | undefined {
  const asking = isBetweenMerges(state) ? lanesIn(state, "asking") : [];
  const outside = asking.find(({ candidate }) => candidate?.stuck?.cause === "outside");
  return outside ?? (asking.length === state.parallel.lanes.length ? asking[0] : undefined);
}

/** What children may still spend. Nobody else may count on it. */
export function reservedUsd(state: RunState): number {
  return lanesIn(state, "working").reduce(
    (sum, { allowanceUsd, spend }) => sum + Math.max(0, (allowanceUsd ?? 0) - (spend.costUsd ?? 0)),
    0,
  );
}

export function withParallel(state: RunState, change: Partial<Parallel>): RunState {
  return { ...state, parallel: { ...state.parallel, ...change } };
}

/** Changes each lane for which `change` gives something. */
export function mapLanes(
  state: RunState,
  change: (lane: Lane) => Partial<Lane> | false | undefined,
): RunState {
  if (state.parallel.lanes.length === 0) return state;
  return withParallel(state, { lanes: state.parallel.lanes.map((lane) => ({ ...lane, ...change(lane) })) });
}

export function withLane(state: RunState, step: number, change: Partial<Lane>): RunState {
  return mapLanes(state, (lane) => lane.step === step && change);
}
