import type { EffectContext } from "@correx/engine";
import type { EventStore } from "@correx/events";
import type { SeededRandom, Trial } from "@correx/testing";
import type { PipelineEffect } from "../../src/core/contract/effects.js";
import { SlotsRemovedEvent } from "../../src/core/contract/lane-events.js";
import type { RunSpec } from "../../src/core/contract/run-spec.js";
import type { RunState } from "../../src/core/state/state.js";
import { type ChildHost, runStep } from "../../src/handlers/run-step.js";
import type { LiveRun } from "../../src/handlers/supervise.js";
import { judgeParallel } from "./oracle/parallel.js";
import { type PipelineWorld, setUpWorld } from "./scenario.js";
import { Life, performIn } from "./world/life.js";
import { type Mischief, randomMischief } from "./world/mischief.js";
import type { Repository, Worktree } from "./world/repository.js";
import type { Deeds } from "./world/scene.js";
import { randomSettings } from "./world/settings.js";

/** Long enough for a person to add a step meanwhile, and for the finish to end first. */
const MAX_REMOVAL_MS = 60_000;

const misuse = (message: string) => Object.assign(new Error(message), { code: "workflow_error" });

/** A run's settings with two to four items that are mostly independent, in two or three slots. */
export function parallelSettings(random: SeededRandom): Partial<RunSpec> {
  const settings = randomSettings(random);
  const items = Array.from({ length: 2 + random.below(3) }, (_, index) => ({
    title: `Item ${index + 1}`,
    after: index > 0 && random.chance(0.2) ? [1 + random.below(index)] : [],
  }));
  return { ...settings, checklist: settings.checklist && items, parallel: 2 + random.below(2) };
}

/** The repository as a slot has it: the same objects and refs, and a worktree of its own. */
function inSlot(repository: Repository, slots: Map<number, Worktree | null>, slot: number): Repository {
  const shared = new Set<unknown>(["tree", "commit", "show", "files", "history", "merge"]);
  return new Proxy(repository, {
    get(target, name, view) {
      if (name === "worktree") return slots.get(slot) ?? null;
      const value = Reflect.get(target, name, view);
      return shared.has(name) ? value.bind(target) : value;
    },
    set: (target, name, value) =>
      name === "worktree" ? Boolean(slots.set(slot, value)) : Reflect.set(target, name, value),
  });
}

/** A run whose steps are developed by children, side by side. */
export function parallelWorld(
  trial: Trial,
  settings: Partial<RunSpec> = parallelSettings(trial.random),
  mischief: Mischief = randomMischief(trial.random),
): PipelineWorld {
  const { random, sessionId, ids } = trial;
  const slots = new Map<number, Worktree | null>();
  const { repository, run, person, states, deedsByAttempt, shared } = setUpWorld(trial, settings, mischief);
  const { store } = shared;
  let connection: EventStore = store;
  let life: Life | undefined;

  return {
    ...shared,
    openingEvents: [{ type: "RunCreated", spec: run }],
    connect: (given) => (connection = given),
    handler(process) {
      life?.end();
      repository.endService();
      const own = new Life(process);
      life = own;
      const inUse = new Set<number>();
      let removing = false;
      const perform = async (
        slot: number,
        effect: PipelineEffect,
        ctx: EffectContext & { state: RunState },
        live: LiveRun,
      ) => {
        if (inUse.has(slot)) throw misuse(`Slot ${slot} has two children.`);
        if (slot > 0 && removing) throw misuse(`Slot ${slot} is used while it is removed.`);
        const deeds: Deeds = {};
        deedsByAttempt.set(ctx.attemptId, deeds);
        const scene = {
          repository: slot ? inSlot(repository, slots, slot) : repository,
          random,
          deeds,
          strikes: mischief.strikes,
        };
        inUse.add(slot);
        try {
          return await performIn(
            own,
            scene,
            effect,
            { ...ctx, run: (await states.load(sessionId)).state?.spec ?? run },
            live,
          );
        } finally {
          inUse.delete(slot);
        }
      };
      const removeSlots = async () => {
        if ([...inUse].some((slot) => slot > 0)) throw misuse("A slot is removed while it is in use.");
        removing = true;
        for (const slot of [...slots.keys()]) {
          await own.guard(own.clock.sleep(random.below(MAX_REMOVAL_MS)));
          await own.guard(process.crashPoint("remove-slot"));
          slots.delete(slot);
        }
        removing = false;
        return { events: [SlotsRemovedEvent.create({})] };
      };
      const meddle = () => own.guard(Promise.resolve()).then(() => person.meddle(own.clock));
      if (!process.engine) throw new Error("The simulator gave the process no engine.");
      const host: ChildHost = {
        ...{ engine: process.engine, store: connection, states, clock: own.clock, ids },
        handlerFor: (slot, live) => ({
          execute: (effect, ctx) => meddle().then(() => perform(slot, effect, ctx, live)),
        }),
      };
      return {
        async execute(effect, ctx) {
          if (!ctx.state) throw new Error("The log is not a run's.");
          if (effect.type === "RunStep") return runStep(effect, { ...ctx, state: ctx.state }, host);
          if (effect.type === "RemoveSlots") return removeSlots();
          await meddle();
          const state = (await states.load(sessionId)).state ?? ctx.state;
          return perform(
            0,
            effect,
            { ...ctx, state },
            { state: () => state, now: own.clock.now, onTick: () => () => {} },
          );
        },
      };
    },
    async check({ outcome }) {
      life?.end();
      const logs = await Promise.all(
        (await store.listSessions()).map((session) => store.read(session.sessionId)),
      );
      const events = logs.flat().sort((a, b) => a.position - b.position);
      const countedUsd = outcome.state?.spend.costUsd ?? 0;
      judgeParallel({ events, repository, deedsByAttempt, countedUsd, warnings: [] }, slots.size);
    },
  };
}
