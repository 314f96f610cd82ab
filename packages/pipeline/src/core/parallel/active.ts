import type { PlannedStep } from "../contract/results.js";
import { doingOf } from "../state/running-effect.js";
import type { RunState } from "../state/state.js";
import type { RunView } from "../view-types.js";
import { lanesIn } from "./lane.js";

/** The steps that are being worked on, in a child or in the run's own worktree, lowest first. */
export function activeSteps(state: RunState): NonNullable<RunView["active"]> {
  const { work, lifecycle } = state;
  if (lifecycle.status !== "RUNNING") return [];
  const own =
    work.step !== null && work.begunAtMs !== null
      ? [{ step: work.step, slot: 0, stage: lifecycle.stage, doing: doingOf(state) }]
      : [];
  const children = lanesIn(state, "working").map(({ step, slot, progress }) => ({
    step,
    slot: slot ?? 0,
    stage: progress?.stage ?? null,
    doing: progress?.doing ?? null,
    ...(progress?.waiting && { waitingUntil: progress.waiting.until }),
  }));
  return [...own, ...children].sort((a, b) => a.step - b.step);
}

export const NO_ROOM = "Each step of the plan comes after the one before it, so none will run in parallel.";

/** Whether a plan leaves no room for the parallel work that was asked for. */
export function isSerial(
  parallel: number | undefined,
  steps: readonly Pick<PlannedStep, "after" | "follows">[],
): boolean {
  const followsLast = ({ after, follows }: (typeof steps)[number], index: number): boolean =>
    index === 0 || (!after && !follows) || [...(after ?? []), ...(follows ?? [])].includes(index);
  return (parallel ?? 1) > 1 && steps.length > 1 && steps.every(followsLast);
}
