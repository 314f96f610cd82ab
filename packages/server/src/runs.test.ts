import { createMemoryEventStore, newEvent, sessionId } from "@correx/events";
import { createRouter, type Tool } from "@correx/router";
import { scriptedProvider } from "@correx/testing";
import { expect, test } from "vitest";
import { z } from "zod";
import { site } from "../test/site.js";

test("threads, keys and regenerating reach the router, over HTTP and a socket", async () => {
  const { client, store, provider } = await site({}, (_, index) => `Answer ${index}`);
  const options = { thread: "one", idempotencyKey: "k" };
  const first = await client.chat("job", "Where?", options);
  expect(await client.chat("job", "Where?", { ...options, onText: () => {} })).toEqual(first);
  expect((await client.chat("job", "Where?", { ...options, regenerate: true })).content).toBe("Answer 1");
  await expect(client.chat("job", "When?", options)).rejects.toMatchObject({ code: "key_reused" });
  await client.chat("job", "Why?", { thread: "two" });
  expect(JSON.stringify(provider.requests.at(-1))).not.toContain("Where?");

  const add = () => client.addNote("job", "Use tabs", { idempotencyKey: "n" });
  expect(await add()).toEqual(await add());
  const events = await store.read(sessionId("job"));
  expect(events.filter(({ payload }) => payload.type === "SteeringNoteAdded")).toHaveLength(1);
});

test("a reply has the proposals, and look-ups stream only to a client that asks", async () => {
  const store = createMemoryEventStore();
  await store.append(newEvent(sessionId("job"), { type: "WorkflowStarted", startStageId: "load" }));
  const tools: Tool[] = [
    { name: "plan", summary: "The plan", input: z.object({}), kind: "read", perform: () => "RAW" },
    { name: "pause", summary: "Pauses", input: z.object({}), kind: "change" },
  ];
  const model = scriptedProvider(
    ({ toolRounds }) =>
      toolRounds?.length ? "Pause?" : { toolCalls: [{ name: "plan" }, { name: "pause" }] },
    { capabilities: ["General", "ToolCalling"] },
  );
  const { client, socket } = await site({
    store,
    router: createRouter({ store, providers: [model], tools }),
  });
  const seen: string[] = [];
  const reply = await client.chat("job", "Late?", {
    onLookUp: (up) => seen.push(`${up.operation} ${up.status}`),
  });
  expect(seen).toEqual(["plan running", "plan done"]);
  expect(reply.proposals).toEqual([{ operation: "pause", input: {} }]);

  const { send, next, frames } = await socket();
  send({ type: "chat", id: "1", run: "job", text: "Late?" });
  expect(await next("reply", "1")).toMatchObject({
    reply: { proposals: reply.proposals, lookUps: [{ status: "done" }] },
  });
  expect(frames.map(({ type }) => type)).not.toContain("lookUp");
});

test("the list leaves out a run's children, and keeps an id that only has a slash", async () => {
  const { client, log } = await site();
  for (const id of ["job/step-1", "job/step-1/deeper", "team/job"]) await log([{ type: "Tick" }], id);
  expect((await client.listRuns()).map(({ id }) => id).sort()).toEqual(["job", "team/job"]);
});

test("a client starts a run only if the workflow can, with the input that it states", async () => {
  await expect((await site()).client.startRun({})).rejects.toMatchObject({ code: "method_not_allowed" });
  const start = {
    input: z.strictObject({ name: z.string() }),
    options: async () => ["fresh"],
    perform: ({ name }) => log([{ type: "Tick" }], name).then(() => ({ id: name, notice: "Mind." })),
  };
  const { client, log, http } = await site({ workflow: { start } });
  expect(await client.startOptions()).toEqual(["fresh"]);
  expect(await client.startRun({ name: "fresh" })).toMatchObject({ id: "fresh", notice: "Mind." });
  await expect(client.startRun({ name: "a", more: 1 })).rejects.toMatchObject({ code: "invalid_request" });
  expect((await http("GET /api/openapi.json")).json.paths["/api/runs"].post.responses).toHaveProperty("201");
});
