import { setTimeout as sleep } from "node:timers/promises";
import type { InferenceProvider } from "@correx/inference";

/** The demo's chat model. It looks up the check output of the step that the question names, and quotes its error. */
export function scriptedModel(msPerWord: number): InferenceProvider {
  return {
    id: "scripted",
    capabilities: ["General", "ToolCalling"],
    async infer({ contextPack, toolRounds = [] }, { signal, onText } = {}) {
      const usage = { inputTokens: contextPack.totalTokens, outputTokens: 0 };
      const output = toolRounds[0]?.results[0]?.output;
      if (output === undefined) {
        const step = Number(/step (\d+)/.exec(contextPack.entries.at(-1)?.text ?? "")?.[1]);
        const toolCalls = [{ id: "1", name: "output", input: { step } }];
        return { text: "", toolCalls, finishReason: "stop", usage };
      }
      const error = /^\w*Error: (.+)$/m.exec(output)?.[1];
      const text = error ? `Its check failed once it was merged:\n${error}` : "Its checks printed no error.";
      for (const word of text.split(/(?<= )/)) {
        onText?.(word);
        await sleep(msPerWord, undefined, { signal });
      }
      return { text, finishReason: "stop", usage };
    },
  };
}
