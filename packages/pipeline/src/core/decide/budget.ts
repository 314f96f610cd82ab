import { formatDuration, formatMoney } from "@correx/events/text";
import type { RunState } from "../state/state.js";

/** The instant at which the run stops by the clock; infinite if it has none. */
export function deadlineOf({ spec: { budget } }: RunState): number {
  return budget.until === null ? Infinity : Date.parse(budget.until);
}

/** How much longer the run may work. */
export function timeLeftMs(state: RunState): number {
  return Math.min(
    (state.spec.budget.maxTimeMs ?? Infinity) - state.spend.workingMs,
    deadlineOf(state) - state.now,
  );
}

/** How much more the run may spend, as far as agents report it. */
export function moneyLeftUsd({ spec, spend }: RunState): number {
  return (spec.budget.maxCostUsd ?? Infinity) - (spend.costUsd ?? 0);
}

/** Why the run has no time left, or null if it has. */
export function outOfTime(state: RunState): string | null {
  if (timeLeftMs(state) > 0) return null;
  if (deadlineOf(state) <= state.now) return "The time given with --until has come.";
  return `The time budget of ${formatDuration(state.spec.budget.maxTimeMs ?? 0)} is used up. Resume with a higher --max-time.`;
}

/** Why no agent may be called, or null if one may. */
export function outOfBudget(state: RunState): string | null {
  if (moneyLeftUsd(state) > 0) return outOfTime(state);
  const { spec, spend } = state;
  return `The cost budget of ${formatMoney(spec.budget.maxCostUsd ?? 0)} is used up (${formatMoney(spend.costUsd ?? 0)} spent). Resume with a higher --max-cost.`;
}
