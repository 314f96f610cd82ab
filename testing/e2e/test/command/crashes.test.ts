import { renameSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { createSandbox } from "../support/sandbox.js";
import { isAlive, until } from "../support/until.js";

const TWO_STEPS = "- [ ] First\n- [ ] Second";

test("after kill -9, resume ends the orphaned writer and repeats no finished call", async () => {
  const box = createSandbox();
  const agent = box.agent({ role: "develop", nth: 2, hold: "second", writer: true });
  const run = box.startRun("crash", TWO_STEPS, agent);
  await agent.holding("second");
  run.kill("SIGKILL");
  await run.done;

  expect(await box.json("status")).toMatchObject({
    id: "crash",
    status: "RUNNING",
    runnerAlive: false,
    step: 2,
    costUsd: null,
  });
  expect(await box.output("status")).toMatch(/runner died[\s\S]*correx resume crash/);
  expect(isAlive(agent.writerPid())).toBe(true);
  await box.output("resume");

  expect([agent.writerPid(), agent.calls()[2].pid].map(isAlive)).toEqual([false, false]);
  expect(agent.calls().map(({ role, step }) => `${role} ${step}`)).toEqual([
    "develop 1",
    "review 1",
    "develop 2",
    "develop 2",
    "review 2",
  ]);
  expect(box.subjects("crash")).toEqual(["First", "Second"]);
  expect(await box.json("replay")).toMatchObject({ matches: true, difference: null });
});

test("after a crash just as a note is delivered, the next call has the note", async () => {
  const box = createSandbox();
  const agent = box.agent({ role: "plan", hold: "plan" }, { role: "develop", nth: 1, hold: "work" });
  const run = box.startRun("r2", "Write one file", agent);
  await agent.holding("plan");
  await box.output("steer", "Keep it short");
  agent.release("plan");
  await agent.holding("work");
  run.kill("SIGKILL");
  await run.done;

  await box.output("resume", "r2");
  const develops = agent.calls().filter(({ role }) => role === "develop");
  expect(develops.map(({ notes }) => notes.map(({ text }) => text))).toEqual([
    ["Keep it short"],
    ["Keep it short"],
  ]);
  expect(develops[1].prompt).toContain("Keep it short");
});

test("of two resumes at once, one drives and the other says who does", async () => {
  const box = createSandbox();
  const agent = box.agent({ role: "develop", nth: 1, hold: "first" }, { role: "develop", hold: "again" });
  const run = box.startRun("r3", "- [ ] Only step", agent);
  await agent.holding("first");
  expect(await box.output("pause")).toContain("r3 is paused");
  expect((await run.done).exitCode).toBe(3);

  const resumes = [box.start(["resume", "r3"]), box.start(["resume", "r3"])];
  const loser = await Promise.race(resumes.map(async (each) => ({ each, ...(await each.done) })));
  const [winner] = resumes.filter((each) => each !== loser.each);
  expect(loser.exitCode).toBe(1);
  expect(loser.stderr).toMatch(new RegExp(`driven by (process ${winner.pid} |another runner)`));
  agent.release("again");

  expect((await winner.done).exitCode).toBe(0);
  expect(agent.roles()).toEqual(["develop", "develop", "review"]);
});

test.each(["SIGINT", "SIGTERM", "SIGHUP"] as const)(
  "%s leaves no writer, exits 130 and says how to resume",
  async (signal) => {
    const box = createSandbox();
    const agent = box.agent({ role: "develop", nth: 1, hold: "work", writer: true });
    const run = box.startRun("stop", "- [ ] Only step", agent);
    await agent.holding("work");
    run.kill(signal);

    const { exitCode, stdout } = await run.done;
    expect(exitCode).toBe(130);
    expect(stdout).toMatch(/is paused[\s\S]*correx resume stop/);
    expect([agent.writerPid(), agent.calls()[0].pid].map(isAlive)).toEqual([false, false]);
  },
);

test("Ctrl-C pressed again and again leaves no agent behind, and the run resumes in a moved repository", async () => {
  const box = createSandbox();
  const agent = box.agent({ role: "develop", nth: 1, hold: "work", ignoreTermination: true });
  const run = box.startRun("twice", "- [ ] Only step", agent);
  await agent.holding("work");
  const pressing = setInterval(() => isAlive(Number(run.pid)) && run.kill("SIGINT"), 50);
  const { exitCode, signal } = await run.done.finally(() => clearInterval(pressing));

  // A key press in the process's last instant finds the handler gone; a shell shows that as 130 too.
  expect(exitCode ?? signal).toBeOneOf([130, "SIGINT"]);
  await until(() => !isAlive(agent.calls()[0].pid), "the agent has ended");
  const moved = join(box.root, "moved");
  renameSync(box.repo, moved);
  expect((await box.correx(["resume", "--repo", "moved", "twice"], { cwd: box.root })).exitCode).toBe(0);
  renameSync(moved, box.repo);
  expect(box.subjects("twice")).toEqual(["Only step"]);
});
