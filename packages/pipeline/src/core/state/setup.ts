import type { CheckSpec } from "../contract/run-spec.js";
import { forgetFailures, UNTRIED_CHECK } from "./checks.js";
import type { RunPayload } from "./run-event.js";
import type { CheckRecord, RunState } from "./state.js";
import { withWorktree } from "./worktree.js";

/** Follows when `copy` and the set-up are due again in a worktree that has had them, and reloads the settings. */
export function reduceSetup(state: RunState, payload: RunPayload): RunState {
  const { worktree, running } = state;
  switch (payload.type) {
    case "SetupCompleted":
      return withWorktree(state, {
        setUp: true,
        services: payload.services,
        recopy: undefined,
        justSetUp: true,
        staleSetUp: false,
      });
    case "CheckFinished":
      // Another step may have added a dependency. The failure then says nothing of the files.
      if (payload.outcome === "passed" || !worktree.staleSetUp || state.spec.setup.length === 0) return state;
      return withWorktree({ ...state, checks: forgetFailures(state.checks) }, { setUp: false });
    case "RunClaimed":
      return withoutServices(state);
    case "EffectStarted": {
      const { type } = payload.effect;
      if (type === "CheckCleanly") return withoutServices(state);
      const mayRemove = type === "CallAgent" || type === "RunCheck";
      return mayRemove && worktree.justSetUp ? withWorktree(state, { justSetUp: false }) : state;
    }
    case "correx.SetupFilesLost": {
      // A check that clears one folder before it builds must not cost a set-up each time.
      const matters = running?.effect.type === "SaveCheckpoint" || (payload.all && !worktree.justSetUp);
      return matters ? withWorktree(state, { setUp: false, recopy: worktree.recopy ?? "missing" }) : state;
    }
    case "correx.SettingsReloaded": {
      const { settings } = payload;
      return {
        ...withWorktree(state, { setUp: false, recopy: "all" }),
        spec: { ...state.spec, ...settings },
        checks: settings.checks.map((check) => recordOf(state, check)),
        work: { ...state.work, fixing: null, idleRound: null, matched: null, probes: {}, cleanFailure: null },
        branch: { ...state.branch, cleanTree: undefined },
      };
    }
    default:
      return state;
  }
}

/** Services end with the runner that started them, and make way for those of a clean checkout. */
function withoutServices(state: RunState): RunState {
  return state.worktree.services ? withWorktree(state, { setUp: false, services: undefined }) : state;
}

/** Only passes of the same command are kept: a failure may have come from what the person has just put right. */
function recordOf({ spec, checks }: RunState, { run }: CheckSpec): CheckRecord {
  const record = checks[spec.checks.findIndex((old) => old.run === run)];
  return record && record.proven !== "never" ? { ...record, failure: null } : UNTRIED_CHECK;
}
