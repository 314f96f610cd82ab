import type { NoteView, RunSummary, RunView } from "@correx/pipeline";

/** A run's state in a word or two. Unlike its status, it tells a dead runner from a live one. */
export type RunState =
  | "not started"
  | "queued"
  | "running"
  | "waiting"
  | "runner died"
  | "paused"
  | "failed"
  | "cancelled"
  | "completed";

/** The states of a step that can still be steered, skipped or edited. */
export const UNFINISHED: readonly string[] = ["pending", "active", "stuck"];

/** Whether a run is over for good. */
export function hasEnded({ status, cancelled }: RunSummary): boolean {
  return status === "COMPLETED" || cancelled;
}

/** The notes that have not been withdrawn. */
export function activeNotes({ notes }: Pick<RunView, "notes">): NoteView[] {
  return notes.filter(({ state }) => state !== "withdrawn");
}

/** The state that every front end shows for a run. */
export function stateOf(run: RunSummary): RunState {
  if (run.cancelled) return "cancelled";
  if (run.queued) return Date.parse(run.waitingUntil ?? "") > Date.now() ? "waiting" : "queued";
  if (run.status === "IDLE") return "not started";
  if (run.status !== "RUNNING") return run.status.toLowerCase() as Lowercase<typeof run.status>;
  if (!run.runnerAlive) return "runner died";
  return run.waitingUntil === null ? "running" : "waiting";
}

/** When a change that is logged now takes effect, if no runner is there to act on it. */
export function whenResumed(run: RunSummary): string {
  const verb = run.awaitingApproval ? "approve" : "resume";
  return run.runnerAlive || run.queued ? "" : ` The run is stopped; to go on: correx ${verb} ${run.id}`;
}

/** A run's state in a row of a list, which has no other room for its parked steps: `completed, 1 parked`. */
export function listedState(run: RunSummary): string {
  if (run.continuedBy) return `${stateOf(run)}, continued`;
  const more = [
    run.awaitingApproval && "to approve",
    run.landed && "landed",
    run.counts?.parked && `${run.counts.parked} parked`,
  ];
  return [stateOf(run), ...more].filter(Boolean).join(", ");
}

/** Such as `2 of 4 done, 1 parked, 1 skipped`. */
export function planProgress({ counts, stepCount }: RunSummary): string {
  const { done = 0, parked, skipped } = counts ?? {};
  return [`${done} of ${stepCount} done`, parked && `${parked} parked`, skipped && `${skipped} skipped`]
    .filter(Boolean)
    .join(", ");
}

/** The same count as `2/4`, for a row of a list. */
export function stepFraction({ counts, stepCount }: RunSummary): string {
  return `${counts?.done ?? 0}/${stepCount}`;
}
