import { inferenceRequest } from "@correx/inference";
import { openAICompatibleProvider } from "@correx/inference/openai-compatible";
import { expect, onTestFinished, test } from "vitest";
import { z } from "zod";
import { startModelServer } from "./index.js";

async function serve(script: Parameters<typeof startModelServer>[0]) {
  const server = await startModelServer(script);
  onTestFinished(() => server.close());
  const provider = openAICompatibleProvider({ baseUrl: server.url, model: server.model, apiKey: "test-key" });
  const pieces: string[] = [];
  const ask = (text = "Hello?") =>
    provider.infer(inferenceRequest(text), { onText: (piece) => pieces.push(piece) });
  const post = (body: string) => fetch(`${server.url}/chat/completions`, { method: "POST", body });
  return { server, ask, post, pieces };
}

test("it streams a reply chosen by the request to a real client, with usage", async () => {
  const { server, ask, pieces } = await serve(({ lastMessage }) => `You said ${lastMessage}`);
  expect(await ask("ping")).toEqual({
    text: "You said ping",
    finishReason: "stop",
    usage: { inputTokens: 1, outputTokens: 4 },
  });
  expect(pieces).toHaveLength(3);
  expect(server.requests).toMatchObject([
    { prompt: "ping", stream: true, headers: { authorization: "Bearer test-key" } },
  ]);
});

test("it answers in one piece when not asked to stream, and lists its model", async () => {
  const { server, post } = await serve("Hi there.");
  const response = await post(
    JSON.stringify({ model: "any", messages: [{ role: "user", content: [{ type: "text", text: "Hi" }] }] }),
  );
  expect(await response.json()).toMatchObject({
    choices: [{ message: { content: "Hi there." }, finish_reason: "stop" }],
  });
  expect(server.requests[0]?.lastMessage).toBe("Hi");
  expect(await (await fetch(`${server.url}/models`)).json()).toMatchObject({ data: [{ id: server.model }] });
});

test.each([
  [
    { status: 429, error: "Slow down", headers: { "retry-after": "7" } },
    { code: "rate_limited", retryAfterMs: 7000 },
  ],
  [{ text: "Half ", error: "Out of memory" }, { message: expect.stringContaining("Out of memory") }],
  [{ text: "Half ", disconnect: true }, { name: "InferenceError" }],
])("it fails as scripted: %j", async (reply, error) => {
  await expect((await serve([reply])).ask()).rejects.toMatchObject(error);
});

test("closing cuts a stalled reply", async () => {
  const { server, ask } = await serve([{ text: "Half ", stall: true }]);
  const failed = expect(ask()).rejects.toMatchObject({ name: "InferenceError" });
  await server.whenRequested();
  await server.close();
  await failed;
});

test("a wrong path, a bad body and an empty script each get a clear error", async () => {
  const { server, ask, post } = await serve([]);
  expect((await fetch(`${server.url}/other`)).status).toBe(404);
  expect((await post("{")).status).toBe(400);
  await expect(ask()).rejects.toThrow("no reply for request 1");
});

test("it calls tools, with arguments that fit or are broken", async () => {
  const toolCalls = [
    { name: "step", input: { step: 7 } },
    { name: "step", input: "{oops" },
  ];
  const { server } = await serve([{ toolCalls }]);
  const tools = [{ name: "step", summary: "One step", input: z.object({ step: z.int() }) }];
  const provider = openAICompatibleProvider({ baseUrl: server.url, model: server.model });
  expect((await provider.infer(inferenceRequest("Why?", { tools }))).toolCalls).toMatchObject([
    toolCalls[0],
    { error: "The input of step is not JSON." },
  ]);
  expect(server.requests[0]?.tools).toEqual(["step"]);
});
