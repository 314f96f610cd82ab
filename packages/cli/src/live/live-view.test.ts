import { expect, test } from "vitest";
import { AGENT, desk, scriptedModel } from "../../test/desk.js";
import { onTerminal } from "../../test/terminal.js";

const RESTORED = { raw: false, paste: false, wraps: true, cursorShown: true };
const CTRL_C = "\x03";
const runArguments = (task: string) => ["run", task, "--id", "live", "--agent", AGENT];

async function deskWithModel(script: Parameters<typeof scriptedModel>[0]) {
  const [place, model] = await Promise.all([desk(), scriptedModel(script)]);
  await place.write("correx.toml", `${model.table}\nprovider = "openai-compatible"`);
  return place;
}

test("an answer streams while a pasted note is sent, and Ctrl-C pauses the run", async () => {
  const place = await deskWithModel([{ text: "So far \x1b[2Jso good", stall: true }, "Restated."]);
  const view = onTerminal(place, runArguments("One, Hang"), { NO_COLOR: "1" });
  await view.shows(/✓ 1 +One.*\n ▸ 2 +Hang +develop\n.* is working.*\n +Hanging/);

  view.type("How is ti\x7f\x7fit?\r");
  await view.shows("ask › How is it?\n  So far so good…");
  view.type("And now?\r");
  await view.shows("An answer is still coming");
  view.type("\x15\t\x1b[200~Use tabs\r/quit\x1b[201~");
  await view.shows("steer › Use tabs\n        /quit\nEnter adds a note");
  view.type("\r");
  await view.shows(/Note \w+ queued +Use tabs \/quit\n─+\nask ›/);
  view.type("\x1b");
  await view.shows("So far so good\n  (stopped)\nsteer › Use tabs");
  await view.shows("this restatement: Restated.");

  view.type(`Half a thought${CTRL_C}`);
  expect(await view.done).toBe(130);
  expect(view.text()).toMatch(/Not sent: Half a thought[\s\S]*Run live is paused[\s\S]*correx resume live/);
  expect(view.text()).not.toContain("──");
  expect(view.modes()).toEqual(RESTORED);
  // biome-ignore lint/suspicious/noControlCharactersInRegex: colours and the clearing of the screen are escapes.
  expect(view.written()).not.toMatch(/\x1b\[([\d;]*m|[23]J)/);
  expect((await place.json("status")).notes).toMatchObject([{ text: "Use tabs\n/quit" }]);
});

test("a resize leaves one frame and every finished line, and /pause ends the command", async () => {
  const view = onTerminal(await desk(), runArguments("One, Hang"));
  await view.shows("Hanging");
  for (const columns of [50, 100, 80]) {
    await view.resize(columns, 24);
    await view.shows(new RegExp(`\n─{${columns}}\nask ›`));
    expect(view.text().match(/── live/g)).toHaveLength(1);
  }
  expect(view.text()).toMatch(/working on step 2 of 2: Hang\n+── live/);

  view.type("/resume\r/stear\r/help\r/status\r");
  for (const reply of ["already going on here", "Did you mean", "Esc stops an answer", "Plan (1 of 2 done)"])
    await view.shows(reply);
  view.type("/pause\r");
  expect(await view.done).toBe(3);
  expect(view.text()).not.toMatch(/abort/i);
});

test("chat watches another's run, and Ctrl-C leaves that run going", async () => {
  const place = await desk();
  await place.start(runArguments("One, Hang")).shows("step 2 of 2");
  const view = onTerminal(place, ["chat", "live"]);
  await view.shows(/Committed \w+ One[\s\S]*Hanging[\s\S]*Ctrl-C: leave/);

  view.type("/steer Be brief\r");
  await view.shows("stored as typed");
  view.type(`/withdraw ${(await place.json("status")).notes[0].id}\rWhere are we?\r`);
  await view.shows('Note withdrawn: "Be brief"');
  await view.shows("no model answered. There is no chat model");
  view.type(CTRL_C);

  expect(await view.done).toBe(130);
  expect(view.text()).toContain("live goes on without this view.");
  expect(view.modes()).toEqual(RESTORED);
  expect(await place.json("status")).toMatchObject({ status: "RUNNING", runnerAlive: true });
});

test("a stuck step ends run with its question, and is answered in chat", async () => {
  const place = await desk();
  const run = onTerminal(place, runArguments("Ask"));
  expect(await run.done).toBe(3);
  expect(run.text()).toContain("Which colour?\n\nNext:");

  const view = onTerminal(place, ["chat"]);
  await view.shows(/Waiting for your answer\n +Which colour\?\n─+\nanswer ›/);
  view.type("Turquoise\r");
  await view.shows("Completed: 1 commit");
  view.type("/resume\r/steer More\r");
  await view.shows("nothing to resume");
  await view.shows("The note is too late");
  view.type("\x04");
  expect(await view.done).toBe(1);
});

test("a signal, or a refusal, gives the terminal back", async () => {
  const place = await desk();
  const first = onTerminal(place, runArguments("Hang"));
  await first.shows("Hanging");
  const second = onTerminal(place, ["resume"]);
  expect(await second.done).toBe(1);
  expect(second.text()).toMatch(/^correx: live is being driven by/);
  first.terminate();
  expect(await first.done).toBe(130);
  expect([first.modes(), second.modes()]).toEqual([RESTORED, RESTORED]);
});
