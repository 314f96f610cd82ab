import { chmodSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { TASK_SAMPLES } from "../task-samples.js";
import { completed, wholeRun } from "../whole-run.js";
import { scratch } from "./scratch.js";

const LIST = "- [ ] One\n- [ ] Two\n";
const DONE = "- [x] One\n- [x] Two\n";

test.each([TASK_SAMPLES.sections, TASK_SAMPLES.prd])(
  "a committed $path is marked in the steps' own commits, and then has nothing to do",
  async ({ path, text, marked, titles }) => {
    const { repo, run, pipeline, create, subjects } = wholeRun(undefined, { [path]: text });
    const taskFile = join(repo.path, path);
    await run({ task: text, taskFile });
    expect(subjects()).toEqual(titles);
    expect(repo.git("rev-list", "--count", "main..correx/run", "--", path)).toBe(`${titles.length}`);
    await pipeline.land("run");
    expect([repo.read(path), repo.git("status", "--porcelain")]).toEqual([marked, ""]);
    await expect(create({ id: "next", task: repo.read(path), taskFile })).rejects.toThrow("nothing to do");
  },
);

test("an ignored task file and the documents beside it reach the worktree, and land marks it", async () => {
  const { path, text, marked, titles } = TASK_SAMPLES.kiro;
  const { repo, work, run, pipeline, create } = wholeRun(undefined, { ".gitignore": ".kiro/\n" });
  const beside = (name: string) => `.kiro/specs/coupons/${name}`;
  repo.write({
    [path]: text,
    [beside("design.md")]: "Design",
    [beside(".env")]: "KEY=1",
    [beside("a.js")]: "",
  });
  const request = { task: text, taskFile: join(repo.path, path) };
  await run(request);
  expect([work.read(path), work.read(beside("design.md"))]).toEqual([text, "Design"]);
  expect([work.has(beside(".env")), work.has(beside("a.js")), repo.read(path)]).toEqual([false, false, text]);
  expect((await pipeline.land("run")).marked).toEqual({ path, count: titles.length });
  expect([repo.read(path), repo.git("ls-files", ".kiro")]).toEqual([marked, ""]);
  await expect(create({ ...request, id: "next", task: repo.read(path) })).rejects.toThrow("nothing to do");
});

test("an edited task file lies beside the committed one, and neither it nor untracked documents are committed", async () => {
  const { repo, work, run, pipeline } = wholeRun(undefined, {
    "plän/todo.md": "- [ ] Old\n",
    "plän/a.md": "A",
    "plän/b.md": "B",
  });
  repo.write({ "plän/todo.md": LIST, "plän/a.md": "Edited", "plän/b.md": "B", 'plän/"new".md': "New" });
  await run({ task: LIST, taskFile: join(repo.path, "plän/todo.md") });
  expect(
    ["todo.uncommitted.md", "a.uncommitted.md", '"new".md'].map((name) => work.read(`plän/${name}`)),
  ).toEqual([LIST, "Edited", "New"]);
  expect(work.has("plän/b.uncommitted.md")).toBe(false);
  expect(repo.git("diff", "--name-only", "main", "correx/run")).toBe("step-1.txt\nstep-2.txt");
  await pipeline.land("run");
  expect(repo.read("plän/todo.md")).toBe(DONE);
});

test.each([
  ["UTF-16LE", (text: string) => Buffer.from(`\ufeff${text.replaceAll("\n", "\r\n")}`, "utf16le")],
  ["UTF-16BE", (text: string) => Buffer.from(`\ufeff${text}`, "utf16le").swap16()],
])("a file in %s keeps its encoding and mode, also after a run with no commit", async (_, encode) => {
  const { repo, work, run, pipeline } = wholeRun(({ role }) => (role === "develop" ? completed : undefined));
  const taskFile = join(repo.path, "todo.md");
  repo.write({ "todo.md": encode(LIST), "diary.md": "Private" });
  chmodSync(taskFile, 0o600);
  await run({ task: LIST, taskFile });
  expect([work.read("todo.md"), work.has("diary.md")]).toEqual([LIST, false]);
  const { from, to } = await pipeline.land("run");
  expect([to, readFileSync(taskFile), statSync(taskFile).mode & 0o777]).toEqual([from, encode(DONE), 0o600]);
});

test("in a file outside the repository, a parked item stays open and a removed one is reported", async () => {
  const { outside, run, pipeline } = wholeRun(({ step }) =>
    step?.number === 1 ? { status: "blocked", summary: "Which one?" } : undefined,
  );
  const taskFile = join(outside.path, "todo.md");
  outside.write({ "todo.md": LIST });
  await run({ task: `${LIST}- [ ] Three`, taskFile });
  expect((await pipeline.land("run")).marked).toEqual({ path: taskFile, count: 1, missed: 1 });
  expect(outside.read("todo.md")).toBe("- [ ] One\n- [x] Two\n");
});

test("`tick: false` leaves the file", async () => {
  const { repo, run, pipeline } = wholeRun();
  repo.write({ "todo.md": LIST });
  await run({ task: LIST, taskFile: join(repo.path, "todo.md"), tick: false });
  expect([(await pipeline.land("run")).marked, repo.read("todo.md")]).toEqual([undefined, LIST]);
});

test("task-master's current tag is read, and is the one marked after the person has switched", async () => {
  const { path, text } = TASK_SAMPLES.taskMaster;
  const { repo, run, pipeline, subjects } = wholeRun();
  repo.write({ [path]: text, ".taskmaster/state.json": '{ "currentTag": "next" }' });
  await run({ task: text, taskFile: join(repo.path, path) });
  expect(subjects()).toEqual(["Gift cards"]);
  repo.write({ ".taskmaster/state.json": '{ "currentTag": "master" }' });
  await pipeline.land("run");
  expect(repo.read(path)).toBe(text.replace('"pending"', '"done"'));
});

test("beads issues are closed by a command", async () => {
  const { path } = TASK_SAMPLES.beads;
  const text = TASK_SAMPLES.beads.text.replace("shop-2", "shop $2");
  const { repo, run, pipeline } = wholeRun(undefined, { [path]: text });
  await run({ task: text, taskFile: join(repo.path, path) });
  expect((await pipeline.land("run")).closeCommand).toBe("bd close shop-1.2 shop-1.1 'shop $2'");
  expect(repo.read(path)).toBe(text);
});

test("a clone that lacks the task file gets it from the run, and it is marked in the worktree", async () => {
  const source = { format: "checklist", path: "plans/todo.md", context: "", tick: "commit" as const };
  const { git, work } = await scratch().opened({
    task: LIST.trim(),
    checklist: [{ title: "One" }, { title: "Two" }],
    source,
  });
  await git.markDone([2]);
  expect(work.read("plans/todo.md")).toBe("- [ ] One\n- [x] Two\n");
});
