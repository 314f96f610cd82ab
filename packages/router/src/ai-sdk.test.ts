// @vitest-environment happy-dom
import { useChat } from "@ai-sdk/react";
import { createMemoryEventStore } from "@correx/events";
import { InferenceError } from "@correx/inference";
import { scriptedProvider } from "@correx/testing";
import { act, cleanup, renderHook } from "@testing-library/react";
import { DefaultChatTransport, type UIMessage } from "ai";
import { afterEach, expect, test, vi } from "vitest";
import { z } from "zod";
import { id, textOf, typesIn } from "../test/logs.js";
import { type ChatDataParts, type ChatResponseOptions, chatResponse } from "./ai-sdk.js";
import { createRouter, type Tool } from "./index.js";

const tools: Tool[] = [
  { name: "plan", summary: "The plan", input: z.object({}), kind: "read", perform: () => "RAW" },
  { name: "pause", summary: "Pauses", input: z.object({}), kind: "change" },
];

afterEach(cleanup);

function setUp(script: Parameters<typeof scriptedProvider>[0] = (_, index) => `Answer ${index}`) {
  const store = createMemoryEventStore();
  const provider = scriptedProvider(script, { capabilities: ["General", "ToolCalling"] });
  const router = createRouter({ store, providers: [provider], tools, rememberChat: true });
  function open(options: ChatResponseOptions = {}) {
    const transport = new DefaultChatTransport({
      fetch: async (_, init) =>
        chatResponse(router, id, JSON.parse(String(init?.body)), {
          signal: init?.signal ?? undefined,
          ...options,
        }),
    });
    const { result } = renderHook(() =>
      useChat<UIMessage<unknown, ChatDataParts>>({ id: "chat", transport }),
    );
    return {
      hook: result,
      say: (text: string, messageId?: string) => act(() => result.current.sendMessage({ text, messageId })),
      texts: () =>
        result.current.messages.flatMap(({ parts }) =>
          parts.flatMap((part) => (part.type === "text" ? part.text : [])),
        ),
    };
  }
  const remembered = async () =>
    Object.values((await router.getState(id)).threads ?? {}).map((turns) =>
      turns.map(({ content }) => content),
    );
  return { store, provider, router, open, remembered };
}

test("the hook shows text, look-ups and proposals in order, and never a result", async () => {
  const { open } = setUp([
    { text: "One moment.", toolCalls: [{ name: "plan" }, { name: "pause" }] },
    "Shall I pause?",
  ]);
  const { hook, say } = open();
  await say("Pause if it is late");
  expect(hook.current.status).toBe("ready");
  expect(hook.current.messages[1]?.parts).toMatchObject([
    { type: "text", text: "One moment.", state: "done" },
    { type: "data-lookUp", data: { operation: "plan", status: "done" } },
    { type: "text", text: "Shall I pause?", state: "done" },
    { type: "data-proposal", data: { operation: "pause", input: {} } },
  ]);
  expect(JSON.stringify(hook.current.messages)).not.toContain("RAW");
});

test("two people have a thread each, even under one chat id", async () => {
  const { open, remembered } = setUp();
  const [one, two] = [open({ actor: "one" }), open({ actor: "two" })];
  await one.say("Where?");
  await two.say("When?");
  await one.say("Why?");
  expect(await remembered()).toEqual([one.texts(), ["When?", "Answer 1"]]);
});

test("after regenerating and editing, the router remembers what the page shows", async () => {
  const { open, remembered, provider } = setUp();
  const { hook, say, texts } = open();
  await say("Where?");
  await say("Why?");
  await act(() => hook.current.regenerate());
  expect(texts()).toEqual(["Where?", "Answer 0", "Why?", "Answer 2"]);
  expect(await remembered()).toEqual([texts()]);
  await say("When?", hook.current.messages[0]?.id);
  expect(await remembered()).toEqual([["When?", "Answer 3"]]);
  expect(textOf(provider.requests[3]?.contextPack, "conversation")).toBe("");
});

test("regenerating a steering message adds no second note", async () => {
  const { open, store } = setUp();
  const { hook, say, texts } = open({ mode: "STEERING" });
  await say("use tabs");
  await act(() => hook.current.regenerate());
  expect(texts()).toEqual(["use tabs", "Answer 0"]);
  expect(hook.current.messages[1]?.parts[1]).toMatchObject({ type: "data-note", data: { late: false } });
  expect(await typesIn(store)).toEqual(["SteeringNoteAdded"]);
});

test("a failure reaches the hook without the server's details, and can be retried", async () => {
  const { open, remembered } = setUp([new InferenceError("unavailable", "models.internal is down"), "Back."]);
  const { hook, say } = open();
  await say("Where?");
  expect(hook.current.error?.message).toBe("No model could answer (unavailable).");
  await act(() => hook.current.regenerate());
  expect(await remembered()).toEqual([["Where?", "Back."]]);
});

test("a reader that leaves stops the model", async () => {
  const { router, provider } = setUp([{ text: "Half", stall: true }]);
  const handleChat = vi.spyOn(router, "handleChat");
  const messages = [{ id: "m", role: "user", parts: [{ type: "text", text: "Where?" }] }];
  const response = chatResponse(router, id, { id: "chat", messages });
  await provider.whenRequested();
  await response.body?.cancel();
  await expect(handleChat.mock.results[0]?.value).rejects.toMatchObject({ name: "AbortError" });
});

test.each([
  null,
  { id: "chat", messages: [] },
  { id: "chat", messages: [{ id: "m", role: "user", parts: [{ type: "file" }] }] },
])("the body %j gets a 400", (body) => expect(chatResponse(setUp().router, id, body).status).toBe(400));
