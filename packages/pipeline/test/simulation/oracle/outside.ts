import { DATABASE_DOWN } from "../world/programs.js";
import { type Case, demand, startsOver } from "./evidence.js";

/** A check that has passed and then fails for an outside cause costs one fix, and parks no item. */
export function outsideTroubleIsCheap({ log }: Case) {
  const green = new Set<string | undefined>();
  let [down, fixes, begun, waived] = [false, 0, false, false];
  let step: number | undefined;
  let outdated = false;
  for (const entry of log) {
    if (entry.type === "EffectStarted" && entry.effect.type === "CallAgent") begun = true;
    if (entry.type === "AnswerGiven") waived = true;
    if (entry.type === "correx.SettingsReloaded") green.clear();
    if (
      ["OrchestrationResumed", "StepParked", "CommitCreated", "StepUnchanged", "CommitsReplayed"].includes(
        entry.type,
      )
    ) {
      if (entry.type === "StepParked" && entry.cause === "stuck")
        demand(!down || waived, "An item was parked for an outside failure", entry);
      [down, fixes] = [false, 0];
    }
    if (entry.type === "CheckFinished") {
      const { run, paths } = entry.checks[entry.index] ?? {};
      if (!begun && entry.outcome === "passed" && !paths) green.add(run);
      down = entry.output === DATABASE_DOWN && green.has(run);
    }
    if (entry.type === "EffectStarted" && entry.effect.type === "CallAgent")
      [step, outdated] = [entry.effect.step?.number, false];
    // A fix that is on its way when the step starts over belongs to the time before.
    outdated ||= startsOver(entry, step);
    if ((entry.type === "WorktreeOpened" && entry.built) || startsOver(entry, step)) fixes = 0;
    if (!down || waived || entry.type !== "InvocationSucceeded" || entry.result.role !== "fix") continue;
    if (entry.result.value.status === "completed" && !outdated) fixes += 1;
    demand(fixes <= 1, "An outside failure cost more than one fix", entry);
  }
}

/** No agent or check meets a worktree that has lost its set-up, a reload sets it up again, and a locked key only pauses. */
export function worktreeIsPrepared({ log }: Case) {
  let reloaded = false;
  for (const entry of log) {
    if (entry.type === "correx.SettingsReloaded") reloaded = true;
    if (entry.type === "SetupCompleted" || (entry.type === "WorktreeOpened" && entry.built)) reloaded = false;
    if (entry.type === "WorkflowFailed")
      demand(entry.code !== "signing_failed", "A locked key failed the run", entry);
    if (entry.type !== "EffectStarted" || !["CallAgent", "RunCheck"].includes(entry.effect.type)) continue;
    demand(!entry.deeds.unprepared && !reloaded, "Work went on without its set-up", entry);
  }
}
