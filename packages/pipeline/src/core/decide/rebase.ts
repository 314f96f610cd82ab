import { pause, perform } from "@correx/engine";
import { ALLOW_SECRET, secretLines } from "../contract/checkpoint.js";
import { problemsOf } from "../state/problems.js";
import type { RunState } from "../state/state.js";
import { checkpointOf, hasChanges } from "../state/worktree.js";
import { decideCall, type RunDecision } from "./call.js";

const stage = "rebase";

/** Brings the branch onto the base's tip, one conflict at a time; null if that is not called for now. */
export function decideRebase(state: RunState): RunDecision | null {
  const { active, done, failure, lookAgain } = state.rebase;
  const checkpoint = checkpointOf(state);
  if (failure !== null) return pause(failure);
  if (!active) {
    const { base } = state.branch;
    // Uncommitted changes go through the finish first, or the rebase would drop them.
    const due = !done && !hasChanges(state);
    const again = lookAgain && problemsOf(state).some(({ kind }) => kind === "check");
    const needless = !(due || again) || state.spec.base.ref === null || checkpoint.head === base;
    return needless ? null : perform({ type: "FetchBase", base, head: checkpoint.head }, { stage });
  }
  const { conflict, onto, todo, unresolved } = active;
  if (!conflict) return perform({ type: "ReplayCommits", onto, commits: todo }, { stage });
  if (active.claimed && checkpoint.secrets) {
    const next = `Take it out of the worktree, and resume. ${ALLOW_SECRET}.`;
    return pause(`A conflict's resolution is held back:\n${secretLines(checkpoint)}\n${next}`);
  }
  if (active.claimed) return perform({ type: "ConcludeConflict", conflict, checkpoint }, { stage });
  return decideCall(state, { role: "resolve", conflict, unresolved }, stage);
}
