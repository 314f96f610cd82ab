import type { Synchronous } from "../durability.js";
import { runPeer, runWorkload } from "../processes.js";
import type { StepsOptions } from "../stepping.js";
import type { Contender, Row, Suite } from "../suite.js";

const row = (level: Synchronous, peer: string, atLeast: number): Row => ({
  work: `1,000 durable steps, ${level.toUpperCase()}`,
  unit: "/s",
  correx: [`correx-${level}`, "perSecond"],
  baseline: { name: peer, source: [`${peer.toLowerCase()}-${level}`, "perSecond"] },
  target: { atLeast },
});

/** A loop that counts to 1,000, with each step on disk before the next begins. */
export const engine: Suite = {
  rounds: 5,
  rows: [row("full", "LangGraph", 3.07), row("normal", "LangGraph", 3.8), row("normal", "Mastra", 1.5)],
  peers: { "langgraph-full": { node: 20 }, "langgraph-normal": { node: 20 }, "mastra-normal": { node: 22 } },
  async prepare({ tiny }) {
    const counting =
      (start: typeof runPeer, script: string, synchronous: Synchronous): Contender =>
      (folder) =>
        start<StepsOptions>(script, folder, { synchronous, steps: tiny ? 10 : 1000 });
    return {
      "correx-full": counting(runWorkload, "engine-steps", "full"),
      "langgraph-full": counting(runPeer, "langgraph-steps", "full"),
      "langgraph-normal": counting(runPeer, "langgraph-steps", "normal"),
      "correx-normal": counting(runWorkload, "engine-steps", "normal"),
      "mastra-normal": counting(runPeer, "mastra-steps", "normal"),
    };
  },
};
