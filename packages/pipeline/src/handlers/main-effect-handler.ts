import type { EffectHandler, EffectResult } from "@correx/engine";
import type { PipelineEffect } from "../core/contract/effects.js";
import { QueueMovedEvent } from "../core/contract/lane-events.js";
import { NoticeGivenEvent } from "../core/contract/worktree-events.js";
import { callAgent } from "./agent.js";
import { matchPaths, probeCheck, runCheck } from "./check.js";
import { checkCleanly } from "./clean-check.js";
import { acceptUnchanged, createCommit, findCommit } from "./commit.js";
import type { PipelineContext, RunContext } from "./pipeline-context.js";
import { openPullRequest, pushBranch } from "./publish.js";
import { concludeConflict, fetchBase, replayCommits } from "./rebase.js";
import {
  applyChange,
  findMarkers,
  markItem,
  openWorktree,
  parkStep,
  releaseWorktree,
  restoreCheckpoint,
  runSetup,
  saveCheckpoint,
} from "./worktree.js";

type Handle<E> = (effect: E, ctx: PipelineContext) => Promise<EffectResult>;

const HANDLERS: { readonly [E in PipelineEffect as E["type"]]: Handle<E> } = {
  CallAgent: callAgent,
  ApplyChange: applyChange,
  FindMarkers: findMarkers,
  MarkItem: markItem,
  MatchPaths: matchPaths,
  RunCheck: runCheck,
  ProbeCheck: probeCheck,
  CheckCleanly: checkCleanly,
  OpenWorktree: openWorktree,
  RunSetup: runSetup,
  ReleaseWorktree: releaseWorktree,
  SaveCheckpoint: saveCheckpoint,
  RestoreCheckpoint: restoreCheckpoint,
  ParkStep: parkStep,
  MoveQueue: async ({ step, back }) => ({ events: [QueueMovedEvent.create({ step, back })] }),
  CreateCommit: createCommit,
  FindCommit: findCommit,
  AcceptUnchanged: acceptUnchanged,
  FetchBase: fetchBase,
  ReplayCommits: replayCommits,
  ConcludeConflict: concludeConflict,
  PushBranch: pushBranch,
  OpenPullRequest: openPullRequest,
};

/** Hands each effect to the module that performs it, and logs what git had to tell the person meanwhile. */
export class MainEffectHandler implements EffectHandler<PipelineEffect, RunContext> {
  async execute(effect: PipelineEffect, ctx: PipelineContext): Promise<EffectResult> {
    try {
      return await (HANDLERS[effect.type] as Handle<PipelineEffect>)(effect, ctx);
    } finally {
      // A failed write must not cost the effect its result: the notices wait for the next one.
      await ctx.git
        .flushNotices((notices) => ctx.emit(...notices.map((notice) => NoticeGivenEvent.create(notice))))
        .catch(() => {});
    }
  }
}
