import type { EffectResult } from "@correx/engine";
import type {
  ApplyChange,
  FindMarkers,
  MarkItem,
  OpenWorktree,
  ParkStep,
  ReleaseWorktree,
  RestoreCheckpoint,
  RunSetup,
  SaveCheckpoint,
} from "../core/contract/effects.js";
import { ChangeAppliedEvent, MarkersFoundEvent } from "../core/contract/plan-events.js";
import {
  CheckpointRestoredEvent,
  CheckpointSavedEvent,
  ItemMarkedEvent,
  SetupCompletedEvent,
  SetupFailedEvent,
  SetupFilesLostEvent,
  StepParkedEvent,
  WorktreeOpenedEvent,
  WorktreeReleasedEvent,
} from "../core/contract/worktree-events.js";
import { itemOf } from "../core/state/order.js";
import { runCommand } from "./check.js";
import type { PipelineContext } from "./pipeline-context.js";

/** Keeps the run's worktree, or builds a new one. */
export async function openWorktree(effect: OpenWorktree, ctx: PipelineContext): Promise<EffectResult> {
  const opened = await ctx.git.open(effect.worktreeId, effect.checkpoint, ctx.signal, effect);
  return { events: [WorktreeOpenedEvent.create(opened)] };
}

/** Runs the set-up commands in order, as far as the first that fails. What they leave running replaces what they left before. */
export async function runSetup({ copy }: RunSetup, ctx: PipelineContext): Promise<EffectResult> {
  await ctx.processes.endServices?.();
  if (copy) await ctx.git.copyAgain(copy === "all");
  return ctx.git.duringSetup(async () => {
    const { worktree: top, cwd } = ctx.paths;
    const how = {
      kind: "setup",
      label: "setup",
      top,
      cwd,
      timeoutMs: ctx.run.policy.setupTimeoutMs,
    } as const;
    let services = false;
    for (const command of ctx.run.setup) {
      const {
        outcome,
        output,
        transcript,
        leftServices = false,
      } = await runCommand({ ...how, command }, ctx);
      if (outcome !== "passed") return { events: [SetupFailedEvent.create({ command, output, transcript })] };
      services ||= leftServices;
    }
    return { events: [SetupCompletedEvent.create(services ? { services } : {})] };
  });
}

/** Records the worktree's files in git. */
export async function saveCheckpoint(effect: SaveCheckpoint, ctx: PipelineContext): Promise<EffectResult> {
  const saved = await ctx.git.save(effect.head, effect.detached);
  return { events: [CheckpointSavedEvent.create(saved), ...(await lostFiles(ctx))] };
}

/** Makes the worktree equal a checkpoint. */
export async function restoreCheckpoint(
  effect: RestoreCheckpoint,
  ctx: PipelineContext,
): Promise<EffectResult> {
  const checkpoint = await ctx.git.restore(effect.checkpoint, effect);
  if (checkpoint) return { events: [CheckpointSavedEvent.create({ checkpoint, dirtySubmodules: [] })] };
  return { events: [CheckpointRestoredEvent.create({}), ...(await lostFiles(ctx))] };
}

/** Marks a step's item as done in the task file, and records the files. */
export async function markItem({ step, checkpoint }: MarkItem, ctx: PipelineContext): Promise<EffectResult> {
  await ctx.git.markDone([itemOf(ctx.run, step) ?? step]);
  const saved = await ctx.git.save(checkpoint.head, checkpoint.detached, checkpoint);
  return { events: [ItemMarkedEvent.create({ step, before: checkpoint, checkpoint: saved.checkpoint })] };
}

/** Puts a step's saved work, or the reverse of a commit, in the files. */
export async function applyChange(effect: ApplyChange, ctx: PipelineContext): Promise<EffectResult> {
  const { marks: step } = effect;
  const { marked, ...applied } = await ctx.git.apply(effect, step && (itemOf(ctx.run, step) ?? step));
  const mark =
    step && marked ? [ItemMarkedEvent.create({ step, before: applied.checkpoint, checkpoint: marked })] : [];
  return { events: [ChangeAppliedEvent.create(applied), ...mark] };
}

/** Reports the conflict markers that such a change has left. */
export async function findMarkers(
  { files, checkpoint }: FindMarkers,
  ctx: PipelineContext,
): Promise<EffectResult> {
  const marked = await ctx.git.findMarkers(files, checkpoint);
  return { events: [MarkersFoundEvent.create({ tree: checkpoint.tree, files: marked })] };
}

/** Keeps a step's uncommitted work on a ref of its own. */
export async function parkStep(effect: ParkStep, ctx: PipelineContext): Promise<EffectResult> {
  const { step, cause, reason, checkpoint } = effect;
  const ref = await ctx.git.park(step, checkpoint);
  return { events: [StepParkedEvent.create({ step, cause, reason, ref })] };
}

/** Lets go of the branch, so that it can be checked out elsewhere. */
export async function releaseWorktree(_effect: ReleaseWorktree, ctx: PipelineContext): Promise<EffectResult> {
  await ctx.git.release();
  return { events: [WorktreeReleasedEvent.create({})] };
}

async function lostFiles(ctx: PipelineContext): Promise<SetupFilesLostEvent[]> {
  const lost = await ctx.git.lostSetupFiles();
  return lost ? [SetupFilesLostEvent.create(lost)] : [];
}
