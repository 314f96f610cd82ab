import { setTimeout as sleep } from "node:timers/promises";
import type { InferenceProvider } from "@correx/inference";

/** The demo's chat model. Whatever it is asked, it tells where the run stands, from the context that the router built. */
export function scriptedModel(msPerWord: number): InferenceProvider {
  return {
    id: "scripted",
    capabilities: ["General"],
    async infer({ contextPack }, { signal, onText } = {}) {
      const context = contextPack.entries.map(({ text }) => text).join("\n");
      const [, step, title] = /^(\d+)\. +active +(.+)$/m.exec(context) ?? [];
      const [, done, steps] = /^Plan: (\d+) of (\d+)/m.exec(context) ?? [];
      const progress = done === "0" ? "No commit yet." : `${done} of them are done.`;
      const text = step
        ? `The agent is on step ${step} of ${steps}, "${title}". ${progress}`
        : "No step is active.";
      for (const word of text.split(/(?<= )/)) {
        onText?.(word);
        await sleep(msPerWord, undefined, { signal });
      }
      return { text, finishReason: "stop", usage: { inputTokens: contextPack.totalTokens, outputTokens: 0 } };
    },
  };
}
