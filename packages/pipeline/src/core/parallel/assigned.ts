import type { StepAssignedEvent } from "../contract/lane-events.js";
import { createdRun, workOn } from "../state/initial.js";
import { withSteps } from "../state/order.js";
import type { RunState, Step } from "../state/state.js";
import { workFrom } from "./candidate.js";

/** A child at its first event. It is a run with one step to do, whose checks have had their first run. */
export function assignedRun(assigned: StepAssignedEvent, timestamp: string): RunState {
  const { spec, step, stepCount, checkRecords: checks, checkpoint, candidate } = assigned;
  const run = createdRun({ spec }, timestamp);
  const known = new Map(assigned.steps.map((each) => [each.number, each]));
  const steps = withSteps([], Array(stepCount).fill({ title: "" })).map(
    (blank): Step => known.get(blank.number) ?? { ...blank, state: "unchanged" },
  );
  const problems = candidate?.problems ?? [];
  return {
    ...run,
    planned: true,
    steps,
    checks,
    worktree: { ...run.worktree, checkpoint },
    work: {
      ...workOn(steps, step),
      begunAtMs: 0,
      ...(candidate && {
        ...workFrom(candidate),
        applied: candidate.conflicts && { conflicts: candidate.conflicts },
        fixing: problems.length > 0 ? { problems, tree: checkpoint.tree } : null,
        mergedMeanwhile: candidate.mergedMeanwhile,
        // An answer to a failure that seemed to be outside the code says that it is not.
        probes: candidate.stuck?.cause === "outside" ? null : {},
      }),
    },
  };
}
