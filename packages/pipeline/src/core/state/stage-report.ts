import type { StageReport } from "@correx/engine";
import { plural } from "@correx/events/text";
import type { RoleResult } from "../contract/results.js";
import { clip, shortHash } from "../text.js";
import { checkResults, describeProblems, problemsOf } from "./problems.js";
import type { RunPayload } from "./run-event.js";
import type { RunState } from "./state.js";

const MAX_SUMMARY = 400;

/** Keeps what the current stage has come to, in prose, for the moment when the run leaves it. */
export function reduceStageReport(state: RunState, payload: RunPayload): RunState {
  if (payload.type === "StageCompleted" || payload.type === "StageFailed")
    return { ...state, stageReport: null };
  const stageReport = reportOf(state, payload);
  return stageReport ? { ...state, stageReport } : state;
}

function reportOf(state: RunState, payload: RunPayload): StageReport | null {
  switch (payload.type) {
    case "InvocationSucceeded":
      return resultReport(state, payload.result);
    case "InvocationFailed":
      return { failure: `${payload.agent} gave no result (${payload.kind.replace("_", " ")}).` };
    case "CheckFinished":
      return checksReport(state);
    case "correx.CleanCheckFinished":
      return payload.failure
        ? { failure: `Failing on a clean checkout: \`${payload.failure.command}\`.` }
        : { summary: "The checks pass on a clean checkout." };
    case "CommitCreated":
      return { summary: `Committed ${shortHash(payload.commit)}: ${clip(payload.subject, MAX_SUMMARY)}` };
    case "correx.QueueMoved":
      return payload.back
        ? { failure: "It fails together with what was merged meanwhile, and goes back to be fixed." }
        : null;
    case "CommitRejected":
      return { failure: "A git hook refused the commit." };
    case "StepUnchanged":
      return { summary: "The step needed no change, so there is no commit." };
    case "StepParked":
      return {
        failure: `The step was ${payload.cause === "stuck" ? "parked" : "skipped"}. ${clip(payload.reason, MAX_SUMMARY)}`,
      };
    case "BaseFetched":
      return payload.commits.length === 0 ? { summary: payload.warning ?? "The base has not moved." } : null;
    case "CommitsReplayed":
      return state.rebase.done ? { summary: `Rebased onto ${shortHash(state.branch.base)}.` } : null;
    case "BranchPushed":
      return { summary: "Pushed the branch." };
    case "PullRequestOpened":
      return { summary: `Opened the pull request ${payload.url}.` };
    case "PublishFailed":
      return { failure: "The branch could not be published. It is safe in the repository." };
    default:
      return null;
  }
}

function resultReport(state: RunState, result: RoleResult): StageReport | null {
  switch (result.role) {
    case "commit":
      return null;
    case "plan":
      return {
        summary: `${plural(result.value.steps.length, "step")}. ${clip(result.value.summary, MAX_SUMMARY)}`,
      };
    case "review": {
      const problems = problemsOf(state);
      if (problems.length > 0)
        return { failure: `The commit is held back: ${describeProblems(state, problems)}.` };
      return { summary: `Approved. ${clip(result.value.summary, MAX_SUMMARY)}` };
    }
    default: {
      const summary = clip(result.value.summary, MAX_SUMMARY);
      return result.value.status === "blocked"
        ? { failure: `The agent is blocked: ${summary}` }
        : { summary };
    }
  }
}

function checksReport(state: RunState): StageReport {
  const failing = checkResults(state).filter(({ result, record }) => result !== "passed" && record.failure);
  if (failing.length === 0) return { summary: "The checks pass." };
  const names = failing.map(({ spec }) => `\`${spec.run}\``).join(", ");
  const expected = failing.every(({ result, record }) => result !== "failed" && record.proven === "never");
  return expected
    ? { summary: `Failing since before any work: ${names}.` }
    : { failure: `Failing: ${names}.` };
}
