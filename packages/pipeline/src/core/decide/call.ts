import { type Decision, fail, pause, perform, wait } from "@correx/engine";
import type { Brief, CallAgent, PipelineEffect } from "../contract/effects.js";
import { attemptsAt, triesOf } from "../state/attempts.js";
import { activeNotes } from "../state/notes.js";
import { currentStep } from "../state/order.js";
import { currentFix } from "../state/problems.js";
import type { RunState } from "../state/state.js";
import { deadlineOf, moneyLeftUsd, outOfBudget, timeLeftMs } from "./budget.js";
import { chooseAgent } from "./choose-agent.js";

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
