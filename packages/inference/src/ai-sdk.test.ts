import { inspect } from "node:util";
import { createOpenAICompatible as sdk6 } from "@ai-sdk/openai-compatible";
import { createOpenAICompatible as sdk5 } from "ai-sdk-5-openai-compatible";
import { createOpenAICompatible as sdk7 } from "ai-sdk-7-openai-compatible";
import { describe, expect, it } from "vitest";
import { failureOf, follow, question } from "../test/calls.js";
import { refuse, reply, type Script, serve, stream, text } from "../test/model-server.js";
import { type AiSdkModel, aiSdkProvider } from "./ai-sdk.js";

describe.each([
  [5, sdk5],
  [6, sdk6],
  [7, sdk7],
])("a model of AI SDK %i", (_, create) => {
  const apiKey = "sk-abcdefghijklmnop";
  async function adapted(script: Script) {
    const { baseUrl, requests } = await serve(script);
    const model = create({ name: "acme", baseURL: baseUrl, apiKey, includeUsage: true })("local");
    return { requests, provider: aiSdkProvider({ model, providerOptions: { acme: { user: "me" } } }) };
  }

  it("streams, with usage and without reasoning", async () => {
    const { provider, requests } = await adapted(reply("<think>a</think>", "b", "c"));
    const { response, pieces } = follow(provider);
    expect(await response).toEqual({
      text: "bc",
      finishReason: "stop",
      usage: { inputTokens: 11, outputTokens: 3 },
    });
    expect(pieces).toEqual(["b", "c"]);
    expect(requests[0]?.body).toMatchObject({ max_tokens: 512, user: "me" });
  });

  it("fails once, with a type and with no key or prompt", async () => {
    const { provider, requests } = await adapted(refuse(429, `Slow down, ${apiKey}`, { "retry-after": "4" }));
    const failure = await failureOf(provider.infer(question));
    expect(failure).toMatchObject({ code: "rate_limited", retryAfterMs: 4000, providerId: "local" });
    expect(inspect(failure, { depth: null })).not.toMatch(/abcdefgh|Where are we/);
    expect(requests).toHaveLength(1);
  });

  it("notices a stream with no finish", async () => {
    const { provider } = await adapted(stream(text("So")));
    expect((await failureOf(provider.infer(question))).code).toBe("broken_reply");
  });
});

it("times out even if the model ignores its signal", async () => {
  const model: AiSdkModel = {
    specificationVersion: "v3",
    provider: "deaf",
    modelId: "deaf",
    doStream: () => new Promise(() => {}),
  };
  expect((await failureOf(aiSdkProvider({ model, timeoutMs: 10 }).infer(question))).code).toBe("timeout");
});

it("refuses a model's name in place of the model", () => {
  expect(() => aiSdkProvider({ model: "openai/gpt-5" as never })).toThrow("not a name");
});
