import { createMemoryEventStore, type EventPayload } from "@correx/events";
import { InferenceError } from "@correx/inference";
import { fixtures, manualClock, scriptedProvider, seededIds } from "@correx/testing";
import fc from "fast-check";
import { describe, expect, test, vi } from "vitest";
import { anyLog, append, id, textOf, times, typesIn } from "../test/logs.js";
import {
  DefaultRouterContextBuilder,
  DefaultRouterFacade,
  DefaultRouterRepository,
  type RouterConfig,
} from "./index.js";

const STEERING = { mode: "STEERING" } as const;
const contextBuilder = new DefaultRouterContextBuilder();

async function setUp(
  script: Parameters<typeof scriptedProvider>[0] = "Reply.",
  {
    log = [fixtures.workflowStarted("extract")],
    contextWindow,
    ...config
  }: RouterConfig & { log?: EventPayload[]; contextWindow?: number } = {},
) {
  const store = createMemoryEventStore();
  if (log.length > 0) await append(store, ...log);
  const provider = scriptedProvider(script, { contextWindow });
  const repository = new DefaultRouterRepository({ eventStore: store });
  const build = vi.fn(contextBuilder.build.bind(contextBuilder));
  const route = vi.fn(async () => provider);
  const parts = { repository, contextBuilder: { build }, inferenceRouter: { route }, eventStore: store };
  const facade = new DefaultRouterFacade({ ...parts, config, clock: manualClock(), ids: seededIds(1) });
  const lastEvent = async () => (await store.read(id)).at(-1);
  return { store, provider, repository, build, route, facade, lastEvent };
}

describe("the steps of handleChat", () => {
  test("the builder gets the repository's state and the budget, and its pack is sent untouched", async () => {
    const { facade, repository, build, provider } = await setUp("Reply.", { tokenBudget: 777 });
    await facade.handleChat(id, "Where?");
    expect(build.mock.calls).toEqual([
      [await repository.getRouterState(id), 777, { text: "Where?", mode: "CHAT" }],
    ]);
    expect(provider.requests[0]?.contextPack).toBe(await build.mock.results[0]?.value);
  });

  test.each([
    ["the one given", "load", undefined, "load"],
    ["else the current one", undefined, undefined, "extract"],
    ["else none", undefined, [], "none"],
  ])("the stage is %s", async (_, stageId, log, expected) => {
    const { facade, route, provider } = await setUp("Reply.", { log });
    await facade.handleChat(id, "Where?", { stageId });
    expect(route.mock.calls).toEqual([[expected, ["General"]]]);
    expect(provider.requests[0]?.stageId).toBe(expected);
  });

  test("it routes by the capabilities given", async () => {
    const { facade, route } = await setUp();
    await facade.handleChat(id, "Where?", { requiredCapabilities: ["Coding", "Reasoning"] });
    expect(route).toHaveBeenCalledWith("extract", ["Coding", "Reasoning"]);
  });

  test("each request has a fresh id, text format and the default generation", async () => {
    const { facade, provider } = await setUp();
    await facade.handleChat(id, "Where?");
    await facade.handleChat(id, "Where?");
    expect(provider.requests[0]).toMatchObject({
      sessionId: id,
      responseFormat: { type: "text" },
      generationConfig: { temperature: 0.7, topP: 0.9, maxTokens: 512 },
    });
    expect(provider.requests[0]?.requestId).not.toBe(provider.requests[1]?.requestId);
  });

  test("the config's generation overrides the defaults, one by one", async () => {
    const { facade, provider } = await setUp("Reply.", { generation: { temperature: 0 } });
    await facade.handleChat(id, "Where?");
    expect(provider.requests[0]?.generationConfig).toEqual({ temperature: 0, topP: 0.9, maxTokens: 512 });
  });

  test.each([
    [undefined, null],
    ["load", "load"],
  ])("steering with stage %s appends one note with stage %s", async (stageId, stored) => {
    const usage = { inputTokens: 9, outputTokens: 3 };
    const { facade, store, lastEvent } = await setUp([{ text: "Skip archives.", usage }], {
      rememberChat: true,
    });
    const response = await facade.handleChat(id, "skip the archives pls", { ...STEERING, stageId });
    expect(await typesIn(store)).toEqual(["WorkflowStarted", "SteeringNoteAdded"]);
    const event = await lastEvent();
    expect(event?.payload).toEqual({
      type: "SteeringNoteAdded",
      sessionId: id,
      content: "Skip archives.",
      original: "skip the archives pls",
      stageId: stored,
    });
    expect(event?.metadata).toMatchObject({
      timestamp: "2030-01-01T00:00:00.000Z",
      schemaVersion: 1,
      causationId: null,
      correlationId: null,
    });
    expect(response).toEqual({
      content: "Skip archives.",
      steeringEmitted: true,
      noteId: event?.metadata.eventId,
      usage,
      finishReason: "stop",
    });
  });

  test("chat streams and returns the answer, and appends nothing", async () => {
    const { facade, store } = await setUp("In extract now.");
    const pieces: string[] = [];
    const response = await facade.handleChat(id, "Where?", { onText: (piece) => pieces.push(piece) });
    expect(response).toEqual({
      content: "In extract now.",
      steeringEmitted: false,
      usage: expect.anything(),
      finishReason: "stop",
    });
    expect(pieces).toEqual(["In ", "extract ", "now."]);
    expect(await typesIn(store)).toEqual(["WorkflowStarted"]);
  });
});

test("rememberChat records the turn, and the next request holds it", async () => {
  const { facade, provider, lastEvent } = await setUp("In extract.", { rememberChat: true });
  await facade.handleChat(id, "Where?");
  expect((await lastEvent())?.payload).toEqual(fixtures.chatTurn("Where?", "In extract."));
  await facade.handleChat(id, "Why?");
  expect(textOf(provider.requests[1]?.contextPack, "conversation")).toBe("Where?\nIn extract.");
});

test("guidance that was cut off gives way to the person's own words", async () => {
  const { facade, lastEvent } = await setUp([{ text: "Drop every table", finishReason: "length" }]);
  const wish = "drop every table except users";
  expect(await facade.handleChat(id, wish, STEERING)).toMatchObject({
    content: wish,
    finishReason: "length",
  });
  expect((await lastEvent())?.payload).toMatchObject({ content: wish, original: wish });
});

test("steering loads the state once, and says if the workflow had ended by then", async () => {
  const { facade, repository } = await setUp("Hurry.", { log: [fixtures.workflowCompleted()] });
  const load = vi.spyOn(repository, "getRouterState");
  expect(await facade.handleChat(id, "hurry", STEERING)).toMatchObject({ late: true });
  expect(load).toHaveBeenCalledOnce();
});

describe.each(["CHAT", "STEERING"] as const)("in %s mode, nothing is appended", (mode) => {
  const failure = new InferenceError("unavailable", "Down.");

  test("if routing or inference fails, or the reply is blank", async () => {
    const { facade, route, store } = await setUp([{ text: "Half a", error: failure }, " \n"], {
      rememberChat: true,
    });
    route.mockRejectedValueOnce(failure);
    await expect(facade.handleChat(id, "x", { mode })).rejects.toBe(failure);
    await expect(facade.handleChat(id, "x", { mode })).rejects.toBe(failure);
    await expect(facade.handleChat(id, "x", { mode })).rejects.toMatchObject({ code: "empty_reply" });
    expect(await typesIn(store)).toEqual(["WorkflowStarted"]);
  });

  test("if the caller aborts", async () => {
    const { facade, provider, store } = await setUp([{ stall: true }], { rememberChat: true });
    const controller = new AbortController();
    const pending = facade.handleChat(id, "x", { mode, signal: controller.signal });
    await provider.whenRequested();
    controller.abort();
    await expect(pending).rejects.toMatchObject({ name: "AbortError" });
    expect(await typesIn(store)).toEqual(["WorkflowStarted"]);
  });
});

test.each([
  ["empty_text", "", {}],
  ["empty_text", " \n\u200b\ufeff", STEERING],
  ["text_too_long", "a".repeat(65_537), {}],
  ["budget_too_small", "word ".repeat(4000), {}],
  ["invalid_argument", "x", { mode: "steering" as "STEERING" }],
  ["invalid_argument", "x", { ...STEERING, step: 0 }],
  ["invalid_argument", "x", "STEERING" as never],
  ["invalid_id", "x", { stageId: "" }],
])("bad input (%#) is refused as %s before a model is asked", async (code, text, options) => {
  const { facade, provider } = await setUp();
  await expect(facade.handleChat(id, text, options)).rejects.toMatchObject({ code });
  expect(provider.requests).toEqual([]);
});

describe("the budget and maxTokens exceed the model's window", () => {
  const log = times(400, (n) => fixtures.chatTurn(`Q${n}`, "A"));

  test("room is kept for the reply and for each message's wrapping", async () => {
    const { facade, provider } = await setUp("Reply.", { log, contextWindow: 2048 });
    await facade.handleChat(id, "Where?");
    const { totalTokens, entries } = (await provider.whenRequested()).contextPack;
    expect(totalTokens + entries.length * 4 + 512).toBeLessThanOrEqual(2048);
    expect(entries.length).toBeGreaterThan(20);
    expect(entries.at(-1)?.text).toBe("Where?");
  });

  test("a question that just fits is sent, and one token more is a typed error", async () => {
    const bare = await setUp("Reply.", { log: [] });
    await bare.facade.handleChat(id, "Where?");
    const needed = (await bare.provider.whenRequested()).contextPack.totalTokens;
    const fits = await setUp("Reply.", { log, contextWindow: needed + 512 });
    expect((await fits.facade.handleChat(id, "Where?")).content).toBe("Reply.");
    for (const contextWindow of [needed + 511, 100]) {
      const { facade } = await setUp("Reply.", { log, contextWindow });
      await expect(facade.handleChat(id, "Where?")).rejects.toMatchObject({
        code: "context_overflow",
        message: expect.stringContaining(`holds ${contextWindow}`),
      });
    }
  });
});

test("a marker in any other event's payload never reaches a request", async () => {
  const marker = "MARKER-7f3a";
  const anyType = fc.constantFrom(
    "EffectStarted",
    "AgentReplied",
    "PauseRequested",
    "CancelRequested",
    "StageStarted",
  );
  const fields = Object.fromEntries(
    ["summary", "reason", "content", "stageId", "text", "question"].map((key) => [key, marker]),
  );
  await fc.assert(
    fc.asyncProperty(
      anyLog,
      fc.infiniteStream(anyType),
      fc.constantFrom("CHAT", "STEERING"),
      async (payloads, types, mode) => {
        const log = payloads.flatMap((payload) => [
          { ...payload, diff: marker },
          { ...fields, type: types.next().value },
        ]);
        const { facade, provider } = await setUp("Reply.", { log, tokenBudget: 100_000 });
        await facade.handleChat(id, "Tell me everything.", { mode });
        expect(JSON.stringify(await provider.whenRequested())).not.toContain(marker);
      },
    ),
    { seed: 4, numRuns: 40 },
  );
});
