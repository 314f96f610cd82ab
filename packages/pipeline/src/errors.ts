import { CorrexError } from "@correx/events";

/** Why the pipeline refused a request. */
export type PipelineErrorCode =
  /** The task, an id, a name or a setting is wrong. */
  | "invalid_request"
  /** The repository is missing or cannot be used as it is. */
  | "unusable_repository"
  | "unknown_run"
  /** The run has ended, so the request comes too late. */
  | "run_finished"
  /** The request is fine, but the run or the repository is not in a state for it. */
  | "refused"
  /** The push or the pull request failed. */
  | "publish_failed"
  /** The remote's branch and the run's each have commits that the other lacks. */
  | "branch_diverged";

/** The pipeline refused a request and changed nothing. The message says what to do next. */
export class PipelineError extends CorrexError<PipelineErrorCode> {
  protected static override readonly kind: string = "PipelineError";
}

/** The error for a request that is wrong. */
export function invalid(message: string): PipelineError {
  return new PipelineError("invalid_request", message);
}

/** The error for a request that the run or the repository is not in a state for. */
export function refused(message: string): PipelineError {
  return new PipelineError("refused", message);
}
