import type { Synchronous } from "../durability.js";
import { runPeer, runWorkload } from "../processes.js";
import type { FanOutOptions } from "../stepping.js";
import type { Contender, Row, Suite } from "../suite.js";

const row = (level: Synchronous, peer: string, atLeast: number): Row => ({
  work: `1,000 tasks, 50 at a time, ${level.toUpperCase()}`,
  unit: "/s",
  correx: [`correx-${level}`, "perSecond"],
  baseline: { name: peer, source: [`${peer.toLowerCase()}-${level}`, "perSecond"] },
  target: { atLeast },
});

/** A fan-out of instant tasks, with each result on disk before the run goes on. */
export const fanOut: Suite = {
  rounds: 5,
  rows: [
    row("full", "LangGraph", 3),
    row("normal", "LangGraph", 3),
    row("normal", "Mastra", 1),
    {
      work: "10,000 tasks, 100 listed at a time, FULL",
      unit: "ms",
      correx: ["correx-window-large", "ms"],
      baseline: { name: "1,000 tasks", source: ["correx-window", "ms"] },
      target: { atMost: 15 },
    },
    {
      work: "10,000 tasks, all listed, FULL",
      unit: "ms",
      correx: ["correx-large", "ms"],
      baseline: { name: "1,000 tasks", source: ["correx-full", "ms"] },
      target: { atMost: 15 },
    },
  ],
  peers: { "langgraph-full": { node: 20 }, "langgraph-normal": { node: 20 }, "mastra-normal": { node: 22 } },
  async prepare({ tiny }) {
    const fanning =
      (
        start: typeof runPeer,
        script: string,
        synchronous: Synchronous,
        tasks = 1000,
        listed?: number,
      ): Contender =>
      (folder) =>
        start<FanOutOptions>(script, folder, { synchronous, listed, steps: tiny ? tasks / 100 : tasks });
    return {
      "correx-window-large": fanning(runWorkload, "fan-out", "full", 10_000, 100),
      "correx-window": fanning(runWorkload, "fan-out", "full", 1000, 100),
      "correx-large": fanning(runWorkload, "fan-out", "full", 10_000),
      "correx-full": fanning(runWorkload, "fan-out", "full"),
      "langgraph-full": fanning(runPeer, "langgraph-fan-out", "full"),
      "langgraph-normal": fanning(runPeer, "langgraph-fan-out", "normal"),
      "correx-normal": fanning(runWorkload, "fan-out", "normal"),
      "mastra-normal": fanning(runPeer, "mastra-fan-out", "normal"),
    };
  },
};
