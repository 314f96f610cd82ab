import { stageId } from "@correx/events";
import { describe, expect, it } from "vitest";
import { z } from "zod";
import { eventually, failureOf, follow, modelThat, question } from "../test/calls.js";
import { frame, refuse, reply, respond, type Script, stream, text } from "../test/model-server.js";
import { createInferenceRouter, InferenceError, type InferenceProvider, inferenceRequest } from "./index.js";

const plan = stageId("plan");
const limited = (seconds: number) => refuse(429, "Slow down", { "retry-after": String(seconds) });

const named = (id: string, more: Partial<InferenceProvider> = {}): InferenceProvider => ({
  id,
  capabilities: ["General"],
  infer: async () => ({ text: id, finishReason: "stop", usage: { inputTokens: 1, outputTokens: 1 } }),
  ...more,
});

/** A router over one server for each list of scripts, which routes anew for every request. */
async function routed(...scripts: (Script | Script[])[]) {
  const servers = await Promise.all(
    scripts.map((script, index) => modelThat(script, { id: `model-${index}` })),
  );
  const time = { ms: 0 };
  const providers = servers.map(({ provider }) => provider);
  const router = createInferenceRouter({ providers, clock: { now: () => time.ms } });
  const route = () => router.route(plan, ["General"]);
  const ask = async (request = question) => (await (await route()).infer(request)).text;
  return { time, route, ask, calls: () => servers.map(({ requests }) => requests.length) };
}

describe("routing", () => {
  const providers = [
    named("small", { contextWindow: 4096 }),
    named("coder", { capabilities: ["General", "Coding"], contextWindow: 32_768 }),
    named("thinker", { capabilities: ["General", "Reasoning"] }),
  ];
  const router = createInferenceRouter({ providers, stagePreferences: { review: ["thinker"] } });

  it.each([
    ["plan", ["General"], "small"],
    ["plan", ["Coding"], "coder"],
    ["review", ["General"], "thinker"],
    ["review", ["Coding"], "coder"],
    ["constructor", [], "small"],
  ] as const)("takes stage %s with %j to %s", async (stage, capabilities, id) => {
    expect((await (await router.route(stageId(stage), capabilities)).infer(question)).text).toBe(id);
  });

  it("promises only what holds for whichever provider answers", async () => {
    expect(await router.route(plan, [])).toMatchObject({ contextWindow: 4096, capabilities: ["General"] });
    expect(await router.route(plan, ["Coding"])).toMatchObject({ id: "coder", contextWindow: 32_768 });
    expect((await router.route(plan, ["Reasoning"])).contextWindow).toBeUndefined();
  });

  it.each([
    ["one provider with no array", named("a")],
    ["a provider with no capabilities", [named("a", { capabilities: undefined })]],
    ["a model's name", ["qwen3"]],
  ])("refuses %s at once", (_name, providers) => {
    expect(() => createInferenceRouter({ providers: providers as never })).toThrow("an array of providers");
  });

  it("lists what each provider lacks", async () => {
    const { code, message } = await failureOf(router.route(plan, ["Coding", "Reasoning"]));
    expect(code).toBe("no_provider");
    expect(message).toContain("small lacks Coding, Reasoning; coder lacks Reasoning; thinker lacks Coding");
  });

  it("says when there is no provider at all", async () => {
    await expect(createInferenceRouter({ providers: [] }).route(plan, [])).rejects.toThrow(
      "No model is configured",
    );
  });

  it("refuses a preference for an unknown id", () => {
    expect(() => createInferenceRouter({ providers, stagePreferences: { plan: ["codr"] } })).toThrow(
      'prefers "codr", but no provider has that id. The ids are: "small", "coder", "thinker"',
    );
  });
});

describe("failover", () => {
  const breaksOff = stream(text("So"), frame({ error: { message: "No GPU" } }));

  it.each([
    ["an error body", respond(200, { error: { message: "No GPU" } })],
    ["an error frame", stream(frame({ error: { message: "No GPU" } }))],
    ["a stream that ends in mid-thought", stream(text("<think>Hmm"))],
  ])("moves on after %s", async (_, script) => {
    const { response, pieces } = follow(await (await routed(script, reply("Backup"))).route());
    expect((await response).text).toBe("Backup");
    expect(pieces).toEqual(["Backup"]);
  });

  it("does not move on once the caller has text", async () => {
    const { route, calls } = await routed(breaksOff, reply("Backup"));
    const { response, pieces } = follow(await route());
    await expect(response).rejects.toThrow("No GPU");
    expect(pieces).toEqual(["So"]);
    expect(calls()).toEqual([1, 0]);
  });

  it("moves on in mid-reply if the caller does not stream", async () => {
    expect(await (await routed(breaksOff, reply("Backup"))).ask()).toBe("Backup");
  });

  it("moves on from JSON that does not fit", async () => {
    const { ask } = await routed(reply("[1]"), reply('["a"]'));
    expect(await ask(inferenceRequest("List", { schema: z.array(z.string()) }))).toBe('["a"]');
  });

  it("does not move on after an abort", async () => {
    const { route, calls } = await routed(() => {}, reply("Backup"));
    const controller = new AbortController();
    const { response } = follow(await route(), question, controller.signal);
    await eventually(calls).toEqual([1, 0]);
    controller.abort("enough");
    await expect(response).rejects.toBe("enough");
    expect(calls()).toEqual([1, 0]);
  });

  it("does not hide a bug in a provider", async () => {
    const buggy = named("buggy", { infer: () => Promise.reject(new TypeError("Oops")) });
    const provider = await createInferenceRouter({ providers: [buggy, named("good")] }).route(plan, []);
    await expect(provider.infer(question)).rejects.toThrow(TypeError);
  });

  it("names each cause when all fail", async () => {
    const mine = named("mine", { infer: () => Promise.reject(new InferenceError("timeout", "Too slow.")) });
    const providers = [(await modelThat(refuse(401, "Bad key"))).provider, mine];
    const provider = await createInferenceRouter({ providers }).route(plan, []);
    const failure = await failureOf(provider.infer(question));
    expect(failure.message).toMatch(/^All 2 providers failed:\n- local .*Bad key.*\n- mine: Too slow.$/);
    expect(failure).toMatchObject({
      code: "unavailable",
      cause: { errors: [{ code: "auth" }, { code: "timeout" }] },
    });
  });
});

describe("cool-downs", () => {
  it("a rate limit holds across routes until its time is up", async () => {
    const { ask, time } = await routed([limited(30), reply("First")], reply("Backup"));
    expect(await ask()).toBe("Backup");
    time.ms = 29_999;
    expect(await ask()).toBe("Backup");
    time.ms = 30_000;
    expect(await ask()).toBe("First");
  });

  it("a lone provider is not called while it is rate limited", async () => {
    const { ask, time, calls } = await routed(limited(30));
    await expect(ask()).rejects.toThrow("Slow down");
    time.ms = 10_000;
    expect(await failureOf(ask())).toMatchObject({ code: "rate_limited", retryAfterMs: 20_000 });
    expect(calls()).toEqual([1]);
  });

  it.each([
    [60, 5],
    [5, 60],
  ])("after a 429 for %i s and another for %i s, the later deadline wins", async (first, second) => {
    const { ask, calls } = await routed([
      (...exchange) => firstFailed.then(() => limited(second)(...exchange)),
      limited(first),
    ]);
    let onFailed = () => {};
    const firstFailed = new Promise<void>((resolve) => {
      onFailed = resolve;
    });
    const slow = failureOf(ask());
    await eventually(calls).toEqual([1]);
    await failureOf(ask()).then(onFailed);
    await slow;
    expect((await failureOf(ask())).retryAfterMs).toBe(60_000);
  });

  it("gives the shortest wait when all are rate limited", async () => {
    const { ask } = await routed(limited(60), limited(20));
    expect(await failureOf(ask())).toMatchObject({ code: "rate_limited", retryAfterMs: 20_000 });
  });

  it("puts a provider that was down last for a while", async () => {
    const { ask, time } = await routed([refuse(503, "Loading"), reply("First")], reply("Backup"));
    expect([await ask(), await ask()]).toEqual(["Backup", "Backup"]);
    time.ms = 10_000;
    expect(await ask()).toBe("First");
  });

  it("still tries a provider that was down when nothing else is left", async () => {
    const { ask } = await routed([refuse(503, "Loading"), reply("Back")]);
    await failureOf(ask());
    expect(await ask()).toBe("Back");
  });
});
