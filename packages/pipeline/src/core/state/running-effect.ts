import type { RunView } from "../view-types.js";
import type { RunPayload } from "./run-event.js";
import type { RunningEffect, RunState, Spend } from "./state.js";

/** Follows the effect in flight, and adds its time and usage to the totals when it ends. */
export function reduceRunningEffect(state: RunState, payload: RunPayload): RunState {
  const { running, now } = state;
  if (payload.type === "EffectStarted") {
    return {
      ...state,
      running: { effect: payload.effect, since: now, lastSeen: now, usage: null, slept: false },
    };
  }
  if (!running) return state;
  switch (payload.type) {
    case "InvocationProgressed":
      return { ...state, running: { ...running, lastSeen: now, usage: payload.usage ?? running.usage } };
    case "InvocationSucceeded":
    case "InvocationFailed": {
      const { agent, usage } = payload;
      const worked = payload.type === "InvocationSucceeded" || (usage.outputTokens ?? 0) > 0;
      const spend = worked && usage.costUsd === null ? withUnpriced(state.spend, agent) : state.spend;
      return { ...state, spend, running: { ...running, usage } };
    }
    case "correx.MachineSlept":
      return {
        ...state,
        running: { ...running, since: running.since + payload.ms, lastSeen: now, slept: true },
      };
    case "SessionForked":
      // The time between the cut and the fork is no work.
      return {
        ...state,
        running: { ...running, since: now - (running.lastSeen - running.since), lastSeen: now },
      };
    case "EffectCompleted":
    case "EffectFailed":
    case "EffectInterrupted": {
      const { effect, usage } = running;
      // A call that is cut short may have used tokens and not yet told their cost.
      const unpriced = "agent" in effect && usage?.costUsd === null && (usage.outputTokens ?? 0) > 0;
      const spend = unpriced ? withUnpriced(spendSoFar(state), effect.agent) : spendSoFar(state);
      const workingMs = spend.workingMs + durationOf(running, payload, now);
      return { ...state, running: null, spend: { ...spend, workingMs } };
    }
    default:
      return state;
  }
}

function withUnpriced(spend: Spend, agent: string): Spend {
  return { ...spend, unpricedAgents: [...new Set([...spend.unpricedAgents, agent])] };
}

/** How long an effect worked. The next owner logs a crash, so that one ends at its last sign of life. */
export function durationOf(running: RunningEffect, ending: RunPayload, now: number): number {
  const end = ending.type === "EffectInterrupted" && ending.cause === "crash" ? running.lastSeen : now;
  return Math.max(0, end - running.since);
}

/** The totals, with what the call in flight has used so far. */
export function spendSoFar({ spend, running }: RunState): Spend {
  const usage = running?.usage;
  if (!usage) return spend;
  return {
    ...spend,
    costUsd: addCost(spend.costUsd, usage.costUsd),
    inputTokens: spend.inputTokens + (usage.inputTokens ?? 0),
    outputTokens: spend.outputTokens + (usage.outputTokens ?? 0),
  };
}

/** Adds costs that may be unknown, to a millionth of a dollar so that ten dimes make one. */
export function addCost(total: number | null, cost: number | null): number | null {
  return cost === null ? total : Math.round(((total ?? 0) + cost) * 1e6) / 1e6;
}

/** The agent call or check that is running. */
export function doingOf({ running, spec }: RunState): RunView["doing"] {
  if (!running) return null;
  const { effect } = running;
  const since = new Date(running.since).toISOString();
  if (effect.type === "CallAgent")
    return { kind: "agent", agent: effect.agent, role: effect.brief.role, since };
  if (effect.type === "CheckCleanly")
    return { kind: "check", command: spec.checks.map(({ run }) => run).join(" && "), since };
  return effect.type === "RunCheck" || effect.type === "ProbeCheck"
    ? { kind: "check", command: spec.checks[effect.index]?.run ?? "", since }
    : null;
}
