import { complete, fail, pause, type Workflow } from "@correx/engine";
import type { EventPayload } from "@correx/events";
import type { PipelineEffect } from "../contract/effects.js";
import {
  type Absence,
  AgentsAwayEvent,
  StepAssignedEvent,
  type StepProgressedEvent,
} from "../contract/lane-events.js";
import { SettingsChangedEvent, SkipRequestedEvent } from "../contract/request-events.js";
import type { Budget } from "../contract/run-spec.js";
import type { RunDecision } from "../decide/call.js";
import { decideWork } from "../decide/work.js";
import { decideWorktree } from "../decide/worktree.js";
import { reduceRun } from "../reducer.js";
import { isNewsTo } from "../state/health.js";
import { activeNotes } from "../state/notes.js";
import { predecessorsOf } from "../state/order.js";
import { openQuestion } from "../state/outside.js";
import { doingOf, spendSoFar } from "../state/running-effect.js";
import type { RunState } from "../state/state.js";
import { lastCommitOf } from "../state/worktree.js";
import { type Lane, laneOf } from "./lane.js";

/** The effects that settle a step. They are the parent's to perform. */
const SETTLING: readonly PipelineEffect["type"][] = ["CreateCommit", "AcceptUnchanged", "ParkStep"];

/** One step's workflow: the run's own, in a worktree of its own, as far as the commit. */
export const stepWorkflow: Workflow<RunState | null, PipelineEffect> = {
  initialState: null,
  reduce: reduceRun,
  next: decideStep,
  reportStage: (state) => state?.stageReport ?? undefined,
};

function decideStep(state: RunState | null): RunDecision {
  if (!state) return fail("This session was given no step.", { code: "not_a_run" });
  const { halt, worktree } = state;
  if (halt) return halt.kind === "pause" ? pause(halt.reason) : fail(halt.reason, { code: halt.code });
  const upkeep = decideWorktree(state);
  // A step that is to end needs its files saved, and no set-up.
  if (upkeep && !(state.work.skip && worktree.open && worktree.pendingCleanup === null)) return upkeep;
  const decision = decideWork(state);
  if (decision?.kind === "perform") return SETTLING.includes(decision.effect.type) ? complete() : decision;
  return !decision || (decision.kind === "pause" && openQuestion(state) !== null) ? complete() : decision;
}

/** The first event of a lane's child. */
export function assignmentOf(
  run: RunState,
  { step: number, candidate, allowanceUsd }: Lane,
): StepAssignedEvent {
  const { spec, steps } = run;
  const own = steps[number - 1];
  const related = new Set([own?.undoes, ...(own ? predecessorsOf(own) : [])]);
  const tip = lastCommitOf(run);
  return StepAssignedEvent.create({
    spec: {
      ...spec,
      task: own?.title ?? spec.task,
      checklist: spec.checklist && [],
      budget: budgetFor(run, allowanceUsd, 0),
      source: undefined,
      parallel: undefined,
      approve: undefined,
      publish: null,
      remote: null,
    },
    step: number,
    stepCount: steps.length,
    // A list's items stand alone, and a plan's steps are shown in an outline.
    steps: steps.flatMap((step) => {
      if (step === own) return [step];
      const heardOf = spec.checklist === null || related.has(step.number);
      return heardOf ? [{ ...step, detail: undefined, summary: null, output: undefined }] : [];
    }),
    checkRecords: run.checks.map(({ baseline, proven, passedTrees, lastGood }) => ({
      baseline,
      proven: proven === "work" ? "never" : proven,
      passedTrees: passedTrees.filter((tree) => tree === tip.tree),
      failure: null,
      lastGood,
    })),
    checkpoint: candidate?.checkpoint ?? { ...tip, detached: true },
    candidate,
  });
}

function budgetFor(run: RunState, allowanceUsd: number | null, workedMs: number): Budget {
  const { maxTimeMs, until } = run.spec.budget;
  return {
    maxCostUsd: allowanceUsd,
    maxTimeMs: maxTimeMs === null ? null : workedMs + Math.max(0, maxTimeMs - run.spend.workingMs),
    until,
  };
}

/** What a child that is resumed must know before it calls an agent: its new share of the budget, and the run's agents. */
export function settingsFor(run: RunState, lane: Lane, child: RunState): SettingsChangedEvent {
  const { team } = run.spec;
  const budget = budgetFor(run, lane.allowanceUsd, child.spend.workingMs);
  const same = JSON.stringify(team) === JSON.stringify(child.spec.team);
  return SettingsChangedEvent.create({ budget, ...(!same && { team }) });
}

/** What the run knows and its child does not. A note keeps its id, so that the child's verdicts count for the run. */
export function newsFor(
  run: RunState,
  child: RunState,
): readonly { readonly id?: string; readonly payload: EventPayload }[] {
  const { step } = child.work;
  if (step === null) return [];
  const notes = activeNotes({ ...run, work: { ...run.work, step } });
  const added = notes.filter(({ id }) => !child.notes.some((known) => known.id === id));
  const lapsed = child.notes.filter(
    ({ id, state }) => state !== "withdrawn" && !notes.some((note) => note.id === id),
  );
  const away = absencesIn(run).filter((absence) => isNewsTo(child, absence));
  return [
    ...added.map(({ id, text, guidance, step: only }) => ({
      id,
      payload: {
        type: "SteeringNoteAdded",
        content: guidance ?? text,
        ...(guidance !== null && { original: text }),
        stageId: null,
        ...(only === step && { step }),
      },
    })),
    ...lapsed.map(({ id }) => ({ payload: { type: "SteeringNoteWithdrawn", noteId: id } })),
    ...(away.length > 0 ? [{ payload: AgentsAwayEvent.create({ away }) }] : []),
    ...(laneOf(run, step)?.stop && !child.work.skip
      ? [{ payload: SkipRequestedEvent.create({ step }) }]
      : []),
  ];
}

/** What a child tells its run. */
export function progressOf(child: RunState, step: number): Omit<StepProgressedEvent, "type" | "summary"> {
  const { stage, waiting } = child.lifecycle;
  return {
    step,
    stage,
    doing: doingOf(child),
    waiting: waiting && { until: waiting.until, reason: waiting.reason },
    spend: spendSoFar(child),
    away: absencesIn(child),
    lessons: child.memory.lessons.map(({ text }) => text),
    warnings: child.warnings,
    deliveredNoteIds: child.notes.filter(({ state }) => state !== "queued").map(({ id }) => id),
  };
}

function absencesIn({ health, now }: RunState): readonly Absence[] {
  return [...health].flatMap(([agent, { away }]) => (away && away.until > now ? [{ agent, ...away }] : []));
}

/** The state that a child's prompts are made from: its own work, and all that the run knows by now. */
export function withRunKnowledge(child: RunState, { steps, memory }: RunState): RunState {
  return { ...child, steps, memory };
}
