import type { RunPayload } from "./run-event.js";
import type { RunState } from "./state.js";

/** Follows the push and the pull request. */
export function reducePublishing(state: RunState, payload: RunPayload): RunState {
  const { branch } = state;
  switch (payload.type) {
    case "BranchPushed":
      return { ...state, branch: { ...branch, pushed: payload.head } };
    case "PullRequestOpened":
      return {
        ...state,
        warnings: state.warnings.filter((warning) => warning !== state.publishFailure),
        branch: { ...branch, pullRequestUrl: payload.url, publishFailed: false },
      };
    case "PublishFailed":
      return { ...state, publishFailure: payload.message, branch: { ...branch, publishFailed: true } };
    case "SessionForked":
      return { ...state, branch: { ...branch, pushed: null, pullRequestUrl: null, publishFailed: false } };
    default:
      return state;
  }
}
