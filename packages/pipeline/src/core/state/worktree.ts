import type { Checkpoint } from "../contract/checkpoint.js";
import type { PipelineEffect } from "../contract/effects.js";
import type { Role } from "../contract/results.js";
import type { RunPayload } from "./run-event.js";
import type { RunState, Worktree } from "./state.js";

/** Follows whether the worktree can be trusted, and what it is owed if not. */
export function reduceWorktree(state: RunState, payload: RunPayload): RunState {
  const { worktree } = state;
  switch (payload.type) {
    case "RunClaimed":
      return withWorktree(state, { open: false, leavingsExpected: false });
    case "SessionForked":
      return withWorktree(state, { id: null, open: false, released: false });
    case "EffectStarted": {
      const pendingCleanup = cleanupAfter(payload.effect);
      const leavingsExpected = ["RunCheck", "ProbeCheck", "RunSetup", "CreateCommit"].includes(
        payload.effect.type,
      );
      // The set-up that a probe runs is for an older commit.
      const setUp = worktree.setUp && !(payload.effect.type === "ProbeCheck" && payload.effect.setUp);
      return pendingCleanup ? withWorktree(state, { pendingCleanup, setUp, leavingsExpected }) : state;
    }
    case "WorktreeOpened": {
      const opened = { id: payload.worktreeId, open: true, released: false };
      if (payload.lost) return withWorktree(state, { ...opened, pendingCleanup: "save" });
      // A person may have edited a kept worktree while the run stood still.
      if (!payload.built)
        return withWorktree(state, { ...opened, pendingCleanup: worktree.pendingCleanup ?? "save" });
      return withWorktree(state, {
        ...opened,
        setUp: payload.reused === true,
        staleSetUp: payload.reused,
        recopy: undefined,
        pendingCleanup: null,
        checkpoint: payload.built,
      });
    }
    case "WorktreeReleased":
      return withWorktree(state, { open: false, released: true });
    case "CheckpointSaved":
    case "correx.ChangeApplied":
    case "correx.ItemMarked":
      return withWorktree(state, { checkpoint: payload.checkpoint, pendingCleanup: null });
    case "CheckpointRestored":
      return withWorktree(state, { pendingCleanup: null });
    case "CommitRejected":
    case "CommitNotFound":
      return withWorktree(state, { pendingCleanup: "restore" });
    default:
      return state;
  }
}

function cleanupAfter(effect: PipelineEffect): Worktree["pendingCleanup"] {
  switch (effect.type) {
    case "CallAgent":
      return mayEdit(effect.brief.role) ? "save" : "restore";
    case "RunSetup":
    case "ProbeCheck":
    case "ApplyChange":
    case "MarkItem":
    case "RunCheck":
    case "ReplayCommits":
    case "ConcludeConflict":
      return "restore";
    case "CreateCommit":
      return "find-commit";
    default:
      return null;
  }
}

function mayEdit(role: Role): boolean {
  return role === "develop" || role === "fix" || role === "resolve";
}

export function withWorktree(state: RunState, change: Partial<Worktree>): RunState {
  return { ...state, worktree: { ...state.worktree, ...change } };
}

/** The last checkpoint. Only the opening of the first worktree comes before there is one. */
export function checkpointOf({ worktree }: RunState): Checkpoint {
  if (!worktree.checkpoint) throw new Error("The run's log shows work before its worktree was made.");
  return worktree.checkpoint;
}

/** Whether the files differ from the last commit. */
export function hasChanges({ worktree: { checkpoint } }: RunState): boolean {
  return checkpoint !== null && checkpoint.tree !== checkpoint.headTree;
}

/** Whether the current work has changed a file, apart from marking its item as done. */
export function hasOwnChanges(state: RunState): boolean {
  const { marked } = state.work;
  return (
    hasChanges(state) &&
    !(marked && marked.before.tree === marked.before.headTree && marked.tree === checkpointOf(state).tree)
  );
}

/** The last checkpoint without its uncommitted changes. */
export function lastCommitOf(state: RunState): Checkpoint {
  const { head, headTree } = checkpointOf(state);
  return cleanCheckpoint(head, headTree);
}

/** The checkpoint of a branch that stands at a commit, with no changes. */
export function cleanCheckpoint(commit: string, tree: string): Checkpoint {
  return { commit, head: commit, headTree: tree, tree, detached: false };
}
