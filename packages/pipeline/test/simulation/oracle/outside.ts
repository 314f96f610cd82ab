import { DATABASE_DOWN } from "../world/programs.js";
import { type Case, demand } from "./evidence.js";

/** A check that has passed and then fails for an outside cause costs one fix, and parks no item. */
export function outsideTroubleIsCheap({ log, spec }: Case) {
  const green = new Set<string | undefined>();
  let [down, fixes, begun, waived] = [false, 0, false, false];
  for (const entry of log) {
    if (entry.type === "EffectStarted" && entry.effect.type === "CallAgent") begun = true;
    if (entry.type === "AnswerGiven") waived = true;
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
      const { run, paths } = spec.checks[entry.index] ?? {};
      if (!begun && entry.outcome === "passed" && !paths) green.add(run);
      down = entry.output === DATABASE_DOWN && green.has(run);
    }
    if (entry.type === "WorktreeOpened" && entry.built) fixes = 0;
    if (!down || waived || entry.type !== "InvocationSucceeded" || entry.result.role !== "fix") continue;
    if (entry.result.value.status === "completed") fixes += 1;
    demand(fixes <= 1, "An outside failure cost more than one fix", entry);
  }
}
