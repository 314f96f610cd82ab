import { expect, test, vi } from "vitest";
import { z } from "zod";
import { person } from "../../test/person.js";
import { takesRun } from "./operation.js";
import { OPERATIONS, operationNamed } from "./table.js";

test("each row has its own name and an input that JSON Schema can describe, and all but two take a run", () => {
  expect(new Set(OPERATIONS.map(({ name }) => name)).size).toBe(OPERATIONS.length);
  expect(OPERATIONS.filter((row) => !takesRun(row)).map(({ name }) => name)).toEqual(["list", "start"]);
  for (const { input } of OPERATIONS) {
    for (const field of Object.values(z.toJSONSchema(input).properties ?? {}))
      expect(field).toHaveProperty("description");
  }
  expect(() => operationNamed("constructor")).toThrow('There is no operation "constructor"');
});

test("a run is started, steered, changed, resumed, read, forked and landed through the table alone", async () => {
  const { perform, git } = await person();
  const text = async (name: string, input = {}) => (await perform(name, input)).text;
  expect((await perform("list")).notice).toContain("no runs yet");
  expect(await perform("start", { task: "One, Ask, Drop", id: "job" })).toMatchObject({
    data: { status: "PAUSED", question: "Which colour?" },
    notice: expect.stringContaining("There are no checks"),
  });
  expect((await perform("status")).next?.[0]?.[0]).toContain("correx resume job --answer");

  const { data: note } = await perform("steer", { text: "Be brief", step: 3 });
  expect(await text("withdraw", { note: Reflect.get(note, "id").slice(0, 6) })).toMatch(/^Withdrew note/);
  expect(await text("skip", { run: "j", step: 3 })).toMatch(/^Step 3 of job will be skipped/);
  expect((await perform("add", { title: "Four" })).data).toEqual({ run: "job", step: 4 });
  const { data: kept } = await perform("steer", { text: "Be kind" });
  expect(await text("pause")).toBe("job is paused.");
  const { data } = await perform("resume", { answer: "Turquoise", maxCost: "$9" });
  expect(data).toMatchObject({ status: "COMPLETED", commitCount: 3, budget: { maxCostUsd: 9 } });

  expect(await text("list", { here: true })).toMatch(/\njob +completed/);
  await expect(perform("withdraw", { note: Reflect.get(kept, "id") })).rejects.toThrow(
    /job has (ended|completed)/,
  );
  expect(await text("report")).toContain("## Commits");
  expect(await text("diff", { step: 4, stat: true })).toMatch(/^ step-4.txt.*\n 1 file changed/);
  expect(await text("fork", { atSequence: 1, id: "copy" })).toMatch(/^Forked job as copy/);
  expect((await perform("diff", { run: "copy" })).notice).toBe("copy has changed nothing.");
  expect(await text("cancel", { run: "copy" })).toBe("copy is cancelled.");
  expect(await text("land", { run: "job" })).toMatch(/^Landed job: main moved/);
  expect(git("rev-parse main")).toBe(git("rev-parse correx/job"));

  for (const [name, input, code, message] of [
    ["skip", { step: "two" }, "invalid_request", /input of skip is not valid. step/],
    ["add", { title: "x", before: 1 }, "invalid_request", /before/],
    ["status", { run: "jbo" }, "invalid_request", /Did you mean "job"/],
    ["diff", { step: 3 }, "invalid_request", /Step 3 has no commit/],
    ["withdraw", { note: "zz" }, "invalid_request", /No note "zz"/],
    ["steer", { text: "More" }, "too_late", /correx continue job More/],
    ["resume", {}, "run_finished", /nothing to resume/],
    ["resume", { answer: "Blue" }, "run_finished", /answer was not used.*correx continue job Blue/],
  ] as const) {
    await expect(perform(name, { run: "job", ...input })).rejects.toMatchObject({
      code,
      message: expect.stringMatching(message),
    });
  }
});

test("a plan is edited and approved, a parked item answered, a step undone and a follow-up landed", async () => {
  const { perform, git } = await person();
  const text = async (name: string, input = {}) => (await perform(name, input)).text;
  await perform("start", { task: "- [ ] One\n- [ ] Ask", id: "job", approve: true });
  expect((await perform("resume")).data).toMatchObject({
    status: "PAUSED",
    awaitingApproval: true,
    commitCount: 0,
  });
  expect(await text("edit_plan", { text: (await text("plan")).replace("1. One", "1. First") })).toBe(
    "Edited the plan of job: changed step 1.",
  );
  await perform("add", { title: "Zero", after: 0 });
  expect(await text("pause", { afterStep: true })).toBe("job will pause when step 3 is settled.");
  expect((await perform("approve")).data).toMatchObject({ status: "PAUSED", commitCount: 1 });
  await perform("resume");
  expect((await perform("wait", { timeoutSeconds: 60 })).data).toMatchObject({
    stepsParked: 1,
    timedOut: false,
  });
  expect(await text("status")).toMatch(
    /^job: One\n\nNeeds you:\n {2}Step 2 is parked: Ask\n {4}Which colour\?/,
  );
  await perform("retry", { step: 2, answer: "Turquoise" });
  await perform("undo", { step: 3 });
  expect((await perform("continue", { task: "Last", id: "last" })).data).toMatchObject({
    continues: "job-3",
  });
  await perform("land");
  expect(git("log --format=%s -5 main")).toBe('Last\nRevert "Zero"\nAsk\nFirst\nZero');
  const { text: status, next } = await perform("status");
  expect([status, `${next}`]).toEqual([
    expect.stringMatching(/Landed +on main/),
    expect.not.stringContaining("land"),
  ]);
});

test("skipping a stuck step takes its question away", async () => {
  const { perform } = await person();
  await perform("start", { task: "Ask, Two" });
  expect((await perform("status")).text).toContain("Which colour?");
  await perform("skip");
  const { text, next } = await perform("status");
  expect(text + next + (await perform("report")).text).not.toMatch(/Which colour|stuck|--answer/);
});

test("a long patch is cut and says so, and its stream is whole", async () => {
  const { perform, runs } = await person();
  await perform("start", { task: "Big", id: "big" });
  const cut = await perform("diff");
  expect([cut.text.length, cut.notice]).toEqual([20_000, expect.stringContaining("correx diff big")]);
  let whole = "";
  for await (const piece of operationNamed("diff").stream?.({ ...runs, id: "big" }, {}) ?? []) whole += piece;
  expect(whole.match(/^\+Big/gm)).toHaveLength(5000);
});

test("with no front end to drive it, a run goes on in a detached runner, which refuses a rival", async () => {
  const { perform } = await person();
  const started = await perform("start", { task: "Hang", id: "away" }, {});
  try {
    expect(started.text).toMatch(/away is running\.$/);
    expect(Reflect.get(started.data, "runner").pid).not.toBe(process.pid);
    await expect(perform("resume", {}, {})).rejects.toMatchObject({ code: "run_locked" });
    await vi.waitFor(
      async () => expect((await perform("status")).text).toMatch(/1\. +active +Hang/),
      100_000,
    );
  } finally {
    await perform("pause");
  }
});
