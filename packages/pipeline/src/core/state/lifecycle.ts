import { causeOfWait } from "./health.js";
import type { RunPayload } from "./run-event.js";
import type { Lifecycle, RunState } from "./state.js";

/** Follows the status, stage, wait and runner. */
export function reduceLifecycle(state: RunState, payload: RunPayload): RunState {
  const change = changeOf(state, payload);
  return change ? { ...state, lifecycle: { ...state.lifecycle, ...change } } : state;
}

function changeOf(state: RunState, payload: RunPayload): Partial<Lifecycle> | null {
  const { lifecycle } = state;
  switch (payload.type) {
    case "WorkflowStarted":
      return { status: "RUNNING", stage: payload.startStageId };
    case "TransitionExecuted":
      return { stage: payload.toStageId };
    case "OrchestrationPaused":
      return { status: "PAUSED", reason: payload.reason ?? null, waiting: null };
    case "PauseRequested":
      return { pauseAsked: true };
    case "OrchestrationResumed":
      return { status: "RUNNING", reason: null, pauseAsked: false };
    case "WorkflowCompleted":
      return { status: "COMPLETED", stage: null, waiting: null };
    case "WorkflowFailed":
      return {
        status: "FAILED",
        reason: payload.reason,
        cancelled: payload.code === "cancelled",
        stage: null,
        waiting: null,
      };
    case "WaitStarted": {
      const { until, reason = null } = payload;
      // A run that only waits for its children is at work.
      if (reason === null) return { waiting: null };
      return { waiting: { until, reason, cause: causeOfWait(state, Date.parse(until)) } };
    }
    case "correx.WaitLifted":
    case "WaitEnded":
      return lifecycle.waiting ? { waiting: null } : null;
    case "EffectStarted": {
      const { waiting, runner, hosts } = lifecycle;
      if (!runner || hosts.at(-1) === runner.host) return waiting ? { waiting: null } : null;
      return { waiting: null, hosts: [...hosts.filter((host) => host !== runner.host), runner.host] };
    }
    case "RunClaimed":
      return { runner: { host: payload.host, pid: payload.pid } };
    case "SessionForked":
      return { runner: null, hosts: [] };
    default:
      return null;
  }
}

/** Whether the run has ended for good. */
export function isFinished({ status, cancelled }: Pick<Lifecycle, "status" | "cancelled">): boolean {
  return status === "COMPLETED" || cancelled;
}
