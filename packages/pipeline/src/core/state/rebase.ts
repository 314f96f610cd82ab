import { plural } from "@correx/events/text";
import type { CommitsReplayedEvent } from "../contract/branch-events.js";
import { workOn } from "./initial.js";
import type { RunPayload } from "./run-event.js";
import type { Rebase, RunState } from "./state.js";
import { withWork } from "./work.js";
import { checkpointOf, hasChanges, withWorktree } from "./worktree.js";

type Active = NonNullable<Rebase["active"]>;

/**
 * Follows a rebase, which replays commits on a detached HEAD. The branch moves only at the end, so each
 * resolved conflict is a checkpoint like any other, and an abort has nothing to undo on the branch.
 */
export function reduceRebase(state: RunState, payload: RunPayload): RunState {
  const { active, failure } = state.rebase;
  switch (payload.type) {
    case "BaseFetched": {
      const { base, commits } = payload;
      if (commits.length === 0)
        return withRebase({ ...state, branch: { ...state.branch, base } }, { done: true, lookAgain: false });
      const begun = { base, before: checkpointOf(state), onto: base, todo: commits, replayed: [] };
      return withRebase(withFixesSetAside(state), {
        done: false,
        lookAgain: false,
        active: { ...begun, conflict: null, claimed: false, unresolved: [] },
      });
    }
    case "CommitsReplayed":
      return active ? afterReplay(state, active, payload) : state;
    case "ConflictUnresolved": {
      if (!active) return state;
      const { rounds } = state.work;
      if (rounds >= state.spec.policy.maxFixRounds) {
        return aborted(
          state,
          active,
          `${payload.files.join(", ")} still had conflicts after ${plural(rounds, "attempt")}.`,
        );
      }
      return withRebase(state, { active: { ...active, claimed: false, unresolved: payload.files } });
    }
    case "CheckpointSaved": {
      if (active && state.work.blocked !== null) return aborted(state, active, state.work.blocked);
      const effect = state.running?.effect;
      const adopted = effect?.type === "SaveCheckpoint" && effect.head === null;
      return adopted ? { ...state, branch: { ...state.branch, unreviewed: true } } : state;
    }
    case "OrchestrationResumed":
      if (failure === null)
        return withRebase(state, { lookAgain: state.rebase.done && state.work.step === null });
      // The person may have rebased the branch by hand.
      return withRebase(withWorktree(state, { pendingCleanup: state.worktree.pendingCleanup ?? "adopt" }), {
        failure: null,
      });
    default:
      return state;
  }
}

/** Fixes for a check that was red on the old base did not help, and would only conflict with the person's own. */
function withFixesSetAside(state: RunState): RunState {
  if (!hasChanges(state)) return state;
  const warning = `The base moved while the finish was stuck, so its uncommitted changes were set aside for the rebase. See them with: git show ${checkpointOf(state).commit}`;
  const work = { ...workOn(state.steps, null), answers: state.work.answers };
  return { ...state, work, attempts: null, warnings: [...state.warnings, warning] };
}

function afterReplay(
  state: RunState,
  active: Active,
  { replayed, conflict, checkpoint }: CommitsReplayedEvent,
): RunState {
  const todo = active.todo.slice(replayed.length);
  const all = [...active.replayed, ...replayed];
  const moved = withWork(withWorktree(state, { checkpoint, pendingCleanup: null }), { rounds: 0 });
  if (todo.length > 0) {
    const next = {
      ...active,
      onto: checkpoint.head,
      todo,
      replayed: all,
      conflict,
      claimed: false,
      unresolved: [],
    };
    return withRebase(moved, { active: next });
  }
  const renamed = new Map(all.map(({ from, to }) => [from, to]));
  return {
    ...withWorktree(moved, {
      checkpoint: { ...checkpoint, detached: false },
      pendingCleanup: "restore",
      setUp: false,
    }),
    steps: state.steps.map((step) =>
      step.commit !== null && renamed.has(step.commit)
        ? { ...step, commit: renamed.get(step.commit) ?? null }
        : step,
    ),
    branch: {
      ...state.branch,
      base: active.base,
      commitCount: all.filter(({ to }) => to !== null).length,
      unreviewed: state.branch.unreviewed || checkpoint.tree !== active.before.tree,
    },
    rebase: { done: true, failure: null, active: null },
  };
}

function aborted(state: RunState, { before, conflict }: Active, cause: string): RunState {
  const failure = `The rebase was aborted at a conflict in "${conflict?.subject}", and the branch is as it was. ${cause}`;
  return {
    ...withWorktree(state, { checkpoint: before, pendingCleanup: "restore" }),
    attempts: null,
    work: { ...workOn(state.steps, null), answers: state.work.answers },
    rebase: { done: false, failure, active: null },
  };
}

function withRebase(state: RunState, change: Partial<Rebase>): RunState {
  return { ...state, rebase: { ...state.rebase, ...change } };
}
