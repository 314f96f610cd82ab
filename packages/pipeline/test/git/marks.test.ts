import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { TASK_SAMPLES } from "../task-samples.js";
import { wholeRun } from "../whole-run.js";

const LIST = "- [ ] One\n- [ ] Two\n";
const DONE = "- [x] One\n- [x] Two\n";

function listed(text = LIST, path = "TODO.md", script?: Parameters<typeof wholeRun>[0]) {
  const world = wholeRun(script, { [path]: text });
  const request = { task: text, taskFile: join(world.repository, path) };
  return { ...world, request, read: () => readFileSync(request.taskFile, "utf8") };
}

test("items that are added beside finished ones merge with the marks, at landing and after a follow-up", async () => {
  const { pipeline, run, request, commit, read } = listed();
  await run(request);
  const { id } = await pipeline.continue("run", { steps: [{ title: "More" }] });
  await pipeline.drive(id);
  commit("Plan more", { "TODO.md": `- [ ] Zero\n${LIST}- [ ] Three\n` });
  await pipeline.land(id, { rebase: true });
  expect(read()).toBe(`- [ ] Zero\n${DONE}- [ ] Three\n`);
});

test("the run's own rebase needs no agent for that, and marks no story that was put in another's place", async () => {
  const stories = (...all: [string, boolean][]) =>
    JSON.stringify({ userStories: all.map(([title, passes]) => ({ passes, title })) }, null, 2);
  const world = listed(stories(["One", false]), "prd.json", ({ role }) => {
    const edited = stories(["Zero", false], ["One", false]).replace(/"One"/, '"One", "priority": 2');
    if (role === "develop")
      world.commit("Plan more", { "prd.json": edited.replace(/\s+"title"/g, ' "title"') });
    return undefined;
  });
  await world.run(world.request);
  expect(world.calls.map(({ role }) => role)).not.toContain("resolve");
  expect(JSON.parse(world.git("show", "correx/run:prd.json")).userStories).toEqual([
    { title: "Zero", passes: false },
    { title: "One", passes: true, priority: 2 },
  ]);
});

test.each([
  [LIST, LIST.replace("Two", "Deux")],
  ["- [ ] 1. One\n- [ ] 2. Two\n- [x] 3. Old\n", "- [ ] 1. One\n- [ ] 2. Other work\n- [x] 3. Old\n"],
  ["# Login\n- [ ] Test it\n", "# Billing\n- [ ] Test it\n"],
])("a finished item of %j that has become another is a conflict", async (text, edited) => {
  const { pipeline, run, request, commit } = listed(text);
  await run(request);
  commit("Reword", { "TODO.md": edited });
  await expect(pipeline.land("run", { rebase: true })).rejects.toThrow("conflicts with main in TODO.md");
});

test("an undone part opens its group too, beside an item that was added", async () => {
  const list = (mark: string) => `- [${mark}] 1. Group\n  - [x] 1.1 One\n  - [${mark}] 1.2 Two\n`;
  const { pipeline, run, request, commit, read } = listed(list(" "));
  await run(request);
  await pipeline.land("run");
  await pipeline.drive((await pipeline.undo("run", 1)).run);
  commit("Plan more", { "TODO.md": `${list("x")}- [ ] 2. Later\n` });
  await pipeline.land("run-2", { rebase: true });
  expect(read()).toBe(`${list(" ")}- [ ] 2. Later\n`);
});

test("the marks of an earlier run's JSON file merge too", async () => {
  const prd = (passes: boolean, notes: string) =>
    JSON.stringify({ userStories: [{ title: "One", passes, notes }] }, null, 2);
  const { pipeline, run, request, commit, read } = listed(prd(false, ""), "prd.json");
  await run(request);
  await pipeline.drive((await pipeline.continue("run", { id: "more", steps: [{ title: "More" }] })).id);
  commit("Note", { "prd.json": prd(false, "Mine") });
  await pipeline.land("more", { rebase: true });
  expect(read()).toBe(prd(true, "Mine"));
});

test.each([
  ["T.md", "- [ ] One\n  - [x] By hand\n  - [ ] Part\n  - [?] Unsure\n"],
  ["T.md", "- [ ] 1. Group\n  - [ ] 1.1 One\n"],
  ["T.md", "### Task 1: One\n- [x] By hand\n- [ ] Rest\n"],
  [
    "tasks.json",
    '{"tasks":[{"id":1,"title":"One","status":"pending","subtasks":[{"status":"done"},{"status":"pending"}]}]}',
  ],
])("landing an undo gives an uncommitted %s back as it was: %j", async (name, text) => {
  const { pipeline, run, root } = wholeRun();
  const taskFile = join(root, name);
  writeFileSync(taskFile, text);
  await run({ task: text, taskFile });
  await pipeline.land("run");
  await pipeline.drive((await pipeline.undo("run", 1)).run);
  expect((await pipeline.land("run-2")).marked).toMatchObject({ count: 0, reopened: 1 });
  expect(readFileSync(taskFile, "utf8")).toBe(text);
});

test("a committed file that is given again is marked in the continuation's commits", async () => {
  const { pipeline, run, request, git } = listed();
  await run(request);
  await pipeline.drive((await pipeline.undo("run", 2)).run);
  const { id } = await pipeline.continue("run-2", request);
  await pipeline.drive(id);
  expect(`${git("show", "correx/run:TODO.md")}\n`).toBe(DONE);
  await pipeline.land(id);
  expect(git("status", "--porcelain")).toBe("");
});

test.each([TASK_SAMPLES.kiro, TASK_SAMPLES.sections, TASK_SAMPLES.prd, TASK_SAMPLES.taskMaster])(
  "in an uncommitted $path, an item that is undone after landing is open again, and is the next run's only step",
  async ({ text, titles, path }) => {
    const { pipeline, run, root, create } = wholeRun();
    const taskFile = join(root, path.replace(/.*\//, ""));
    writeFileSync(taskFile, text);
    await run({ task: text, taskFile });
    await pipeline.land("run");
    await pipeline.drive((await pipeline.undo("run", 1)).run);
    await pipeline.land("run-2");
    await create({ id: "next", task: readFileSync(taskFile, "utf8"), taskFile });
    expect((await pipeline.view("next")).steps.map(({ title }) => title)).toEqual([titles[0]]);
  },
);
