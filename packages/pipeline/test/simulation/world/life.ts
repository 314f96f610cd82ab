import type { EffectContext } from "@correx/engine";
import type { Clock } from "@correx/events";
import type { SimulatedProcess } from "@correx/testing";
import { MemoryWorkspace } from "@correx/workspace";
import type { PipelineEffect } from "../../../src/core/contract/effects.js";
import { MainEffectHandler } from "../../../src/handlers/main-effect-handler.js";
import type { PipelineContext } from "../../../src/handlers/pipeline-context.js";
import { type LiveRun, supervise } from "../../../src/handlers/supervise.js";
import { runPaths } from "../../handler-context.js";
import { simulatedAgent } from "./agent.js";
import { SimulatedGit } from "./git.js";
import { simulatedPrograms } from "./programs.js";
import type { Scene } from "./scene.js";

/** One runner's children: git, agents and checks. A takeover ends them, though it cannot end a frozen runner. */
export class Life {
  readonly clock: Clock;
  #ended = false;
  readonly #waiting = new Set<(error: Error) => void>();

  constructor(readonly process: SimulatedProcess) {
    this.clock = process.clock;
  }

  readonly guard = (wait: Promise<void>) =>
    new Promise<void>((resolve, reject) => {
      this.#waiting.add(reject);
      wait.then(resolve, reject).then(() => this.#waiting.delete(reject));
      if (this.#ended) this.end();
    });

  /** Has `stop` called at the end, unless the function that this returns was. */
  untilEnd(stop: () => void) {
    this.#waiting.add(stop);
    return () => {
      this.#waiting.delete(stop);
      stop();
    };
  }

  end() {
    this.#ended = true;
    for (const reject of this.#waiting) reject(new Error("Ended by the next runner."));
    this.#waiting.clear();
  }
}

/** Performs an effect with the real handlers, on simulated git, agents and programs. */
export function performIn(
  life: Life,
  given: Pick<Scene, "repository" | "random" | "deeds" | "strikes">,
  effect: PipelineEffect,
  ctx: EffectContext & Pick<PipelineContext, "run" | "state">,
  live: LiveRun,
) {
  const { clock, guard, process } = life;
  let signal: AbortSignal | undefined;
  const scene: Scene = {
    ...given,
    now: clock.now,
    point: (label) => guard(process.crashPoint(label)),
    spend: (ms) => guard(clock.sleep(ms, signal)),
  };
  const workspace = new MemoryWorkspace();
  const context: PipelineContext = {
    ...ctx,
    ...{ workspace, transcripts: workspace, paths: runPaths() },
    git: new SimulatedGit(scene, workspace),
    processes: simulatedPrograms(scene),
    agent: () => simulatedAgent(scene),
    environment: async () => ({ env: {}, ci: {}, removed: [] }),
    exclusively: (work) => work(),
    transcriptName: (label) => `${label}.log`,
    onActivity() {},
    report: async () => "The report.",
  };
  const execute = (each: PipelineEffect, supervised: PipelineContext) => {
    signal = each === effect ? supervised.signal : undefined;
    return new MainEffectHandler().execute(each, supervised);
  };
  // A crashed runner's effect never ends, so its ticks are stopped for it.
  const onTick = (listener: () => void) => life.untilEnd(live.onTick(listener));
  return supervise({ execute }, effect, context, { ...live, onTick });
}
