export { codeOf, formatDuration, formatMoney, messageOf, plural } from "@correx/events/text";
export { allows, CONTROLS, type ControlName, type Field, inPageWords } from "./controls.js";
export { formatClock, formatInstant } from "./format.js";
export { stepInPlan, withStepMoved, withStepText } from "./plan-items.js";
export { lookUpLabel, NO_MODEL_THREAD, proposalQuestion } from "./proposals.js";
export { planProgress, stateOf, stepFraction } from "./run-state.js";
export { CHECK_OUTCOMES, capitalised, noteOutcome, standingOf, type Tone, workedMs } from "./standing.js";
export { activityText, queueOf, savedOf, stepOfStage, stepsAtOnce, stepWork } from "./work.js";
