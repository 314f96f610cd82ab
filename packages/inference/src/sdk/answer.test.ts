import { setImmediate } from "node:timers/promises";
import { afterEach, describe, expect, it, vi } from "vitest";
import { failureOf, follow, modelThat, question } from "../../test/calls.js";
import { delta, finish, reply, send, stream, text } from "../../test/model-server.js";
import { Answer } from "./answer.js";

const splits = (whole: string) => [...whole].map((_, at) => [whole.slice(0, at), whole.slice(at)]);

describe("a model that thinks until its tokens are gone", () => {
  it.each([
    ["in a field of its own", "local", delta({ reasoning_content: "Let me see" })],
    ["in Ollama's field", "local", delta({ reasoning: "Let me see" })],
    ["after a tag", "local", text("<think>Let me see")],
    ["with no opening tag", "deepseek-r1:8b", text("Let me see")],
    ["in secret", "o3", delta({ content: "" })],
  ])("%s gives an error that names maxTokens", async (_, model, thinking) => {
    const { provider } = await modelThat(stream(thinking, finish("length")), { model });
    const { response, pieces } = follow(provider);
    const failure = await failureOf(response);
    expect(failure.code).toBe("empty_reply");
    expect(failure.message).toContain("Raise `maxTokens` above 512");
    expect(pieces).toEqual([]);
  });

  it.each([
    ["stop", "empty reply"],
    ["content_filter", "content filter"],
  ])("a blank reply that ends with %s is an error too", async (reason, cause) => {
    const { provider } = await modelThat(stream(text(" \n"), finish(reason)));
    await expect(provider.infer(question)).rejects.toThrow(cause);
  });
});

describe("reasoning in the text", () => {
  it.each([
    ["<think>a</think>b", {}],
    ["a</think>b", { model: "QwQ-32B" }],
    ["a</think>b", { reasoning: "unopened" as const }],
  ])("%s with %j, split anywhere, shows only b", async (whole, options) => {
    const scripts = splits(whole).map((halves) => reply(...halves));
    const { provider } = await modelThat(scripts, options);
    for (const _ of scripts) {
      const { response, pieces } = follow(provider);
      expect((await response).text).toBe("b");
      expect(pieces).toEqual(["b"]);
    }
  });

  it.each(splits("a</think>b"))("an unknown model's %j then %j is b", async (...halves) => {
    const { provider } = await modelThat(reply(...halves));
    expect((await provider.infer(question)).text).toBe("b");
  });

  it("survives the wire splitting every character and tag", async () => {
    const { provider } = await modelThat(async (response) => {
      send(response);
      for (const byte of Buffer.from(text("想🤔</thi") + text("nk>\n\n好👍"))) {
        response.write(Uint8Array.of(byte));
        await setImmediate();
      }
      response.end(finish());
    });
    expect((await provider.infer(question)).text).toBe("好👍");
  });

  it("an unknown model's slow reasoning is seen once, and never again", async () => {
    const { provider } = await modelThat([
      async (response) => {
        send(response, text("a"));
        await first.firstText;
        send(response, text("</think>b"), finish()).end();
      },
      stream(text("more thought"), finish("length")),
    ]);
    const first = follow(provider);
    expect((await first.response).text).toBe("b");
    expect(first.pieces.join("")).toBe("a\n\nb");

    const second = follow(provider);
    expect((await failureOf(second.response)).code).toBe("empty_reply");
    expect(second.pieces).toEqual([]);
  });

  it("stops holding text back from a model that turns out not to reason", async () => {
    const scripts = [reply("Plain"), stream(text("Cut"), finish("length"))];
    const { provider } = await modelThat(scripts, { model: "qwq" });
    expect((await provider.infer(question)).text).toBe("Plain");
    expect((await provider.infer(question)).text).toBe("Cut");
  });

  it("streams at once when the server has taken the reasoning out", async () => {
    const script = (response: Parameters<typeof send>[0]) => {
      send(response, delta({ reasoning_content: "a" }), text("b"));
      return call.firstText.then(() => response.end(finish()));
    };
    const call = follow((await modelThat(script, { model: "deepseek-r1" })).provider);
    expect((await call.response).text).toBe("b");
  });

  it("is left alone when asked", async () => {
    const { provider } = await modelThat(reply("<think>a", "</think>b"), { reasoning: "none" });
    const { response, pieces } = follow(provider);
    expect((await response).text).toBe("<think>a</think>b");
    expect(pieces).toEqual(["<think>a", "</think>b"]);
  });
});

describe("the hold on the first text", () => {
  afterEach(() => vi.useRealTimers());

  it.each([
    ["plain", ["a"], ["a"]],
    ["unknown", [], ["a"]],
    ["unopened", [], []],
  ] as const)("of a model whose habit is %s", (habit, atOnce, later) => {
    vi.useFakeTimers();
    const given: string[] = [];
    new Answer(habit, (piece) => given.push(piece)).push("a");
    expect(given).toEqual(atOnce);
    vi.advanceTimersByTime(250);
    expect(given).toEqual(later);
  });

  it("hides an unknown model's reasoning that ends within it", () => {
    vi.useFakeTimers();
    const given: string[] = [];
    const answer = new Answer("unknown", (piece) => given.push(piece));
    answer.push("a</th");
    vi.advanceTimersByTime(249);
    answer.push("ink>b");
    expect(given).toEqual(["b"]);
  });
});

it("drops a later thought that was cut off", async () => {
  const { provider } = await modelThat(stream(text("<think>a</think>b<think>and th"), finish("length")));
  expect(await provider.infer(question)).toMatchObject({ text: "b", finishReason: "length" });
});

it.each([
  [undefined, 4512],
  [2000, 1995],
  [516, 512],
])("adds room to reason as far as a window of %s allows", async (contextWindow, max_tokens) => {
  const { provider, requests } = await modelThat(stream(text("b"), finish()), { contextWindow });
  await provider.infer({ ...question, reasoningTokens: 4000 });
  expect(requests[0]?.body).toMatchObject({ max_tokens });
});
