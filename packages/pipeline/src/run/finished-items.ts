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
}

/** The lists, of a run and those that it continues, that have finished items. One that was undone is not finished. */
export async function finishedItems(parts: Parts, run: LoadedRun): Promise<FinishedItems[]> {
  const { steps } = run.state;
  const done = steps.filter(
    ({ number, state }) => ["committed", "unchanged"].includes(state) && !undoOf(steps, number, "committed"),
  );
  const specs = new Map(
    (await chainOf(parts, run)).map(({ state: { spec } }) => [spec.firstStep ?? 1, spec]),
  );
  return [...specs.values()].flatMap((spec) => {
    const finished = done.filter(({ number }) => itemOf(spec, number) !== null);
    const items = finished.flatMap(({ number }) => itemOf(spec, number) ?? []);
    return finished.length > 0 ? [{ spec, finished, items }] : [];
  });
}

/** A task file's text with what a run finished of it marked. Until the run lands, the person's copy lacks those marks. */
export async function withMarks(
  parts: Parts,
  run: LoadedRun,
  file: string | null,
  text: string,
): Promise<string> {
  let marked = text;
  for (const { spec, items } of await finishedItems(parts, run)) {
    if (file !== null && (spec.source?.original ?? spec.source?.path) === file)
      marked = (await markDone(marked, spec, items)).text;
  }
  return marked;
}
