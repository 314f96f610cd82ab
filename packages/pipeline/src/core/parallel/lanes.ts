import type { Checkpoint } from "../contract/checkpoint.js";
import type { Candidate, StepHaltedEvent } from "../contract/lane-events.js";
import { outOfBudget } from "../decide/budget.js";
import { forgetFailures, settleChecks } from "../state/checks.js";
import { workOn } from "../state/initial.js";
import { minorIssuesAfter } from "../state/memory.js";
import { withVerdicts } from "../state/notes.js";
import { mayPark } from "../state/problems.js";
import type { RunPayload } from "../state/run-event.js";
import type { RunState } from "../state/state.js";
import { withWork } from "../state/work.js";
import { checkpointOf, lastCommitOf, withWorktree } from "../state/worktree.js";
import { candidateOf, changeOf, workFrom } from "./candidate.js";
import {
  askingLane,
  isBetweenMerges,
  type Lane,
  laneOf,
  lanesIn,
  mapLanes,
  NO_SPEND,
  newLane,
  textOf,
  withLane,
  withParallel,
} from "./lane.js";

/** Follows each parallel step between its children and the merge queue. */
export function reduceLanes(state: RunState, payload: RunPayload): RunState {
  const { parallel } = state;
  if (payload.type === "correx.SlotsRemoved")
    return withParallel(state, { hasSlots: false, removingSlots: false });
  if (parallel.lanes.length === 0) return state;
  switch (payload.type) {
    case "correx.CandidateOffered":
      return afterChild(state, payload.step, payload.candidate);
    case "correx.StepHalted":
      return afterHalt(state, payload);
    case "correx.TaskFailed":
      return {
        ...state,
        halt: { kind: "fail", code: payload.code ?? "effect_failed", reason: payload.message },
      };
    case "correx.QueueMoved":
      // An edit of the plan may have moved the lane since this was decided.
      if (laneOf(state, payload.step)?.phase !== (payload.back ? "merging" : "ready")) return state;
      return payload.back ? handedBack(state, payload.step) : taken(state, payload.step);
    case "StepParked":
      return withParallel(state, { lanes: parallel.lanes.filter(({ step }) => step !== payload.step) });
    case "correx.ChangeApplied":
      return state.running?.effect.type === "ApplyChange"
        ? afterApplying(state, state.running.effect.checkpoint, payload.conflicts)
        : state;
    case "InvocationFailed":
      // The call had only what the children leave of the budget, and gets more as they end.
      return payload.kind === "budget" && lanesIn(state, "working").length > 0
        ? { ...state, halt: null }
        : state;
    case "RunClaimed":
      // No child outlives a runner. Each goes on once the run's own worktree is open, with a fresh share of the budget.
      return mapLanes(state, ({ phase }) => phase === "working" && { phase: "waiting", progress: null });
    case "correx.WaitLifted":
      return withParallel(state, { liftedAt: state.now });
    case "AnswerGiven": {
      const lane = askingLane(state);
      const answers = state.memory.answers.slice(-1).map(({ question, answer }) => ({ question, answer }));
      return lane ? withLane(state, lane.step, askedAgain(lane, answers)) : state;
    }
    case "OrchestrationResumed":
      return mapLanes(
        withParallel(state, { liftedAt: state.now }),
        (lane) => lane.phase === "asking" && askedAgain(lane, []),
      );
    case "SkipRequested":
      return stopped(state, payload.step, "skip");
    case "correx.StepRetried":
      return withoutDependents(
        laneOf(state, payload.step)?.stop === "skip" ? stopped(state, payload.step, "restart") : state,
      );
    case "correx.PlanEdited": {
      const reworded = parallel.lanes.filter(({ step, text }) => text !== textOf(state, step));
      const rewritten = reworded.reduce(
        (next, { step }) => withLane(stopped(next, step, "rewrite"), step, { text: textOf(state, step) }),
        state,
      );
      return payload.removed.reduce(
        (next, number) => stopped(next, number, "skip"),
        withoutDependents(rewritten),
      );
    }
    case "correx.SettingsReloaded":
      return withChildrenRestarted(state);
    case "SessionForked":
    case "WorktreeOpened": {
      // The children's work is only on the machine that a queued run has left.
      const moved = state.spec.remote && (payload.type === "SessionForked" || payload.built);
      return moved ? startedAfresh(state) : state;
    }
    default:
      return state;
  }
}

/** A step that waits to be parked for another's sake is looked at afresh when the plan changes. */
function withoutDependents(state: RunState): RunState {
  const lanes = state.parallel.lanes.filter(
    ({ phase, candidate, stop }) => phase !== "ready" || candidate || stop,
  );
  return withParallel(state, { lanes });
}

/** A child's checks and set-up are fixed at its start, so a new child goes on from its files. */
function withChildrenRestarted(state: RunState): RunState {
  const unchecked = mapLanes(state, ({ candidate }) =>
    candidate ? { candidate: { ...candidate, passed: [] } } : false,
  );
  return mapLanes(unchecked, ({ slot, stop }) => slot !== null && { stop: stop ?? "restart" });
}

/** A lane with no child needs none to stop. */
function stopped(state: RunState, step: number, stop: NonNullable<Lane["stop"]>): RunState {
  const lane = laneOf(state, step);
  if (!lane || lane.phase === "merging") return state;
  if (lane.slot !== null) return withLane(state, step, { stop });
  return withLane(state, step, stop === "skip" ? { stop, phase: "ready" } : restarted(lane.candidate, stop));
}

function restarted(candidate: Candidate | null, stop: Lane["stop"]): Partial<Lane> {
  const rewritten = stop === "rewrite" && { developed: false, rounds: 0, problems: [] };
  return {
    phase: "waiting",
    stop: null,
    candidate: candidate && { ...candidate, stuck: null, ...rewritten },
  };
}

/** Stuck work gets its rounds again. Its checks run first, since the person may have removed the cause. */
function askedAgain({ candidate }: Lane, answers: Candidate["answers"]): Partial<Lane> {
  if (!candidate) return { phase: "waiting" };
  const { stuck, problems } = candidate;
  return {
    phase: "waiting",
    candidate: {
      ...candidate,
      rounds: 0,
      answers: [...candidate.answers, ...answers],
      problems: problems.filter(({ kind }) => kind === "issue"),
      stuck: answers.length > 0 ? stuck : null,
    },
  };
}

function withChildEnded(state: RunState, step: number): RunState {
  const { endedChildren } = state.parallel;
  const freed = withLane(state, step, { slot: null, progress: null, spend: NO_SPEND });
  return withParallel(freed, { endedChildren: { ...endedChildren, [step]: (endedChildren[step] ?? 0) + 1 } });
}

function afterChild(state: RunState, step: number, candidate: Candidate): RunState {
  const lane = laneOf(state, step);
  if (!lane) return state;
  const ended = withChildEnded(state, step);
  if (lane.stop === "rewrite" || lane.stop === "restart")
    return withLane(ended, step, restarted(candidate, lane.stop));
  const { stuck } = candidate;
  const asks = stuck !== null && lane.stop === null && (stuck.cause === "outside" || !mayPark(state));
  const others = ended.parallel.lanes.filter((each) => each.step !== step);
  const offered: Lane = { ...lane, ...laneOf(ended, step), candidate, phase: asks ? "asking" : "ready" };
  return withParallel(ended, { lanes: [...others, offered] });
}

/** A child that has only used up its share waits for another. Any other stop is the whole run's. */
function afterHalt(state: RunState, { step, kind, reason, code }: StepHaltedEvent): RunState {
  const lane = laneOf(state, step);
  const waiting = withLane(state, step, { phase: "waiting", progress: null });
  const spentSome = (lane?.spend.costUsd ?? 0) > (lane?.grantedAtUsd ?? 0);
  if (kind === "budget" && (spentSome || lanesIn(waiting, "working").length > 0)) return waiting;
  return {
    ...waiting,
    halt: state.halt ?? {
      kind: kind === "fail" ? "fail" : "pause",
      reason: (kind === "budget" && outOfBudget(waiting)) || reason,
      code,
    },
  };
}

/** The queue's next lane becomes the run's current work. One that is to be parked is never applied. */
function taken(state: RunState, step: number): RunState {
  const { candidate, stop, workingMs = 0 } = laneOf(state, step) ?? {};
  const stuck = candidate?.stuck;
  const work = {
    ...workOn(state.steps, step),
    ...(candidate && workFrom(candidate)),
    begunAtMs: state.spend.workingMs - workingMs,
    skip: stop === "skip",
    blocked: stuck?.reason ?? null,
    // Its child has tried the checks on their last good commit.
    probes: stuck ? null : {},
    merging: candidate ? { candidate, resolved: false } : null,
  };
  const merging = withLane({ ...state, attempts: null, work }, step, { phase: "merging" });
  const empty = candidate && changeOf(merging, candidate).commit === candidate.checkpoint.head;
  return empty ? afterApplying(merging, checkpointOf(state), []) : merging;
}

/** A child's checks hold for the very same files, and its review for a patch that applied cleanly to the tip alone. */
function afterApplying(state: RunState, onto: Checkpoint, conflicted: readonly string[]): RunState {
  const { merging } = state.work;
  if (!merging) return state;
  const { checkpoint, passed, review } = merging.candidate;
  const { conflicts } = changeOf(state, merging.candidate);
  const { tree } = checkpointOf(state);
  const checks = state.checks.map((check, index) =>
    tree === checkpoint.tree && passed.includes(index)
      ? {
          ...check,
          passedTrees: [tree, ...check.passedTrees],
          proven: check.proven === "never" ? ("work" as const) : check.proven,
        }
      : check,
  );
  const clean = conflicted.length === 0 && onto.tree === onto.headTree;
  const minorIssues = minorIssuesAfter(state, review?.issues ?? []);
  return withWork(
    withWorktree(
      {
        ...withVerdicts(state, clean && review ? review.notes : []),
        checks,
        memory: { ...state.memory, minorIssues },
      },
      { staleSetUp: true },
    ),
    {
      review: clean && review ? { ...review, tree } : null,
      applied: { conflicts: [...new Set([...conflicted, ...conflicts])] },
      merging: { ...merging, resolved: conflicted.length === 0 },
    },
  );
}

/** The merged work goes to a child, or waits for a person, and the queue goes on without it. */
function handedBack(state: RunState, step: number): RunState {
  const lane = laneOf(state, step);
  const candidate = candidateOf(state, lane?.mergedMeanwhile);
  const restored = withWorktree(state, { checkpoint: lastCommitOf(state), pendingCleanup: "restore" });
  const checks = forgetFailures(settleChecks(state.checks, false));
  return withLane({ ...restored, checks, attempts: null, work: workOn(state.steps, step) }, step, {
    phase: candidate.stuck ? "asking" : "waiting",
    candidate,
    mergedMeanwhile: [],
  });
}

function startedAfresh(state: RunState): RunState {
  const kept = (lane: Lane): boolean => lane.phase === "merging" && state.work.applied !== null;
  const dropped = state.parallel.lanes.filter((lane) => !kept(lane));
  const ended = dropped.reduce((next, { step }) => withChildEnded(next, step), state);
  const lanes = state.parallel.lanes.map((lane) =>
    kept(lane)
      ? lane
      : {
          ...newLane(state, lane.step),
          ...(lane.stop === "skip" && { stop: lane.stop, phase: "ready" as const }),
        },
  );
  const wasTaken = !isBetweenMerges(state) && dropped.some(({ step }) => step === state.work.step);
  return withParallel(wasTaken ? { ...ended, work: workOn(state.steps, state.work.step) } : ended, { lanes });
}
