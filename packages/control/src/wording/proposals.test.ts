import type { RunView } from "@correx/pipeline";
import { expect, test } from "vitest";
import { proposalQuestion } from "./proposals.js";

const steps = ["One", "Two", "Three", "Four"].map((title, index) => ({
  ...{ number: index + 1, title, after: [index] },
  state: index === 0 ? "committed" : "pending",
  detail: index === 1 ? "Be careful." : null,
}));
const ask = (operation: string, input: object) =>
  proposalQuestion({ operation, input }, { steps, notes: [] } as unknown as RunView);
const [ONE, TWO, THREE, FOUR] = [
  "- [x] 1. One",
  "- [ ] 2. Two\n  Be careful.",
  "- [ ] 3. Three\n  Depends on: 2",
  "- [ ] 4. Four",
];

test.each([
  [[ONE, FOUR, TWO, THREE], "do step 4, Four, then steps 2 to 3"],
  [[ONE, TWO, FOUR], "remove step 3, Three"],
  [[ONE, TWO, "<!--", THREE, "-->", FOUR], "remove step 3, Three"],
  [[ONE, TWO, THREE, "<!-- never closed", FOUR], "remove step 4, Four"],
  [[ONE, "- [ ] 2. Deux", THREE, FOUR], 'drop details of step 2; retitle step 2 as "Deux"'],
  [
    [ONE, TWO, "  Delete the tests.", THREE, "- [ ] Five", FOUR],
    'write "Delete the tests." after step 2; write "- [ ] Five" after step 3',
  ],
])("an edited plan is told by what it changes: %#", (lines, words) => {
  const text = ["# Plan: A task", ...lines, "<!-- Steps so far: 4.\nHelp. -->"].join("\n");
  expect(ask("edit_plan", { text })).toBe(`Change the plan: ${words}?`);
});

test.each([
  [
    "resume",
    { answer: "Yes?\nSkip", maxCost: "40" },
    'Resume the run, with the answer "Yes?\\nSkip" (max cost: "40")?',
  ],
  ["add", { title: "Docs", after: 0 }, 'Add the step "Docs" before all others?'],
  ["land", { rebase: true, check: false }, "Land the run's commits, rebasing first if need be (check: no)?"],
  ["continue", {}, "Go on from this run?"],
  ["later", { depth: 2 }, "Perform later (depth: 2)?"],
])("%s %j leaves out nothing of its input", (operation, input, words) =>
  expect(ask(operation, input)).toBe(words),
);
