import { describe, expect, it } from "vitest";
import { failureOf, follow, modelThat, question } from "../test/calls.js";
import {
  finish,
  refuse,
  reply,
  respond,
  type Script,
  send,
  serve,
  stream,
  text,
} from "../test/model-server.js";
import { inferenceRequest } from "./index.js";
import { openAICompatibleProvider } from "./openai-compatible.js";

describe("a reply", () => {
  it("streams, with usage and the default sampling", async () => {
    const { provider, requests } = await modelThat(reply("At ", "stage two."));
    const { response, pieces } = follow(provider);
    expect(await response).toEqual({
      text: "At stage two.",
      finishReason: "stop",
      usage: { inputTokens: 11, outputTokens: 3 },
    });
    expect(pieces).toEqual(["At ", "stage two."]);
    expect(requests[0]?.body).toEqual({
      model: "local",
      messages: [{ role: "user", content: "Where are we?" }],
      temperature: 0.7,
      top_p: 0.9,
      max_tokens: 512,
      stream: true,
      stream_options: { include_usage: true },
    });
    expect(requests[0]?.headers.authorization).toBeUndefined();
  });

  it("reaches the caller before the model has finished", async () => {
    const { provider } = await modelThat(async (response) => {
      send(response, text("One"));
      await call.firstText;
      send(response, text(" two"), finish()).end();
    });
    const call = follow(provider);
    expect((await call.response).text).toBe("One two");
  });

  it.each([
    ["length", "length"],
    ["content_filter", "content-filter"],
    ["tool_calls", "other"],
    ["eos", "other"],
  ])("that ends with %s says %s", async (sent, finishReason) => {
    const { provider } = await modelThat(stream(text("So"), finish(sent)));
    expect(await provider.infer(question)).toMatchObject({ text: "So", finishReason });
  });

  it("is read after keep-alive comments and under a wrong content type", async () => {
    const body = `\n: working\n\n${text("Yes")}${finish()}`;
    const { provider } = await modelThat(respond(200, body, { "content-type": "text/plain" }));
    expect((await provider.infer(question)).text).toBe("Yes");
  });
});

describe("quirks", () => {
  const picky =
    (objection: (body: Record<string, unknown>) => string | false): Script =>
    (response, request) => {
      const message = objection(request.body);
      return (message ? refuse(400, message) : reply("Fine"))(response, request);
    };
  const notBoth = picky(
    (body) =>
      "temperature" in body &&
      "top_p" in body &&
      "`temperature` and `top_p` cannot both be specified for this model. Please use only one.",
  );
  const reasoner = picky((body) =>
    "max_tokens" in body
      ? "Unsupported parameter: 'max_tokens' is not supported with this model. Use 'max_completion_tokens' instead."
      : ("temperature" in body || "top_p" in body) &&
        "Unsupported value: 'temperature' does not support 0.7 with this model.",
  );

  it("the defaults work with a model that rejects temperature and top_p together", async () => {
    const { provider, requests } = await modelThat(notBoth, { model: "anthropic/claude-sonnet-4.5" });
    expect((await provider.infer(question)).text).toBe("Fine");
    expect(requests[0]?.body.temperature).toBe(0.7);
  });

  it("behind an alias, the error names the setting, and the setting works", async () => {
    const { provider, baseUrl } = await modelThat(notBoth);
    expect((await failureOf(provider.infer(question))).message).toContain('Set `sampling` to "temperature"');
    const set = openAICompatibleProvider({ baseUrl, model: "local", sampling: "temperature" });
    expect((await set.infer(question)).text).toBe("Fine");
  });

  it.each(["o3-mini", "o1", "gpt-5", "openai/gpt-5.2-codex"])(
    "%s gets max_completion_tokens and no sampling",
    async (model) => {
      const { provider, requests } = await modelThat(reasoner, { model });
      expect((await provider.infer(question)).text).toBe("Fine");
      expect(requests[0]?.body.max_completion_tokens).toBe(512);
    },
  );

  it("for an unknown model each error names the next setting, until it works", async () => {
    const { baseUrl } = await serve(reasoner);
    const ask = (options: object) =>
      openAICompatibleProvider({ baseUrl, model: "mine", ...options }).infer(question);
    const maxTokensField = "max_completion_tokens";
    await expect(ask({})).rejects.toThrow('Set `maxTokensField` to "max_completion_tokens"');
    await expect(ask({ maxTokensField })).rejects.toThrow('Set `sampling` to "none"');
    expect((await ask({ maxTokensField, sampling: "none" })).text).toBe("Fine");
  });

  it("lays extraBody over the request", async () => {
    const extraBody = { reasoning_effort: "none", stream_options: undefined };
    const { provider, requests } = await modelThat(reply("Fine"), { extraBody });
    await provider.infer(question);
    expect(requests[0]?.body.reasoning_effort).toBe("none");
    expect(requests[0]?.body).not.toHaveProperty("stream_options");
  });

  const strictTemplate = picky(({ messages }) => {
    const roles = (messages as { role: string }[]).map(({ role }) => role).join(" ");
    return !/^(system )?user( assistant user)*$/.test(roles) && "Conversation roles must alternate";
  });

  it("two notes in a row suit a template that demands alternating roles", async () => {
    const { provider, requests } = await modelThat(strictTemplate);
    const request = inferenceRequest(
      [
        { role: "assistant", text: "An old answer" },
        { role: "user", text: "Note one" },
        { role: "user", text: "Note two" },
        { role: "system", text: "Status" },
        { role: "assistant", text: " " },
        { role: "user", text: "Well?" },
      ],
      { system: "Rules" },
    );
    expect((await provider.infer(request)).text).toBe("Fine");
    expect(requests[0]?.body.messages.at(0)).toEqual({ role: "system", content: "Rules\n\nStatus" });
    expect(requests[0]?.body.messages.at(-1)?.content).toBe("Note one\n\nNote two\n\nWell?");
  });

  it("a template with no system role gets the instructions from the user", async () => {
    const { provider, requests } = await modelThat(strictTemplate, { model: "gemma2:9b" });
    await provider.infer(inferenceRequest("Well?", { system: "Rules" }));
    expect(requests[0]?.body.messages).toEqual([{ role: "user", content: "Rules\n\nWell?" }]);
  });
});

describe("the address and the key", () => {
  it.each([
    ["/v1", "/v1/chat/completions"],
    ["/v1/", "/v1/chat/completions"],
    ["/v1// \n", "/v1/chat/completions"],
    ["", "/v1/chat/completions"],
    ["/", "/v1/chat/completions"],
    ["/v1/chat/completions", "/v1/chat/completions"],
    ["/chat/completions", "/chat/completions"],
    ["/openai?api-version=1", "/openai/chat/completions?api-version=1"],
  ])("a base URL that ends in %j reaches %s", async (ending, path) => {
    const { origin, requests } = await serve(reply("Fine"));
    await openAICompatibleProvider({ baseUrl: origin + ending, model: "local" }).infer(question);
    expect(requests.map(({ url }) => url)).toEqual([path]);
  });

  it.each([
    ["a 404", respond(404, "404 page not found")],
    ["a web page", respond(200, "<!doctype html><title>Chat UI</title><p>Hello")],
  ])("a path that lacks /v1 and gets %s is named as the cause", async (_, script) => {
    const { origin } = await serve(script);
    const provider = openAICompatibleProvider({ baseUrl: `${origin}/api`, model: "local" });
    const { message } = await failureOf(provider.infer(question));
    expect(message).toContain(`${origin}/api`);
    expect(message).toContain("ends in /v1");
  });

  it("a key with a trailing newline works", async () => {
    const options = { apiKey: "secret-key\r\n", headers: { "x-team": " blue\n" } };
    const { provider, requests } = await modelThat(reply("Fine"), options);
    await provider.infer(question);
    expect(requests[0]?.headers).toMatchObject({ authorization: "Bearer secret-key", "x-team": "blue" });
  });

  it.each([
    [{ apiKey: "hunter2\nhunter2" }, "`apiKey` holds a line break"],
    [{ apiKey: "“hunter2”" }, "not ASCII"],
    [{ baseUrl: "localhost:11434" }, "http://"],
    [{ baseUrl: "hunter2" }, "http://"],
    [{ baseUrl: "http://me:hunter2@127.0.0.1/v1" }, "password"],
    [{ headers: { "key: hunter2": "" } }, "header name"],
    [{ model: " " }, "`model`"],
    [{ timeoutMs: 0 }, "`timeoutMs`"],
    [{ idleTimeoutMs: 2 ** 31 }, "`idleTimeoutMs`"],
    [{ capabilities: ["coding"] }, '"Coding"'],
  ])("%j is refused at once, without being quoted", (options: object, cause) => {
    const make = () =>
      openAICompatibleProvider({ baseUrl: "http://127.0.0.1/v1", model: "local", ...options });
    expect(make).toThrow(cause);
    expect(make).toThrow(
      expect.objectContaining({ code: "invalid_argument", message: expect.not.stringContaining("hunter2") }),
    );
  });

  it("does not take the key along a redirect", async () => {
    const elsewhere = await serve(reply("Fine"));
    const { provider } = await modelThat(respond(307, "", { location: elsewhere.baseUrl }), {
      apiKey: "key",
    });
    expect((await failureOf(provider.infer(question))).message).toContain("Redirects are not followed");
    expect(elsewhere.requests).toEqual([]);
  });
});
