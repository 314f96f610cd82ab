import { createOpenAICompatible as sdk6 } from "@ai-sdk/openai-compatible";
import { stageId } from "@correx/events";
import { createOpenAICompatible as sdk5 } from "ai-sdk-5-openai-compatible";
import { createOpenAICompatible as sdk7 } from "ai-sdk-7-openai-compatible";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { z } from "zod";
import { failureFrom, failureOf, follow, modelThat, saying } from "../test/calls.js";
import { delta, finish, refuse, reply, serve, stream, text } from "../test/model-server.js";
import { aiSdkProvider } from "./ai-sdk.js";
import { createInferenceRouter, inferenceRequest, type ToolCall } from "./index.js";

const step = {
  name: "step",
  summary: "One step",
  input: z.object({ step: z.int(), why: z.string().optional() }),
};
const plan = { name: "plan", summary: "The plan", input: z.object({}) };
const tools = [step, plan];
const question = inferenceRequest("Why?", { tools });

const opens = (index: number, name: string, args = "", more: object = {}) =>
  delta({ tool_calls: [{ index, id: `c${index}`, function: { name, arguments: args }, ...more }] });
const adds = (index: number, args: string) =>
  delta({ tool_calls: [{ index, function: { arguments: args } }] });
const calls = (...frames: string[]) => stream(...frames, finish("tool_calls"));
const answered = (toolCalls: readonly ToolCall[] = [], output = "It failed.") => ({
  ...question,
  toolRounds: [{ results: toolCalls.map((call) => ({ call, output })) }],
});

it("streams the text, and returns parallel calls whose chunks are interleaved", async () => {
  const { provider, requests } = await modelThat(
    calls(
      text("Looking."),
      opens(0, "step"),
      opens(1, "step", '{"s'),
      adds(0, '{"step":7}'),
      adds(1, 'tep":8}'),
      opens(2, "plan"),
    ),
  );
  const { response, pieces } = follow(provider, question);
  expect(await response).toEqual({
    text: "Looking.",
    finishReason: "stop",
    usage: { inputTokens: 11, outputTokens: 3 },
    toolCalls: [
      { id: "c0", name: "step", input: { step: 7 } },
      { id: "c1", name: "step", input: { step: 8 } },
      { id: "c2", name: "plan", input: {} },
    ],
  });
  expect(pieces).toEqual(["Looking."]);
  expect(requests[0]?.body.tools).toMatchObject([
    { function: { name: "step", description: "One step", parameters: { required: ["step"] } } },
    { function: { name: "plan" } },
  ]);
});

it("reads the same arguments however they are split", async () => {
  const input = { step: 12, why: 'a "}" 好\n' };
  const json = JSON.stringify(input);
  let pieces: string[] = [];
  const { provider } = await modelThat((response, request) =>
    calls(opens(0, "step"), ...pieces.map((piece) => adds(0, piece)))(response, request),
  );
  await fc.assert(
    fc.asyncProperty(fc.array(fc.nat(json.length)), async (cuts) => {
      pieces = [0, ...cuts.sort((a, b) => a - b)].map((at, index, all) => json.slice(at, all[index + 1]));
      expect((await provider.infer(question)).toolCalls).toEqual([{ id: "c0", name: "step", input }]);
    }),
    { seed: 1, numRuns: 25 },
  );
});

it("tells apart whole calls that come with no index, and a finish reason of stop", async () => {
  const whole = (id: string, n: number) => ({ id, function: { name: "step", arguments: `{"step":${n}}` } });
  const { provider } = await modelThat(
    stream(delta({ tool_calls: [whole("a", 1), whole("b", 2)] }), finish()),
  );
  expect((await provider.infer(question)).toolCalls).toMatchObject([
    { input: { step: 1 } },
    { input: { step: 2 } },
  ]);
});

it.each([
  ["step", '{"step":"seven"}', { step: "seven" }, "The input of step does not fit the schema: step:"],
  ["step", '{"step":', {}, "The input of step is not JSON."],
  ["step", "[7]", {}, "does not fit the schema"],
  ["step", "null", {}, "does not fit the schema"],
  ["deploy", "{}", {}, "There is no tool named deploy. The tools are: step, plan."],
])("marks a call of %s with %s, and keeps the good call beside it", async (name, args, input, error) => {
  const { provider } = await modelThat(calls(opens(0, name, args), opens(1, "plan", "{}")));
  const { toolCalls = [] } = await provider.infer(question);
  expect(toolCalls).toHaveLength(2);
  expect(toolCalls).toContainEqual({ id: "c0", name, input, error: expect.stringContaining(error) });
  expect(toolCalls).toContainEqual({ id: "c1", name: "plan", input: {} });
});

it("sends reasoning and signatures back to the model that made them, and to no other", async () => {
  const extra_content = { google: { thought_signature: "sig" } };
  const { provider, requests } = await modelThat([
    calls(delta({ reasoning_content: "Hmm" }), opens(0, "plan", "{}", { extra_content })),
    reply("So."),
  ]);
  const next = JSON.parse(JSON.stringify(answered((await provider.infer(question)).toolCalls).toolRounds));
  await provider.infer({ ...question, toolRounds: next });
  expect(requests[1]?.body.messages).toMatchObject([
    { role: "user" },
    { role: "assistant", reasoning_content: "Hmm", tool_calls: [{ id: "c0", extra_content }] },
    { role: "tool", tool_call_id: "c0", content: "It failed." },
  ]);
  const other = await modelThat(reply("So."), { model: "devstral" });
  await other.provider.infer({ ...question, toolRounds: next });
  expect(JSON.stringify(other.requests[0]?.body.messages)).not.toMatch(/Hmm|sig/);
  expect(other.requests[0]?.body.messages[2]).toMatchObject({ tool_call_id: "call00000" });
});

it.each([
  [5, sdk5],
  [6, sdk6],
  [7, sdk7],
])("calls tools through a model of AI SDK %i", async (_, create) => {
  const { baseUrl, requests } = await serve(calls(opens(0, "step", '{"step"'), adds(0, ":7}")), reply("So."));
  const provider = aiSdkProvider({ model: create({ name: "own", baseURL: baseUrl }).chatModel("local") });
  const { toolCalls } = await provider.infer(question);
  expect(toolCalls).toMatchObject([{ name: "step", input: { step: 7 } }]);
  expect((await provider.infer(answered(toolCalls))).text).toBe("So.");
  expect(requests[1]?.body.messages.slice(1)).toMatchObject([
    { tool_calls: [{ function: { arguments: '{"step":7}' } }] },
    { role: "tool", content: "It failed." },
  ]);
});

it.each([
  [400, "library/gemma2:latest does not support tools", "tools_unsupported"],
  [500, "tools param requires --jinja flag", "tools_unsupported"],
  [
    400,
    '"auto" tool choice requires --enable-auto-tool-choice and --tool-call-parser to be set',
    "tools_unsupported",
  ],
  [404, "No endpoints found that support tool use.", "tools_unsupported"],
  [400, "`tool calling` is not supported with this model", "tools_unsupported"],
  [400, "Unrecognized request argument supplied: tools", "tools_unsupported"],
  [400, "Unknown parameter: 'tools[0].function.x'.", "invalid_request"],
])("types status %i, %j", async (status, words, code) => {
  expect(await failureFrom(refuse(status, words), question)).toMatchObject(saying(code, words));
});

it("keeps a result out of an error that echoes it", async () => {
  const output = "a line of a private diff";
  const request = answered([{ id: "a", name: "plan", input: {} }], output);
  const { message } = await failureFrom(refuse(400, `Cannot parse: ${output}`), request);
  expect(message).toContain("Cannot parse");
  expect(message).not.toContain(output);
});

it.each([
  ["invalid_request", { ...question, tools: [step, step] }],
  ["invalid_request", { ...question, tools: [{ ...step, name: "a step" }] }],
  ["invalid_request", { ...question, tools: [{ ...step, input: z.string() }] }],
  ["context_overflow", answered([{ id: "a", name: "plan", input: {} }], "word ".repeat(2000))],
])("refuses a bad request (%#) as %s without sending it", async (code, request) => {
  const { provider, requests } = await modelThat(reply("So."), { contextWindow: 2048 });
  expect((await failureOf(provider.infer(request))).code).toBe(code);
  expect(requests).toEqual([]);
});

describe("with failover", () => {
  const over = async (...models: Awaited<ReturnType<typeof modelThat>>[]) =>
    createInferenceRouter({ providers: models.map(({ provider }) => provider) }).route(stageId("chat"), []);

  it("moves on from a refusal, and from a stream that breaks in mid-call", async () => {
    const provider = await over(
      await modelThat(refuse(400, "gemma does not support tools")),
      await modelThat(stream(opens(0, "step", '{"st'))),
      await modelThat(calls(opens(0, "plan"))),
    );
    expect((await follow(provider, question).response).toolCalls).toMatchObject([{ name: "plan" }]);
  });

  it("shows a fallback neither a tool that is not for it, nor anything that came of one", async () => {
    const local = await modelThat(refuse(503, "Down"), { id: "local" });
    const hosted = await modelThat(reply("So."), { id: "hosted" });
    const round = (name: string, output: string) => ({
      results: [{ call: { id: name, name, input: {} }, output }],
    });
    await (await over(local, hosted)).infer({
      ...question,
      tools: [{ ...step, onlyFor: ["local"] }, plan],
      toolRounds: [
        round("plan", "OPEN"),
        round("step", "PRIVATE"),
        { ...round("plan", ""), text: "PRIVATE, it says" },
      ],
    });
    expect(JSON.stringify(local.requests[0]?.body)).toContain("PRIVATE");
    expect(hosted.requests[0]?.body.tools).toHaveLength(1);
    expect(JSON.stringify(hosted.requests[0]?.body)).toContain("OPEN");
    expect(JSON.stringify(hosted.requests[0]?.body)).not.toContain("PRIVATE");
  });
});
