export {
  ALREADY_DRIVING,
  type ChatLine,
  chatHelp,
  OpenProposals,
  parseChatLine,
  type SlashCommand,
} from "./chat/chat-line.js";
export { type Answer, type AskOptions, Conversation, type WordedProposal } from "./chat/conversation.js";
export { chatServerTools, operationTools, type ServedTool } from "./chat/served-tools.js";
export { streamAnswer } from "./chat/stream-answer.js";
export { isUsageError, usageError } from "./errors.js";
export { readIssue } from "./forge/issue-task.js";
export { type WatchOptions, watch } from "./forge/watch.js";
export { noChange } from "./operations/look-ups.js";
export {
  type CommandLine,
  fieldOf,
  type Operation,
  type OperationContext,
  type OperationResult,
  readField,
  takesRun,
} from "./operations/operation.js";
export { withoutSecrets } from "./operations/safe-text.js";
export { OPERATIONS, operationNamed } from "./operations/table.js";
export { detectProject } from "./project/detect-project.js";
export { examine, type Finding } from "./project/examine.js";
export { ignoredEnvFiles, runGit } from "./project/git-command.js";
export { settingsTemplate } from "./project/settings-template.js";
export { detachRun, type RunChanges, Starter } from "./runner/detach.js";
export { Runner } from "./runner/runner.js";
export { type WorkerOptions, work } from "./runner/worker.js";
export { listWithArchive, setArchived } from "./runs/archive.js";
export { agentNames } from "./runs/choose-team.js";
export { withoutLoosePassword } from "./runs/database-url.js";
export { findRun, runIds } from "./runs/find-run.js";
export { followRun, type RunListener } from "./runs/follow-run.js";
export { addNote, assertSteerable } from "./runs/notes.js";
export { openRuns, type Run, type Runs } from "./runs/open-runs.js";
export {
  chosenDirectory,
  type Environment,
  findCheckout,
  isInsideRun,
  type Place,
  SETTINGS_FILE,
} from "./runs/places.js";
export { applyPlanFile, draftOf, editInEditor } from "./runs/plan-drafts.js";
export { readTask, runAndTask } from "./runs/read-task.js";
export { remoteStart, servedRepositories } from "./runs/remote-start.js";
export { type LogLine, RunLog } from "./runs/run-log.js";
export { type Hint, nextSteps, talkingHints } from "./text/next-steps.js";
export { oneLine, safeJson, shellWord, wrap } from "./text/plain.js";
export { noteRow, planLines } from "./text/status.js";
export { parseDuration, parseWholeNumber, readFlag, suggestion } from "./values/values.js";
export { formatClock, formatInstant } from "./wording/format.js";
export { activeNotes, planProgress, stateOf } from "./wording/run-state.js";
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
