import { idle, pause, perform, type Task, wait } from "@correx/engine";
import type { PipelineTask } from "../contract/effects.js";
import { outOfBudget, outOfTime } from "../decide/budget.js";
import { decideCall, type RunDecision } from "../decide/call.js";
import { decideWork } from "../decide/work.js";
import { currentStep, marksItem } from "../state/order.js";
import { outsideFailure } from "../state/outside.js";
import { problemsOf, stuckReason } from "../state/problems.js";
import type { RunState } from "../state/state.js";
import { checkpointOf, hasChanges } from "../state/worktree.js";
import { changeOf } from "./candidate.js";
import { askingLane, childName, isBetweenMerges, lanesIn, reservedUsd } from "./lane.js";

const stage = "steps";

/** The children that should be running, or the removal of their slots. */
export function slotTasks(state: RunState | null): readonly Task<PipelineTask>[] {
  if (!state) return [];
  if (state.parallel.removingSlots) return [["slots", { type: "RemoveSlots" }]];
  return lanesIn(state, "working").map(({ step }) => [childName(state, step), { type: "RunStep", step }]);
}

/** Decides for a run that has steps left, whether it develops them itself or merges what its children offer. */
export function decideSteps(state: RunState): RunDecision | null {
  if (state.parallel.removingSlots) return idle();
  if (isBetweenMerges(state) && state.parallel.lanes.length > 0) return decideQueue(state);
  const decision = state.work.merging ? decideMerge(state) : decideWork(state);
  if (decision?.kind !== "perform" || decision.effect.type !== "CallAgent") return decision;
  const { effect } = decision;
  const reserved = reservedUsd(state);
  if (effect.maxCostUsd === undefined || reserved === 0) return decision;
  const maxCostUsd = effect.maxCostUsd - reserved;
  return maxCostUsd > 0 ? { ...decision, effect: { ...effect, maxCostUsd } } : idle();
}

function decideQueue(state: RunState): RunDecision {
  const [next] = lanesIn(state, "ready");
  const asking = askingLane(state);
  const stuck = asking?.candidate?.stuck;
  if (stuck?.cause === "outside") return pause(stuck.reason);
  if (stuck) return pause(`Step ${asking?.step} is stuck. ${stuck.reason}`);
  if (next)
    return perform({ type: "MoveQueue", step: next.step, back: false }, { stage: `step-${next.step}/merge` });

  const working = lanesIn(state, "working");
  const overBudget = working.length === 0 ? outOfBudget(state) : outOfTime(state);
  if (overBudget) return pause(overBudget);
  // The run waits, for all to see, when every child does.
  const waits = working
    .flatMap(({ progress }) => progress?.waiting ?? [])
    .filter(({ until }) => Date.parse(until) > state.now);
  const [soonest] =
    waits.length === working.length ? waits.toSorted((a, b) => a.until.localeCompare(b.until)) : [];
  return soonest ? wait(soonest.until, { reason: soonest.reason ?? undefined, stage }) : idle({ stage });
}

/** Applies a candidate to the tip, has conflicts resolved, and verifies the result as any step is verified. */
function decideMerge(state: RunState): RunDecision | null {
  const { step, merging, applied, skip, blocked, reworded } = state.work;
  if (step === null || !merging) return null;
  const merge = { stage: `step-${step}/merge` };
  const handBack = perform({ type: "MoveQueue", step, back: true } as const, merge);
  const offered = changeOf(state, merging.candidate);
  const goesOn = !skip && blocked === null;
  // Work that is to be parked is applied only to join a person's own edits.
  if (!applied && (goesOn || hasChanges(state)))
    return perform(
      {
        type: "ApplyChange",
        commit: offered.commit,
        reverse: false,
        checkpoint: checkpointOf(state),
        ...(goesOn && !reworded && marksItem(state.spec, step) && { marks: step }),
      },
      merge,
    );
  if (applied && goesOn) {
    if (reworded) return handBack;
    if (!merging.resolved) {
      const conflict = {
        commit: offered.commit,
        subject: currentStep(state)?.title ?? "",
        files: applied.conflicts,
      };
      return decideCall(state, { role: "resolve", conflict, unresolved: [] }, merge.stage);
    }
  }
  const decision = decideWork(state);
  const fixes =
    decision?.kind === "perform" &&
    decision.effect.type === "CallAgent" &&
    decision.effect.brief.role === "fix";
  const troubled =
    outsideFailure(state) === null && (stuckReason(state) !== null || problemsOf(state).length > 0);
  // A fix may be slow and an answer slower, so neither is waited for here.
  return troubled && (fixes || decision?.kind !== "perform") ? handBack : decision;
}
