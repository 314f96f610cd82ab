import { type Decision, fail, pause, perform, wait } from "@correx/engine";
import { formatDuration } from "@correx/events/text";
import type { Brief, CallAgent, PipelineEffect } from "../contract/effects.js";
import type { Role } from "../contract/results.js";
import { attemptsAt, triesOf } from "../state/attempts.js";
import { healthOf } from "../state/health.js";
import { activeNotes } from "../state/notes.js";
import { currentStep } from "../state/order.js";
import { currentFix } from "../state/problems.js";
import type { RunState } from "../state/state.js";
import { clip } from "../text.js";
import { deadlineOf, moneyLeftUsd, outOfBudget, timeLeftMs } from "./budget.js";

export type RunDecision = Decision<PipelineEffect>;

/** Gets a role's result: the one policy of budgets, chains, retries and waits, for every role. */
export function decideCall(state: RunState, brief: Brief, stage: string): RunDecision {
  const overBudget = outOfBudget(state);
  if (overBudget) return pause(overBudget);
  const choice = chooseAgent(state, brief.role, state.spec.policy.maxCycles);
  switch (choice.kind) {
    case "none":
      return fail(choice.reason, { code: "agents_failed" });
    case "pause":
      return pause(choice.reason);
    case "wait":
      return wait(Math.min(choice.until, deadlineOf(state)), { reason: choice.reason, stage });
    case "call":
      return perform(callOf(state, choice.agent, brief), { stage });
  }
}

/** The same for a result that the run can do without: one cycle of the chain, and no waiting. */
export function decideOptionalCall(state: RunState, brief: Brief, stage: string): RunDecision | null {
  const choice = chooseAgent(state, brief.role, 1);
  return choice.kind === "call" && !outOfBudget(state)
    ? perform(callOf(state, choice.agent, brief), { stage })
    : null;
}

function callOf(state: RunState, agent: string, brief: Brief): CallAgent {
  const attempts = attemptsAt(state, brief.role);
  const { previous } = attempts;
  const developer = state.work.conversation;
  // A fixer's first try goes on with the conversation that wrote the code.
  const inherits = brief.role === "fix" && developer?.agent === agent && !attempts.byAgent.has(agent);
  const conversation = inherits ? developer.id : triesOf(attempts, agent).conversation;
  const continues =
    brief.role === "develop" || brief.role === "resolve" || (brief.role === "fix" && currentFix(state));
  const partial = continues ? state.work.partial : null;
  const maxCostUsd = moneyLeftUsd(state);
  const step = currentStep(state);
  return {
    type: "CallAgent",
    agent,
    brief,
    step: step
      ? { number: step.number, title: step.title, ...(step.detail && { detail: step.detail }) }
      : null,
    noteIds: activeNotes(state).map((note) => note.id),
    answers: state.work.answers,
    timeoutMs: Math.min(state.spec.policy.callTimeoutMs, timeLeftMs(state)),
    ...(partial && { earlierSummary: partial.summary }),
    ...(previous && {
      // Another agent's badly formed answer is not this one's to correct.
      previousAttempt: {
        kind: previous.agent === agent ? previous.kind : "failed",
        message: previous.message,
      },
    }),
    ...(conversation !== null && { conversation }),
    ...(maxCostUsd !== Infinity && { maxCostUsd }),
  };
}

/** An outage that has lasted this long is taken for something that a person must put right, such as a wrong address. */
const MAX_OUTAGE_MS = 6 * 3_600_000;

const TROUBLE = {
  limit: "Usage limit reached by",
  outage: "The model's server is failing for",
  login: "The login was refused for",
};

/** Who makes the next call, or why nobody can. */
export type Choice =
  | { readonly kind: "call"; readonly agent: string }
  | { readonly kind: "wait"; readonly until: number; readonly reason: string }
  | { readonly kind: "none" | "pause"; readonly reason: string };

/**
 * Picks, of the agents that are free, the first of those with the fewest spent cycles. So an agent keeps the
 * call while it has retries, the chain is gone through in order, and the first is returned to once it is free.
 */
function chooseAgent(state: RunState, role: Role, maxCycles: number): Choice {
  const attempts = attemptsAt(state, role);
  const chain = state.spec.team.chains[role].map((name) => ({
    name,
    ...healthOf(state, name),
    ...triesOf(attempts, name),
  }));
  const usable = chain.filter(({ unusable, cycles }) => unusable === null && cycles < maxCycles);
  if (usable.length === 0) {
    const causes = chain.map(
      ({ name, unusable, lastError }) => `${clip(name, 60)}: ${clip(unusable ?? lastError ?? "", 300)}`,
    );
    return { kind: "none", reason: `No agent could make the ${role} call. ${causes.join(" | ")}` };
  }
  const [first] = usable
    .filter(({ away }) => (away?.until ?? 0) <= state.now)
    .sort((a, b) => a.cycles - b.cycles);
  if (!first) {
    const absent = usable.flatMap(({ name, away }) => (away ? [{ name, ...away }] : []));
    if (absent.every(({ cause, since, until }) => cause === "outage" && until - since > MAX_OUTAGE_MS)) {
      const causes = absent.map(({ name, message }) => `${clip(name, 60)}: ${clip(message, 300)}`);
      const reason = `The model's server has been failing for ${formatDuration(MAX_OUTAGE_MS)}. Check the network and its address, then resume. ${causes.join(" | ")}`;
      return { kind: "pause", reason };
    }
    const { cause, until } = absent.reduce((soonest, each) => (each.until < soonest.until ? each : soonest));
    const names = absent.filter((each) => each.cause === cause).map(({ name }) => name);
    return { kind: "wait", until, reason: `${TROUBLE[cause]} ${names.join(" and ")}` };
  }
  if (first.notBefore > state.now)
    return { kind: "wait", until: first.notBefore, reason: `Backing off before ${first.name} tries again` };
  return { kind: "call", agent: first.name };
}
