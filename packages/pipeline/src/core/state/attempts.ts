import type { InvocationFailedEvent } from "../contract/agent-events.js";
import type { Role } from "../contract/results.js";
import type { RunPayload } from "./run-event.js";
import type { AgentAttempts, AgentHealth, Attempts, RunState } from "./state.js";

const FIRST_LIMIT_WAIT_MS = 60_000;
const MAX_WAIT_MS = 30 * 60_000;
/** An outage outlasts a crash, so its back-off is longer. */
const SERVER_BACKOFF_FACTOR = 5;

const HEALTHY: AgentHealth = { unusable: null, limitedUntil: 0, limitStreak: 0 };
const UNTRIED: AgentAttempts = {
  cycles: 0,
  invalid: 0,
  crashes: 0,
  backoffs: 0,
  notBefore: 0,
  lastError: null,
  conversation: null,
};

export function healthOf({ health }: RunState, agent: string): AgentHealth {
  return health.get(agent) ?? HEALTHY;
}

/** The tries so far at a role's next result. */
export function attemptsAt({ attempts }: RunState, role: Role): Attempts {
  return attempts?.role === role ? attempts : { role, byAgent: new Map(), previous: null };
}

export function triesOf({ byAgent }: Attempts, agent: string): AgentAttempts {
  return byAgent.get(agent) ?? UNTRIED;
}

/** Counts each agent's failures, and keeps the conversation that its next try goes on with. */
export function reduceAttempts(state: RunState, payload: RunPayload): RunState {
  const effect = state.running?.effect;
  const call = effect?.type === "CallAgent" ? effect : null;
  switch (payload.type) {
    case "EffectStarted": {
      const { effect: started } = payload;
      if (started.type !== "CallAgent" || started.conversation === undefined) return state;
      return withTries(state, started.brief.role, started.agent, { conversation: started.conversation });
    }
    case "InvocationProgressed":
      if (!call || !payload.conversation) return state;
      return withTries(state, call.brief.role, call.agent, { conversation: payload.conversation });
    case "EffectInterrupted": {
      if (!call) return state;
      const previous = {
        agent: call.agent,
        kind: "interrupted",
        message: "The call was interrupted.",
      } as const;
      return { ...state, attempts: { ...attemptsAt(state, call.brief.role), previous } };
    }
    case "InvocationSucceeded": {
      const { agent, result, conversation } = payload;
      const fresh = withHealth({ ...state, attempts: null }, agent, HEALTHY);
      const partial = "status" in result.value && result.value.status === "partial";
      return partial && conversation ? withTries(fresh, result.role, agent, { conversation }) : fresh;
    }
    case "InvocationFailed":
      return afterFailure(state, payload);
    case "OrchestrationResumed": {
      // The person may have logged in or installed a program. A usage limit is not theirs to lift.
      const health = new Map(
        [...state.health].map(([agent, known]) => [agent, { ...known, unusable: null }]),
      );
      return { ...mapTries(state, ({ conversation }) => ({ ...UNTRIED, conversation })), health };
    }
    case "SettingsChanged":
      return payload.team ? { ...state, health: new Map(), attempts: null } : state;
    case "WorktreeOpened":
      // A conversation is about files that a rebuilt or forked worktree no longer has.
      return payload.built ? mapTries(state, (tries) => ({ ...tries, conversation: null })) : state;
    default:
      return state;
  }
}

function afterFailure(state: RunState, failure: InvocationFailedEvent): RunState {
  const { agent, role, kind, message, conversation } = failure;
  const previous = { agent, message, kind: kind === "invalid_result" ? kind : "failed" } as const;
  const noted = withTries({ ...state, attempts: { ...attemptsAt(state, role), previous } }, role, agent, {
    lastError: message,
    ...(conversation && { conversation }),
  });
  switch (kind) {
    case "missing":
    case "auth":
      return withHealth(noted, agent, { unusable: message });
    case "usage_limit":
      return withHealth(noted, agent, limited(noted, failure));
    case "budget":
      return noted;
    default:
      // A call that the time budget cut short is not the agent's fault.
      if (kind === "timeout" && wasCutShort(state)) return noted;
      return withTries(noted, role, agent, spendRetry(noted, failure));
  }
}

function wasCutShort({ running, spec }: RunState): boolean {
  return running?.effect.type === "CallAgent" && running.effect.timeoutMs < spec.policy.callTimeoutMs;
}

function limited(state: RunState, { agent, resetsAt }: InvocationFailedEvent): Partial<AgentHealth> {
  const reset = Date.parse(resetsAt ?? "");
  if (reset > state.now) return { limitedUntil: reset };
  const { limitStreak } = healthOf(state, agent);
  return {
    limitedUntil: state.now + doubled(FIRST_LIMIT_WAIT_MS, limitStreak),
    limitStreak: limitStreak + 1,
  };
}

function spendRetry(state: RunState, { agent, role, kind }: InvocationFailedEvent): AgentAttempts {
  const { policy } = state.spec;
  let tries = triesOf(attemptsAt(state, role), agent);
  if (kind === "invalid_result") {
    tries = { ...tries, invalid: tries.invalid + 1 };
  } else {
    const backoffMs = doubled(
      policy.backoffMs * (kind === "server" ? SERVER_BACKOFF_FACTOR : 1),
      tries.backoffs,
    );
    tries = {
      ...tries,
      crashes: tries.crashes + 1,
      backoffs: tries.backoffs + 1,
      notBefore: state.now + backoffMs,
    };
  }
  // Asking again does not lift a denied permission.
  const spent =
    kind === "denied" || tries.invalid > policy.maxResultRetries || tries.crashes > policy.maxCrashRetries;
  if (spent) return { ...tries, cycles: tries.cycles + 1, invalid: 0, crashes: 0, conversation: null };
  return kind === "context_overflow" ? { ...tries, conversation: null } : tries;
}

function doubled(firstMs: number, times: number): number {
  return Math.min(MAX_WAIT_MS, firstMs * 2 ** Math.min(times, 30));
}

function withHealth(state: RunState, agent: string, change: Partial<AgentHealth>): RunState {
  return { ...state, health: new Map(state.health).set(agent, { ...healthOf(state, agent), ...change }) };
}

function withTries(state: RunState, role: Role, agent: string, change: Partial<AgentAttempts>): RunState {
  const attempts = attemptsAt(state, role);
  const byAgent = new Map(attempts.byAgent).set(agent, { ...triesOf(attempts, agent), ...change });
  return { ...state, attempts: { ...attempts, byAgent } };
}

function mapTries(state: RunState, change: (tries: AgentAttempts) => AgentAttempts): RunState {
  if (!state.attempts) return state;
  const byAgent = new Map([...state.attempts.byAgent].map(([agent, tries]) => [agent, change(tries)]));
  return { ...state, attempts: { ...state.attempts, byAgent } };
}
