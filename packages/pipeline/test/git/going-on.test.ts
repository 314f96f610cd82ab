import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { newEvent, sessionId } from "@correx/events";
import { expect, test } from "vitest";
import { renderReport } from "../../src/index.js";
import { queuedRun } from "../queued-run.js";
import { type Call, wholeRun } from "../whole-run.js";

/** "Ask" leaves a draft in a file that "Share" also writes, and is blocked until it is answered. */
function asking(call: Call) {
  const { role, step, prompt, write } = call;
  if (role === "fix") write("shared.txt", "draft\nshared\n");
  if (role !== "develop") return undefined;
  if (step?.title === "Share") write("shared.txt", "shared\n");
  if (step?.title !== "Ask" || prompt.includes("Turquoise")) return undefined;
  write("shared.txt", "draft\n");
  return { status: "blocked", summary: "Which colour?" };
}

test("a parked item is retried after the end from its saved work, and no conflict marker is committed", async () => {
  const task = "- [ ] Ask\n- [ ] Share\n";
  const { pipeline, run, calls, git, subjects, repository } = wholeRun(asking, { "TODO.md": task });
  await run({ task, taskFile: join(repository, "TODO.md") });
  expect(await text(pipeline.diff("run", { step: 1 }))).toContain("+draft");
  await expect(pipeline.retry("run", 2)).rejects.toThrow("Step 2 is committed");
  expect(await pipeline.retry("run", 1, { answer: "Turquoise" })).toEqual({ run: "run-2", steps: [1] });
  calls.length = 0;
  expect(await pipeline.drive("run-2")).toMatchObject({
    status: "COMPLETED",
    continues: "run",
    stepsParked: 0,
  });
  expect(calls.map(({ role }) => role)).toEqual(["develop", "fix", "review"]);
  expect(calls[0]?.prompt).toMatch(/conflicts with later commits.*shared\.txt/s);
  expect(git("show", "correx/run:shared.txt", "correx/run:TODO.md")).toBe(
    "draft\nshared\n- [x] Ask\n- [x] Share",
  );

  await pipeline.drive((await pipeline.continue("run-2", { steps: [{ title: "More" }], id: "more" })).id);
  expect(await pipeline.undo("more", 3)).toEqual({ run: "run-4", steps: [4] });
  await pipeline.drive("run-4");
  expect(subjects()).toEqual(["Share", "Ask", "More", 'Revert "More"']);
  expect(git("log", "-2", "--format=%(trailers:valueonly,separator=%x20)", "correx/run")).toBe(
    "run-4 4\nmore 3",
  );
  await expect(pipeline.undo("run-4", 3)).rejects.toThrow("Step 4 already undoes step 3");
  expect((await pipeline.replay("run-4")).difference).toBeNull();
});

test("an undo in a stopped run comes next, takes the item's mark back, and calls no developer", async () => {
  const task = "- [ ] One\n- [ ] Two\n- [ ] Three\n";
  const world = wholeRun(
    async ({ role, step }) => {
      if (role === "develop" && step?.number === 2) await world.pipeline.pause("run", { afterStep: true });
      return undefined;
    },
    { "TODO.md": task },
  );
  const { pipeline, git, calls } = world;
  const paused = await world.run({ task, taskFile: join(world.repository, "TODO.md") });
  expect(paused).toMatchObject({
    status: "PAUSED",
    reason: "Paused after step 2, as asked.",
    commitCount: 2,
  });
  expect(await pipeline.undo("run", 1)).toEqual({ run: "run", steps: [4] });
  await pipeline.drive("run");
  expect(world.subjects()).toEqual(["One", "Two", 'Revert "One"', "Three"]);
  expect(git("show", "correx/run:TODO.md")).toBe("- [ ] One\n- [x] Two\n- [x] Three");
  expect(calls.filter(({ step }) => step?.number === 4).map(({ role }) => role)).toEqual(["review"]);
});

test("a continuation has the worktree, rules and memory, with no second set-up, and lands the whole chain", async () => {
  const { pipeline, create, calls, root, git, subjects, commit } = wholeRun();
  const count = join(root, "count");
  await create({
    setup: [`echo set-up >> ${count}`],
    checks: [{ run: `echo check >> ${count}` }],
    cleanCheck: false,
  });
  await pipeline.steer("run", "Be brief");
  await pipeline.steer("run", "Rename it", { once: true });
  await expect(pipeline.continue("run", { task: "More" })).rejects.toThrow("has not finished");
  const first = await pipeline.drive("run");
  calls.length = 0;
  writeFileSync(count, "");
  const rivals = await Promise.allSettled(
    ["a", "b"].map((id) => pipeline.continue("run", { id, task: "More" })),
  );
  expect(rivals.map(({ status }) => status).sort()).toEqual(["fulfilled", "rejected"]);
  const id = (await pipeline.view("run")).continuedBy ?? "";
  expect(await pipeline.clean()).toEqual([]);
  await expect(pipeline.land("run")).rejects.toThrow(`continued by ${id}`);

  const second = await pipeline.drive(id);
  expect(second).toMatchObject({
    branch: first.branch,
    worktree: first.worktree,
    commitCount: 2,
    warnings: [],
  });
  expect(calls.map(({ role, notes }) => `${role}: ${notes.map((note) => note.text)}`)).toEqual([
    "plan: Be brief",
    "develop: Be brief",
    "review: Be brief",
  ]);
  expect(calls[1]?.prompt).toContain("Do the task");
  expect(readFileSync(count, "utf8")).toBe("check\n");
  const report = await pipeline.report(id);
  expect(report).toMatchObject({
    commits: [{ step: 1 }, { step: 2 }],
    costUsd: 0.06,
    continues: [{ id: "run" }],
  });

  commit("Meanwhile", { "other.txt": "Other.\n" });
  const last = (await pipeline.continue(id)).id;
  await pipeline.drive(last);
  expect([subjects(), git("log", "-1", "--format=%s", "correx/run~2")]).toEqual([
    ["Do it", "Do it"],
    "Meanwhile",
  ]);
  await pipeline.land(last);
  expect((await pipeline.view(last)).allowed).not.toContain("land");
  expect(renderReport(await pipeline.report(last))).toContain("Landed on `main`");
  expect([await pipeline.clean(), existsSync(first.worktree)]).toEqual([[last], false]);
});

test("a continuation keeps a person's commits, and one that was named but never logged holds nothing", async () => {
  const { pipeline, run, store, git, commit, subjects } = wholeRun();
  await run();
  await store.append(newEvent(sessionId("run"), { type: "correx.RunContinued", by: "lost" }));
  git("switch", "--quiet", "correx/run");
  commit("By hand", { "hand.txt": "Mine.\n" });
  await expect(pipeline.continue("run", { task: "More" })).rejects.toThrow("checked out in");
  git("switch", "--quiet", "main");
  const view = await pipeline.drive((await pipeline.continue("run", { task: "More" })).id);
  expect([subjects(), view.commitCount, view.warnings]).toEqual([["Do it", "By hand", "Do it"], 3, []]);
});

test("a queued run that needs a newer worker has a queue of its own, and is retried on another machine", async () => {
  const { queue, turn, person, enqueued, remote, machine, onRemote } = queuedRun(asking);
  await queue({ task: "- [ ] Ask\n- [ ] Two", approve: true });
  expect(await turn("first")).toEqual({ status: "PAUSED" });
  await person.approve("run");
  await person.drive("run");
  expect(await turn("first")).toEqual({ status: "COMPLETED" });
  await person.retry("run", 1, { answer: "Turquoise" });
  expect(enqueued).toEqual(["run", "run", "run-2"].map((id) => `${id} for ${remote}#2`));
  const worker = await machine("second").worker([remote]);
  expect(await worker.drive("run-2", { handBack: { waitsOverMs: 0 } })).toEqual({ status: "COMPLETED" });
  expect(onRemote("log", "--format=%s", "correx/run")).toBe("Ask\nTwo\nBegin");
  expect(onRemote("show", "correx/run:shared.txt")).toBe("draft");
});

test("a queued run whose push met someone else's is continued with the commits of both", async () => {
  const { queue, turn, person, remote, machine, onRemote, git, commit } = queuedRun();
  await queue({ task: "- [ ] One" });
  git("switch", "--quiet", "--detach");
  commit("Theirs", { "theirs.txt": "Theirs.\n" });
  git("push", "--quiet", "origin", "HEAD:refs/heads/correx/run");
  await turn("first");
  const { head, publishFailed } = await person.view("run");
  expect(publishFailed).toBe(true);
  const worker = await machine("second").worker([remote]);
  await worker.drive((await person.continue("run")).id, { handBack: { waitsOverMs: 0 } });
  expect(onRemote("rev-list", "correx/run").split("\n")).toEqual(
    expect.arrayContaining([head, git("rev-parse", "HEAD")]),
  );
});

test("a chain of continuations leaves no checkout behind, and is cleaned and forgotten as its last run", async () => {
  const { pipeline, run, git, home } = wholeRun();
  await run({ task: "- [ ] One", checks: [{ run: "true" }] });
  for (const [from, id] of [
    ["run", "second"],
    ["second", "third"],
  ]) {
    await pipeline.continue(from, { steps: [{ title: id }], id });
    await pipeline.drive(id);
  }
  expect(git("worktree", "list").split("\n")).toHaveLength(2);
  const folders = ["run/sandbox", "third/sandbox", "run/slots/1/kept"].map((path) =>
    join(home, "runs", path),
  );
  for (const folder of folders) mkdirSync(folder, { recursive: true });

  for (const refused of [() => pipeline.clean({ id: "run", forget: true }), () => pipeline.land("run")])
    await expect(refused()).rejects.toThrow("continued by third");
  await pipeline.clean({ id: "third", forget: true, dryRun: true });
  expect(folders.filter(existsSync)).toEqual(folders);
  await pipeline.clean({ id: "third" });
  expect(folders.filter(existsSync)).toEqual([folders[2]]);
  await pipeline.clean({ id: "third", forget: true });
  expect([folders.filter(existsSync), git("for-each-ref", "refs/correx")]).toEqual([[], ""]);
});

test("a task file that is given again before landing has only its unfinished items done", async () => {
  const task = "- [ ] One\n- [ ] Two\n";
  const { pipeline, run, subjects, repository } = wholeRun();
  const taskFile = join(repository, "TODO.md");
  writeFileSync(taskFile, task);
  await run({ task, taskFile });
  await expect(pipeline.continue("run", { task, taskFile })).rejects.toThrow("Every item is done");

  await pipeline.drive((await pipeline.undo("run", 2)).run);
  const longer = `- [ ] Zero\n${task}`;
  writeFileSync(taskFile, longer);
  const { id, plan } = await pipeline.continue("run-2", { task: longer, taskFile });
  expect(plan).toContain("2 steps, and 1 already done");
  await pipeline.drive(id);
  expect(subjects()).toEqual(["One", "Two", 'Revert "Two"', "Zero", "Two"]);
  await pipeline.land(id);
  expect(readFileSync(taskFile, "utf8")).toBe(longer.replaceAll("[ ]", "[x]"));
});

test("clean keeps no copy of a task file that only land has changed", async () => {
  const { pipeline, run, repository } = wholeRun();
  const taskFile = join(repository, "TODO.md");
  writeFileSync(taskFile, "- [ ] One\n");
  await run({ task: "- [ ] One\n", taskFile });
  expect((await pipeline.land("run")).marked?.count).toBe(1);
  const kept: unknown[] = [];
  await pipeline.clean({ onCleaned: (cleaning) => kept.push(cleaning.kept) });
  expect(kept).toEqual([[]]);
});

test("a queued step's work that is still in a worker's slot is said to be there", async () => {
  const seen: unknown[] = [];
  const world = queuedRun(async ({ role, step }) => {
    if (role !== "review" || step?.number !== 1) return undefined;
    seen.push(await text(world.person.diff("run", { step: 1 })).catch(String));
    seen.push(await world.person.steps("run", { step: 1, files: true }).catch(String));
    return undefined;
  });
  await world.queue({ parallel: 2 });
  expect(await world.turn("first")).toEqual({ status: "COMPLETED" });
  expect(seen).toEqual([
    expect.stringContaining("on the run's worker"),
    [expect.objectContaining({ files: [] })],
  ]);
});
