import { createMemoryEventStore, sessionId } from "@correx/events";
import { inferenceRequest } from "@correx/inference";
import { openAICompatibleProvider } from "@correx/inference/openai-compatible";
import { createRouter } from "@correx/router";
import { afterAll, beforeAll, expect, it, onTestFinished } from "vitest";
import { z } from "zod";
import { createSandbox } from "../support/sandbox.js";
import { API_KEY, type LlamaServer, startLlamaServer } from "./llama-server.js";

/** The server learns how a model writes a call by rendering its template. One character opens it, so that a bias can force one. */
const TOOL_TEMPLATE = `{% if tools %}<|im_start|>system
{{ tools | tojson }}<|im_end|>
{% endif %}{% for message in messages %}<|im_start|>{{ message.role }}
{{ message.content or "" }}{% for call in message.tool_calls or [] %}@{"name": "{{ call.function.name }}", "arguments": {{ call.function.arguments | tojson }}}#{% endfor %}<|im_end|>
{% endfor %}{% if add_generation_prompt %}<|im_start|>assistant
{% endif %}`;

const step = {
  name: "step",
  summary: "Everything known of one step",
  input: z.object({ kind: z.enum(["check", "agent"]) }),
  kind: "read",
  perform: () => "It failed.",
} as const;
let plain: LlamaServer;
let withTools: LlamaServer;

beforeAll(async () => {
  plain = await startLlamaServer(4096, { jinja: false });
  withTools = await startLlamaServer(4096, { template: TOOL_TEMPLATE });
});
afterAll(() => Promise.all([plain?.kill(), withTools?.kill()]));

const providerOf = ({ origin }: LlamaServer, extraBody = {}) =>
  openAICompatibleProvider({
    baseUrl: origin,
    model: "tiny",
    extraBody,
    apiKey: API_KEY,
    capabilities: ["General", "ToolCalling"],
  });
const chat = (server: LlamaServer) =>
  createRouter({
    store: createMemoryEventStore(),
    providers: [providerOf(server)],
    tools: [step],
    generation: { maxTokens: 8 },
  }).handleChat(sessionId("run"), "Why?");

it("reads a call that the server makes the model write", async () => {
  const request = inferenceRequest("Why?", { tools: [step], toolChoice: "required", maxTokens: 200 });
  const { toolCalls = [] } = await providerOf(withTools, { logit_bias: [["@", 100]] }).infer(request);
  expect(toolCalls[0]).toEqual({
    id: expect.any(String),
    name: "step",
    input: { kind: expect.stringMatching(/^(check|agent)$/) },
  });
});

it("has the server put tools, calls and results in the prompt", async () => {
  const promptTokens = async (options: object) =>
    (await providerOf(withTools).infer(inferenceRequest("Why?", { maxTokens: 8, ...options }))).usage
      .inputTokens;
  const call = { id: "a", name: "step", input: { kind: "check" } };
  const after = (output: string) =>
    promptTokens({ tools: [step], toolRounds: [{ results: [{ call, output }] }] });
  expect(await promptTokens({ tools: [step] })).toBeGreaterThan(
    (await promptTokens({})) + step.summary.length,
  );
  expect(await after("a".repeat(101))).toBe((await after("a")) + 100);
});

it("accepts a router's request with tools", async () => {
  expect(await chat(withTools)).toMatchObject({ content: expect.stringMatching(/^[a-z]+$/), proposals: [] });
});

it("answers a router without tools when the server refuses them", async () => {
  expect(await chat(plain)).toMatchObject({
    content: expect.stringMatching(/^[a-z]+$/),
    toolsUnavailable: expect.stringMatching(/does not take tools.*--jinja/),
  });
});

it("accepts the command's whole table of tools", async () => {
  // The tiny model takes a token for each character.
  const server = await startLlamaServer(32_768, { template: TOOL_TEMPLATE });
  onTestFinished(() => server.kill());
  const box = createSandbox();
  await box.output("run", "Write one file", "--id", "job", "--agent", box.agent().spec);
  await box.output("fork", "job", "--at", "40", "--id", "open");
  box.write(
    "correx.toml",
    `[[models]]\nbase_url = "${server.origin}"\nmodel = "tiny"\napi_key_env = "KEY"\nmax_tokens = 8`,
  );
  const { stdout, stderr } = await box.correx(["chat", "open", "Why?", "--json"], { env: { KEY: API_KEY } });
  // Had the server refused the tools, a remark would say so.
  expect([JSON.parse(stdout), stderr]).toMatchObject([
    { answer: expect.stringMatching(/^[a-z]+$/), noModel: null },
    "",
  ]);
});
