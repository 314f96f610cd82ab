import { RunClaimedEvent } from "@correx/engine";
import { queuesOf } from "../core/contract/opening.js";
import type { RunSpec } from "../core/contract/run-spec.js";
import { isFinished } from "../core/state/lifecycle.js";
import { PipelineError, refused } from "../errors.js";
import { removeWorktree } from "../git/remove-worktree.js";
import { type Clone, specIn } from "../remote/clone.js";
import { FencedRemote } from "../remote/fenced-remote.js";
import { workerClone } from "../remote/worker-clone.js";
import { WorkerHandler } from "../remote/worker-handler.js";
import { driveRun } from "./drive-run.js";
import { gitOptionsOf, type LoadedRun, loadRun, type Parts, processesOf } from "./parts.js";
import type { PipelineWorker, WorkerDriveOptions, WorkerTurn } from "./pipeline.js";
import { removeSlots } from "./slots.js";

/** `Pipeline.worker`. */
export async function openWorker(
  parts: Parts,
  repositories: readonly string[],
  signal?: AbortSignal,
): Promise<PipelineWorker> {
  const clones = new Map<string, Clone>();
  for (const listed of repositories) {
    const clone = await workerClone({ ...parts, processes: processesOf(parts) }, listed, signal);
    clones.set(clone.name, clone);
  }
  return {
    remotes: [...clones.keys()],
    queues: [...clones.keys()].flatMap(queuesOf),
    async drive(name, options) {
      const run = await loadRun(parts, name).catch((error: unknown) => {
        // Its log was deleted, or whoever queued it died before writing it.
        if (!(error instanceof PipelineError) || error.code !== "unknown_run") throw error;
      });
      const remote = run?.state.spec.remote;
      if (!run || !remote) return { status: "FAILED" };
      const clone = clones.get(remote.name);
      if (clone) return takeTurn({ ...parts, env: await envFor(parts, clone, remote) }, clone, run, options);
      throw refused(`Run ${name} is for ${remote.name}, which this worker does not list.`);
    },
  };
}

async function takeTurn(
  parts: Parts,
  clone: Clone,
  run: LoadedRun,
  options: WorkerDriveOptions,
): Promise<WorkerTurn> {
  const { id } = run;
  const { signal, handBack, onEvent } = options;
  let epoch = 0;
  const view = await driveRun(parts, id, {
    signal,
    queueing: { handBack, resume: false },
    placeSpec: (spec) => specIn(spec, clone),
    handler: new WorkerHandler(() => new FencedRemote(clone, id, epoch, parts.clock)),
    onEvent(event, viewNow) {
      if (RunClaimedEvent.is(event.payload)) epoch = event.payload.epoch;
      onEvent?.(event, () => ({ ...viewNow(), repository: clone.repository.top }));
    },
  });
  if (isFinished(view)) {
    const spec = specIn(run.state.spec, clone);
    await removeSlots(parts, id, spec);
    await removeWorktree(gitOptionsOf(parts, id, spec));
  }
  const { status, waitingUntil } = view;
  if (status !== "RUNNING" && status !== "IDLE") return { status };
  return { status: "RUNNING", resumeAt: waitingUntil ?? new Date(parts.clock.now()).toISOString() };
}

/** Commits are by the person who queued the run. The committer is the worker, if its git has an identity. */
async function envFor(
  { env }: Parts,
  { repository }: Clone,
  { author }: NonNullable<RunSpec["remote"]>,
): Promise<NodeJS.ProcessEnv> {
  const config = { "user.useConfigOnly": "true" };
  const hasIdentity =
    (await repository.git.attempt(["var", "GIT_COMMITTER_IDENT"], { config })).exitCode === 0;
  return {
    ...env,
    GIT_AUTHOR_NAME: author.name,
    GIT_AUTHOR_EMAIL: author.email,
    ...(!hasIdentity && { GIT_COMMITTER_NAME: author.name, GIT_COMMITTER_EMAIL: author.email }),
  };
}
