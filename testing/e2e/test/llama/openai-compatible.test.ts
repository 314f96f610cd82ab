import { inferenceRequest } from "@correx/inference";
import { openAICompatibleProvider } from "@correx/inference/openai-compatible";
import { afterAll, beforeAll, expect, it, onTestFinished } from "vitest";
import { z } from "zod";
import { API_KEY, type LlamaServer, startLlamaServer } from "./llama-server.js";

const WINDOW = 1024;
let server: LlamaServer;

beforeAll(async () => {
  server = await startLlamaServer(WINDOW);
});
afterAll(() => server?.kill());

const providerOf = ({ origin }: LlamaServer, apiKey = API_KEY) =>
  openAICompatibleProvider({ baseUrl: `${origin}/v1`, model: "tiny", apiKey, reasoning: "none" });

it("streams a reply in pieces that add up", async () => {
  const provider = openAICompatibleProvider({ baseUrl: server.origin, model: "tiny", apiKey: API_KEY });
  const pieces: string[] = [];
  const response = await provider.infer(inferenceRequest("Hello", { system: "Be brief.", maxTokens: 24 }), {
    onText: (piece) => pieces.push(piece),
  });
  expect(response).toMatchObject({ text: expect.stringMatching(/^[a-z]{24}$/), finishReason: "length" });
  expect(pieces.length).toBeGreaterThan(1);
  expect(pieces.join("")).toBe(response.text);
});

it("reports the server's own count of tokens, cached ones included", async () => {
  const usageOf = async (prompt: string) =>
    (await providerOf(server).infer(inferenceRequest(prompt, { maxTokens: 8 }))).usage;
  const short = await usageOf("a");
  expect(short.outputTokens).toBe(8);
  expect(await usageOf("a".repeat(101))).toEqual({ inputTokens: short.inputTokens + 100, outputTokens: 8 });
});

it("has the server hold the model to a JSON schema", async () => {
  const schema = z.object({ verdict: z.enum(["pass", "fail"]) });
  const { json } = await providerOf(server).infer(inferenceRequest("Judge", { schema }));
  expect(json).toEqual({ verdict: expect.stringMatching(/^(pass|fail)$/) });
});

it("types a prompt that overflows the window", async () => {
  await expect(providerOf(server).infer(inferenceRequest("a".repeat(WINDOW + 1)))).rejects.toMatchObject({
    code: "context_overflow",
    message: expect.stringContaining(`${WINDOW} tokens`),
  });
});

it("types a wrong key", async () => {
  const response = providerOf(server, "another-key").infer(inferenceRequest("Hello"));
  await expect(response).rejects.toMatchObject({ code: "auth" });
});

it("types the server dying in mid-reply, and then being gone", async () => {
  // The reply is far too long to end before the kill, however busy the machine.
  const doomed = await startLlamaServer(65_536);
  onTestFinished(doomed.kill);
  const provider = providerOf(doomed);
  let killed: Promise<void> | undefined;
  const response = provider.infer(inferenceRequest("Hello", { maxTokens: 60_000 }), {
    onText: () => {
      killed ??= doomed.kill();
    },
  });
  await expect(response).rejects.toMatchObject({ code: "broken_reply" });
  expect(killed).toBeDefined();
  await killed;
  await expect(provider.infer(inferenceRequest("Hello"))).rejects.toMatchObject({
    code: "unavailable",
    message: expect.stringContaining("ECONNREFUSED"),
  });
});
