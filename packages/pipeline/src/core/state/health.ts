import type { InvocationFailedEvent } from "../contract/agent-events.js";
import type { Absence } from "../contract/lane-events.js";
import type { RunPayload } from "./run-event.js";
import type { AgentHealth, RunState } from "./state.js";

const MINUTE_MS = 60_000;
const MAX_LIMIT_WAIT_MS = 30 * MINUTE_MS;
const MAX_OUTAGE_WAIT_MS = 5 * MINUTE_MS;
/** An outage outlasts a crash, so its first back-off is longer than the policy's. */
const OUTAGE_BACKOFF_FACTOR = 5;

const UNKNOWN: AgentHealth = { unusable: null, away: null, worked: false };

export function healthOf({ health }: RunState, agent: string): AgentHealth {
  return health.get(agent) ?? UNKNOWN;
}

/** Whether an absence outlasts what a run, or a child, knows of that agent. */
export function isNewsTo(state: RunState, { agent, until }: Absence): boolean {
  return until > (healthOf(state, agent).away?.until ?? 0);
}

/** Follows which agents are away for a while, and which need a person. Neither costs a retry. */
export function reduceHealth(state: RunState, payload: RunPayload): RunState {
  switch (payload.type) {
    case "InvocationSucceeded":
      return withHealth(state, payload.agent, { ...UNKNOWN, worked: true });
    case "InvocationFailed":
      return withHealth(state, payload.agent, afterFailure(state, payload));
    case "OrchestrationResumed":
    case "correx.WaitLifted": {
      // The person may have logged in, installed a program or bought more usage.
      const health = new Map([...state.health].map(([agent, { worked }]) => [agent, { ...UNKNOWN, worked }]));
      return { ...state, health };
    }
    case "SettingsChanged":
      return payload.team ? { ...state, health: new Map() } : state;
    default:
      return state;
  }
}

function afterFailure(state: RunState, failure: InvocationFailedEvent): Partial<AgentHealth> {
  const { agent, kind, message, resetsAt = "" } = failure;
  const { now, spec } = state;
  const { away, worked } = healthOf(state, agent);
  const awayFor = (cause: Absence["cause"], firstMs: number, maxMs: number): Partial<AgentHealth> => {
    const { since, streak } = away?.cause === cause ? away : { since: now, streak: 0 };
    return {
      away: { cause, message, since, until: now + doubled(firstMs, streak, maxMs), streak: streak + 1 },
    };
  };
  switch (kind) {
    case "usage_limit": {
      const until = Date.parse(resetsAt);
      if (until > now) return { away: { cause: "limit", message, since: now, until, streak: 0 } };
      return awayFor("limit", MINUTE_MS, MAX_LIMIT_WAIT_MS);
    }
    case "server":
      return awayFor(
        "outage",
        Math.max(1, spec.policy.backoffMs) * OUTAGE_BACKOFF_FACTOR,
        MAX_OUTAGE_WAIT_MS,
      );
    case "auth":
      // A login that has worked may only have failed to refresh its token.
      if (worked && away?.cause !== "login") return awayFor("login", MINUTE_MS, MINUTE_MS);
      return { unusable: message };
    case "missing":
      return { unusable: message };
    default:
      return {};
  }
}

/** `firstMs`, doubled so many times, up to `maxMs`. */
export function doubled(firstMs: number, times: number, maxMs: number): number {
  return Math.min(maxMs, firstMs * 2 ** Math.min(times, 30));
}

/** What a wait that ends at `until` is for: the trouble that passes then, or a retry's back-off. */
export function causeOfWait({ health, spec }: RunState, until: number): "limit" | "outage" | "retry" {
  const deadline = Date.parse(spec.budget.until ?? "");
  for (const { away } of health.values()) {
    const awaited = away?.until === until || (until === deadline && (away?.until ?? 0) > deadline);
    if (away && awaited && away.cause !== "login") return away.cause;
  }
  return "retry";
}

export function withHealth(state: RunState, agent: string, change: Partial<AgentHealth>): RunState {
  return { ...state, health: new Map(state.health).set(agent, { ...healthOf(state, agent), ...change }) };
}
