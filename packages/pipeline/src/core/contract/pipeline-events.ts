import type { EventDefinition } from "@correx/events";
import {
  InvocationFailedEvent,
  InvocationProgressedEvent,
  InvocationSucceededEvent,
  MachineSleptEvent,
  NoteDeliveredEvent,
} from "./agent-events.js";
import {
  BaseFetchedEvent,
  BranchPushedEvent,
  CommitCreatedEvent,
  CommitNotFoundEvent,
  CommitRejectedEvent,
  CommitsReplayedEvent,
  ConflictUnresolvedEvent,
  PublishFailedEvent,
  PullRequestOpenedEvent,
  StepUnchangedEvent,
} from "./branch-events.js";
import { type LaneEvent, laneEvents } from "./lane-events.js";
import { RunOpenedEvent } from "./opening.js";
import {
  ChangeAppliedEvent,
  MarkersFoundEvent,
  PauseScheduledEvent,
  PlanApprovedEvent,
  PlanEditedEvent,
  RunContinuedEvent,
  RunLandedEvent,
  StepRetriedEvent,
} from "./plan-events.js";
import {
  AnswerGivenEvent,
  RunCreatedEvent,
  SettingsChangedEvent,
  SettingsReloadedEvent,
  SkipRequestedEvent,
  StepAddedEvent,
  WaitLiftedEvent,
} from "./request-events.js";
import {
  CheckFinishedEvent,
  CheckProbedEvent,
  CheckpointRestoredEvent,
  CheckpointSavedEvent,
  CleanCheckFinishedEvent,
  ItemMarkedEvent,
  NoticeGivenEvent,
  PathsMatchedEvent,
  SetupCompletedEvent,
  SetupFailedEvent,
  SetupFilesLostEvent,
  StepParkedEvent,
  WorktreeOpenedEvent,
  WorktreeReleasedEvent,
} from "./worktree-events.js";

/** The payloads that the pipeline adds to the core's and the engine's. */
export type PipelineEvent =
  | RunCreatedEvent
  | RunOpenedEvent
  | PlanApprovedEvent
  | PlanEditedEvent
  | StepRetriedEvent
  | PauseScheduledEvent
  | ChangeAppliedEvent
  | MarkersFoundEvent
  | RunContinuedEvent
  | RunLandedEvent
  | SettingsChangedEvent
  | SettingsReloadedEvent
  | AnswerGivenEvent
  | StepAddedEvent
  | SkipRequestedEvent
  | WaitLiftedEvent
  | MachineSleptEvent
  | InvocationProgressedEvent
  | NoteDeliveredEvent
  | InvocationSucceededEvent
  | InvocationFailedEvent
  | WorktreeOpenedEvent
  | SetupCompletedEvent
  | SetupFailedEvent
  | SetupFilesLostEvent
  | WorktreeReleasedEvent
  | CheckpointSavedEvent
  | CheckpointRestoredEvent
  | StepParkedEvent
  | ItemMarkedEvent
  | PathsMatchedEvent
  | CheckFinishedEvent
  | CheckProbedEvent
  | CleanCheckFinishedEvent
  | NoticeGivenEvent
  | CommitCreatedEvent
  | CommitRejectedEvent
  | CommitNotFoundEvent
  | StepUnchangedEvent
  | BaseFetchedEvent
  | CommitsReplayedEvent
  | ConflictUnresolvedEvent
  | BranchPushedEvent
  | PullRequestOpenedEvent
  | LaneEvent
  | PublishFailedEvent;

/** Their definitions, for a store's `events` option. */
export const pipelineEvents: readonly EventDefinition<PipelineEvent>[] = [
  RunCreatedEvent,
  RunOpenedEvent,
  PlanApprovedEvent,
  PlanEditedEvent,
  StepRetriedEvent,
  PauseScheduledEvent,
  ChangeAppliedEvent,
  MarkersFoundEvent,
  RunContinuedEvent,
  RunLandedEvent,
  SettingsChangedEvent,
  SettingsReloadedEvent,
  AnswerGivenEvent,
  StepAddedEvent,
  SkipRequestedEvent,
  WaitLiftedEvent,
  MachineSleptEvent,
  InvocationProgressedEvent,
  NoteDeliveredEvent,
  InvocationSucceededEvent,
  InvocationFailedEvent,
  WorktreeOpenedEvent,
  SetupCompletedEvent,
  SetupFailedEvent,
  SetupFilesLostEvent,
  WorktreeReleasedEvent,
  CheckpointSavedEvent,
  CheckpointRestoredEvent,
  StepParkedEvent,
  ItemMarkedEvent,
  PathsMatchedEvent,
  CheckFinishedEvent,
  CheckProbedEvent,
  CleanCheckFinishedEvent,
  NoticeGivenEvent,
  CommitCreatedEvent,
  CommitRejectedEvent,
  CommitNotFoundEvent,
  StepUnchangedEvent,
  BaseFetchedEvent,
  CommitsReplayedEvent,
  ConflictUnresolvedEvent,
  BranchPushedEvent,
  PullRequestOpenedEvent,
  PublishFailedEvent,
  ...laneEvents,
];
