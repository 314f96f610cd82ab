import { existsSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, it, vi } from "vitest";
import { progressLine, renderReport } from "../../src/index.js";
import { type Call, untilAborted, wholeRun } from "../whole-run.js";

const list = (...items: string[]) => items.map((item) => `- [ ] ${item}\n`).join("");
const done = (subject = "Work") => ({ status: "completed", summary: `Did ${subject}.`, commit: { subject } });
const until = (condition: () => unknown) => vi.waitUntil(condition, { timeout: 120_000, interval: 20 });
const develops = (calls: Call[]) => calls.filter(({ role }) => role === "develop");

it("develops steps at once, in a pool of worktrees, and commits each once on a linear branch", async () => {
  const task = list("A", "B", "C", "D");
  const machine = wholeRun(
    async ({ role }) => {
      if (role === "develop") await until(() => develops(machine.calls).length >= 2);
      return undefined;
    },
    { "TODO.md": task, ".gitignore": "installed\n" },
  );
  const { root, git, pipeline, subjects, calls, repository } = machine;
  const view = await machine.run({
    task,
    taskFile: join(repository, "TODO.md"),
    parallel: 2,
    cleanCheck: false,
    setup: ['touch installed; echo $CORREX_SLOT >> "$HOME/set-ups"'],
    checks: [
      { run: 'test -e installed && mkdir "$HOME/port" && sleep 0.1 && rmdir "$HOME/port"', exclusive: true },
    ],
  });
  expect(view).toMatchObject({
    status: "COMPLETED",
    counts: { done: 4 },
    warnings: [],
    costUsd: 0.08,
    active: [],
  });
  expect(subjects().sort()).toEqual(["A", "B", "C", "D"]);
  expect(git("show", "correx/run:TODO.md")).toBe(task.replaceAll("[ ]", "[x]").trimEnd());
  expect(calls).toHaveLength(8);
  expect(readFileSync(join(root, "set-ups"), "utf8").split("\n").sort()).toEqual(["", "0", "1", "2"]);
  expect(git("worktree", "list").split("\n")).toHaveLength(2);
  expect(readdirSync(join(machine.home, "runs/run/slots"))).toEqual([]);
  expect((await pipeline.list()).map(({ id }) => id)).toEqual(["run"]);
  expect((await pipeline.replay("run")).difference).toBeNull();
  const report = await pipeline.report("run");
  expect(report).toMatchObject({ flakyChecks: [], byAgent: [{ calls: 8, costUsd: 0.08 }] });
  expect(report.savedMs).toBeGreaterThan(0);
  expect(renderReport({ ...report, savedMs: 2000 })).toMatch(/at once saved 2s.*Approved by `agent`/s);
  expect(renderReport({ ...report, savedMs: 300 })).not.toContain("at once saved");
  const { id } = await pipeline.continue("run");
  expect((await pipeline.report(id)).savedMs).toBe(report.savedMs);
}, 300_000);

it("never commits two steps that break together, and a slow fix holds nobody up", async () => {
  const machine = wholeRun(async ({ role, step, write, cwd }) => {
    if (role === "develop") {
      await until(() => develops(machine.calls).length === 3);
      if (step?.title === "B") await until(() => machine.subjects().includes("A"));
      if (step?.title === "C") await until(() => machine.calls.some((call) => call.role === "fix"));
      write(step?.title ?? "", "");
      return done(step?.title);
    }
    if (role !== "fix") return undefined;
    await until(() => machine.subjects().includes("C"));
    rmSync(join(cwd, "B"));
    write("B2", "");
    return done("B");
  });
  const view = await machine.run({
    task: list("A", "B", "C"),
    parallel: 3,
    checks: [{ run: "! test -e A -a -e B" }],
  });
  expect(view.status).toBe("COMPLETED");
  expect(machine.subjects()).toEqual(["A", "C", "B"]);
  expect(machine.git("log", "--format=", "--name-only", "main..correx/run").split("\n")).toEqual([
    "B2",
    "C",
    "A",
  ]);
  expect(machine.calls.find(({ role }) => role === "fix")?.prompt).toMatch(
    /Merged meanwhile.*1\. A \(commit \w+\): Did A/s,
  );
}, 300_000);

it("has a conflict resolved and reviewed again, and hands a note to every running agent", async () => {
  const heard: string[] = [];
  const machine = wholeRun(async ({ role, step, write, context }) => {
    if (role === "resolve") write("README.md", "Both.\n");
    if (role !== "develop") return undefined;
    context.onNote(({ text }) => heard.push(text));
    await until(() => heard.length === 2);
    write("README.md", `${step?.title}\n`);
    return done(step?.title);
  });
  const { pipeline, calls, git } = machine;
  const running = machine.run({ task: list("A", "B"), parallel: 2 });
  await until(() => develops(calls).length === 2);
  await until(async () => (await pipeline.view("run")).active?.every(({ doing }) => doing?.kind === "agent"));
  expect(await pipeline.view("run")).toMatchObject({
    step: 1,
    active: [
      { step: 1, slot: 1 },
      { step: 2, slot: 2 },
    ],
  });
  await pipeline.steer("run", "Use tabs");
  expect(await running).toMatchObject({ status: "COMPLETED", notes: [{ state: "followed" }] });
  expect(git("show", "correx/run:README.md")).toBe("Both.");
  expect(calls.slice(-2).map(({ role, notes }) => [role, notes.length])).toEqual([
    ["resolve", 1],
    ["review", 1],
  ]);
}, 300_000);

it("goes on past a stuck step of a plan, asks when nothing else is left, and takes the answer", async () => {
  const { run, pipeline, subjects } = wholeRun(({ role, step, prompt }) => {
    const steps = [
      { title: "A", after: [] },
      { title: "B", after: [] },
      { title: "C", after: [1] },
    ];
    if (role === "plan") return { summary: "Three.", steps };
    const asks = role === "develop" && step?.title === "A" && !prompt.includes("Port 80");
    return asks ? { status: "blocked", summary: "Which port?" } : undefined;
  });
  const paused = await run({ parallel: 2 });
  expect(paused).toMatchObject({ status: "PAUSED", question: "Which port?", step: 1 });
  expect(paused.steps.map(({ state }) => state)).toEqual(["stuck", "committed", "pending"]);
  expect((await pipeline.drive("run", { answer: "Port 80" })).status).toBe("COMPLETED");
  expect(subjects()).toEqual(["B", "A", "C"]);
}, 300_000);

it("keeps the edits of a step that is skipped or paused in mid-call, forks, and leaves no slot after a cancel", async () => {
  let waits = true;
  const machine = wholeRun(async (call) => {
    if (call.role !== "develop") return undefined;
    if (!waits) return done(call.step?.title);
    call.write(`half-${call.step?.title}`, "");
    return untilAborted(call);
  });
  const { pipeline, calls, git, home } = machine;
  const running = machine.run({ task: list("A", "B"), parallel: 2 });
  await until(() => develops(calls).length === 2);
  await expect(pipeline.skip("run")).rejects.toThrow("Steps 1, 2 are under way");
  await pipeline.skip("run", 1);
  await until(async () => (await pipeline.view("run")).steps[0]?.ref);
  expect(git("ls-tree", "--name-only", "refs/correx/run/parked/step-1")).toContain("half-A");
  const { sequence } = await pipeline.pause("run");
  await running;
  await pipeline.fork("run", { atSequence: sequence, id: "fork" });
  await pipeline.cancel("fork");

  waits = false;
  expect((await pipeline.drive("run", { parallel: 1 })).status).toBe("COMPLETED");
  expect(git("ls-tree", "--name-only", "correx/run")).toBe("README.md\nhalf-B");
  for (const id of ["run", "fork"]) {
    const slots = join(home, "runs", id, "slots");
    for (const slot of existsSync(slots) ? readdirSync(slots) : [])
      expect(existsSync(join(slots, slot, "worktree"))).toBe(false);
  }
  expect(git("worktree", "list")).not.toContain("slots");
}, 300_000);

it("shares the cost budget out, so that children together are never allowed more than is left", async () => {
  const machine = wholeRun(async ({ role }) => {
    if (role === "develop") await until(() => develops(machine.calls).length === 3);
    return undefined;
  });
  await machine.run({ task: list("A", "B", "C"), parallel: 3, budget: { maxCostUsd: 8 } });
  expect(develops(machine.calls).map(({ maxCostUsd }) => maxCostUsd)).toEqual([2, 2, 2]);
}, 300_000);

it("shows a step's work while it is in a slot, tells of a note once, and says which merge a check is for", async () => {
  let inSlot = "";
  const machine = wholeRun(async ({ role, step }) => {
    if (role === "develop" && step?.number === 2) await until(() => machine.subjects().length === 1);
    if (role === "review" && step?.number === 2)
      for await (const piece of machine.pipeline.diff("run", { step: 2 })) inSlot += piece;
    return undefined;
  });
  await machine.create({ task: list("A", "B"), parallel: 2, checks: [{ run: "true" }], cleanCheck: false });
  await machine.pipeline.steer("run", "Use tabs", { once: true });
  const lines: (string | undefined)[] = [];
  await machine.pipeline.drive("run", { onEvent: (event, view) => lines.push(progressLine(event, view())) });

  expect(inSlot.match(/^\+.*/gm)).toEqual(["+++ b/step-2.txt", "+B"]);
  expect(lines).toEqual(expect.arrayContaining(["[2] `true` passed.", "`true` passed with step 2 merged."]));
  expect(lines.join("\n")).not.toMatch(/\] Note (queued|withdrawn)/);
}, 300_000);
