import type { ChangeAppliedEvent, EditedStep, PlanEdit, StepRetriedEvent } from "../contract/plan-events.js";
import { isBetweenMerges, laneOf } from "../parallel/lane.js";
import { clip } from "../text.js";
import { workOn } from "./initial.js";
import { currentStep, firstReady, inOrder, reordered, retriedWith, withStep, withSteps } from "./order.js";
import type { RunPayload } from "./run-event.js";
import type { RunState, Step } from "./state.js";
import { withWork } from "./work.js";

/** Follows what a person does to the plan and its steps: approving, editing, retrying, undoing, and pausing between them. */
export function reduceRevision(state: RunState, payload: RunPayload): RunState {
  const { work } = state;
  switch (payload.type) {
    case "correx.PlanApproved":
      return { ...state, approved: true };
    case "correx.PlanEdited":
      return replanned(afterEdit(state, payload));
    case "correx.StepRetried":
      return replanned(afterRetry(state, payload));
    case "correx.PauseScheduled":
      return revised({ ...state, scheduledPause: { reason: payload.reason ?? null, after: null } });
    case "SteeringNoteAdded":
      return payload.once ? revised(state) : state;
    case "OrchestrationResumed":
      return pauseIsDue(state) ? { ...state, scheduledPause: null } : state;
    case "EffectStarted": {
      const { effect } = payload;
      const develops = effect.type === "CallAgent" && effect.brief.role === "develop";
      if (!develops && effect.type !== "ApplyChange" && effect.type !== "ParkStep") return state;
      return withWork(state, { begunAtMs: work.begunAtMs ?? state.spend.workingMs, reworded: false });
    }
    case "correx.ChangeApplied":
      return afterChange(state, payload);
    case "correx.MarkersFound":
      return withWork(state, { markers: { tree: payload.tree, files: payload.files } });
    case "correx.RunContinued":
      return { ...state, continuedBy: payload.by };
    case "correx.RunLanded":
      return { ...state, landed: { baseName: payload.baseName, commit: payload.commit } };
    case "SessionForked": {
      const { continues } = state.spec;
      const spec = continues ? { ...state.spec, continues: { run: continues.run } } : state.spec;
      return { ...state, spec, continuedBy: null, landed: null };
    }
    default:
      return state;
  }
}

/** Whether the run has a plan that a person has yet to approve. */
export function awaitsApproval({ spec, planned, approved }: RunState): boolean {
  return spec.approve === true && planned && !approved;
}

/** Whether the step that a person wanted to pause after is settled, or gone. */
export function pauseIsDue({ scheduledPause, planned, work, parallel }: RunState): boolean {
  return (
    scheduledPause !== null &&
    parallel.lanes.length === 0 &&
    (scheduledPause.after !== null || (planned && work.step === null))
  );
}

/** An earlier version would pass over the change, so the run is kept from its workers from now on. */
function revised(state: RunState): RunState {
  return state.requires.includes("revision")
    ? state
    : { ...state, requires: [...state.requires, "revision"] };
}

/** A step that has begun goes on. One that has not makes way for whichever is now first. */
function replanned(state: RunState): RunState {
  const { work } = state;
  if (work.step === null || work.begunAtMs !== null) return revised(state);
  const { steps } = work.skip ? withStep(state, work.step, { state: "skipped" }) : state;
  const first = firstReady(steps);
  const attempts = first === work.step ? state.attempts : null;
  return revised({ ...state, steps, attempts, work: workOn(steps, first) });
}

function afterEdit(state: RunState, edit: PlanEdit): RunState {
  const added = edit.steps.filter(({ number }) => number > state.steps.length);
  const edited = new Map(edit.steps.map((step) => [step.number, step]));
  const removed = new Set(edit.removed);
  const { work } = state;
  const current = isBetweenMerges(state) ? null : work.step;
  const steps = withSteps(state.steps, added).map((step): Step => {
    const text = edited.get(step.number);
    if (text) {
      const reworded = !hasSameText(step, text) && { reworded: true };
      return { ...step, detail: undefined, after: undefined, ...text, ...reworded };
    }
    const gone =
      removed.has(step.number) &&
      step.state === "pending" &&
      step.number !== current &&
      !laneOf(state, step.number);
    return gone ? { ...step, state: "skipped" } : step;
  });
  const next = { ...state, steps: reordered(steps, edit.order) };
  if (work.step === null || current === null) return next;
  if (removed.has(work.step)) return withWork(next, { skip: true });
  if (hasSameText(state.steps[work.step - 1], steps[work.step - 1])) return next;
  // The files stay, and the step is developed again from there, by its new text.
  const { begunAtMs, answers, applied, conversation, skip, marked, merging } = work;
  const kept = { begunAtMs, answers, applied, conversation, skip, marked, merging, reworded: true };
  return { ...next, work: { ...workOn(steps, work.step), ...kept } };
}

function hasSameText(one: EditedStep | undefined, other: EditedStep | undefined): boolean {
  return one?.title === other?.title && one?.detail === other?.detail;
}

function afterRetry(state: RunState, { step: number, answer }: StepRetriedEvent): RunState {
  const { work, memory } = state;
  const taken = retriedWith(state.steps, number);
  const question = state.steps[number - 1]?.reason ?? "The step was skipped.";
  const answers = answer === undefined ? [] : [{ question, answer }];
  const steps = state.steps.map((step): Step => {
    if (!taken.has(step.number)) return step;
    const own = step.number === number ? answers : [];
    return { ...step, state: "pending", answers: [...(step.answers ?? []), ...own] };
  });
  return {
    ...state,
    steps: reordered(
      steps,
      inOrder(steps).map((step) => step.number),
    ),
    memory: {
      ...memory,
      answers: [...memory.answers, ...answers.map((each) => ({ ...each, step: number }))],
    },
    // The current step may have been skipped, and not yet set aside.
    work: number === work.step ? { ...work, skip: false, answers: [...work.answers, ...answers] } : work,
  };
}

/** A revert that applies cleanly needs no developer, unless a person has since said more of what they want. */
function afterChange(state: RunState, { conflicts, subject }: ChangeAppliedEvent): RunState {
  const step = currentStep(state);
  const applied = { conflicts: [...new Set([...(step?.saved?.conflicts ?? []), ...conflicts])] };
  if (step?.undoes === undefined || step.saved || state.work.merging) return withWork(state, { applied });
  const message = { subject: `Revert "${clip(subject, 180)}"` };
  const summary = `The commit of step ${step.undoes} was reverted.`;
  const developed = conflicts.length === 0 && !step.answers?.length && !step.reworded;
  return withWork(state, { applied, message, summary, developed });
}
