import type { EffectHandler, EffectResult, HandBack } from "@correx/engine";
import { PauseRequestedEvent } from "@correx/events";
import { DiskWorkspace } from "@correx/workspace";
import type { PipelineEffect } from "../core/contract/effects.js";
import type { RunSpec } from "../core/contract/run-spec.js";
import { renderReport } from "../core/report/render-report.js";
import { isFinished } from "../core/state/lifecycle.js";
import type { RunState } from "../core/state/state.js";
import type { RunView } from "../core/view-types.js";
import { pipelineWorkflow } from "../core/workflow.js";
import { createRunGit } from "../git/run-git.js";
import { MainEffectHandler } from "../handlers/main-effect-handler.js";
import type { PipelineContext, RunContext } from "../handlers/pipeline-context.js";
import { restoreCheckpoint } from "../handlers/worktree.js";
import { ActivityWriter } from "./activity-file.js";
import { SecretFilter } from "./hide-secrets.js";
import {
  engineOf,
  eventFor,
  type LoadedRun,
  loadRun,
  type Parts,
  pathsOf,
  processesOf,
  runFolder,
  viewAt,
  viewRun,
} from "./parts.js";
import type { DriveOptions } from "./pipeline.js";
import { reportRun } from "./report-run.js";
import { resumeChanges } from "./resume-changes.js";

/** What the package's own callers add to `DriveOptions`. */
interface DriveHooks {
  /** Sees each result before it is logged and before the next decision. */
  readonly afterEffect?: (result: EffectResult) => void | Promise<void>;
  /** Runs once this process owns the run and has logged the person's changes. */
  readonly whenOwned?: () => Promise<void>;
  /** The engine's options for a run that a queue looks after. */
  readonly queueing?: { readonly handBack: HandBack; readonly resume: boolean };
  /** Gives the spec as it holds on this machine. */
  readonly placeSpec?: (spec: RunSpec) => RunSpec;
  readonly handler?: EffectHandler<PipelineEffect, RunContext>;
}

/** `Pipeline.drive`. */
export async function driveRun(
  parts: Parts,
  name: string,
  options: DriveOptions & DriveHooks = {},
): Promise<RunView> {
  let run = await loadRun(parts, name);
  const { id } = run;
  if (isFinished(run.state.lifecycle)) return viewAt(parts, run, false);

  let owned = false;
  const engine = engineOf(parts, async () => {
    owned = true;
    run = await loadRun(parts, id);
    const changes = isFinished(run.state.lifecycle) ? [] : await resumeChanges(parts, run, options);
    if (changes.length > 0) await parts.store.append(changes.map((payload) => eventFor(parts, id, payload)));
    run = await loadRun(parts, id);
    await options.whenOwned?.();
  });
  const activity = new ActivityWriter(runFolder(parts, id), parts.clock, options.onActivity);
  const secrets = new SecretFilter(parts.env);
  const main = options.handler ?? new MainEffectHandler();
  let context: Omit<RunContext, "state"> | undefined;
  let skipped = new AbortController();
  let pausing = false;

  const handler: EffectHandler<PipelineEffect> = {
    async execute(effect, ctx) {
      // Made at the first effect, when the settings can no longer change.
      context ??= contextOf(
        parts,
        options.placeSpec?.(run.state.spec) ?? run.state.spec,
        () => run,
        (line) => activity.write({ ...line, text: secrets.text(line.text) }, run.state.lifecycle.stage),
      );
      skipped = new AbortController();
      const signal = isAbandonable(effect) ? AbortSignal.any([ctx.signal, skipped.signal]) : ctx.signal;
      try {
        const result = await main.execute(effect, { ...ctx, ...context, state: run.state, signal });
        await options.afterEffect?.(result);
        return { events: result.events.map((event) => secrets.payload(event)) };
      } catch (error) {
        if (signal.aborted && !ctx.signal.aborted) return { events: [] };
        if (pausing || options.signal?.aborted)
          await undoLeavings(effect, run.state, { ...ctx, ...context, state: run.state });
        throw error;
      }
    },
  };

  await engine.run(id, pipelineWorkflow, handler, {
    ...options.queueing,
    signal: options.signal,
    onEvent(event, state) {
      // Until then the events are those of a runner that this one may yet be refused for.
      if (!state || !owned) return;
      const now = { id, state, sequence: event.sequence };
      run = now;
      if (state.work.skip) skipped.abort();
      pausing ||= PauseRequestedEvent.is(event.payload);
      options.onEvent?.(event, () => viewAt(parts, now, state.lifecycle.status === "RUNNING"));
    },
  });
  return viewRun(parts, id);
}

/** Long work on a step that a person has skipped is stopped, not waited for. */
function isAbandonable({ type }: PipelineEffect): boolean {
  return type === "CallAgent" || type === "RunCheck";
}

/**
 * Puts the worktree right before a pause, not after it, so that what differs on the resume is the person's
 * own work and is kept. If that fails, the restore is still owed.
 */
async function undoLeavings(
  effect: PipelineEffect,
  { worktree }: RunState,
  ctx: PipelineContext,
): Promise<void> {
  const { pendingCleanup, checkpoint } = worktree;
  if (!isAbandonable(effect) || pendingCleanup !== "restore" || !checkpoint) return;
  await restoreCheckpoint({ type: "RestoreCheckpoint", checkpoint }, ctx)
    .then(({ events }) => ctx.emit(...events))
    .catch(() => {});
}

function contextOf(
  parts: Parts,
  spec: RunSpec,
  current: () => LoadedRun,
  onActivity: RunContext["onActivity"],
): Omit<RunContext, "state"> {
  const { id } = current();
  const paths = pathsOf(parts, id, spec);
  const processes = processesOf(parts, id);
  let lastName = "";
  let repeats = 0;
  return {
    run: spec,
    paths,
    processes,
    workspace: new DiskWorkspace(paths.root),
    git: createRunGit({
      runId: id,
      run: spec,
      paths,
      processes,
      adopting: () => current().state.worktree.pendingCleanup === "adopt",
    }),
    agent(name) {
      const agent = spec.team.agents[name];
      if (!agent) throw new Error(`The run has no agent named ${name}.`);
      return parts.createAgent(agent);
    },
    transcriptName(label) {
      const name = `${String(current().sequence).padStart(6, "0")}-${label.replace(/[^\w-]+/g, "-").slice(0, 60)}`;
      repeats = name === lastName ? repeats + 1 : 0;
      lastName = name;
      return repeats === 0 ? `${name}.log` : `${name}-${repeats + 1}.log`;
    },
    onActivity,
    // The pull request is the run's last piece of work, so its body describes a completed run.
    report: async () => renderReport({ ...(await reportRun(parts, id)), status: "COMPLETED" }),
  };
}
