import { describe, expect, test } from "vitest";
import { ISSUE_SAMPLE, TASK_SAMPLES } from "../../test/task-samples.js";
import { markDone } from "./mark-done.js";
import { readTask } from "./read-task.js";

const stepsOf = async (text: string) => (await readTask(text)).steps ?? [];
const links = async (text: string) => (await stepsOf(text)).map(({ after, follows }) => ({ after, follows }));
const prd = (...userStories: object[]) => JSON.stringify({ userStories }, null, 1);

/** Marks steps of a run that read `task`, in the file as it is `now`; by default all of them. */
async function mark(task: string, now: string, steps?: number[], plan?: "items") {
  const { format, steps: checklist } = await readTask(task, { plan });
  const source = { format, path: "", context: "", tick: "land" as const };
  return markDone(now, { task, checklist, source }, steps ?? checklist?.map((_, at) => at + 1) ?? []);
}

describe.each(Object.entries(TASK_SAMPLES))("%s", (_, { format, text, titles, plan, marked }) => {
  test("gives its author's steps", async () => {
    const read = await readTask(text);
    expect([read.format, read.summary, read.steps?.map(({ title }) => title)]).toEqual([
      format,
      plan,
      titles,
    ]);
    for (const title of titles) expect(read.context).not.toContain(title);
  });

  if (format === "beads") return;
  test("is marked with nothing else changed, once, and then has nothing to do", async () => {
    const windows = (lines: string) => `\ufeff${lines.replaceAll("\n", "\r\n")}`;
    expect(await mark(text, windows(text))).toEqual({
      text: windows(marked),
      count: titles.length,
      reopened: 0,
    });
    expect(await mark(text, marked)).toEqual({ text: marked, count: titles.length, reopened: 0 });
    let now = text;
    for (const [at] of titles.entries()) now = (await mark(text, now, [at + 1])).text;
    expect(now).toBe(marked);
    await expect(readTask(marked)).rejects.toThrow("nothing to do");
  });
});

describe("order", () => {
  test("a heading's items are independent, and follow the heading before", async () => {
    expect(await links(TASK_SAMPLES.checklist.text)).toEqual([{}, { after: [] }, { follows: [1, 2] }]);
  });

  test("[P] neighbours are independent, and a dependency that is done is met", async () => {
    expect(await links(TASK_SAMPLES.specKit.text)).toEqual([
      {},
      {},
      { follows: [1] },
      { after: [2], follows: [3] },
    ]);
  });

  test("a range of dependencies, and one on a later item", async () => {
    const text = "- [ ] T001 Last (depends on T002-T004)\n- [ ] T002 A\n- [ ] T003 B\n- [ ] T004 C";
    expect((await stepsOf(text)).at(-1)).toMatchObject({ sourceId: "T001", after: [1, 2, 3] });
  });

  test("stories follow each other unless some state dependencies", async () => {
    expect(await links(prd({ title: "A" }, { title: "B" }))).toEqual([{}, {}]);
    expect(await links(TASK_SAMPLES.prd.text)).toEqual([{}, { after: [1] }, { after: [] }]);
  });

  test("stories of one priority are independent, and follow those of the one before", async () => {
    const stories = [2, 1, 1].map((priority, index) => ({ title: `Story ${index}`, priority }));
    expect(await links(prd(...stories))).toEqual([{}, { after: [] }, { follows: [1, 2] }]);
  });

  test("an epic stands for its issues", async () => {
    expect(await links(TASK_SAMPLES.beads.text)).toEqual([{}, { after: [] }, { after: [1, 2] }]);
  });
});

test.each([
  ["kiro", 0, "- _Requirements: 2.1_\n\nPart of: 1. Coupons\n- Codes ignore case"],
  ["prd", 1, "As a shopper, I pay less.\n\nAcceptance criteria:\n- The total falls\n- It never goes below 0"],
  ["taskMaster", 0, "Test strategy: Save one and read it back.\n\nSubtasks:\n- "],
  ["beads", 0, "Acceptance criteria: A code is unique.\n\nPart of: Coupons\nCodes ignore case."],
  ["sections", 0, 'Expect "1.50" to give 150.\n\n```md\n### Task 9'],
] as const)("a step of %s has its whole text", async (name, index, detail) => {
  expect((await stepsOf(TASK_SAMPLES[name].text))[index]?.detail).toContain(detail);
});

test("Kiro's queued and started tasks are open, and are marked when done", async () => {
  const text = "- [~] 1. Cart\n  - [-] 1.1 Add\n  - [~] 1.2 Remove\n  - [~]* 1.3 Test\n- [~] 2. Pay\n";
  expect((await stepsOf(text)).map(({ sourceId }) => sourceId)).toEqual(["1.1", "1.2", "2"]);
  expect((await mark(text, text)).text).toBe(text.replace(/\[[~-]\] /g, "[x] "));
});

test.each(["1", "2.5", "2a", "1-2", "B", "B2", "N-1"])("a section may be Task %s", async (sourceId) => {
  const steps = await stepsOf(`### Task 0: Start\n- [ ] a\n### Task ${sourceId}: Verify\n- [ ] b`);
  expect(steps[1]).toMatchObject({ sourceId, title: "Verify" });
});

test.each(["Task list:", "Task ID: 7", "Task e-mail"])("the heading %j is no task", async (heading) =>
  expect(await readTask(`## ${heading}\n- [ ] One\n- [ ] Two`)).toMatchObject({ format: "checklist" }),
);

test("a long section is not cut, and one with no box is named", async () => {
  const body = "word ".repeat(20_000).trim();
  expect(await readTask(`### Task 1: Long\n${body}`)).toMatchObject({
    steps: [{ title: "Long", detail: body }],
    summary: expect.stringContaining("With no box to mark when done: 1."),
  });
});

test.each([
  ISSUE_SAMPLE,
  ISSUE_SAMPLE.replace("- [ ] The old tests still pass", ""),
  "Add coupons.\n\n**Acceptance criteria**\n- [ ] The total falls",
  "- [x] I have read the guide\n\nThe basket is empty.",
  "{name} is not replaced in mails",
  '{ "error": "Explain this" }',
])("an agent plans %j", async (text) =>
  expect(await readTask(text)).toMatchObject({ format: "text", steps: null }),
);

test("the guess can be overridden", async () => {
  expect((await readTask(ISSUE_SAMPLE, { plan: "items" })).steps).toMatchObject([
    { title: "The old tests still pass" },
  ]);
  expect((await mark(ISSUE_SAMPLE, ISSUE_SAMPLE, [1], "items")).text).toContain("[x] The old");
  expect((await readTask("- [x] Done", { plan: "agent" })).steps).toBeNull();
  await expect(readTask("Just do it", { plan: "items" })).rejects.toThrow("no items");
});

test("criteria beside tasks are context, and a heading is optional only if it says no more", async () => {
  const read = await readTask(
    "## Optional chaining\n- [ ] Parse it\n## Definition of done\n- [ ] Tests pass",
  );
  expect(read).toMatchObject({
    steps: [{ title: "Parse it" }],
    context: expect.stringContaining("Tests pass"),
  });
  expect(read.summary).toContain('"Tests pass" (a criterion, not a step)');
});

test.each([
  [
    "- [ ] T001 A\n- [ ] T002 B (depends on T009)",
    "at line 2: T002 depends on T009, which is not in the file",
  ],
  ["- [ ] T001 A\n- [ ] T001 B\n- [ ] T002 C (depends on T001)", "both line 1 and line 2"],
  [
    prd(
      { id: "a", title: "A", dependsOn: ["b"] },
      { id: "b", title: "B", dependsOn: ["c"] },
      { id: "c", title: "C", dependsOn: ["b"] },
    ),
    "at userStories[1] (line 10): these depend on each other: b → c → b",
  ],
  [prd({ title: "A", passes: "no" }), "at userStories[0].passes (line 5): expected boolean"],
  [prd({ id: 1 }), "at userStories[0].title (line 3): expected string, but it is missing"],
  ['{ "master": { "tasks": [\n{ "id": 1 "title": "A" }] } }', "at line 2: it is not valid JSON"],
  ['{ "tasks": [{ "id": 1, "title": "A", "dependencies": [1] }] }', "1 → 1"],
  [`${TASK_SAMPLES.beads.text}<<<<<<< HEAD`, "at line 6: it is not valid JSON"],
  [`{"tasks": ${"[".repeat(100_000)}`, "not valid JSON"],
  [`- [ ] 1. Group\n  ${"x".repeat(1e6)}\n${"- [ ] 1.1 Part\n".repeat(20)}`, "over 16 MB"],
])("refuses a malformed file with the place (%#)", async (text, message) => {
  await expect(readTask(text)).rejects.toMatchObject({
    code: "invalid_request",
    message: expect.stringContaining(message),
  });
});

describe("marking a file that has changed", () => {
  test("items that read alike are told apart, however often it is done", async () => {
    const task = "- [x] Test\n- [ ] Test\n- [ ] Test\n";
    const once = await mark(task, `New text\n\n- [ ] Other\n${task}`, [1]);
    expect(once.text).toBe("New text\n\n- [ ] Other\n- [x] Test\n- [x] Test\n- [ ] Test\n");
    expect(await mark(task, once.text, [1])).toEqual(once);
  });

  test("an item is followed to another section, or by its id to other words", async () => {
    expect((await mark("# A\n- [ ] One", "# B\n- [ ] One")).text).toBe("# B\n- [x] One");
    const task = "- [ ] T001 One\n- [ ] T002 Tow";
    expect((await mark(task, task.replace("Tow", "Two"), [2])).text).toBe("- [ ] T001 One\n- [x] T002 Two");
  });

  test("another plan with the same ids is left alone", async () => {
    expect(await mark("- [ ] T001 One", "- [ ] T001 Else")).toEqual({
      text: "- [ ] T001 Else",
      count: 0,
      reopened: 0,
    });
  });
});

test.each([
  ["checklist", (n: number) => `${n % 4_000 === 0 ? "# Part\n" : ""}- [ ] Item ${"x".repeat(40)}\n`],
  [
    "spec-kit",
    (n: number) => `- [ ] T${n + 100} [P] ${"x".repeat(20)} (depends on T${n ? n + 99 : 99_999})\n`,
  ],
  ["sections", (n: number) => `### Task ${n}: ${"x".repeat(30)}\n- [ ] Do\n`],
])("reads and marks 10,000 items of %s", { timeout: 60_000 }, async (_, line) => {
  const text = `${Array.from({ length: 10_000 }, (_, n) => line(n)).join("")}- [x] T99999 Done\n`;
  expect((await mark(text, text)).count).toBe(10_000);
});
