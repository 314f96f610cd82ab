import { inspect } from "node:util";
import { describe, expect, it } from "vitest";
import { failureFrom, failureOf, follow, modelThat, question, saying } from "../../test/calls.js";
import { delta, finish, frame, refuse, reply, respond, send, stream, text } from "../../test/model-server.js";
import { inferenceRequest } from "../index.js";

describe("a failure", () => {
  it.each([
    [401, { error: { message: "Words" } }, "auth"],
    [402, { error: { message: "Words", code: 402 } }, "auth"],
    [429, { error: { message: "Words", code: "insufficient_quota" } }, "auth"],
    [429, [{ error: { message: "Words" } }], "rate_limited"],
    [400, { object: "error", message: "Words" }, "invalid_request"],
    [400, { error: { message: "Provider error", metadata: { raw: "Words" } } }, "invalid_request"],
    [404, { error: "Words" }, "invalid_request"],
    [422, { detail: [{ msg: "Words", input: "?" }] }, "invalid_request"],
    [408, "Words", "timeout"],
    [502, "<html><title>Words</title></html>", "unavailable"],
    [503, { error: { message: "Words", type: "unavailable_error" } }, "unavailable"],
  ])("with status %i and %j is %s, after one attempt", async (status, body, code) => {
    const { provider, requests } = await modelThat(respond(status, body));
    expect(await failureOf(provider.infer(question))).toMatchObject({
      code,
      providerId: "local",
      message: expect.stringContaining(": Words. "),
      cause: { status },
    });
    expect(requests).toHaveLength(1);
  });

  it("to get any response names the address and the cause", async () => {
    const { provider, baseUrl } = await modelThat((response) => response.destroy());
    const { code, message } = await failureOf(provider.infer(question));
    expect(code).toBe("unavailable");
    expect(message).toContain(`local could not be reached (${baseUrl}): other side closed.`);
  });

  it.each([
    ["an error body", respond(200, { error: { message: "No GPU" } }), "broken_reply"],
    ["an error body with a code", respond(200, { error: { message: "No GPU", code: 502 } }), "unavailable"],
    ["plain text", respond(200, "No GPU"), "broken_reply"],
    ["an error frame", stream(text("So"), frame({ error: { message: "No GPU" } }), finish()), "broken_reply"],
    ["an error frame that is a string", stream(text("So"), frame({ error: "No GPU" })), "broken_reply"],
    [
      "a rate limit frame",
      stream(frame({ error: { message: "No GPU", code: 429 }, choices: [] })),
      "rate_limited",
    ],
  ])("status 200 with %s keeps the server's words", async (_, script, code) => {
    expect(await failureFrom(script)).toMatchObject(saying(code, "No GPU"));
  });

  it.each([
    ["no finish", stream(text("So")), "without a finish reason"],
    ["[DONE] but no finish", stream(text("So"), "data: [DONE]\n\n"), "without a finish reason"],
    ["an error as its finish", stream(text("So"), delta({}, "error")), "stopped with an error"],
    ["a frame that is not JSON", stream(text("So"), "data: {oops\n\n", finish()), "JSON"],
    ["nothing in it", respond(200, ""), "empty"],
    ["no end", stream(...Array(5).fill(text("a".repeat(1_000_000)))), "longer than 4000000"],
  ])("a stream with %s is a broken reply", async (_, script, cause) => {
    expect(await failureFrom(script)).toMatchObject(saying("broken_reply", cause));
  });

  it("a connection lost in mid-reply is a broken reply", async () => {
    const { provider } = await modelThat(async (response) => {
      send(response, text("So"));
      await call.firstText;
      response.destroy();
    });
    const call = follow(provider);
    expect((await failureOf(call.response)).code).toBe("broken_reply");
  });
});

describe("a rate limit", () => {
  const date = "Wed, 21 Oct 2026 07:28:00 GMT";
  it.each([
    [{ "retry-after": "7" }, 7_000],
    [{ "retry-after": "1.5" }, 1_500],
    [{ "retry-after": "7", "retry-after-ms": "6500" }, 6_500],
    [{ "retry-after": "Wed, 21 Oct 2026 07:28:30 GMT", date }, 30_000],
    [{ "retry-after": "Tue, 20 Oct 2026 07:28:00 GMT", date }, 1_000],
    [{ "retry-after": "0" }, 1_000],
    [{ "retry-after": "99999999999" }, 3_600_000],
    [{ "retry-after": "soon" }, 10_000],
    [{ "retry-after": "-5" }, 10_000],
    [{}, 10_000],
  ])("with %j waits %i ms", async (headers, retryAfterMs) => {
    expect(await failureFrom(refuse(429, "Slow down", headers))).toMatchObject({
      code: "rate_limited",
      retryAfterMs,
    });
  });
});

describe("overflow", () => {
  it.each([
    { message: "Your input is too big", code: "context_length_exceeded" },
    { message: "This model's maximum context length is 4096 tokens. However, you requested 4600" },
    { message: "Too big", type: "exceed_context_size_error" },
    { message: "input length and `max_tokens` exceed context limit: 199000 + 2000 > 200000" },
  ])("is typed when the server says %j", async (error) => {
    expect((await failureFrom(respond(400, { error }))).code).toBe("context_overflow");
  });

  it("a request that leaves no room for its reply is not sent", async () => {
    const { provider, requests } = await modelThat(reply("Fits"), { contextWindow: 612 });
    const { code, message } = await failureOf(provider.infer(inferenceRequest("a".repeat(404))));
    expect(code).toBe("context_overflow");
    expect(message).toMatch(/612.*101.*512/);
    expect(requests).toEqual([]);
    expect((await provider.infer(inferenceRequest("a".repeat(400)))).text).toBe("Fits");
  });
});

it.each([
  ["empty prompt", inferenceRequest(" ")],
  ["`maxTokens`", inferenceRequest("Hello", { maxTokens: 0 })],
])("a bad request is not sent, and the error says %j", async (cause, request) => {
  const { provider, requests } = await modelThat(reply("Fine"));
  await expect(provider.infer(request)).rejects.toThrow(cause);
  expect(requests).toEqual([]);
});

describe("an error", () => {
  it.each([200, 400, 401, 500])("holds no key or prompt, even if a %i echoes them", async (status) => {
    const { provider } = await modelThat(
      (response, request) =>
        refuse(
          status,
          `${request.headers.authorization} ${request.headers["x-token"]} ${JSON.stringify(request.body)}`,
        )(response, request),
      { apiKey: "hunter2", headers: { "x-token": "open-sesame" } },
    );
    const failure = await failureOf(
      provider.infer(inferenceRequest('The "merger" is off\nTell nobody at all')),
    );
    const everything = inspect(failure, { depth: null, showHidden: true });
    expect(everything).toContain("Bearer [key] [key]");
    expect(everything).not.toMatch(/hunter2|sesame|merger|nobody/);
  });

  it("is one short line, however much the server sends", async () => {
    const { provider } = await modelThat((response) =>
      response.writeHead(500).write(`\u001b[2Jfirst\nsecond ${"x".repeat(200_000)}`),
    );
    const { message } = await failureOf(provider.infer(question));
    expect(message).toContain("first second");
    expect(message).not.toMatch(/\p{Cc}/u);
    expect(message.length).toBeLessThan(700);
  });
});
