import { expect, test } from "vitest";
import { createSandbox } from "../support/sandbox.js";
import type { Rule } from "../support/scripted-agent.js";
import { chatModel } from "../support/servers.js";
import { isAlive, until } from "../support/until.js";
import { openTerminal } from "./tmux.js";

function setUp(...rules: Rule[]) {
  const box = createSandbox();
  const agent = box.agent(...rules);
  const terminal = openTerminal(box);
  return { box, agent, terminal, run: `correx run Work --id night --agent '${agent.spec}'` };
}

test("a question and a note are typed during a run, and the answer and the note's states appear", async () => {
  const { box, agent, terminal, run } = setUp(
    { role: "develop", hold: "work", print: "\x1b]2;Taken over\x07\x1b[2JEditing 解析.ts" },
    { role: "fix", hold: "fix" },
  );
  const model = await chatModel(["It is writing the first file.", "Add the notes file."]);
  box.write("correx.toml", model.settings);
  const before = terminal.modes();
  terminal.enter(`${run}; echo "exit $?"`);
  await terminal.shows(/▸ 1 +Write a file +develop\n.*is working.*\n +Editing 解析\.ts/);
  expect(terminal.tmux("display-message", "-p", "#{pane_title}")).not.toContain("Taken over");
  // biome-ignore lint/suspicious/noControlCharactersInRegex: a colour is an escape.
  expect(terminal.tmux("capture-pane", "-p", "-e")).toMatch(/\x1b\[36m ▸/);

  terminal.enter("What is happening?");
  await terminal.shows(/ask › What is happening\?\n +It is writing the first file\.\n/);
  terminal.enter("\tCreate NOTES.md");
  await terminal.shows(/Note \w+ queued +Create NOTES\.md/);

  terminal.tmux("resize-window", "-x", "60", "-y", "24");
  await terminal.shows(/\n─{60}\nask ›/);
  agent.release("work");
  await terminal.shows(/Note \w+ (violated|delivered) +Create NOTES\.md/);
  await terminal.shows(/Commit held back/);
  agent.release("fix");
  await terminal.shows(/Note followed: Create NOTES\.md[\s\S]*exit 0/);
  expect(terminal.text()).toContain("It is writing the first file.");
  expect(terminal.modes()).toEqual(before);
  expect(box.git("show", "correx/night:NOTES.md")).toBe("As the note asks.");
});

test("a limit is counted down, Ctrl-C pauses, and SIGTERM also gives the terminal back", async () => {
  const { box, terminal, run } = setUp({ role: "plan", limitedForSeconds: 7000 });
  const before = terminal.modes();
  terminal.enter(`NO_COLOR=1 ${run}; echo "exit $?"`);
  await terminal.shows(/Goes on in 1h \d+m, at .*Usage limit/);
  expect(terminal.tmux("capture-pane", "-p", "-e")).not.toContain("\x1b[");
  terminal.tmux("send-keys", "C-c");
  await terminal.shows(/Interrupted by Ctrl-C[\s\S]*exit 130/);
  expect(terminal.modes()).toEqual(before);

  terminal.enter('correx resume; echo "again $?"');
  await terminal.shows(/exit 130[\s\S]*Goes on in 1h/);
  process.kill((await box.json("status")).runner.pid, "SIGTERM");
  await terminal.shows(/Interrupted by SIGTERM[\s\S]*again 130/);
  expect(terminal.modes()).toEqual(before);
});

test("closing the terminal pauses a run that the view drives", async () => {
  const { box, agent, terminal, run } = setUp({ role: "plan", hold: "plan" });
  terminal.enter(run);
  await agent.holding("plan");
  const { pid } = (await box.json("status")).runner;
  terminal.close();
  await until(() => !isAlive(pid), "the runner ends");
  expect((await box.json("status")).status).toBe("PAUSED");
});

test("a detached run is watched and left, and outlives the terminal", async () => {
  const { box, agent, terminal, run } = setUp({ role: "develop", hold: "work" });
  terminal.enter(`${run} --detach && correx chat night`);
  await terminal.shows(/▸ 1 +Write a file[\s\S]*Ctrl-C: leave/);
  terminal.tmux("send-keys", "C-c");
  await terminal.shows(/night goes on without this view/);
  const { pid } = (await box.json("status")).runner;
  terminal.close();
  agent.release("work");
  await until(() => !isAlive(pid), "the runner ends");
  expect((await box.json("status")).status).toBe("COMPLETED");
});

test("a job started with & prints plain lines, and is not stopped for the keyboard", async () => {
  const { terminal, run } = setUp();
  terminal.enter(`${run} &`);
  await terminal.shows(/From another terminal[\s\S]*Run night completed/);
});

test("on a terminal, --detach waits to show a red start", async () => {
  const { box, agent, terminal, run } = setUp({ role: "plan", hold: "plan" });
  terminal.enter(`${run} --check false --detach; echo "exit $?"`);
  await terminal.shows(/`false` failed before any work[\s\S]*goes on in the background[\s\S]*exit 0/);
  await agent.holding("plan");
  await box.output("cancel", "night");
});
