import type { InvocationSucceededEvent } from "../contract/agent-events.js";
import type { Checkpoint } from "../contract/checkpoint.js";
import type { RoleResult } from "../contract/results.js";
import { clip } from "../text.js";
import { failedAgain, forgetFailures } from "./checks.js";
import { workOn } from "./initial.js";
import { firstReady, withSteps } from "./order.js";
import { currentFix, describeProblem, failsAsBefore, mayPark } from "./problems.js";
import type { RunPayload } from "./run-event.js";
import type { RunState, Work } from "./state.js";
import { checkpointOf } from "./worktree.js";

/** How many earlier rounds a fixer or a reviewer is told of, and how much of each. */
const MAX_ROUNDS_TOLD = 5;
const MAX_PROBLEMS_TOLD = 10;
const MAX_CHARS_TOLD = 1_000;

/** Follows the current work through its calls, reviews and rounds of fixing. */
export function reduceWork(state: RunState, payload: RunPayload): RunState {
  const { work } = state;
  switch (payload.type) {
    case "EffectStarted": {
      if (payload.effect.type !== "CallAgent") return state;
      const { brief, earlierSummary } = payload.effect;
      const partial = earlierSummary === undefined ? null : work.partial;
      if (brief.role !== "fix") return withWork(state, { fixing: null, partial });
      const begun = { problems: brief.problems, tree: checkpointOf(state).tree };
      return withWork(state, { fixing: currentFix(state) ? work.fixing : begun, partial });
    }
    case "InvocationSucceeded":
      if (work.reworded) return withConversation(state, payload);
      return afterResult(withConversation(state, payload), payload.result);
    case "correx.ItemMarked": {
      const [before, { tree }] = [payload.before, payload.checkpoint];
      // A mark is Correx's own, so a review of the files without it stands.
      const review = work.review?.tree === before.tree ? { ...work.review, tree } : work.review;
      return withWork(state, { marked: { tree, before }, review });
    }
    case "correx.PathsMatched":
      return withWork(state, { matched: { tree: payload.tree, untouched: payload.untouched } });
    case "SettingsChanged":
      return payload.team ? withWork(state, { conversation: null }) : state;
    case "CheckpointSaved":
      return work.unsaved ? afterEdits(withWork(state, { unsaved: null }), work.unsaved) : state;
    case "WorktreeOpened":
      if (lostWithSecrets(state, payload.built))
        return withWork(state, { unsaved: null, conversation: null, fixing: null, developed: false });
      // Edits that were in no checkpoint went with the old worktree, so their call is made again.
      return payload.built ? withWork(state, { unsaved: null, conversation: null }) : state;
    case "CommitRejected":
      return withWork(state, { hook: failedAgain(work.hook, checkpointOf(state).tree, payload.output) });
    case "correx.CleanCheckFinished": {
      const { tree, failure } = payload;
      const cleanFailure = failure && { ...failure, ...failedAgain(work.cleanFailure, tree, failure.output) };
      return withWork(failure ? state : { ...state, branch: { ...state.branch, cleanTree: tree } }, {
        cleanFailure,
      });
    }
    case "AnswerGiven": {
      const answer = { question: state.memory.answers.at(-1)?.question ?? "", answer: payload.text };
      return withWork(state, { answers: [...work.answers, answer] });
    }
    case "OrchestrationResumed":
      return mayPark(state) || state.rebase.active ? state : unstuck(state);
    default:
      return state;
  }
}

/** A checkpoint with secrets is never pushed, so a worker that takes the run over has none of that work. */
function lostWithSecrets({ running }: RunState, built: Checkpoint | null): boolean {
  const wanted = running?.effect.type === "OpenWorktree" ? running.effect.checkpoint : null;
  return wanted?.secrets !== undefined && built !== null && built.tree !== wanted.tree;
}

export function withWork(state: RunState, change: Partial<Work>): RunState {
  return { ...state, work: { ...state.work, ...change } };
}

function withConversation(
  state: RunState,
  { agent, result: { role }, conversation }: InvocationSucceededEvent,
): RunState {
  if (role !== "develop" && role !== "fix") return state;
  return withWork(state, { conversation: conversation === undefined ? null : { agent, id: conversation } });
}

function afterResult(state: RunState, result: RoleResult): RunState {
  switch (result.role) {
    case "plan": {
      const steps = withSteps(state.steps, result.value.steps);
      return { ...state, planned: true, steps, work: workOn(steps, firstReady(steps)) };
    }
    case "review":
      return withWork(state, { review: { ...result.value, tree: checkpointOf(state).tree } });
    case "commit":
      return withWork(state, { message: result.value });
    default:
      return withWork(state, { unsaved: result });
  }
}

function afterEdits(state: RunState, { role, value }: NonNullable<Work["unsaved"]>): RunState {
  const { work, rebase } = state;
  if (value.status === "blocked") return withWork(state, { blocked: value.summary, partial: null });
  if (value.status === "partial") return continued(state, value.summary);
  if (role === "resolve" && work.merging)
    return withWork(state, { partial: null, merging: { ...work.merging, resolved: true } });
  if (role === "resolve") {
    const active = rebase.active && { ...rebase.active, claimed: true };
    return withWork({ ...state, rebase: { ...rebase, active } }, { partial: null, rounds: work.rounds + 1 });
  }
  const done = { partial: null, message: value.commit ?? work.message };
  if (role === "develop") return withWork(state, { ...done, developed: true, summary: value.summary });
  const changedFiles = work.fixing?.tree !== checkpointOf(state).tree;
  const problems = (work.fixing?.problems ?? [])
    .slice(0, MAX_PROBLEMS_TOLD)
    .map((problem) => describeProblem(state, problem, MAX_CHARS_TOLD));
  const round = { problems, reply: clip(value.summary, MAX_CHARS_TOLD), changedFiles };
  // Checks and review run again even if the fix changed nothing: its summary may be an answer to the reviewer.
  return withWork(verifyAfresh(state), {
    ...done,
    rounds: work.rounds + 1,
    history: [...work.history, round].slice(-MAX_ROUNDS_TOLD),
    idleRound: changedFiles ? null : work.fixing,
  });
}

function verifyAfresh(state: RunState): RunState {
  return withWork(
    { ...state, checks: forgetFailures(state.checks) },
    { fixing: null, review: null, hook: null, cleanFailure: null },
  );
}

/** A first `partial` is always continued, since the agent may have needed that call to read. */
function continued(state: RunState, summary: string): RunState {
  const { tree } = checkpointOf(state);
  const count = (state.work.partial?.count ?? 0) + 1;
  const stalled = state.work.partial?.tree === tree;
  if (!stalled && count <= state.spec.policy.maxContinuations)
    return withWork(state, { partial: { summary, tree, count } });
  const why = stalled ? "its last call changed nothing" : `it has had ${count} calls`;
  return withWork(state, {
    partial: null,
    blocked: `The agent has not finished, and ${why}. It said: ${summary}`,
  });
}

/** A resume gives stuck work its rounds again. Checks and hooks run first, since the person may have mended their cause. */
function unstuck(state: RunState): RunState {
  const { work, spec } = state;
  if (work.blocked !== null) return withWork(state, { blocked: null });
  if (work.rounds < spec.policy.maxFixRounds && !failsAsBefore(state)) return state;
  return withWork(
    { ...state, checks: forgetFailures(state.checks) },
    { rounds: 0, hook: null, cleanFailure: null, idleRound: null },
  );
}
