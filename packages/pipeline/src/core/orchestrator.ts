import { complete, fail, idle, pause, perform, type Workflow } from "@correx/engine";
import type { PipelineEffect, PipelineTask } from "./contract/effects.js";
import { unmetRequirements } from "./contract/opening.js";
import { planBrief } from "./decide/briefs.js";
import { decideCall, type RunDecision } from "./decide/call.js";
import { decideRebase } from "./decide/rebase.js";
import { decideBaseline, decideWork } from "./decide/work.js";
import { decideWorktree } from "./decide/worktree.js";
import { decideSteps, slotTasks } from "./parallel/queue.js";
import { reduceRun } from "./reducer.js";
import { needsBaseline } from "./state/checks.js";
import { awaitsApproval, pauseIsDue } from "./state/revision.js";
import type { RunState } from "./state/state.js";
import { checkpointOf } from "./state/worktree.js";
import { titleOf } from "./text.js";

/** Decides what a run does next. */
export function decideRun(state: RunState | null): RunDecision {
  if (!state)
    return fail("This session is not a Correx run: it has no RunCreated event.", { code: "not_a_run" });
  const unmet = unmetRequirements(state.requires);
  if (unmet.length > 0)
    return pause(`This run needs a later version of Correx, for: ${unmet.join(", ")}. Update, then resume.`);
  const { halt } = state;
  if (halt) return halt.kind === "pause" ? pause(halt.reason) : fail(halt.reason, { code: halt.code });
  // A released worktree is opened again only if a late note or step leaves something to do.
  if (state.worktree.released && !decideStages(state)) return complete();
  const upkeep = isSetupNeedless(state) ? null : decideWorktree(state);
  return (
    upkeep ?? decideStages(state) ?? (state.parallel.hasSlots ? idle() : perform({ type: "ReleaseWorktree" }))
  );
}

/** The clean check ends the worktree's services, and they are not started again only to be ended. */
function isSetupNeedless(state: RunState): boolean {
  const { open, pendingCleanup, checkpoint } = state.worktree;
  return open && !pendingCleanup && state.branch.cleanTree === checkpoint?.tree && !decideStages(state);
}

/** prepare → plan → each step → rebase → finish → publish. Null when nothing is left. */
function decideStages(state: RunState): RunDecision | null {
  const untried = state.checks.findIndex(needsBaseline);
  if (state.checks[untried]?.start === "timeout") {
    return fail(
      `The check \`${state.spec.checks[untried]?.run}\` timed out before any work, so no agent was called. If it watches for changes, give it the flag that runs it once. If it is slow, give it a longer timeout. Then resume with --reload.`,
      { code: "check_timeout" },
    );
  }
  if (untried !== -1 && !state.rebase.active) return decideBaseline(state, untried);
  if (!state.planned) return decideCall(state, planBrief(state), "plan");
  if (awaitsApproval(state)) return pause("The plan is ready, and waits for approval.");
  if (pauseIsDue(state)) {
    const { after, reason } = state.scheduledPause ?? {};
    return pause(reason ?? `Paused after ${after ? `step ${after}` : "the last step"}, as asked.`);
  }
  if (state.work.step !== null) return decideSteps(state);
  return decideRebase(state) ?? decideWork(state) ?? decidePublishing(state);
}

function decidePublishing(state: RunState): RunDecision | null {
  const { spec, branch } = state;
  const { head } = checkpointOf(state);
  if (!spec.publish || branch.publishFailed || head === branch.base) return null;
  const stage = "publish";
  if (branch.pushed !== head)
    return perform({ type: "PushBranch", remote: spec.publish.remote, head }, { stage });
  if (!spec.publish.pullRequest || branch.pullRequestUrl !== null) return null;
  return perform({ type: "OpenPullRequest", title: titleOf(spec.task) }, { stage });
}

/** The coding workflow, pure. */
export const pipelineWorkflow: Workflow<RunState | null, PipelineEffect | PipelineTask> = {
  initialState: null,
  reduce: reduceRun,
  next: decideRun,
  tasks: slotTasks,
  reportStage: (state) => state?.stageReport ?? undefined,
};
