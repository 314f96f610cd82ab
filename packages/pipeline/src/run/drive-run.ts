import type { EffectHandler, EffectResult, HandBack } from "@correx/engine";
import type { PipelineEffect, PipelineTask } from "../core/contract/effects.js";
import { SlotsRemovedEvent } from "../core/contract/lane-events.js";
import { WaitLiftedEvent } from "../core/contract/request-events.js";
import type { RunSpec } from "../core/contract/run-spec.js";
import { pipelineWorkflow } from "../core/orchestrator.js";
import { isFinished } from "../core/state/lifecycle.js";
import type { RunState } from "../core/state/state.js";
import type { RunView } from "../core/view-types.js";
import { MainEffectHandler } from "../handlers/main-effect-handler.js";
import type { RunContext } from "../handlers/pipeline-context.js";
import type { ChildHost } from "../handlers/run-step.js";
import { liveRun } from "../handlers/supervise.js";
import { ActivityWriter } from "./activity-file.js";
import { trySandbox } from "./confine.js";
import { engineOf } from "./engine.js";
import { eventFor, loadRun, type Parts, runFolder, viewAt, viewRun } from "./parts.js";
import type { DriveOptions } from "./pipeline.js";
import { enqueue } from "./queue.js";
import { resumeChanges } from "./resume-changes.js";
import { Worksites } from "./worksites.js";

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
    options.parallel,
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
  const live = liveRun(parts.clock);
  const sites = new Worksites(
    parts,
    () => run,
    () => options.placeSpec?.(run.state.spec) ?? run.state.spec,
    activity,
  );
  const children: ChildHost = {
    ...parts,
    engine,
    handlerFor: (slot, child) => ({
      execute: async (effect, ctx) => (await sites.at(slot))(new MainEffectHandler(), effect, ctx, child),
    }),
  };
  const handler: EffectHandler<PipelineEffect | PipelineTask, { readonly state: RunState | null }> = {
    async execute(effect, given) {
      const ctx = { ...given, state: given.state ?? run.state };
      if (effect.type === "RunStep")
        return (await import("../handlers/run-step.js")).runStep(effect, ctx, children);
      if (effect.type === "RemoveSlots") {
        await sites.removeSlots();
        return { events: [SlotsRemovedEvent.create({})] };
      }
      const result = await (await sites.at(0))(main, effect, ctx, live);
      await options.afterEffect?.(result);
      return result;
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
        live.update(state);
        options.onEvent?.(event, () => viewAt(parts, now, state.lifecycle.status === "RUNNING"));
      },
    });
  } finally {
    await sites.close();
  }
  return viewRun(parts, id);
}
