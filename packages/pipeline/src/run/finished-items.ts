import type { RunSpec } from "../core/contract/run-spec.js";
import { itemOf, undoOf } from "../core/state/order.js";
import type { Step } from "../core/state/state.js";
import { markDone } from "../task-files/mark-done.js";
import { chainOf, type LoadedRun, type Parts } from "./parts.js";

/** A task's list, and the steps that finished items of it. */
export interface FinishedItems {
  readonly spec: RunSpec;
  readonly finished: readonly Step[];
  /** Their numbers in the list. */
  readonly items: readonly number[];
  /** Those of the items that were finished when the work last landed, and have since been undone. */
  readonly undone: readonly number[];
}

/** The lists, of a run and those that it continues, that have marks to change. */
export async function finishedItems(parts: Parts, run: LoadedRun): Promise<FinishedItems[]> {
  const chain = (await chainOf(parts, run)).map(({ state }) => state);
  const done = finishedSteps(run.state.steps);
  const landed = finishedSteps(chain.findLast((state) => state.landed)?.steps ?? []);
  const takenBack = landed.filter((step) => !done.some(({ number }) => number === step.number));
  const specs = new Map(chain.map(({ spec }) => [spec.firstStep ?? 1, spec]));
  return [...specs.values()].flatMap((spec) => {
    const itemsOf = (steps: readonly Step[]) => steps.flatMap(({ number }) => itemOf(spec, number) ?? []);
    const finished = done.filter(({ number }) => itemOf(spec, number) !== null);
    const [items, undone] = [itemsOf(done), itemsOf(takenBack)];
    return items.length + undone.length > 0 ? [{ spec, finished, items, undone }] : [];
  });
}

/** A step that was undone is not finished. */
function finishedSteps(steps: readonly Step[]): Step[] {
  return steps.filter(
    ({ number, state }) => ["committed", "unchanged"].includes(state) && !undoOf(steps, number, "committed"),
  );
}

/** A task file's text with what a run finished of it marked. Until the run lands, the person's copy lacks those marks. */
export async function withMarks(
  parts: Parts,
  run: LoadedRun,
  file: string | null,
  text: string,
): Promise<string> {
  let marked = text;
  for (const { spec, items, undone } of await finishedItems(parts, run)) {
    if (file !== null && (spec.source?.original ?? spec.source?.path) === file)
      marked = (await markDone(marked, spec, items, undone)).text;
  }
  return marked;
}
