export { type PipelineEvent, pipelineEvents } from "./core/contract/pipeline-events.js";
export { type ReviewIssue, ROLES, type Role } from "./core/contract/results.js";
export type { Budget, CheckSpec, Policy, SandboxSpec, Team } from "./core/contract/run-spec.js";
export { describeEvent } from "./core/narration/describe-event.js";
export { progressLine } from "./core/narration/progress-line.js";
export { renderReport } from "./core/report/render-report.js";
export type { CommitReport, RunReport, SpendReport } from "./core/report/run-report.js";
export type { StepEntry, StepHistory } from "./core/report/step-history.js";
export type { NoteState, NoteView, RunSummary, RunView, StepView } from "./core/view-types.js";
export { PipelineError, type PipelineErrorCode } from "./errors.js";
export { trySandbox } from "./run/confine.js";
export { createPipeline, type PipelineOptions } from "./run/create-pipeline.js";
export { findRemotes, findRepository } from "./run/find-repository.js";
export type {
  Cleaning,
  CleanOptions,
  DriveOptions,
  Landing,
  LandOptions,
  Pipeline,
  PipelineQueue,
  PipelineWorker,
  RunActivity,
  RunRequest,
  WorkerDriveOptions,
  WorkerTurn,
} from "./run/pipeline.js";
export type { ContinueRequest, PlanChanges, Revisit, RevisitOptions } from "./run/revision-types.js";
