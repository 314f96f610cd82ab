import fc from "fast-check";
import { expect, test } from "vitest";
import { readTask } from "./read-task.js";

const parseChecklist = async (task: string) =>
  (await readTask(task)).steps?.map(({ title, detail }) => ({ title, detail })) ?? null;
const titles = async (task: string) => (await parseChecklist(task))?.map(({ title }) => title) ?? null;

test.each([
  ["clean", "- [ ] One\n- [x] Done\n- [ ] Two\n"],
  ["with a byte-order mark", "\ufeff- [ ] One\n- [ ] Two\n"],
  ["with CRLF", "- [ ] One\r\n\r\n- [ ] Two\r\n"],
  ["with no final newline", "- [ ] One\n- [ ] Two"],
  ["with tabs", "-\t[ ]\tOne\n-\t[ ]\tTwo\t\n"],
  ["indented as a whole", "# Todo\n\t- [ ] One\n\t- [ ] Two\n"],
  ["with other bullets", "* [ ] One\n+ [X] Done\n+ [ ] Two"],
  ["numbered", "1. [ ] One\n2) [ ] Two"],
  ["with hasty boxes", "- [] One\n- [\u00a0]Two\n- [ ]\n"],
  ["under a title", "Todo\n====\nFor Friday:\n- [ ] One\n## Later\n- [ ] Two\n\nThanks."],
  ["beside a fenced list", "```md\n- [ ] No\n```\n- [ ] One\n~~~\n- [ ] No\n~~~\n- [ ] Two"],
  ["with items commented out", "- [ ] One\n<!--\n- [ ] No\n\n- [ ] No\n-->\n- [ ] Two"],
  ["in HTML", "<details>\n- [ ] One\n- [ ] Two\n\n</details>"],
  ["with terminal escapes", "- [ ] \x1b[31mOne\x1b[0m\n- [ ] T\0wo"],
])("reads a checklist %s", async (_, task) => {
  expect(await parseChecklist(task)).toEqual([{ title: "One" }, { title: "Two" }]);
});

test.each([
  "",
  "Fix a[x] and b[]",
  "- One\n- Two",
  "- [x](https://example.com)",
  "Render:\n```\n- [ ] a\n```",
  "Render:\n\n    - [ ] a",
  "> - [ ] a",
  "- [ ]",
])("%j is no checklist", async (task) => expect(await parseChecklist(task)).toBeNull());

test("a list with every item checked has nothing to do", async () => {
  await expect(parseChecklist("- [x] One\n- [X] Two")).rejects.toThrow("Every item is done, so");
});

test.each(["  ", "    ", "\t"])("what is nested by %j is its parent's detail", async (indent) => {
  const detail = ["and more", "- [ ] Child", "  - [x] Grandchild", "", "```", "- [ ] code", "```"];
  const task = ["- [ ] One", ...detail.map((line) => indent + line), "- [ ] Two", "lazily"].join("\n");
  expect(await parseChecklist(task)).toEqual([
    { title: "One", detail: detail.join("\n") },
    { title: "Two", detail: "lazily" },
  ]);
});

test("an unchecked item under a checked or a plain one is a step", async () => {
  expect(
    await parseChecklist("- [x] Login\n  - [ ] Reset\n- Billing\n  - [ ] Refunds\n    in euros"),
  ).toEqual([
    { title: "Reset", detail: "Part of: Login" },
    { title: "Refunds", detail: "in euros\n\nPart of: Billing" },
  ]);
});

test("a long title is cut, and kept whole in the detail", async () => {
  const long = "😀".repeat(300);
  expect(await parseChecklist(`- [ ] ${long}\n  more`)).toEqual([
    { title: `${"😀".repeat(99)}…`, detail: `${long}\nmore` },
  ]);
});

test("any text gives one-line, bounded titles", async () => {
  const piece = fc.constantFrom(
    "- [ ] ",
    "\n- [ ] ",
    "1. [x] ",
    "\n",
    "\r",
    "\t",
    "  ",
    "```",
    ">",
    "<!--",
    "-->",
    "#",
    "\x1b",
    "\ud83d",
    "\u2028",
    "word ".repeat(30),
  );
  await fc.assert(
    fc.asyncProperty(fc.array(piece, { maxLength: 40, size: "max" }), async (pieces) => {
      for (const title of (await titles(`- [ ] One\n\n${pieces.join("")}`)) ?? [])
        expect(title).toMatch(/^[^\p{Cc}\p{Cs}\u2028]{1,200}$/u);
    }),
    { seed: 1, numRuns: 500 },
  );
});

test.each([
  "[",
  ">",
  "- ",
  "* ",
  "- [ ] ",
  "[a\n",
  "> a\n",
  "<!--\n",
  "`",
  " ",
  "\n",
  "  - a\n",
  "- - - a\nb\n",
  "# Task\n",
  "#",
  "a\n",
])("gets through a megabyte of %j", async (piece) => {
  expect((await titles(`- [ ] One\n\n# Rest\n${piece.repeat(1e6 / piece.length)}`))?.[0]).toBe("One");
});

test.each([
  "- [x] Done\n- [ ] One\n  - [ ] Part\n- [ ] Two\n  Depends on: 1, 2\n  Be brief\n- [ ] Three\n  - depends on: 2 and 3",
  "- [x] 1. Done\n- [ ] 5. One\n- [ ] 2. Two\n  Depends on: 5  \n  Be brief\n- [ ] 3. Three\n  Depends on: 2, 5.",
])("a line that `correx plan` would print states a dependency, in %j", async (task) => {
  const [, two, three] = (await readTask(task)).steps ?? [];
  expect([two?.after, two?.detail, three?.after]).toEqual([[1], "Be brief", [1, 2]]);
});

test.each([
  ["3. [ ] A\n4. [ ] B\n   Depends on: 3\n5. [ ] C", [1]],
  ["# One\n1. [ ] A\n# Two\n1. [ ] C\n2. [ ] B\n   **Depends on:** 1", [2]],
  ["- [ ] A\n- [x] Done\n  - [ ] B\n    Depends on: 1", [1]],
  ["- [ ] 1. Group\n  - [ ] 1.1 A\n  - [ ] 1.2 C\n  - [ ]* 1.3 Extra\n- [ ] 2. B\n  Depends on: 1", [1, 2]],
])("in %j, B depends on steps %j", async (task, after) => {
  expect((await readTask(task)).steps?.find(({ title }) => title === "B")?.after).toEqual(after);
});

test("a number that no item has stays text, as a ticket's would, and the person is told", async () => {
  const { steps, summary } = await readTask("- [ ] One\n- [ ] Two\n  Depends on: 1, 1234");
  expect(steps?.[1]).toEqual({ title: "Two", detail: "Depends on: 1, 1234", after: [1] });
  expect(summary).toContain('no item has, which is kept as text: "Two".');
});

test.each(["```sh", "<!--", "  <!--"])("boxes that an unclosed %s hides are named", async (opening) => {
  expect((await readTask(`- [ ] One\n${opening}\n- [x] Done\n- [ ] Two\n`)).summary).toBe(
    'Found a checklist: 1 step. Left out: "Two" (in the code or comment from line 2, which is never closed).',
  );
});

test.each(["```\n- [ ] No\n```", "<!--\n- [ ] No -->\n"])("boxes in %j are not", async (ending) => {
  expect((await readTask(`- [ ] One\n${ending}`)).summary).toBe("Found a checklist: 1 step.");
});

test("a heading that only begins with such a word is not for later", async () => {
  expect(await titles("## Future-proof it\n- [ ] One\n## Future - maybe\n- [ ] No")).toEqual(["One"]);
});
