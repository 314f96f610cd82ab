import { mkdir, mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { InferenceError } from "@correx/inference";
import { expect, onTestFinished, test } from "vitest";
import { z } from "zod";
import { site, ticks } from "../../test/site.js";
import { defineAction, ServerError } from "../index.js";
import { eventPageSchema, runStateSchema } from "../protocol/index.js";

test("with only a store and a router, it lists, chats, and keeps notes", async () => {
  const { client, log } = await site({ actor: "web" }, ["It is loading.", "Skip the archive."]);
  await log([{ type: "StageCompleted", stageId: "load" }], "odd/id ✓");
  expect(await client.chat("job", "Where are we?")).toEqual({
    content: "It is loading.",
    noteId: null,
    late: false,
    notice: null,
  });
  const { noteId } = await client.chat("job", "No archive", { mode: "STEERING" });
  await client.withdrawNote("job", (await client.addNote("job", "Hurry", { step: 2 })).id);
  const state = runStateSchema.parse(await client.getRun("job"));
  expect(state).toMatchObject({
    status: "RUNNING",
    stage: "load",
    sequence: 5,
    notes: [{ id: noteId, text: "No archive", guidance: "Skip the archive.", actor: "web" }],
  });
  expect(state.conversation[1]).toMatchObject({ role: "assistant", text: "It is loading." });
  expect((await client.listRuns()).map(({ id }) => id)).toEqual(["odd/id ✓", "job"]);
  expect((await client.getRun("odd/id ✓")).stages).toMatchObject([{ stage: "load", succeeded: true }]);
});

test("pages cover the log once, and large events make them shorter", async () => {
  const { client, log } = await site();
  await log([...ticks(119), ...ticks(3, "x".repeat(3_000_000))]);
  const first = eventPageSchema.parse(await client.getEvents("job", { limit: 120 }));
  expect([first.events.map(({ sequence }) => sequence), first.next]).toEqual([
    Array.from({ length: 120 }, (_, at) => at + 1),
    120,
  ]);
  expect((await client.getEvents("job", { afterSequence: 120 })).next).toBe(122);
  expect((await client.getEvents("job", { afterSequence: 122, limit: 1 })).next).toBeNull();
});

test("by default a pause and a cancel are requests in the log, and a finished run refuses them", async () => {
  const { client, log } = await site();
  await client.pause("job", { reason: "Lunch" });
  await client.cancel("job");
  expect((await client.getEvents("job", { afterSequence: 1 })).events.map(({ payload }) => payload)).toEqual([
    { type: "PauseRequested", reason: "Lunch" },
    { type: "CancelRequested" },
  ]);
  await expect(client.resume("job")).rejects.toMatchObject({ code: "not_supported" });
  await log([{ type: "WorkflowCompleted" }]);
  await expect(client.pause("job")).rejects.toMatchObject({ code: "refused" });
  await expect(client.addNote("job", "More")).rejects.toMatchObject({ code: "workflow_ended" });
  expect(await client.chat("job", "More", { mode: "STEERING" })).toMatchObject({ late: true });
});

test.each([
  ["POST /api/runs/none/notes", '{"text":"a"}', 404, "unknown_run"],
  ["POST /api/runs/job/chat", "{", 400, "invalid_request"],
  ["POST /api/runs/job/chat", '{"text":"a","Mode":"STEERING"}', 400, "invalid_request"],
  ["POST /api/runs/job/chat", '{"text":" "}', 400, "empty_text"],
  ["POST /api/runs/job/chat", '{"text":"a"}', 502, "auth"],
  ["POST /api/runs/job/notes", `"${"x".repeat(200)}"`, 413, "too_large"],
  ["GET /api/runs/job/events?limit=0", undefined, 400, "invalid_request"],
  ["GET /api/runs/%zz", undefined, 400, "invalid_request"],
  ["GET /api/runs/job/pause", undefined, 405, "method_not_allowed"],
  ["DELETE /api/runs/job/notes/none", undefined, 404, "unknown_note"],
])("%s with %s is refused", async (line, body, status, code) => {
  const { http, store } = await site({ limits: { maxMessageBytes: 100 } }, [
    new InferenceError("auth", "The key was refused."),
  ]);
  expect(await http(line, { body })).toMatchObject({ status, code });
  expect(await store.listSessions()).toMatchObject([{ lastSequence: 1 }]);
});

test("a body is limited when it gives no length, and must be JSON", async () => {
  const { http, auth } = await site({ limits: { maxMessageBytes: 100 } });
  const post = async (headers: object, body: string) =>
    (await http("POST /api/runs/job/notes", { headers: { ...auth, ...headers }, body })).status;
  expect(await post({ "transfer-encoding": "chunked" }, "x".repeat(200))).toBe(413);
  expect(await post({ "content-type": "text/plain" }, "{}")).toBe(415);
});

test("a workflow's views and actions are served and documented, and its faults stay private", async () => {
  const { client, http, errors } = await site({
    workflow: {
      views: {
        echo: async (run, { query }) => ({ run, ...query }),
        broken: () => Promise.reject(new Error("password hunter2")),
        async *text(_, { query }) {
          yield "é".repeat(200_000);
          if (query.fail) throw new ServerError("refused", "No more.");
        },
      },
      actions: {
        double: defineAction({
          summary: "Double",
          input: z.object({ n: z.number() }),
          perform: async (_, { n }) => n * 2,
        }),
      },
    },
  });
  const read = (query = {}) => text(client.viewText("job", "text", { query }));
  expect(await client.view("job", "echo", { query: { a: "b c" } })).toEqual({ run: "job", a: "b c" });
  expect(await read()).toBe("é".repeat(200_000));
  await expect(read({ fail: "1" })).rejects.toThrow();
  expect(await client.act("job", "double", { n: 2 })).toBe(4);
  await expect(client.act("job", "double")).rejects.toThrow(/n: Invalid input/);
  expect(await http("GET /api/runs/job/views/broken")).toMatchObject({
    status: 500,
    text: expect.not.stringContaining("hunter2"),
  });
  expect(errors).toMatchObject([{ message: "password hunter2" }]);
  const { paths } = (await http("GET /api/openapi.json")).json;
  expect(
    paths["/api/runs/{run}/actions/double"].post.requestBody.content["application/json"].schema.required,
  ).toEqual(["n"]);
});

test("a page's files need no token, come with a strict policy, and end at their folder", async () => {
  const root = await mkdtemp(join(tmpdir(), "correx-server-"));
  onTestFinished(() => rm(root, { recursive: true }));
  await mkdir(join(root, "page"));
  await Promise.all(["page/index.html", "private.txt"].map((name) => writeFile(join(root, name), name)));
  const { http } = await site({ files: join(root, "page") });
  expect(await http("GET /", { headers: {} })).toMatchObject({
    text: "page/index.html",
    headers: {
      "referrer-policy": "no-referrer",
      "content-security-policy": expect.stringMatching(/^default-src 'none'; script-src 'self';/),
    },
  });
  for (const path of ["/../private.txt", "/%2e%2e/private.txt", "/none.js"])
    expect((await http(`GET ${path}`)).status).toBe(404);
  expect((await http("GET /health", { headers: {} })).json).toEqual({ ok: true, protocol: 1 });
});
