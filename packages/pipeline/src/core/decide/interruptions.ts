import type { PipelineEffect } from "../contract/effects.js";
import { needsBaseline } from "../state/checks.js";
import type { RunState } from "../state/state.js";

/** Whether the running effect is long work on a step that a person has skipped, which is stopped and not waited for. */
export function isAbandoned({ running, work, checks }: RunState): boolean {
  // The checks before any work belong to no step.
  const begun = !checks.some(needsBaseline);
  return work.skip && begun && running !== null && isLong(running.effect);
}

/**
 * The cleanup that cannot wait for the resume when a run stops in its running effect; null if all can.
 * `finished` says that the effect gave its result all the same.
 */
export function cleanupBeforeStop(
  { running, worktree, spec }: RunState,
  finished: boolean,
): PipelineEffect | null {
  const { pendingCleanup, checkpoint } = worktree;
  if (!running || !checkpoint || !isLong(running.effect)) return null;
  // What differs at the resume is then the person's own work, and is kept.
  if (pendingCleanup === "restore" && !finished)
    return { type: "RestoreCheckpoint", checkpoint, ...(worktree.leavingsExpected && { expected: true }) };
  // A queued run may go on at another host, which has the agent's edits only if they are saved now.
  if (pendingCleanup === "save" && spec.remote)
    return { type: "SaveCheckpoint", head: checkpoint.head, detached: checkpoint.detached };
  return null;
}

function isLong({ type }: PipelineEffect): boolean {
  return type === "CallAgent" || type === "RunCheck" || type === "ProbeCheck";
}
