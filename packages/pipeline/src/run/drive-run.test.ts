import { existsSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { sessionId } from "@correx/events";
import { expect, it } from "vitest";
import { team } from "../../test/story.js";
import { limitedUntil, untilAborted, wholeRun } from "../../test/whole-run.js";
import { createPipeline, renderReport } from "../index.js";

const blocked = { status: "blocked", summary: "Which port?" };

it("runs a 12-item checklist through a stuck item, a flaky check, a usage limit and a conflict on the base", async () => {
  let limited = false;
  const world = wholeRun(({ role, step, write }) => {
    if (role === "resolve") write("step-2.txt", "Both\n");
    if (role !== "develop") return undefined;
    if (step?.number === 4) {
      write("attempt.txt", "Half done\n");
      return blocked;
    }
    if (step?.number === 6) writeFileSync(join(world.root, "fail-once"), "");
    if (step?.number === 8 && !limited) {
      limited = true;
      write("before-the-limit.txt", "Kept\n");
      return limitedUntil(Date.now() + 3000);
    }
    if (step?.number === 10) world.commit("Move the base", { "step-2.txt": "Theirs\n" });
    return undefined;
  });
  const items = Array.from({ length: 12 }, (_, index) => `Item ${index + 1}`);
  const view = await world.run({
    task: items.map((item) => `- [ ] ${item}`).join("\n"),
    checks: [{ run: '! rm "$HOME/fail-once"' }],
  });

  expect(view).toMatchObject({ status: "COMPLETED", commitCount: 11, stepsParked: 1, runnerAlive: false });
  expect(world.subjects()).toEqual(items.filter((item) => item !== "Item 4"));
  expect(world.git("merge-base", "main", "correx/run")).toBe(world.git("rev-parse", "main"));
  expect(world.git("show", "correx/run:step-2.txt")).toBe("Both");
  expect(world.git("show", "correx/run:before-the-limit.txt")).toBe("Kept");
  expect(world.git("ls-tree", "--name-only", "correx/run")).not.toContain("attempt.txt");
  expect(world.git("show", `${view.steps[3]?.ref}:attempt.txt`)).toBe("Half done");
  expect(world.calls.some(({ role }) => role === "plan")).toBe(false);

  const report = await world.pipeline.report("run");
  expect(report).toMatchObject({ flakyChecks: [{ times: 1 }], rebase: { conflicts: 1 } });
  expect(report.commits.map(({ commit }) => commit)).toEqual(
    world.git("rev-list", "--reverse", "main..correx/run").split("\n"),
  );
  expect(renderReport(report)).toContain("Parked step 4: Item 4");
  expect(await world.pipeline.replay("run")).toMatchObject({ difference: null });
});

it("pauses with a question, and goes on with the answer, another agent and a higher budget", async () => {
  const world = wholeRun(({ role, prompt }) =>
    role === "develop" && !prompt.includes("8080") ? blocked : undefined,
  );
  expect(await world.run({ budget: { maxCostUsd: 1, maxTimeMs: 3_600_000 } })).toMatchObject({
    status: "PAUSED",
    question: "Which port?",
  });
  await expect(world.pipeline.drive("run", { answer: " " })).rejects.toMatchObject({
    code: "invalid_request",
  });
  const view = await world.pipeline.drive("run", {
    answer: "8080",
    team: team("other"),
    budget: { maxCostUsd: 9 },
  });
  expect(view).toMatchObject({
    status: "COMPLETED",
    costUsd: 0.04,
    budget: { maxCostUsd: 9, maxTimeMs: 3_600_000 },
  });
  expect(world.calls.map(({ agent }) => agent)).toEqual(["agent", "agent", "other", "other"]);
  expect((await world.pipeline.drive("run")).sequence).toBe(view.sequence);
});

it("refuses an answer to no question, and a second runner's changes, and logs neither", async () => {
  const world = wholeRun(async (call) => {
    await expect(world.pipeline.drive("run", { team: team("other") })).rejects.toMatchObject({
      code: "run_locked",
    });
    void world.pipeline.pause("run");
    return untilAborted(call);
  });
  await world.create();
  await expect(world.pipeline.drive("run", { answer: "Yes" })).rejects.toMatchObject({ code: "refused" });
  expect(await world.pipeline.drive("run")).toMatchObject({ status: "PAUSED", team: team("agent") });
  expect((await world.store.read(sessionId("run"))).map(({ payload }) => payload.type)).not.toContain(
    "AnswerGiven",
  );
});

it("stops the call of a step that is skipped, and takes up one that is added", async () => {
  const world = wholeRun(async (call) => {
    if (call.role !== "develop" || call.step?.number !== 1) return undefined;
    call.write("half.txt", "Half\n");
    expect(await world.pipeline.add("run", "  Three\n")).toBe(3);
    expect(await world.pipeline.skip("run")).toBe(1);
    return untilAborted(call);
  });
  const view = await world.run({ task: "- [ ] One\n- [ ] Two" });
  expect(view).toMatchObject({ status: "COMPLETED", stepsParked: 0 });
  expect(world.subjects()).toEqual(["Two", "Three"]);
  expect(world.git("show", `${view.steps[0]?.ref}:half.txt`)).toBe("Half");
  await expect(world.pipeline.add("run", "Four")).rejects.toMatchObject({
    code: "run_finished",
    message: expect.stringContaining("correx continue run"),
  });
});

it("refuses a change of plan that makes no sense", async () => {
  const { pipeline, create } = wholeRun();
  await create();
  await expect(pipeline.add("run", "Two")).rejects.toThrow("no plan yet");
  await create({ id: "list", task: "- [ ] One" });
  await expect(pipeline.skip("list", 2)).rejects.toThrow("its plan has 1 step");
  await expect(pipeline.add("list", " ")).rejects.toMatchObject({ code: "invalid_request" });
  await pipeline.skip("list");
  await expect(pipeline.skip("list", 1)).rejects.toThrow("already skipped");
});

it("lets go of the branch when a run is cancelled, and its commits can be landed", async () => {
  const world = wholeRun(({ step }) =>
    step?.number === 2 ? { failure: { kind: "missing", message: "Install it" } } : undefined,
  );
  expect(await world.run({ task: "- [ ] One\n- [ ] Two" })).toMatchObject({
    status: "FAILED",
    cancelled: false,
  });
  await expect(world.pipeline.land("run")).rejects.toThrow("has not finished");
  expect(await world.pipeline.clean()).toEqual([]);
  const view = await world.pipeline.cancel("run");
  expect(view.cancelled).toBe(true);
  world.git("checkout", "--quiet", "correx/run");
  world.git("checkout", "--quiet", "main");
  expect(await world.pipeline.land("run")).toMatchObject({ baseName: "main", to: view.head });
  expect(await world.pipeline.clean()).toEqual(["run"]);
  expect(existsSync(view.worktree)).toBe(false);
});

it("shows the diff of the run, uncommitted work included, and of one of its commits", async () => {
  const world = wholeRun(({ step, write }) => {
    if (step?.number !== 2) return undefined;
    write("open.txt", "Open\n");
    return { failure: { kind: "missing", message: "Install it" } };
  });
  const view = await world.run({ task: "- [ ] One\n- [ ] Two" });
  const diff = (commit?: string) => text(world.pipeline.diff("run", { commit }));
  expect(await diff()).toMatch(/\+Open.*\+One/s);
  expect(await diff(view.head.slice(0, 7))).toMatch(/^diff --git a\/step-1.txt.*\+One\n$/s);
  await expect(diff("--output=x")).rejects.toMatchObject({ code: "invalid_request" });
});

it("forks a paused run with the files of that point, and leaves its parent alone", async () => {
  const world = wholeRun();
  const parent = await world.run({ task: "- [ ] One\n- [ ] Two" });
  const events = await world.store.read(sessionId("run"));
  const atSequence = events.find(({ payload }) => payload.type === "CheckpointSaved")?.sequence ?? 0;
  await expect(world.pipeline.fork("run", { atSequence: parent.sequence + 1 })).rejects.toMatchObject({
    code: "invalid_request",
  });

  const fork = await world.pipeline.fork("run", { atSequence, id: "fork" });
  expect(fork).toMatchObject({
    status: "PAUSED",
    branch: "correx/fork",
    reason: expect.stringContaining("Forked from run"),
  });
  expect(readFileSync(join(fork.worktree, "step-1.txt"), "utf8")).toBe("One\n");
  expect(existsSync(join(fork.worktree, "step-2.txt"))).toBe(false);
  world.calls.length = 0;
  await world.note("Be brief", { id: "fork" });
  expect(await world.pipeline.drive("fork")).toMatchObject({
    status: "COMPLETED",
    notes: [{ state: "followed" }],
  });
  expect(world.roles()).toEqual(["review", "develop", "review"]);
  expect(await world.pipeline.view("run")).toEqual(parent);
  expect(world.git("rev-parse", "correx/run")).toBe(parent.head);
  expect(await world.pipeline.replay("fork")).toMatchObject({ difference: null });
});

it("goes on in a repository that has moved, once told where it is", async () => {
  const world = wholeRun(({ role, prompt }) =>
    role === "develop" && !prompt.includes("8080") ? blocked : undefined,
  );
  await world.run();
  const moved = join(world.root, "moved");
  renameSync(world.repository, moved);
  await expect(world.pipeline.drive("run", { directory: world.root })).rejects.toMatchObject({
    code: "unusable_repository",
  });
  expect(await world.pipeline.drive("run", { directory: moved, answer: "8080" })).toMatchObject({
    status: "COMPLETED",
    repository: moved,
  });
});

it("keeps the environment's secrets out of the log and the activity, though a check or an agent prints them", async () => {
  const secret = "hunter2-hunter2";
  const world = wholeRun(({ role, context }) => {
    context.onActivity({ kind: "text", text: `It is ${secret}` });
    return role === "develop" ? { status: "blocked", summary: `Is ${secret} right?` } : undefined;
  });
  Object.assign(world.env, { DEPLOY_TOKEN: secret });
  const view = await world.run({ checks: [{ run: 'echo "token: $DEPLOY_TOKEN"; false' }] });
  expect(view.question).toBe("Is [redacted] right?");
  const log = JSON.stringify(await world.store.read(sessionId("run")));
  expect(log).toContain("token: [redacted]");
  expect(log + readFileSync(join(world.home, "runs/run/activity.jsonl"), "utf8")).not.toContain(secret);
});

it("gives the history with the run as it was after each event", async () => {
  const world = wholeRun();
  const { sequence } = await world.run({ task: "- [ ] One\n- [ ] Two" });
  const counts = [];
  for await (const { view } of world.pipeline.history("run")) counts.push(view().commitCount);
  expect(counts).toHaveLength(sequence);
  expect([...new Set(counts)]).toEqual([0, 1, 2]);
});

it("shows a runner that is refused none of the events logged meanwhile", async () => {
  const { create, store, home, env, note } = wholeRun();
  await create();
  const lock = { isHeld: async () => true, acquire: () => note("Logged meanwhile").then(() => null) };
  const seen: string[] = [];
  const driving = createPipeline({ store, home, env, lock }).drive("run", {
    onEvent: ({ payload }) => seen.push(payload.type),
  });
  await expect(driving).rejects.toMatchObject({ code: "run_locked" });
  expect(seen).toEqual([]);
});
