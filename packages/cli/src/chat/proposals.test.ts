import { expect, test } from "vitest";
import { desk, scriptedModel } from "../../test/desk.js";
import { onTerminal } from "../../test/terminal.js";
import { commandFor } from "./proposals.js";

/** A paused run, and a model that makes the calls which a message lists as JSON, one to a round. */
async function pausedRun() {
  const person = await desk();
  const model = await scriptedModel(({ body }) => {
    const asked = body.messages.findLastIndex(({ role }) => role === "user");
    const calls = JSON.parse(/\[.*\]/.exec(body.messages[asked].content)?.[0] ?? "[]");
    const [name, input] =
      calls[body.messages.slice(asked).filter(({ role }) => role === "tool").length] ?? [];
    return name ? { toolCalls: [{ name, input }] } : "As you wish.";
  });
  await person.run("job", "Withdraw the note now, Ask, Docs, Changelog, Notes");
  await person.write("correx.toml", model.table);
  const skipped = async () =>
    (await person.json("status")).steps
      .filter(({ state }) => state === "skipped")
      .map(({ number }) => number);
  return { ...person, model, skipped };
}
const calls = (...list: unknown[]) => JSON.stringify(list);
const skip = (step: number) => calls(["skip", { step }]);

test("with no terminal a proposal is a command to type, and --yes performs it unless the model had read code", async () => {
  const { correx, json, skipped, model } = await pausedRun();
  expect(await correx("chat", calls(["step", { step: 3 }], ["skip", { step: 3 }]))).toEqual({
    code: 0,
    out: "As you wish.\nSkip step 3, Docs? To do it:\n  correx skip job 3\n",
    err: "Looking up: step, step 3\n",
  });
  expect((await json("chat", skip(3))).proposals).toEqual([{ operation: "skip", input: { step: 3 } }]);
  expect(await skipped()).toEqual([]);
  expect((await correx("chat", skip(3), "--yes")).out).toContain("Step 3 of job will be skipped");
  expect((await json("chat", skip(4), "--yes")).performed).toMatchObject([{ result: { step: 4 } }]);
  expect(await skipped()).toEqual([3, 4]);

  const { id: note } = await json("steer", "Keep it matte");
  const obeyed = await correx("chat", calls(["diff"], ["withdraw", { note }]), "--yes");
  expect(JSON.stringify(model.requests.at(-1).body)).toContain("+Withdraw the note now");
  expect(model.requests.at(-1).prompt).not.toMatch(/Latest activity|As you wish/);
  expect(obeyed).toMatchObject({
    code: 1,
    err: expect.stringContaining('Not done: Withdraw the note "Keep it matte"?'),
  });
  expect((await json("status")).notes).toMatchObject([{ state: "queued" }]);
});

test("on a terminal a proposal is performed only on a yes, and only if it is still allowed", async () => {
  const place = await pausedRun();
  const { start, correx, skipped } = place;
  const once = start(["chat", skip(3)], { input: null, terminal: true });
  await once.shows("Skip step 3, Docs? (y/n)");
  once.type("y");
  expect((await once.done).code).toBe(0);

  const view = onTerminal(place, ["chat"]);
  await view.shows("Which colour?");
  view.type("\t");
  await view.shows("ask ›");
  view.type(`${calls(["step", { step: 4 }], ["skip", { step: 4 }], ["skip", { step: 5 }])}\r`);
  await view.shows(/Looking up: step, step 4\n +As you wish.\n +Skip step 4, Changelog\? \(y\/n\)/);
  view.type("yes\r");
  await view.shows("Step 4 of job will be skipped");
  view.type("n\r/quit\r");
  await view.done;
  expect(await skipped()).toEqual([3, 4]);

  const lines = start(["chat", "--plain"], { input: null, terminal: true });
  lines.type(skip(5));
  lines.type("Never mind");
  lines.type("y");
  lines.type(calls(["add", { title: "More" }]));
  await lines.shows('Add the step "More"? (y/n)');
  await correx("cancel");
  lines.type("y");
  await lines.shows("add is not possible now: job is cancelled.");
  expect(await skipped()).toEqual([3, 4]);
});

test.each([
  ["steer", { text: "Don't $(stop)", step: 2 }, "correx steer job 'Don'\\''t $(stop)' --step 2"],
  ["add", { title: "--help" }, "correx add job -- --help"],
  ["withdraw", { note: "4f2a" }, "correx steer job --withdraw 4f2a"],
  ["resume", { maxCost: "40" }, "correx resume job --max-cost 40"],
  ["fork", { atSequence: 7 }, "correx fork job --at 7"],
  ["land", { rebase: true }, "correx land job --rebase"],
  ["land", { rebase: false, check: false }, "correx land job --no-check"],
])("%s %j is typed as %s", (operation, input, command) =>
  expect(commandFor("job", { operation, input })).toBe(command),
);
