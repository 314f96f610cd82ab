import type { RunPayload } from "./run-event.js";
import type { RunState } from "./state.js";

/** Applies a person's changes to the settings. */
export function reduceSettings(state: RunState, payload: RunPayload): RunState {
  const { spec } = state;
  if (payload.type === "SettingsChanged") {
    const {
      team = spec.team,
      budget = spec.budget,
      branch = spec.branch,
      repository = spec.repository,
      publish = spec.publish,
      remote = spec.remote,
      base = spec.base,
      parallel = spec.parallel,
    } = payload;
    const requires = (parallel ?? 1) > 1 ? [...new Set([...state.requires, "parallel"])] : state.requires;
    return {
      ...state,
      requires,
      spec: { ...spec, parallel, team, budget, branch, repository, publish, remote, base },
    };
  }
  // An hour that has passed would pause the run again at once.
  if (
    payload.type === "OrchestrationResumed" &&
    spec.budget.until !== null &&
    Date.parse(spec.budget.until) <= state.now
  ) {
    return { ...state, spec: { ...spec, budget: { ...spec.budget, until: null } } };
  }
  return state;
}
