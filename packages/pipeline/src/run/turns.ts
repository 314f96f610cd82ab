// Steps that start together would share the processors evenly and all reach the merge queue at once, which would stand
// idle until then. When they take turns, the lowest slot first, the queue merges one while the next gets ready.
import type { PipelineEffect } from "../core/contract/effects.js";
import { readySteps } from "../core/state/order.js";
import type { RunState } from "../core/state/state.js";

/** The effects that are all git's local work, and so only wait for a processor. */
const LOCAL: ReadonlySet<PipelineEffect["type"]> = new Set([
  "OpenWorktree",
  "SaveCheckpoint",
  "RestoreCheckpoint",
  "ApplyChange",
  "CreateCommit",
]);

/** After this long, work goes on without holding its turn, so that a slow download or disk delays nobody else. */
const TURN_MS = 250;

/** An effect's rank, or null if it takes no turn. The merge queue gives way only while steps wait for slots. */
export function rankOf(
  { type }: PipelineEffect,
  slot: number,
  { parallel, spec, steps }: RunState,
): number | null {
  if (!LOCAL.has(type)) return null;
  if (slot > 0) return slot;
  return parallel.hasSlots && readySteps(steps).length > (spec.parallel ?? 1) ? Infinity : null;
}

/** Lets a few pieces of work go at once. Of those that wait, the one with the lowest rank is next. */
export class Turns {
  readonly #waiting: { readonly rank: number; readonly begin: () => void }[] = [];
  #free: number;

  constructor(atOnce: number) {
    this.#free = atOnce;
  }

  async take<T>(rank: number, work: () => Promise<T>): Promise<T> {
    if (this.#free > 0) this.#free -= 1;
    else await new Promise<void>((begin) => this.#waiting.push({ rank, begin }));
    let held = true;
    const pass = (): void => {
      if (!held) return;
      held = false;
      const next = this.#waiting.sort((a, b) => a.rank - b.rank).shift();
      if (next) next.begin();
      else this.#free += 1;
    };
    const timer = setTimeout(pass, TURN_MS);
    try {
      return await work();
    } finally {
      clearTimeout(timer);
      pass();
    }
  }
}
