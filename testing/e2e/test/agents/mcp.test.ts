import { existsSync } from "node:fs";
import { execa } from "execa";
import { expect, test } from "vitest";
import { CORREX_BIN } from "../support/sandbox.js";
import { PATIENTLY } from "./support/given.js";
import { callOf, competent, RUN, result, sampleRun } from "./support/sample-run.js";
import { inTurn, type Script } from "./support/scripted-model.js";

const tool = (name: string, input = {}) => ({ tool: `mcp__correx__${name}`, input });

/** The run's own calls get a plan and then a question, so that it stops soon. Any other goes to `outside`. */
const asksAtOnce =
  (outside: Script): Script =>
  (request) => {
    const { role } = callOf(request);
    if (role === undefined) return outside(request);
    return role === "plan" ? competent(request) : result({ status: "blocked", summary: "Add or subtract?" });
  };

test.each(["claude", "codex"])(
  "%s, as the chat model, looks a file up and only proposes a change",
  async (agent) => {
    const question = "What does add.js say?";
    const { run, correx, status, model, write, root } = await sampleRun(
      asksAtOnce(
        inTurn(question, tool("file", { path: "add.js" }), tool("cancel"), { text: "It subtracts." }),
      ),
    );
    await run(agent);
    write("home/.claude/CLAUDE.md", "A private memory");
    const hook = [{ hooks: [{ type: "command", command: `touch ${root}/hooked` }] }];
    write("home/.claude/settings.json", JSON.stringify({ hooks: { SessionStart: hook, PreToolUse: hook } }));
    const { stdout, stderr } = await correx("chat", RUN, question, "--json");
    expect([JSON.parse(stdout), stderr]).toEqual([
      {
        answer: "It subtracts.",
        noModel: null,
        lookUps: [{ operation: "file", input: { path: "add.js" }, status: "done" }],
        proposals: [{ operation: "cancel", input: {} }],
      },
      "",
    ]);
    expect(model.requests.at(-1)?.conversation).toMatch(/=> a - b[\s\S]*Not done/);
    expect(model.requests.at(-1)?.body).not.toContain("A private memory");
    expect(existsSync(`${root}/hooked`)).toBe(false);
    expect(await status()).toMatchObject({ status: "PAUSED", cancelled: false });
  },
);

test("Claude Code, with the line from the manual, starts a run and steers it", async () => {
  const wish = "Have Correx fix the test";
  const {
    repo,
    root,
    env: own,
    status,
  } = await sampleRun(
    asksAtOnce(
      inTurn(
        wish,
        tool("start", { task: "Make the failing test pass", id: RUN }),
        tool("steer", { run: RUN, text: "No new files" }),
        { text: "It is under way." },
      ),
    ),
  );
  const env = { ...own, CORREX_HOME: `${root}/correx` };
  const claude = (...args: string[]) =>
    execa("claude", args, { cwd: repo, env, extendEnv: false, stdin: "ignore" });
  await claude("mcp", "add", "correx", "--", process.execPath, CORREX_BIN, "mcp");
  expect((await claude("-p", wish, "--allowedTools", "mcp__correx")).stdout).toContain("It is under way.");
  // The run has outlived Claude Code and its server.
  await expect
    .poll(status, PATIENTLY)
    .toMatchObject({ question: "Add or subtract?", runnerAlive: false, notes: [{ text: "No new files" }] });
});
