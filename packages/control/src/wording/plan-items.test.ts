import { expect, test } from "vitest";
import { stepInPlan, withStepMoved, withStepText } from "./plan-items.js";

const [ONE, TWO, TEN] = [
  "- [x] 1. One\n",
  "- [ ] 2. Two\n  Depends on: 1\n  - [ ] 10. Inner\n\n  More\n",
  "- [ ] 10. Ten\n",
];
const planOf = (...items: string[]) => `# Plan: A\n\n${items.join("")}<!-- Steps so far: 10. -->\n`;
const PLAN = planOf(ONE, TWO, TEN);

test("a step moves with its details, either way", () => {
  expect([withStepMoved(PLAN, 10, 2), withStepMoved(PLAN, 2, 10)]).toEqual(
    Array(2).fill(planOf(ONE, TEN, TWO)),
  );
});

test("what is written for a step is read back, and cannot begin another step", () => {
  expect(stepInPlan(PLAN, 2)).toEqual({ title: "Two", dependsOn: "1", detail: "- [ ] 10. Inner\n\nMore" });
  const text = { title: "New", dependsOn: "1, 2", detail: "- [ ] 2. Not a step\n<!-- nor an end" };
  const edited = withStepText(PLAN, 10, text);
  expect([stepInPlan(edited, 10), stepInPlan(edited, 2)]).toEqual([text, stepInPlan(PLAN, 2)]);
  expect(() => withStepText(PLAN, 1, text)).toThrow("Step 1 has just been settled");
});
