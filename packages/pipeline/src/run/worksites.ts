import { availableParallelism } from "node:os";
import type { EffectContext, EffectHandler, EffectResult } from "@correx/engine";
import { DiskWorkspace } from "@correx/workspace";
import type { PipelineEffect } from "../core/contract/effects.js";
import type { RunSpec } from "../core/contract/run-spec.js";
import { renderReport } from "../core/report/render-report.js";
import type { RunState } from "../core/state/state.js";
import { environmentFor } from "../git/checkout-paths.js";
import { createRunGit } from "../git/create-run-git.js";
import type { RunContext } from "../handlers/pipeline-context.js";
import { type LiveRun, supervise } from "../handlers/supervise.js";
import type { ActivityWriter } from "./activity-file.js";
import { sandboxOf } from "./confine.js";
import { hideInPayload, secretsOf } from "./hide-secrets.js";
import { type LoadedRun, type Parts, pathsOf, processesOf } from "./parts.js";
import { reportRun } from "./report-run.js";
import { ShellPool } from "./shell-pool.js";
import { placeSlot, removeSlots } from "./slots.js";
import { rankOf, Turns } from "./turns.js";

/** Performs one effect in one worktree. `live` is the run or the child whose effect it is. */
type Perform = (
  handler: EffectHandler<PipelineEffect, RunContext>,
  effect: PipelineEffect,
  ctx: EffectContext & { readonly state: RunState },
  live: LiveRun,
) => Promise<EffectResult>;

interface Worksite {
  readonly perform: Perform;
  endServices(): Promise<void>;
}

/** The places where one runner works: the run's own worktree, which is number 0, and its slots. */
export class Worksites {
  readonly #parts: Parts;
  readonly #current: () => LoadedRun;
  readonly #spec: () => RunSpec;
  readonly #activity: ActivityWriter;
  readonly #sites = new Map<number, Promise<Worksite>>();
  /** For Correx's own git in every place. Only the run's own worktree runs hooks. */
  readonly #gitProcesses: ShellPool;
  readonly #turns = new Turns(availableParallelism());
  #exclusive: Promise<unknown> = Promise.resolve();
  #lastName = { sequence: 0, count: 0 };

  /** `spec` is asked for at a place's first effect, when the settings can no longer change. */
  constructor(parts: Parts, current: () => LoadedRun, spec: () => RunSpec, activity: ActivityWriter) {
    this.#parts = parts;
    this.#current = current;
    this.#spec = spec;
    this.#activity = activity;
    this.#gitProcesses = new ShellPool(processesOf(inSlot(parts, 0), current().id));
  }

  async at(slot: number): Promise<Perform> {
    const site = this.#sites.get(slot) ?? this.#open(slot);
    this.#sites.set(slot, site);
    return (await site).perform;
  }

  /** Removes the slots' worktrees, having kept what they alone had. */
  async removeSlots(): Promise<void> {
    await this.#closeSites(1);
    await removeSlots(this.#parts, this.#current().id, this.#spec(), this.#gitProcesses);
  }

  async close(): Promise<void> {
    await this.#closeSites(0);
    await this.#gitProcesses.close();
  }

  /** Ends what set-up left running, from this slot on. */
  async #closeSites(from: number): Promise<void> {
    for (const [slot, site] of this.#sites) {
      if (slot < from) continue;
      this.#sites.delete(slot);
      await (await site.catch(() => null))?.endServices();
    }
  }

  async #open(slot: number): Promise<Worksite> {
    const { id } = this.#current();
    const spec = this.#spec();
    const parts = inSlot(this.#parts, slot);
    const paths = slot === 0 ? pathsOf(parts, id, spec) : placeSlot(parts, id, spec, slot);
    const secrets = await secretsOf(parts.env, spec, processesOf(parts, id));
    const processes = processesOf(parts, id, secrets);
    let stage: string | null = null;
    const onActivity: RunContext["onActivity"] = (line) =>
      this.#activity.write({ ...line, text: secrets.hide(line.text) }, stage);
    const confine = await sandboxOf(parts, spec, paths, processes, (text) =>
      onActivity({ kind: "text", text }),
    );
    const context: Omit<RunContext, "state"> = {
      run: spec,
      paths,
      processes,
      confine,
      workspace: new DiskWorkspace(paths.root),
      transcripts: new DiskWorkspace(paths.transcripts),
      git: createRunGit({ runId: id, run: spec, paths, processes: this.#gitProcesses, secrets, confine }),
      environment: (top) => environmentFor(parts.env, spec.repository, top),
      agent(name) {
        const agent = spec.team.agents[name];
        if (!agent) throw new Error(`The run has no agent named ${name}.`);
        return parts.createAgent(agent);
      },
      transcriptName: (label) =>
        this.#transcriptName(slot === 0 ? label : `${stage?.split("/")[0]}-${label}`),
      onActivity,
      exclusively: (work) => {
        const turn = this.#exclusive.then(work);
        this.#exclusive = turn.catch(() => {});
        return turn;
      },
      // The pull request is the run's last piece of work, so its body describes a completed run.
      report: async () =>
        secrets.hide(renderReport({ ...(await reportRun(parts, id)), status: "COMPLETED" })),
    };
    return {
      perform: async (handler, effect, ctx, live) => {
        stage = live.state().lifecycle.stage;
        const emit: typeof ctx.emit = (...events) =>
          ctx.emit(...events.map((event) => hideInPayload(secrets, event)));
        const work = () => supervise(handler, effect, { ...ctx, ...context, emit }, live);
        const rank = rankOf(effect, slot, ctx.state);
        const { events } = await (rank === null ? work() : this.#turns.take(rank, work));
        return { events: events.map((event) => hideInPayload(secrets, event)) };
      },
      endServices: async () => processes.endServices?.(),
    };
  }

  /** Named after the run's latest event, so that names are unique and sort in the order of the calls. */
  #transcriptName(label: string): string {
    const { sequence } = this.#current();
    const count = sequence === this.#lastName.sequence ? this.#lastName.count + 1 : 1;
    this.#lastName = { sequence, count };
    const name = `${String(sequence).padStart(6, "0")}-${label.replace(/[^\w-]+/g, "-").slice(0, 60)}`;
    return count === 1 ? `${name}.log` : `${name}-${count}.log`;
  }
}

function inSlot(parts: Parts, slot: number): Parts {
  return { ...parts, env: { ...parts.env, CORREX_SLOT: String(slot) } };
}
