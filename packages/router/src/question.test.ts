import { createMemoryEventStore } from "@correx/events";
import { openAICompatibleProvider } from "@correx/inference/openai-compatible";
import { startModelServer } from "@correx/testing";
import { expect, onTestFinished, test } from "vitest";
import { id } from "../test/logs.js";
import { createRouter, type RouterConfig } from "./index.js";

async function ask(script: Parameters<typeof startModelServer>[0], config: RouterConfig = {}) {
  const server = await startModelServer(script);
  onTestFinished(() => server.close());
  const providers = [openAICompatibleProvider({ baseUrl: server.url, model: "local" })];
  const { content } = await createRouter({
    store: createMemoryEventStore(),
    providers,
    ...config,
  }).handleChat(id, "Why?");
  return { content, limits: server.requests.map(({ body }) => body.max_tokens) };
}

test("by default, a model that thinks for 3,000 tokens has room to answer", async () => {
  const { content } = await ask(({ body }) =>
    Number(body.max_tokens) > 3000
      ? "<think>a</think>b<think></think>c"
      : { text: "<think>a", finishReason: "length" },
  );
  expect(content).toBe("bc");
});

test("a maxTokens that was set is the whole limit", async () => {
  expect((await ask("So.", { generation: { maxTokens: 512 } })).limits).toEqual([512]);
});

test("a server with no room for reasoning is asked again without it", async () => {
  const refusal = { status: 400, error: "This model's maximum context length is 4096 tokens." };
  expect(await ask([refusal, "So."])).toEqual({ content: "So.", limits: [4096, 512] });
  await expect(ask([refusal, refusal])).rejects.toMatchObject({ code: "context_overflow" });
});
