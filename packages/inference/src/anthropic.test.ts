import { inspect } from "node:util";
import { afterEach, expect, it, vi } from "vitest";
import { z } from "zod";
import { failureOf, follow, question, saying } from "../test/calls.js";
import { frame, respond, type Script, send, serve, stream } from "../test/model-server.js";
import { type AnthropicOptions, anthropicProvider } from "./anthropic.js";
import { inferenceRequest } from "./index.js";

const event = (type: string, fields: object = {}) => `event: ${type}\n${frame({ type, ...fields })}`;
const start = event("message_start", {
  message: {
    id: "msg_1",
    model: "claude",
    role: "assistant",
    usage: { input_tokens: 9, cache_read_input_tokens: 2 },
  },
});
const block = (content_block: object, delta: object, index = 0) =>
  event("content_block_start", { index, content_block }) +
  event("content_block_delta", { index, delta }) +
  event("content_block_stop", { index });
const says = (text: string, index = 0) =>
  block({ type: "text", text: "" }, { type: "text_delta", text }, index);
const thinks = block({ type: "thinking", thinking: "" }, { type: "thinking_delta", thinking: "Hmm" });
const stop = (stop_reason = "end_turn") =>
  event("message_delta", { delta: { stop_reason }, usage: { output_tokens: 3 } }) + event("message_stop");
const error = (type: string, message: string) => ({ type: "error", error: { type, message } });

async function claudeThat(script: Script, options: Partial<AnthropicOptions> = {}) {
  const server = await serve(script);
  const settings = {
    baseUrl: server.origin,
    model: "claude-sonnet-4-5",
    apiKey: "hunter2-key\n",
    ...options,
  };
  return { ...server, provider: anthropicProvider(settings) };
}

afterEach(() => vi.restoreAllMocks());

it("streams the text without the thinking, and counts cached tokens as input", async () => {
  const { provider, requests } = await claudeThat(stream(start, thinks, says("Hello", 1), stop()));
  const { response, pieces } = follow(provider, inferenceRequest("Hi", { system: "Be brief" }));
  expect(await response).toEqual({
    text: "Hello",
    finishReason: "stop",
    usage: { inputTokens: 11, outputTokens: 3 },
  });
  expect(pieces).toEqual(["Hello"]);
  expect(requests[0]).toMatchObject({
    headers: { "x-api-key": "hunter2-key", "anthropic-version": "2023-06-01" },
    body: { max_tokens: 512, system: [{ text: "Be brief" }], messages: [{ role: "user" }] },
  });
});

it.each([
  ["claude-sonnet-4-5", 0.7],
  ["an-alias", 0.7],
  ["claude-opus-4-7", undefined],
])("%s is never sent top_p by default", async (model, temperature) => {
  const { provider, requests } = await claudeThat(stream(start, says("Fine"), stop()), { model });
  await provider.infer(question);
  expect(requests[0]?.body.temperature).toBe(temperature);
  expect(requests[0]?.body).not.toHaveProperty("top_p");
});

it("calls tools, and sends the signed thinking back with their results", async () => {
  const signed = block({ type: "thinking", thinking: "" }, { type: "signature_delta", signature: "sig" });
  const uses = (id: string, index: number, ...pieces: string[]) =>
    event("content_block_start", {
      index,
      content_block: { type: "tool_use", id, name: "step", input: {} },
    }) +
    pieces
      .map((partial_json) =>
        event("content_block_delta", { index, delta: { type: "input_json_delta", partial_json } }),
      )
      .join("") +
    event("content_block_stop", { index });
  const { provider, requests } = await claudeThat(
    stream(
      start,
      signed,
      uses("toolu_1", 1, '{"st', 'ep":7}'),
      uses("toolu_2", 2, '{"step":8}'),
      stop("tool_use"),
    ),
  );
  const tools = [{ name: "step", summary: "One step", input: z.object({ step: z.int() }) }];
  const { toolCalls = [] } = await provider.infer(inferenceRequest("Hi", { tools }));
  expect(toolCalls).toMatchObject([{ input: { step: 7 } }, { input: { step: 8 } }]);

  const foreign = { id: "functions.step:0", name: "step", input: { step: 9 } };
  const results = [...toolCalls, foreign].map((call) => ({ call, output: "Done" }));
  await provider.infer(inferenceRequest("Hi", { tools, toolRounds: [{ results }], toolChoice: "none" }));
  const ids = ["toolu_1", "toolu_2", "call00002"];
  expect(requests[1]?.body).toMatchObject({
    tools: [{ name: "step", description: "One step", input_schema: { required: ["step"] } }],
    tool_choice: { type: "none" },
    messages: [
      { role: "user" },
      { content: [{ type: "thinking", signature: "sig" }, ...ids.map((id) => ({ type: "tool_use", id }))] },
      { role: "user", content: ids.map((tool_use_id) => ({ tool_use_id, content: "Done" })) },
    ],
  });
});

it("prints nothing when the SDK has a warning", async () => {
  const printers = [vi.spyOn(console, "warn"), vi.spyOn(console, "info"), vi.spyOn(process, "emitWarning")];
  const { provider, requests } = await claudeThat(stream(start, says("Fine"), stop()));
  await provider.infer(inferenceRequest("Hi", { temperature: 2 }));
  expect(requests[0]?.body.temperature).toBe(1);
  for (const printer of printers) expect(printer).not.toHaveBeenCalled();
});

it.each(["", "/", "/v1", "/v1/", "/v1/messages"])("a base URL may end in %j", async (ending) => {
  const { origin, requests } = await serve(stream(start, says("Fine"), stop()));
  await anthropicProvider({ baseUrl: origin + ending, model: "claude", apiKey: "key" }).infer(question);
  expect(requests[0]?.url).toBe("/v1/messages");
});

it.each([
  [{ apiKey: undefined }, "needs an `apiKey`"],
  [{ apiKey: "\n" }, "needs an `apiKey`"],
  [{ apiKey: "key", baseUrl: "http://127.0.0.1/?a=b" }, "query"],
])("refuses %j at once", (options, cause) => {
  expect(() => anthropicProvider({ model: "claude", baseUrl: "http://127.0.0.1", ...options })).toThrow(
    cause,
  );
});

it.each([
  [respond(401, error("authentication_error", "invalid x-api-key hunter2-key")), "auth", "invalid x-api-key"],
  [respond(400, error("invalid_request_error", "Your credit balance is too low")), "auth", "billing"],
  [respond(429, error("rate_limit_error", "Slow"), { "retry-after": "3" }), "rate_limited", "in 3 s"],
  [respond(400, error("invalid_request_error", "prompt is too long: 9 > 8")), "context_overflow", "9 > 8"],
  [respond(529, error("overloaded_error", "Overloaded")), "unavailable", "Overloaded"],
  [respond(200, error("overloaded_error", "Overloaded")), "unavailable", "Overloaded"],
  [stream(event("error", error("rate_limit_error", "Slow"))), "rate_limited", "Slow"],
  [stream(start, says("So"), event("error", error("overloaded_error", "Busy"))), "unavailable", "Busy"],
  [stream(start, says("So")), "broken_reply", "ended before"],
  [stream(start, thinks, stop("max_tokens")), "empty_reply", "`maxTokens`"],
  [stream(start, stop("refusal")), "empty_reply", "content filter"],
])("failure %# is typed, after one attempt", async (script, code, words) => {
  const { provider, requests } = await claudeThat(script);
  const failure = await failureOf(provider.infer(question));
  expect(failure).toMatchObject(saying(code, words));
  expect(inspect(failure, { depth: null })).not.toMatch(/hunter2|Where are we/);
  expect(requests).toHaveLength(1);
});

it("aborting in mid-reply closes the connection", async () => {
  const { provider, requests } = await claudeThat((response) => send(response, start, says("So")));
  const controller = new AbortController();
  const { response, firstText } = follow(provider, question, controller.signal);
  await firstText;
  controller.abort("enough");
  await expect(response).rejects.toBe("enough");
  await requests[0]?.closed;
});

const toolCall = block(
  { type: "tool_use", id: "toolu_1", name: "json", input: {} },
  { type: "input_json_delta", partial_json: '{"ok":true}' },
);

it.each([
  ["claude-sonnet-4-5", stream(start, says('{"ok":true}'), stop()), "output_config"],
  ["claude-3-haiku", stream(start, toolCall, stop("tool_use")), "tools"],
])("gets JSON from %s", async (model, script, field) => {
  const { provider, requests } = await claudeThat(script, { model });
  const response = await provider.infer(inferenceRequest("Well?", { schema: z.object({ ok: z.boolean() }) }));
  expect(response).toMatchObject({ json: { ok: true }, finishReason: "stop" });
  expect(requests[0]?.body).toHaveProperty(field);
});
