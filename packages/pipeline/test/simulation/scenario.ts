import { engineEvents } from "@correx/engine";
import { type Clock, createMemoryEventStore, createSessionFold } from "@correx/events";
import type { SimulatedProcess, Trial, World } from "@correx/testing";
import { MemoryWorkspace } from "@correx/workspace";
import type { PipelineEffect } from "../../src/core/contract/effects.js";
import { openingEvent } from "../../src/core/contract/opening.js";
import { pipelineEvents } from "../../src/core/contract/pipeline-events.js";
import type { RunSpec } from "../../src/core/contract/run-spec.js";
import type { RunState } from "../../src/core/state/state.js";
import { pipelineWorkflow } from "../../src/core/workflow.js";
import { MainEffectHandler } from "../../src/handlers/main-effect-handler.js";
import type { PipelineContext } from "../../src/handlers/pipeline-context.js";
import { supervise } from "../../src/handlers/supervise.js";
import { runPaths, runSpec } from "../handler-context.js";
import { judge } from "./oracle/judge.js";
import { simulatedAgent } from "./world/agent.js";
import { SimulatedGit } from "./world/git.js";
import { type Mischief, randomMischief } from "./world/mischief.js";
import { Person } from "./world/person.js";
import { simulatedPrograms } from "./world/programs.js";
import { Repository } from "./world/repository.js";
import type { Deeds, Scene } from "./world/scene.js";
import { randomSettings } from "./world/settings.js";

export type PipelineWorld = World<RunState | null, PipelineEffect>;

/** The real workflow and handlers, on simulated git, agents and programs. What is not given varies by seed. */
export function pipelineWorld(
  trial: Trial,
  settings: Partial<RunSpec> = randomSettings(trial.random),
  mischief: Mischief = randomMischief(trial.random),
): PipelineWorld {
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
  const workspace = new MemoryWorkspace();
  const deedsByAttempt = new Map<string, Deeds>();
  let life: Life | undefined;
  let notes = 0;

  return {
    workflow: pipelineWorkflow,
    store,
    openingEvents: [openingEvent(run)],
    handler(process) {
      life?.end();
      repository.endService();
      life = new Life(process);
      const { clock, guard } = life;
      return {
        async execute(effect, ctx) {
          const deeds: Deeds = {};
          deedsByAttempt.set(ctx.attemptId, deeds);
          let signal: AbortSignal | undefined;
          const scene: Scene = {
            ...{ repository, random, deeds, strikes: mischief.strikes, now: clock.now },
            point: (label) => guard(process.crashPoint(label)),
            spend: (ms) => guard(clock.sleep(ms, signal)),
          };
          await guard(Promise.resolve());
          await person.meddle(clock);
          const { state } = await states.load(trial.sessionId);
          if (!state) throw new Error("The log is not a run's.");
          const live = { state: () => state, now: clock.now, onTick: () => () => {} };
          const context: PipelineContext = {
            ...ctx,
            ...{ run: state.spec, state, workspace, paths: runPaths() },
            git: new SimulatedGit(scene, workspace),
            processes: simulatedPrograms(scene),
            agent: () => simulatedAgent(scene),
            environment: async () => ({ env: {}, ci: {}, removed: [] }),
            transcriptName: (label) => `${label}.log`,
            onActivity() {},
            report: async () => "The report.",
          };
          const main = new MainEffectHandler();
          const execute = (each: PipelineEffect, supervised: PipelineContext) => {
            signal = each === effect ? supervised.signal : undefined;
            return main.execute(each, supervised);
          };
          return supervise({ execute }, effect, context, live);
        },
      };
    },
    note: () => ({
      content: `Create note-${++notes}.`,
      ...(random.chance(0.3) && { step: 1 + random.below(3) }),
    }),
    resume: ({ reason }) => person.resume(reason),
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

/** One runner's children: git, agents and checks. A takeover ends them, though it cannot end a frozen runner. */
class Life {
  readonly clock: Clock;
  #ended = false;
  readonly #waiting = new Set<(error: Error) => void>();

  constructor(process: SimulatedProcess) {
    this.clock = process.clock;
  }

  readonly guard = (wait: Promise<void>) =>
    new Promise<void>((resolve, reject) => {
      this.#waiting.add(reject);
      wait.then(resolve, reject).then(() => this.#waiting.delete(reject));
      if (this.#ended) this.end();
    });

  end() {
    this.#ended = true;
    for (const reject of this.#waiting) reject(new Error("Ended by the next runner."));
    this.#waiting.clear();
  }
}
