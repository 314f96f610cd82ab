import { createMemoryEventStore } from "@correx/events";
import { fixtures, scriptedProvider } from "@correx/testing";
import { describe, expect, test } from "vitest";
import { z } from "zod";
import { append, fold, id, textOf, typesIn } from "../test/logs.js";
import { createRouter } from "./index.js";

function setUp(script: Parameters<typeof scriptedProvider>[0] = (_, index) => `A${index}`) {
  const store = createMemoryEventStore();
  const provider = scriptedProvider(script, { capabilities: ["General", "ToolCalling"] });
  const another = () => createRouter({ store, providers: [provider], rememberChat: true });
  const shown = (layer = "conversation") => textOf(provider.requests.at(-1)?.contextPack, layer);
  return { store, provider, router: another(), another, shown };
}

test("each thread is shown its own turns, and everyone's notes", async () => {
  const { router, store, shown } = setUp();
  const threads = [undefined, "one", "__proto__"];
  for (const thread of threads) await router.handleChat(id, `From ${thread}`, { thread });
  await router.handleChat(id, "use tabs", { thread: "one", mode: "STEERING" });
  for (const [index, thread] of threads.entries()) {
    await router.handleChat(id, "And?", { thread });
    expect(shown()).toBe(`From ${thread}\nA${index}`);
    expect(shown("notes")).toContain("use tabs");
  }
  expect(await router.getState(id)).toEqual(fold(await store.read(id)));
});

describe.each(["CHAT", "STEERING"] as const)("a keyed %s message", (mode) => {
  const options = { mode, thread: "one", idempotencyKey: "k" };

  test("is answered from the log when it comes again, even to another router", async () => {
    const { router, another, provider, store } = setUp();
    const first = await router.handleChat(id, "Go", options);
    const pieces: string[] = [];
    const second = await another().handleChat(id, "Go", { ...options, onText: (text) => pieces.push(text) });
    expect(second).toEqual({ ...first, usage: { inputTokens: 0, outputTokens: 0 } });
    expect(pieces).toEqual(["A0"]);
    expect(provider.requests).toHaveLength(1);
    expect(await store.read(id)).toHaveLength(1);
  });

  test("is stored once when it comes twice at once, and both get that result", async () => {
    const { another, store } = setUp();
    const [a, b] = await Promise.all([1, 2].map(() => another().handleChat(id, "Go", options)));
    expect([b?.content, b?.noteId]).toEqual([a?.content, a?.noteId]);
    expect(await store.read(id)).toHaveLength(1);
  });

  test("has a key that is free in another thread, and refused for other words", async () => {
    const { router } = setUp();
    await router.handleChat(id, "Go", options);
    expect((await router.handleChat(id, "Stop", { ...options, thread: "two" })).content).toBe("A1");
    await expect(router.handleChat(id, "Stop", options)).rejects.toMatchObject({ code: "key_reused" });
  });
});

test("a repeat has the first answer's proposals, and says if it was cut", async () => {
  const { router } = setUp([{ toolCalls: [{ name: "pause" }] }, { text: "Shall I", finishReason: "length" }]);
  const tools = [{ name: "pause", summary: "Pauses", input: z.object({}), kind: "change" } as const];
  await router.handleChat(id, "Pause", { tools, idempotencyKey: "k" });
  expect(await router.handleChat(id, "Pause", { tools, idempotencyKey: "k" })).toMatchObject({
    proposals: [{ operation: "pause", input: {} }],
    finishReason: "length",
  });
});

test("regenerating replaces a turn and those after it, as often as asked", async () => {
  const { router, another, shown } = setUp();
  const say = (text: string, regenerate = false) =>
    router.handleChat(id, text, { thread: "one", idempotencyKey: text, regenerate });
  for (const text of ["Q0", "Q1", "Q2"]) await say(text);
  await say("Q1", true);
  await say("Q1", true);
  expect(shown()).toBe("Q0\nA0");
  expect((await say("Q1")).content).toBe("A4");
  const { threads } = await another().getState(id);
  expect(threads?.one?.map(({ content }) => content)).toEqual(["Q0", "A0", "Q1", "A4"]);
});

test("a keyed note is added once, though it was withdrawn and the workflow has ended", async () => {
  const { router, store } = setUp();
  const add = (text = "Use tabs") => router.addNote(id, text, { idempotencyKey: "k" });
  const [note, twin] = await Promise.all([add(), add()]);
  await router.withdrawNote(id, note.id);
  await append(store, fixtures.workflowCompleted());
  expect([twin, await add()]).toEqual([note, note]);
  await expect(add("Use spaces")).rejects.toMatchObject({ code: "key_reused" });
  expect(await typesIn(store)).toEqual(["SteeringNoteAdded", "SteeringNoteWithdrawn", "WorkflowCompleted"]);
});

test.each([{ thread: "" }, { idempotencyKey: "k".repeat(513) }, { regenerate: true }])(
  "bad options (%#) are refused",
  async (options) => {
    await expect(setUp().router.handleChat(id, "Go", options)).rejects.toMatchObject({
      code: "invalid_argument",
    });
  },
);
