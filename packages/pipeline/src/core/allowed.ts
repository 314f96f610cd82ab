import { isFinished } from "./state/lifecycle.js";
import { awaitsApproval } from "./state/revision.js";
import type { RunState } from "./state/state.js";
import type { RunSummary } from "./view-types.js";

/** A summary as this version makes it. */
export type CountedSummary = RunSummary & Required<Pick<RunSummary, "counts">>;

/** When each operation that changes a run is allowed. Front ends offer what this says, and work nothing out. */
const RULES: Readonly<Record<string, (state: RunState, run: CountedSummary) => boolean>> = {
  steer: (_, run) => !isFinished(run),
  withdraw: ({ notes }, run) => !isFinished(run) && notes.some(({ state }) => state !== "withdrawn"),
  add: ({ planned }, run) => planned && !isFinished(run),
  skip: (_, run) => {
    const { total, done, parked, skipped } = run.counts;
    return !isFinished(run) && done + parked + skipped < total;
  },
  edit_plan: ({ planned }, run) => planned && !isFinished(run),
  approve: (state, run) => awaitsApproval(state) && !isFinished(run),
  retry: ({ continuedBy }, { counts }) => continuedBy === null && counts.parked + counts.skipped > 0,
  undo: ({ continuedBy, planned, steps }) =>
    continuedBy === null && planned && steps.some(({ state }) => state === "committed"),
  continue: ({ continuedBy }, run) => isFinished(run) && continuedBy === null,
  pause: (_, { status }) => status === "RUNNING" || status === "IDLE",
  resume: (_, run) => !isFinished(run) && (run.waitingUntil !== null || (!run.runnerAlive && !run.queued)),
  cancel: (_, run) => !isFinished(run),
  fork: () => true,
  pr: ({ branch, landed, continuedBy }, run) =>
    isFinished(run) && landed === null && continuedBy === null && branch.commitCount > 0,
  land: ({ branch, spec, landed, continuedBy }, run) =>
    isFinished(run) &&
    landed === null &&
    continuedBy === null &&
    (branch.commitCount > 0 || (spec.source?.tick === "land" && run.counts.done > 0)),
};

/** The names of the operations that may change a run now. */
export function allowedOperations(state: RunState, run: CountedSummary): readonly string[] {
  return Object.entries(RULES).flatMap(([name, allows]) => (allows(state, run) ? [name] : []));
}
