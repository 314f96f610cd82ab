import { join } from "node:path";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { expect, onTestFinished, test } from "vitest";
import { AGENT, desk } from "../../test/desk.js";
import { PROGRAM } from "../own-files.js";

async function connect(cwd: string, env: Record<string, string>, flags: string[] = [], options = {}) {
  const client = new Client({ name: "test", version: "1" }, options);
  await client.connect(
    new StdioClientTransport({ command: process.execPath, args: [PROGRAM, "mcp", ...flags], cwd, env }),
  );
  onTestFinished(() => client.close());
  const { tools } = await client.listTools();
  return {
    call: (name: string, input = {}) => client.callTool({ name, arguments: input }),
    hints: Object.fromEntries(tools.map(({ name, annotations }) => [name, annotations])),
  };
}

test("a client starts, steers, reads and lands a run, with structured results and marked tools", async () => {
  const { repo, env, write, json, git } = await desk();
  await write("correx.toml", `[roles]\ndefault = ${JSON.stringify(AGENT)}`);
  const { call, hints } = await connect(repo, env);
  expect(hints).toMatchObject({
    diff: { readOnlyHint: true, destructiveHint: false },
    steer: { readOnlyHint: false, destructiveHint: false },
    cancel: { readOnlyHint: false, destructiveHint: true },
  });
  const until = (status: string) =>
    expect
      .poll(() => json("status"), { timeout: 100_000, interval: 300 })
      .toMatchObject({ status, runnerAlive: false });

  expect((await call("start", { task: "Big, Ask", id: "job" })).structuredContent).toMatchObject({
    id: "job",
  });
  await until("PAUSED");
  expect((await call("steer", { text: "Be brief" })).structuredContent).toMatchObject({
    run: "job",
    state: "queued",
  });
  expect(await call("land")).toMatchObject({
    isError: true,
    structuredContent: { error: { code: "refused" } },
  });
  expect(await call("skip", { step: "two" })).toMatchObject({ isError: true });
  await call("resume", { run: "j", answer: "Turquoise" });
  await until("COMPLETED");
  expect((await call("list")).structuredContent).toMatchObject({ runs: [{ id: "job" }] });
  expect((await call("diff")).structuredContent).toMatchObject({
    cut: true,
    notice: expect.stringContaining("cut"),
  });
  expect((await call("land")).content).toMatchObject([{ text: expect.stringMatching(/^Landed job/) }]);
  expect(git("log -1 --format=%s")).toBe("Ask");
});

test("a run's own agent gets only reading tools, and its chat model can only propose", async () => {
  const { repo, env, run, json } = await desk();
  await run("job", "Ask");
  const newest = { versionNegotiation: { mode: "auto" } };
  const inside = await Promise.all([
    connect(join(env.CORREX_HOME, "runs/job/worktree"), env, ["--repo", repo], newest),
    connect(repo, { ...env, CORREX_ROLE: "develop" }),
  ]);
  for (const { hints, call } of inside) {
    expect(Object.values(hints).every(({ readOnlyHint }) => readOnlyHint)).toBe(true);
    expect((await call("status")).structuredContent).toMatchObject({ question: "Which colour?" });
    await expect(call("cancel")).rejects.toThrow(/not found/);
  }

  const { call } = await connect(repo, env, ["--chat", "job"]);
  expect((await call("step", { step: 1 })).content).toMatchObject([
    { text: expect.stringMatching(/^<data>\nStep 1, stuck/) },
  ]);
  expect((await call("cancel")).content).toMatchObject([{ text: expect.stringMatching(/^Not done/) }]);
  expect(await call("skip", { step: 9 })).toMatchObject({ isError: true });
  expect(await json("status")).toMatchObject({ cancelled: false });
});

test("with --read-only it prints nothing but the protocol, refuses a change, and stops at Ctrl-C in mid-wait", async () => {
  const { start, correx, json } = await desk();
  expect(await correx("mcp", "--repo", "nowhere")).toMatchObject({ code: 2, out: "" });
  const running = start(["run", "Hang", "--id", "job", "--agent", AGENT]);
  await running.shows("Hang");
  const server = start(["mcp", "--read-only"], { input: null });
  const send = (id: number, method: string, params: object) =>
    server.type(JSON.stringify({ jsonrpc: "2.0", id, method, params }));
  send(1, "initialize", {
    protocolVersion: "2025-06-18",
    capabilities: {},
    clientInfo: { name: "test", version: "1" },
  });
  server.type("not JSON");
  for (const [index, name] of ["wait", "cancel", "list"].entries())
    send(index + 2, "tools/call", { name, arguments: {} });
  await server.shows('"id":4');
  server.interrupt();
  const { code, out } = await server.done;
  const replies = out
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  expect([code, replies.find(({ id }) => id === 3).error.message]).toEqual([
    0,
    expect.stringContaining("not found"),
  ]);
  expect(await json("status")).toMatchObject({ cancelled: false });
});
