export { codeOf, formatDuration, formatMoney, messageOf, plural } from "@correx/events/text";
export { formatClock, formatInstant, shortId } from "./format.js";
export { lookUpLabel, proposalQuestion } from "./proposals.js";
export { listedState, planProgress, type RunState, stateOf, stepFraction } from "./run-state.js";
export { activityText, parallelSummary, savedOf, stepWork } from "./work.js";
