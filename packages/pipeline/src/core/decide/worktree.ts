import { perform } from "@correx/engine";
import type { RunState } from "../state/state.js";
import type { RunDecision } from "./call.js";

/** What the worktree needs before any other work; null if nothing. It stays in the current stage. */
export function decideWorktree({ worktree, work, spec, lifecycle, checks }: RunState): RunDecision | null {
  const { checkpoint } = worktree;
  if (!checkpoint)
    return perform({ type: "OpenWorktree", worktreeId: null, checkpoint }, { stage: "prepare" });
  if (!worktree.open) {
    const discarding = worktree.pendingCleanup === "restore" || worktree.pendingCleanup === "find-commit";
    return perform(
      {
        type: "OpenWorktree",
        worktreeId: worktree.id,
        checkpoint,
        ...(discarding && { discarding }),
        ...(worktree.pendingCleanup === "adopt" && { adopting: true }),
      },
      lifecycle.status === "IDLE" ? { stage: "prepare" } : {},
    );
  }
  switch (worktree.pendingCleanup) {
    case "find-commit":
      return perform({ type: "FindCommit", step: work.step, parent: checkpoint.head });
    case "save":
      return perform({ type: "SaveCheckpoint", head: checkpoint.head, detached: checkpoint.detached });
    case "adopt":
      return perform({ type: "SaveCheckpoint", head: null, detached: false });
    case "restore":
      return perform({
        type: "RestoreCheckpoint",
        checkpoint,
        ...(worktree.leavingsExpected && { expected: true }),
        ...(checks.some(({ edits }) => edits === "due") && { keepEdits: true }),
      });
    case null:
      if (worktree.recopy) return perform({ type: "RunSetup", copy: worktree.recopy });
      return worktree.setUp || spec.setup.length === 0 ? null : perform({ type: "RunSetup" });
  }
}
