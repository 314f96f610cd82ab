import type { EffectHandler, EffectResult, HandBack } from "@correx/engine";
import type { EventPayload } from "@correx/events";
import { DiskWorkspace } from "@correx/workspace";
import type { PipelineEffect } from "../core/contract/effects.js";
import { WaitLiftedEvent } from "../core/contract/request-events.js";
import type { RunSpec } from "../core/contract/run-spec.js";
import { renderReport } from "../core/report/render-report.js";
import { isFinished } from "../core/state/lifecycle.js";
import type { RunView } from "../core/view-types.js";
import { pipelineWorkflow } from "../core/workflow.js";
import { environmentFor } from "../git/checkout-paths.js";
import { createRunGit } from "../git/create-run-git.js";
import { MainEffectHandler } from "../handlers/main-effect-handler.js";
import type { RunContext } from "../handlers/pipeline-context.js";
import { type LiveRun, supervise } from "../handlers/supervise.js";
import { ActivityWriter } from "./activity-file.js";
import { sandboxOf, trySandbox } from "./confine.js";
import { engineOf } from "./engine.js";
import { hideInPayload, secretsOf } from "./hide-secrets.js";
import {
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
import { enqueue } from "./queue.js";
import { reportRun } from "./report-run.js";
import { resumeChanges } from "./resume-changes.js";

const TICK_MS = 5_000;

/** What handlers are given, and how what they return is made fit for the log. */
type Context = Omit<RunContext, "state"> & { hide(payload: EventPayload): EventPayload };

/** What the package's own callers add to `DriveOptions`. */
interface DriveHooks {
  /** Sees each result before it is logged and before the next decision. */
  readonly afterEffect?: (result: EffectResult) => void | Promise<void>;
  /** Runs once this process owns the run and has logged the person's changes. */
  readonly whenOwned?: () => Promise<void>;
  /** A person asked for this, so a run that waits for an agent tries it at once. */
  readonly liftsWait?: true;
  /** The engine's options for a run that a queue looks after. */
  readonly queueing?: { readonly handBack: HandBack; readonly resume: boolean };
  /** Gives the spec as it holds on this machine. */
  readonly placeSpec?: (spec: RunSpec) => RunSpec;
  readonly handler?: EffectHandler<PipelineEffect, RunContext>;
}

/** `Pipeline.drive`. A queued run is resumed and handed to the workers before its first effect. */
export async function driveOrRequeue(
  parts: Parts,
  name: string,
  options: DriveOptions = {},
): Promise<RunView> {
  const { id, state } = await loadRun(parts, name);
  const changes = [
    options.team,
    options.answer,
    options.directory,
    options.reload,
    ...Object.values(options.budget ?? {}),
  ];
  const onlyWakes = state.lifecycle.waiting !== null && changes.every((change) => change === undefined);
  if (onlyWakes && (await parts.lock.isHeld(id))) {
    await parts.store.append(eventFor(parts, id, WaitLiftedEvent.create({ actor: parts.actor })));
    return viewRun(parts, id);
  }
  if (!state.spec.remote) return driveRun(parts, name, { ...options, liftsWait: true });
  return driveRun(parts, name, {
    ...options,
    liftsWait: true,
    directory: undefined,
    signal: AbortSignal.abort(),
    queueing: { handBack: { waitsOverMs: 0 }, resume: true },
    whenOwned: () => enqueue(parts, id, state),
  });
}

/** Drives a run in this process until it stops. */
export async function driveRun(
  parts: Parts,
  name: string,
  options: DriveOptions & DriveHooks = {},
): Promise<RunView> {
  let run = await loadRun(parts, name);
  const { id } = run;
  if (isFinished(run.state.lifecycle)) return viewAt(parts, run, false);
  if (run.state.spec.sandbox && !options.signal?.aborted) await trySandbox(parts.env);

  let owned = false;
  const engine = engineOf(parts, async () => {
    owned = true;
    run = await loadRun(parts, id);
    const changes = isFinished(run.state.lifecycle) ? [] : await resumeChanges(parts, run, options);
    if (options.liftsWait && run.state.lifecycle.waiting)
      changes.push(WaitLiftedEvent.create({ actor: parts.actor }));
    if (changes.length > 0) await parts.store.append(changes.map((payload) => eventFor(parts, id, payload)));
    run = await loadRun(parts, id);
    await options.whenOwned?.();
  });
  const activity = new ActivityWriter(runFolder(parts, id), parts.clock, options.onActivity);
  const main = options.handler ?? new MainEffectHandler();
  let context: Context | undefined;
  const listeners = new Set<() => void>();
  const tick = (): void => {
    for (const listener of listeners) listener();
  };
  const live: LiveRun = {
    state: () => run.state,
    now: () => parts.clock.now(),
    onTick(listener) {
      listeners.add(listener);
      const timer = setInterval(listener, TICK_MS);
      return () => {
        listeners.delete(listener);
        clearInterval(timer);
      };
    },
  };

  const handler: EffectHandler<PipelineEffect> = {
    async execute(effect, ctx) {
      // Made at the first effect, when the settings can no longer change.
      context ??= await contextOf(
        parts,
        options.placeSpec?.(run.state.spec) ?? run.state.spec,
        () => run,
        (line) => activity.write(line, run.state.lifecycle.stage),
      );
      const { hide } = context;
      const emit: typeof ctx.emit = (...events) => ctx.emit(...events.map(hide));
      const result = await supervise(main, effect, { ...ctx, ...context, emit, state: run.state }, live);
      await options.afterEffect?.(result);
      return { events: result.events.map(hide) };
    },
  };

  try {
    await engine.run(id, pipelineWorkflow, handler, {
      ...options.queueing,
      signal: options.signal,
      onEvent(event, state) {
        // Until then the events are those of a runner that this one may yet be refused for.
        if (!state || !owned) return;
        const now = { id, state, sequence: event.sequence };
        run = now;
        tick();
        options.onEvent?.(event, () => viewAt(parts, now, state.lifecycle.status === "RUNNING"));
      },
    });
  } finally {
    await context?.processes.endServices?.();
  }
  return viewRun(parts, id);
}

async function contextOf(
  parts: Parts,
  spec: RunSpec,
  current: () => LoadedRun,
  show: RunContext["onActivity"],
): Promise<Context> {
  const { id } = current();
  const paths = pathsOf(parts, id, spec);
  const secrets = await secretsOf(parts.env, spec, processesOf(parts, id));
  const processes = processesOf(parts, id, secrets);
  const onActivity: typeof show = (line) => show({ ...line, text: secrets.hide(line.text) });
  const confine = await sandboxOf(parts, spec, paths, processes, (text) =>
    onActivity({ kind: "text", text }),
  );
  let lastName = "";
  let repeats = 0;
  return {
    run: spec,
    paths,
    processes,
    confine,
    hide: (payload) => hideInPayload(secrets, payload),
    workspace: new DiskWorkspace(paths.root),
    git: createRunGit({ runId: id, run: spec, paths, processes, secrets, confine }),
    environment: (top) => environmentFor(parts.env, spec.repository, top),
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
    report: async () => secrets.hide(renderReport({ ...(await reportRun(parts, id)), status: "COMPLETED" })),
  };
}
