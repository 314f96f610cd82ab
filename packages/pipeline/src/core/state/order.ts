import type { PlannedStep } from "../contract/results.js";
import type { RunSpec } from "../contract/run-spec.js";
import type { RunState, Step } from "./state.js";

/** The plan with more steps at its end. Their own references count from the first of them. */
export function withSteps(steps: readonly Step[], added: readonly PlannedStep[]): readonly Step[] {
  const last = steps.find(({ place }) => place === steps.length)?.number ?? null;
  const shifted = (numbers: readonly number[]): number[] => numbers.map((number) => number + steps.length);
  const numbered = added.map((step, index): Step => {
    const number = steps.length + index + 1;
    return {
      ...step,
      ...(step.after && { after: shifted(step.after) }),
      ...(step.follows && { follows: shifted(step.follows) }),
      number,
      place: number,
      previous: index === 0 ? last : number - 1,
      state: "pending",
      commit: null,
      ref: null,
      reason: null,
      summary: null,
    };
  });
  return [...steps, ...numbered];
}

/** The step that the current work is on. The plan and the finish have none. */
export function currentStep({ steps, work }: RunState): Step | undefined {
  return work.step === null ? undefined : steps[work.step - 1];
}

/** The plan with one step changed. */
export function withStep(state: RunState, number: number, change: Partial<Step>): RunState {
  const step = state.steps[number - 1];
  return step ? { ...state, steps: state.steps.with(number - 1, { ...step, ...change }) } : state;
}

/** The steps in the plan's order. The state keeps them by number. */
export function inOrder(steps: readonly Step[]): readonly Step[] {
  return steps.toSorted((a, b) => a.place - b.place);
}

/** The steps that come before this one, whether it depends on them or merely follows them. */
export function predecessorsOf({ previous, after, follows }: Step): readonly number[] {
  if (!after && !follows) return previous === null ? [] : [previous];
  return [...new Set([...(after ?? []), ...(follows ?? [])])].sort((a, b) => a - b);
}

/** The steps that may start now, in the plan's order: all that comes before them, however far back, is settled. */
export function readySteps(steps: readonly Step[]): readonly Step[] {
  const unsettled = new Set<number>();
  return inOrder(steps).filter((step) => {
    const waits = predecessorsOf(step).some((number) => unsettled.has(number));
    if (waits || step.state === "pending") unsettled.add(step.number);
    return step.state === "pending" && !waits;
  });
}

/** The step to take next; null if none is left. */
export function firstReady(steps: readonly Step[]): number | null {
  return readySteps(steps)[0]?.number ?? null;
}

/** The plan in a new order, except that what a step depends on is moved in front of it. */
export function reordered(steps: readonly Step[], order: readonly number[]): readonly Step[] {
  const places = new Map<number, Pick<Step, "place" | "previous">>();
  const seen = new Set<number>();
  let previous: number | null = null;
  const put = (number: number): void => {
    const step = steps[number - 1];
    if (!step || seen.has(number)) return;
    seen.add(number);
    if (step.state === "pending") step.after?.forEach(put);
    places.set(number, { place: places.size + 1, previous });
    previous = number;
  };
  for (const number of [...order, ...steps.map((step) => step.number)]) put(number);
  return steps.map((step) => {
    const moved = { ...step, ...places.get(step.number) };
    const overtook = step.follows?.some((number) => (places.get(number)?.place ?? 0) > moved.place);
    return overtook ? { ...moved, follows: moved.previous === null ? [] : [moved.previous] } : moved;
  });
}

/** The plan's order with the next free number put in after so many steps. */
export function orderWith(steps: readonly Step[], place: number): readonly number[] {
  return inOrder(steps)
    .map(({ number }) => number)
    .toSpliced(place, 0, steps.length + 1);
}

/** A step's place, from 1, among the items of the run's own list; null if it is not one of them. */
export function itemOf({ checklist, firstStep = 1 }: RunSpec, step: number): number | null {
  const item = step - firstStep + 1;
  return item >= 1 && item <= (checklist?.length ?? 0) ? item : null;
}

/** Whether a step's commit marks its item as done in the task file. */
export function marksItem(spec: RunSpec, step: number): boolean {
  return itemOf(spec, step) !== null && spec.source?.tick === "commit";
}

/** The step, in one of these states, that undoes another and has not itself been undone. */
export function undoOf(steps: readonly Step[], number: number, ...states: Step["state"][]): Step | undefined {
  return steps.find(
    (step) =>
      step.undoes === number && states.includes(step.state) && !undoOf(steps, step.number, "committed"),
  );
}

/** The steps that a retry of this one takes up: itself, and those that were parked only for its sake. */
export function retriedWith(steps: readonly Step[], number: number): ReadonlySet<number> {
  const taken = new Set([number]);
  for (const step of inOrder(steps)) {
    if (step.state === "parked" && step.dependent && step.after?.some((needed) => taken.has(needed)))
      taken.add(step.number);
  }
  return taken;
}
