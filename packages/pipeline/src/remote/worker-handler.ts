import type { EffectHandler, EffectResult } from "@correx/engine";
import { BranchPushedEvent, PublishFailedEvent } from "../core/contract/branch-events.js";
import type { Checkpoint } from "../core/contract/checkpoint.js";
import type { PipelineEffect, PushBranch } from "../core/contract/effects.js";
import type { PipelineEvent } from "../core/contract/pipeline-events.js";
import { MainEffectHandler } from "../handlers/main-effect-handler.js";
import type { PipelineContext, RunContext } from "../handlers/pipeline-context.js";
import { rewoundBase } from "../handlers/publish.js";
import type { FencedRemote } from "./fenced-remote.js";
import { RemoteError } from "./saved-ref.js";

/** How long a push may go on once the run has been asked to stop. */
const GRACE_MS = 20_000;

/** The usual handler, but nothing that it makes is logged until the remote has it. */
export class WorkerHandler implements EffectHandler<PipelineEffect, RunContext> {
  readonly #main = new MainEffectHandler();
  readonly #connect: () => FencedRemote;
  #remote: FencedRemote | undefined;

  /** `connect` is called at the first effect, when this owner's epoch is known. */
  constructor(connect: () => FencedRemote) {
    this.#connect = connect;
  }

  async execute(effect: PipelineEffect, ctx: PipelineContext): Promise<EffectResult> {
    this.#remote ??= this.#connect();
    const remote = this.#remote;
    const rewound = effect.type === "PushBranch" && (await rewoundBase(effect.head, ctx));
    if (effect.type === "PushBranch" && !rewound) return pushBranch(remote, effect, ctx);
    if (effect.type === "OpenWorktree")
      await remote.takeOver(
        effect.checkpoint ? shareable(effect.checkpoint) : ctx.run.base.commit,
        ctx.signal,
      );
    // A continuation's saved work may be another run's, which this clone has not fetched.
    if (effect.type === "ApplyChange") await remote.takeOver(effect.commit, ctx.signal);
    const { events } = rewound || (await this.#main.execute(effect, ctx));
    await withGrace(ctx.signal, async (signal) => {
      for (const event of events) await pushWorkOf(remote, effect, event as PipelineEvent, signal);
    });
    return { events };
  }
}

/** What may leave this machine: of a checkpoint with secrets, only the commit under it. */
function shareable({ commit, head, secrets }: Checkpoint): string {
  return secrets ? head : commit;
}

async function pushWorkOf(
  remote: FencedRemote,
  effect: PipelineEffect,
  event: PipelineEvent,
  signal: AbortSignal,
): Promise<void> {
  if ("checkpoint" in event) await remote.save(shareable(event.checkpoint), signal);
  if (event.type === "CommitCreated") await remote.save(event.commit, signal);
  if (event.type === "BaseFetched" && event.commits.length > 0) await remote.save(event.base, signal);
  if (
    event.type === "StepParked" &&
    event.ref !== null &&
    effect.type === "ParkStep" &&
    !effect.checkpoint.secrets
  )
    await remote.publish(event.ref, effect.checkpoint.commit, signal);
}

async function pushBranch(
  remote: FencedRemote,
  { head }: PushBranch,
  ctx: PipelineContext,
): Promise<EffectResult> {
  const { branch } = ctx.run;
  try {
    await remote.publish(`refs/heads/${branch}`, head, ctx.signal);
    return { events: [BranchPushedEvent.create({ head })] };
  } catch (error) {
    if (!(error instanceof RemoteError)) throw error;
    const next = `The commits are safe on the remote: \`correx land ${ctx.sessionId}\` takes them, in any clone.`;
    const message = `The branch ${branch} was not pushed. ${error.failure}\n${next}`;
    return { events: [PublishFailedEvent.create({ message })] };
  }
}

async function withGrace(stop: AbortSignal, work: (signal: AbortSignal) => Promise<void>): Promise<void> {
  const late = new AbortController();
  let timer: NodeJS.Timeout | undefined;
  const countDown = (): void => {
    timer = setTimeout(() => late.abort(), GRACE_MS);
  };
  if (stop.aborted) countDown();
  stop.addEventListener("abort", countDown);
  try {
    await work(late.signal);
  } finally {
    stop.removeEventListener("abort", countDown);
    clearTimeout(timer);
  }
}
