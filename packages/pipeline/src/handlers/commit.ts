import type { EffectResult } from "@correx/engine";
import {
  CommitCreatedEvent,
  CommitNotFoundEvent,
  CommitRejectedEvent,
  StepUnchangedEvent,
} from "../core/contract/branch-events.js";
import type { AcceptUnchanged, CreateCommit, FindCommit } from "../core/contract/effects.js";
import { CheckpointRestoredEvent } from "../core/contract/worktree-events.js";
import { excerptOf } from "./output-excerpt.js";
import type { PipelineContext } from "./pipeline-context.js";
import type { MadeCommit } from "./run-git.js";

/** Commits an approved tree, or reports what a hook had against it. */
export async function createCommit(effect: CreateCommit, ctx: PipelineContext): Promise<EffectResult> {
  const outcome = await ctx.git.commit(effect, ctx.signal);
  if ("refusal" in outcome) {
    ctx.signal.throwIfAborted();
    return { events: [CommitRejectedEvent.create({ output: excerptOf(outcome.refusal) })] };
  }
  const { clean, ...made } = outcome;
  return {
    events: [await created(effect, made, ctx), ...(clean ? [CheckpointRestoredEvent.create({})] : [])],
  };
}

/** Reports whether an interrupted commit was made. */
export async function findCommit({ step, parent }: FindCommit, ctx: PipelineContext): Promise<EffectResult> {
  const found = await ctx.git.findCommit(step, parent);
  return { events: [found ? await created({ step, parent }, found, ctx) : CommitNotFoundEvent.create({})] };
}

async function created(
  { step, parent }: Pick<FindCommit, "step" | "parent">,
  made: MadeCommit,
  ctx: PipelineContext,
): Promise<CommitCreatedEvent> {
  const checkEdits = await ctx.git.checkEdits(parent, made.tree);
  return CommitCreatedEvent.create({ step, ...made, ...(checkEdits.length > 0 && { checkEdits }) });
}

/** Records that a step needed no commit. */
export async function acceptUnchanged(
  { step }: AcceptUnchanged,
  _ctx: PipelineContext,
): Promise<EffectResult> {
  return { events: [StepUnchangedEvent.create({ step })] };
}
