export {
  ALREADY_DRIVING,
  type ChatLine,
  chatHelp,
  parseChatLine,
  type SlashCommand,
} from "./chat/chat-line.js";
export { Conversation, type WordedProposal } from "./chat/conversation.js";
export { chatServerTools, operationTools, type ServedTool } from "./chat/served-tools.js";
export { isUsageError, usageError } from "./errors.js";
export { continueFromPullRequest } from "./forge/feedback.js";
export { readIssue } from "./forge/issue-task.js";
export { type WatchOptions, watch } from "./forge/watcher.js";
export { queuedResult, wakeRunner } from "./operations/changes.js";
export { noChange } from "./operations/look-ups.js";
export {
  fieldOf,
  type Operation,
  type OperationContext,
  type OperationResult,
  readField,
  takesRun,
} from "./operations/operation.js";
export { OPERATIONS, operationNamed } from "./operations/table.js";
export { detectProject } from "./project/detect-project.js";
export { examine, type Finding } from "./project/examine.js";
export { ignoredEnvFiles, runGit } from "./project/git-command.js";
export { settingsTemplate } from "./project/settings-template.js";
export { detachRun, type RunChanges, Starter } from "./runner/detach.js";
export { Notifier } from "./runner/notifier.js";
export { concludeRound, keepSmall, Runner } from "./runner/runner.js";
export { agentNames } from "./runs/choose-team.js";
export { requireDatabase, withoutLoosePassword } from "./runs/database-url.js";
export { findRun, runIds } from "./runs/find-run.js";
export { followRun, type RunListener } from "./runs/follow-run.js";
export {
  approvePlan,
  continueRun,
  type Decided,
  goOn,
  nothingToResume,
  retryStep,
  undoStep,
} from "./runs/go-on.js";
export { addNote, assertSteerable } from "./runs/notes.js";
export { openRuns, type Run, type Runs } from "./runs/open-runs.js";
export {
  chosenDirectory,
  type Environment,
  findCheckout,
  isInsideRun,
  type Place,
  SETTINGS_FILE,
  typedPath,
} from "./runs/places.js";
export { applyPlanFile, draftOf, editInEditor } from "./runs/plan-drafts.js";
export { readTask, runAndTask } from "./runs/read-task.js";
export { type LogLine, RunLog } from "./runs/run-log.js";
export {
  createRun,
  type DrivingOptions,
  prepareResume,
  prepareRun,
  type StartOptions,
} from "./runs/start-run.js";
export { type Hint, nextSteps, talkingHints } from "./text/next-steps.js";
export { oneLine, safeJson, shellWord, wrap } from "./text/plain.js";
export { noteRow, planLines } from "./text/status.js";
export { suggestion } from "./values/nearest.js";
export { parseDuration, parseWholeNumber, readFlag } from "./values/values.js";
export { formatClock, formatInstant, shortId } from "./wording/format.js";
export { lookUpLabel } from "./wording/proposals.js";
export { activeNotes, hasEnded, planProgress, stateOf } from "./wording/run-state.js";
export {
  activityText,
  currentActivity,
  parallelSummary,
  stepsAtOnce,
  stepsInSight,
  stepWork,
  waitingSteps,
  workOf,
} from "./wording/work.js";
