import { engineEvents } from "@correx/engine";
import { createMemoryEventStore, createSessionFold } from "@correx/events";
import type { Trial, World } from "@correx/testing";
import type { PipelineEffect, PipelineTask } from "../../src/core/contract/effects.js";
import { openingEvent } from "../../src/core/contract/opening.js";
import { pipelineEvents } from "../../src/core/contract/pipeline-events.js";
import type { RunSpec } from "../../src/core/contract/run-spec.js";
import { pipelineWorkflow } from "../../src/core/orchestrator.js";
import type { RunState } from "../../src/core/state/state.js";
import { runSpec } from "../handler-context.js";
import { judge } from "./oracle/judge.js";
import { Life, performIn } from "./world/life.js";
import { type Mischief, randomMischief } from "./world/mischief.js";
import { Person } from "./world/person.js";
import { Repository } from "./world/repository.js";
import type { Deeds } from "./world/scene.js";
import { randomSettings } from "./world/settings.js";

export type PipelineWorld = World<RunState | null, PipelineEffect | PipelineTask>;

/** What a sequential run's world and a parallel one's have in common. */
export function setUpWorld(trial: Trial, settings: Partial<RunSpec>, mischief: Mischief) {
  const { random } = trial;
  const repository = new Repository();
  const run = runSpec({
    cleanCheck: true,
    ...settings,
    base: { commit: repository.root, ref: "refs/heads/main", remote: null },
  });
  const store = createMemoryEventStore({ events: [...engineEvents, ...pipelineEvents] });
  const person = new Person(trial, store, repository, mischief, run);
  const states = createSessionFold<RunState | null>({
    store,
    initial: () => null,
    fold: (state, events) => events.reduce(pipelineWorkflow.reduce, state),
  });
  const deedsByAttempt = new Map<string, Deeds>();
  let notes = 0;
  const shared = {
    workflow: pipelineWorkflow,
    store,
    note: () => ({
      content: `Create note-${++notes}.`,
      ...(random.chance(0.3) && { step: 1 + random.below(3) }),
    }),
    resume: ({ reason }) => person.resume(reason),
  } satisfies Partial<PipelineWorld>;
  return { repository, run, person, states, deedsByAttempt, shared };
}

/** The real workflow and handlers, on simulated git, agents and programs. What is not given varies by seed. */
export function pipelineWorld(
  trial: Trial,
  settings: Partial<RunSpec> = randomSettings(trial.random),
  mischief: Mischief = randomMischief(trial.random),
): PipelineWorld {
  const { random } = trial;
  const { repository, run, person, states, deedsByAttempt, shared } = setUpWorld(trial, settings, mischief);
  let life: Life | undefined;

  return {
    ...shared,
    openingEvents: [openingEvent(run)],
    handler(process) {
      life?.end();
      repository.endService();
      const own = new Life(process);
      life = own;
      return {
        async execute(effect, ctx) {
          const deeds: Deeds = {};
          deedsByAttempt.set(ctx.attemptId, deeds);
          await own.guard(Promise.resolve());
          await person.meddle(own.clock);
          const { state } = await states.load(trial.sessionId);
          if (!state || effect.type === "RunStep" || effect.type === "RemoveSlots")
            throw new Error("The log is not a sequential run's.");
          const live = { state: () => state, now: own.clock.now, onTick: () => () => {} };
          const scene = { repository, random, deeds, strikes: mischief.strikes };
          return performIn(own, scene, effect, { ...ctx, run: state.spec, state }, live);
        },
      };
    },
    check({ events, outcome }) {
      life?.end();
      judge({
        events,
        repository,
        deedsByAttempt,
        warnings: outcome.state?.warnings ?? [],
        countedUsd: outcome.state?.spend.costUsd ?? 0,
      });
    },
  };
}
