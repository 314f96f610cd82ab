import type { RunPayload } from "./run-event.js";
import type { RunState } from "./state.js";

/** Stops the run on what only a person can mend, and lets it go on when they resume it. */
export function reduceHalt(state: RunState, payload: RunPayload): RunState {
  if (payload.type === "OrchestrationResumed") return { ...state, halt: null };
  const halt = haltOf(state, payload);
  return halt ? { ...state, halt } : state;
}

function haltOf(state: RunState, payload: RunPayload): RunState["halt"] {
  switch (payload.type) {
    case "EffectFailed":
      if (payload.code === "signing_failed") return { kind: "pause", reason: payload.message };
      return { kind: "fail", code: payload.code ?? "effect_failed", reason: payload.message };
    case "SetupFailed":
      return {
        kind: "fail",
        code: "setup_failed",
        reason: `The set-up command \`${payload.command}\` failed. Its output is in the run's transcripts/${payload.transcript}. If you change the settings, resume with --reload.`,
      };
    case "CheckFinished":
      if (payload.outcome !== "unstartable" || state.checks[payload.index]?.baseline) return null;
      return {
        kind: "fail",
        code: "check_unstartable",
        reason: `The check \`${state.spec.checks[payload.index]?.run}\` cannot start, so no agent was called. Install what it needs and resume, or change the settings and resume with --reload.`,
      };
    case "correx.NoticeGiven":
      return payload.level === "pause" ? { kind: "pause", reason: payload.text } : null;
    case "CheckpointSaved":
      if (payload.dirtySubmodules.length === 0) return null;
      return {
        kind: "pause",
        reason: `There are edits inside the submodule ${payload.dirtySubmodules.join(", ")}, which no checkpoint or commit of this run holds. Commit and push them there, or undo them, then resume.`,
      };
    case "InvocationFailed":
      if (payload.kind !== "budget") return null;
      return {
        kind: "pause",
        code: "budget",
        reason: `${payload.agent} stopped at the cost budget. Resume with a higher --max-cost.`,
      };
    default:
      return null;
  }
}

/** Collects what the person should know though the run goes on. */
export function reduceWarnings(state: RunState, payload: RunPayload): RunState {
  const added = warningsOf(payload).filter((warning) => !state.warnings.includes(warning));
  return added.length > 0 ? { ...state, warnings: [...state.warnings, ...added] } : state;
}

function warningsOf(payload: RunPayload): readonly string[] {
  switch (payload.type) {
    case "WorktreeOpened":
      return payload.warnings;
    case "BaseFetched":
      return payload.warning ? [payload.warning] : [];
    case "correx.NoticeGiven":
      return payload.level === "warning" ? [payload.text] : [];
    case "CommitCreated": {
      const who = payload.step === null ? "The finish" : `Step ${payload.step}`;
      return (payload.checkEdits ?? []).map((edit) => `${who} ${edit}.`);
    }
    case "PublishFailed":
      return [payload.message];
    default:
      return [];
  }
}
