import { expect, it } from "vitest";
import { givenRun } from "../../test/story.js";
import { memoryOf } from "./memory.js";

it("stays under 8,000 characters at step 300, keeps the latest of each kind, and offers the whole", () => {
  const { state } = givenRun({
    checklist: Array.from({ length: 300 }, (_, n) => ({ title: `Item ${n + 1}` })),
  });
  const long = (name: string, n: number) => `${name}-${n} ${"word ".repeat(n % 7 === 0 ? 3 : 400)}`;
  const each = <T>(make: (n: number) => T) => Array.from({ length: 299 }, (_, n) => make(n + 1));
  const { text, whole } = memoryOf({
    ...state,
    work: { ...state.work, step: 300 },
    steps: state.steps.map((step) => {
      const { number } = step;
      if (number === 300) return { ...step, after: [5] };
      if (number % 2 === 0) return { ...step, state: "parked", reason: long("reason", number) };
      return { ...step, state: "committed", summary: long("summary", number) };
    }),
    memory: {
      planSummary: long("plan", 1),
      answers: each((step) => ({ step, question: long("question", step), answer: long("answer", step) })),
      lessons: each((step) => ({ step, text: long("lesson", step) })),
      minorIssues: each((step) => ({ step, severity: "minor", description: long("issue", step) })),
    },
  });
  expect(text.length).toBeLessThan(7_600);
  for (const latest of [
    "plan-1",
    "summary-5",
    "summary-299",
    "reason-298",
    "answer-299",
    "lesson-299",
    "issue-299",
  ])
    expect(text).toContain(`${latest} `);
  expect(text).not.toContain("lesson-1 ");
  expect(whole).toContain(long("lesson", 1).trim());
});

it("is empty, with no file, before the run knows anything", () => {
  expect(memoryOf(givenRun().state)).toEqual({ text: "", whole: null });
});
