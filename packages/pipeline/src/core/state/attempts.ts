import type { InvocationFailedEvent } from "../contract/agent-events.js";
import type { Role } from "../contract/results.js";
import { doubled } from "./health.js";
import type { RunPayload } from "./run-event.js";
import type { AgentAttempts, Attempts, RunState } from "./state.js";

const MAX_BACKOFF_MS = 30 * 60_000;
/** Calls that time out and still change files are progress, up to this many for one result. */
const MAX_LONG_CALLS = 24;

const NOT_THE_AGENTS_FAULT: readonly InvocationFailedEvent["kind"][] = [
  "missing",
  "auth",
  "usage_limit",
  "server",
  "budget",
];

const UNTRIED: AgentAttempts = {
  cycles: 0,
  invalid: 0,
  crashes: 0,
  backoffs: 0,
  longCalls: 0,
  notBefore: 0,
  lastError: null,
  conversation: null,
};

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
      const fresh = { ...state, attempts: null };
      const partial = "status" in result.value && result.value.status === "partial";
      return partial && conversation ? withTries(fresh, result.role, agent, { conversation }) : fresh;
    }
    case "InvocationFailed":
      return afterFailure(state, payload);
    case "CheckpointSaved": {
      if (!state.attempts?.timedOut) return state;
      const { timedOut, ...attempts } = state.attempts;
      const changed = payload.checkpoint.tree !== state.worktree.checkpoint?.tree;
      const { agent, tries } = timedOut;
      if (!changed || tries.longCalls >= MAX_LONG_CALLS) return { ...state, attempts };
      return withTries({ ...state, attempts }, attempts.role, agent, {
        ...tries,
        longCalls: tries.longCalls + 1,
      });
    }
    case "OrchestrationResumed":
    case "correx.WaitLifted":
      return mapTries(state, ({ conversation }) => ({ ...UNTRIED, conversation }));
    case "SettingsChanged":
      return payload.team ? { ...state, attempts: null } : state;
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
  if (NOT_THE_AGENTS_FAULT.includes(kind)) return noted;
  // Nor is a call that the time budget cut short, or that lost its time or its connection to the machine's sleep.
  if (state.running?.slept || (kind === "timeout" && wasCutShort(state))) return noted;
  const spent = withTries(noted, role, agent, spendRetry(noted, failure));
  if (kind !== "timeout" || state.worktree.pendingCleanup !== "save") return spent;
  const timedOut = { agent, tries: triesOf(attemptsAt(noted, role), agent) };
  return { ...spent, attempts: { ...attemptsAt(spent, role), timedOut } };
}

function wasCutShort({ running, spec }: RunState): boolean {
  return running?.effect.type === "CallAgent" && running.effect.timeoutMs < spec.policy.callTimeoutMs;
}

function spendRetry(state: RunState, { agent, role, kind }: InvocationFailedEvent): AgentAttempts {
  const { policy } = state.spec;
  let tries = triesOf(attemptsAt(state, role), agent);
  if (kind === "invalid_result") {
    tries = { ...tries, invalid: tries.invalid + 1 };
  } else {
    const backoffMs = doubled(policy.backoffMs, tries.backoffs, MAX_BACKOFF_MS);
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
