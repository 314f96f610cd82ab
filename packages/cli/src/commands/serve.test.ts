import { statSync } from "node:fs";
import { join } from "node:path";
import { createClient } from "@correx/server/client";
import { expect, onTestFinished, test, vi } from "vitest";
import { AGENT, desk, refusal, scriptedModel } from "../../test/desk.js";

type Desk = Awaited<ReturnType<typeof desk>>;

/** Starts the server and stops it again. */
async function announced({ start }: Desk, ...flags: string[]) {
  const server = start(["serve", "--port", "0", ...flags]);
  await server.shows("#token=");
  server.interrupt();
  return server.done;
}

async function served({ start }: Desk) {
  const server = start(["serve", "--port", "0", "--json"]);
  await server.shows("}\n");
  const { url, token } = JSON.parse(server.printed());
  const client = createClient({ url, token });
  onTestFinished(() => client.close());
  return { url, client };
}

test("it prints a link, with a private token that lasts until a new one is asked for", async () => {
  const here = await desk();
  const first = await announced(here, "--json");
  const { url, token, ...rest } = JSON.parse(first.out);
  expect([first.code, first.err, rest]).toEqual([0, "", {}]);
  expect(url).toMatch(new RegExp(`^http://127\\.0\\.0\\.1:\\d+/#token=${token}$`));
  expect(statSync(join(here.env.CORREX_HOME, "server-token")).mode & 0o777).toBe(0o600);
  expect((await announced(here, "--allow-origin", "https://runs.example")).out).toContain(
    `https://runs.example/#token=${token}`,
  );
  expect((await announced(here, "--new-token")).out).not.toContain(token);
});

test.each([
  ["--port", "70000"],
  ["--port", "web"],
  ["--host", ""],
  ["--allow-origin", "runs.example"],
])("it refuses %s '%s'", async (flag, value) => {
  expect(await (await desk()).correx("serve", flag, value)).toEqual(refusal(2, new RegExp(flag)));
});

test("it serves the page and the pipeline's views, and refuses as the commands do", async () => {
  const here = await desk();
  await here.run("job", "Write a file");
  const { url, client } = await served(here);
  const text = async (name: string) => {
    let all = "";
    for await (const piece of client.viewText("job", name)) all += piece;
    return all;
  };
  expect(await (await fetch(url)).text()).toContain("<title>Correx</title>");
  expect(await client.listRuns()).toMatchObject([
    { id: "job", status: "COMPLETED", detail: { title: "Write a file" } },
  ]);
  expect(await text("diff")).toBe((await here.correx("diff", "job")).out);
  expect(await text("report-markdown")).toContain("Write a file");
  expect(await client.chat("job", "How is it?")).toMatchObject({
    notice: expect.stringMatching(/no model answered/),
  });
  await expect(client.addNote("job", "More")).rejects.toMatchObject({
    code: "too_late",
    message: expect.stringContaining("correx continue job"),
  });
  await expect(client.act("job", "resume", { maxCost: "lots" })).rejects.toMatchObject({
    code: "invalid_request",
  });
  await expect(client.act("job", "resume")).rejects.toMatchObject({ code: "run_finished" });

  const { sequence } = await client.getRun("job");
  await client.act("job", "fork", { atSequence: sequence, id: "copy" });
  const { step } = await client.act<{ step: number }>("copy", "add", { title: "One more" });
  expect(await client.chat("copy", "Be brief", { mode: "STEERING" })).toMatchObject({
    content: "Be brief",
    notice: expect.stringMatching(/stored as typed/),
  });
  await client.chat("copy", "Be quick", { mode: "STEERING", step });
  const onItems = vi.fn();
  client.followFeed("copy", "run", { onItems, onError: (error) => expect.fail(error.message) });
  await vi.waitUntil(() => onItems.mock.calls.length, { timeout: 100_000 });
  expect(onItems.mock.calls[0]?.[0]).toMatchObject([
    { status: "PAUSED", notes: [{ step: null }, { text: "Be quick", step }] },
  ]);
  expect(await client.act("copy", "skip", { step })).toEqual({ step });
  expect(await client.cancel("copy")).toMatchObject({ cancelled: true });
});

test("its chat reports look-ups and proposals, keeps threads apart, and answers a repeat from the log", async () => {
  const here = await desk();
  const toolCalls = [{ name: "step", input: { step: 1 } }, { name: "skip" }];
  const model = await scriptedModel([{ toolCalls }, "Shall I?", "Second thoughts."]);
  await here.run("job", "Ask");
  await here.write("correx.toml", model.table);
  const { client } = await served(here);
  const [named, onLookUp] = [{ thread: "mine", idempotencyKey: "1" }, vi.fn()];
  const reply = { content: "Shall I?", proposals: [{ operation: "skip", input: { step: 1 } }] };

  expect(await client.chat("job", "Drop it", { ...named, onLookUp })).toMatchObject({
    ...reply,
    lookUps: [{ operation: "step" }],
  });
  expect(onLookUp.mock.calls.map(([{ status }]) => status)).toEqual(["running", "done"]);
  expect(await client.chat("job", "Drop it", named)).toMatchObject(reply);
  await expect(client.chat("job", "Other words", named)).rejects.toMatchObject({ code: "key_reused" });
  expect((await client.chat("job", "Drop it", { ...named, regenerate: true })).content).toBe(
    "Second thoughts.",
  );
  expect((await client.getRun("job")).conversation).toEqual([]);
  for (const _ of [1, 2])
    await client.chat("job", "Be brief", { mode: "STEERING", step: 1, idempotencyKey: "2" });
  expect(await here.json("status")).toMatchObject({ notes: [{ text: "Be brief" }], counts: { skipped: 0 } });
});

test("it starts a run once for each id, only in its own repositories, and with no command from a request", async () => {
  const [here, elsewhere] = [await desk(), await desk()];
  const command = JSON.stringify(["node", AGENT.split('"')[1]]);
  await here.write(
    "correx.toml",
    `[agents.coder]\ndriver = "cmd"\ncommand = ${command}\n[roles]\ndefault = ["coder"]`,
  );
  const { client } = await served(here);
  expect(await client.startOptions()).toEqual({ repositories: [here.repo] });
  const request = { task: "Ask\r\n", id: "once" };
  const both = await Promise.all([client.startRun(request), client.startRun(request)]);
  expect(both).toMatchObject([{ id: "once" }, { id: "once" }]);
  await client.view("once", "wait");
  expect(await client.startRun({ ...request, repo: here.repo })).toMatchObject({ status: "PAUSED" });

  const refusals = [
    [{ ...request, task: "Another" }, "another task"],
    [{ task: "A", repo: elsewhere.repo }, "one of the server's repositories"],
    [{ task: "A", agent: "cmd:true" }, "agent"],
    [{ task: "A", check: ["true"] }, "check"],
    [{ task: " " }, "task is empty"],
  ] as const;
  for (const [input, cause] of refusals) await expect(client.startRun(input)).rejects.toThrow(cause);
  await expect(client.act("once", "resume", { agent: "cmd:true" })).rejects.toThrow("names no agent");
  expect(await client.view("once", "agents")).toEqual(["coder"]);
  expect(await client.listRuns()).toMatchObject([{ id: "once", detail: { pausedFor: "question" } }]);
  expect(await here.correx("serve", "--repo", "/no/such/folder")).toEqual(refusal(2, /not a folder/));
});

test("an archived run stays so until it changes, and a turn with no model is logged once", async () => {
  const here = await desk();
  await here.run("job", "Ask");
  const { client } = await served(here);
  const archived = async () => (await client.listRuns<{ archived?: boolean }>())[0]?.detail?.archived;
  await client.act("job", "archive");
  for (const _ of [1, 2]) await client.chat("job", "Well?", { idempotencyKey: "1" });
  const { events } = await client.getEvents("job");
  expect(events.filter(({ payload }) => payload.type === "ChatTurnRecorded")).toHaveLength(1);
  expect([await archived(), (await client.getRun("job")).conversation]).toEqual([true, []]);
  await client.addNote("job", "Be brief");
  expect(await archived()).toBeUndefined();
});
