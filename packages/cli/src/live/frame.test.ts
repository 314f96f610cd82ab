import type { RunView } from "@correx/pipeline";
import fc from "fast-check";
import { expect, test } from "vitest";
import { NOW, noteView, runView } from "../../../control/test/run-view.js";
import { frameOf, nextTickMs } from "./frame.js";
import type { Prompt } from "./prompt-rows.js";

const later = (ms: number) => new Date(NOW + ms).toISOString();

function draw(changes: Partial<RunView>, typed: Partial<Prompt> = {}, size = { columns: 80, rows: 24 }) {
  const prompt: Prompt = { mode: "ask", sides: ["", ""], driving: true, message: null, ...typed };
  const activity = [
    { timestamp: later(-60_000), stage: null, kind: "tool", text: "From an earlier call" },
    { timestamp: later(-1000), stage: null, kind: "tool", text: "Read a.ts" },
  ] as const;
  const { rows, cursor } = frameOf({ view: runView(changes), activity, reply: null, prompt, now: NOW }, size);
  const lines = rows.map(({ left, right = [] }) => [...left, ...right].map(({ text }) => text).join(""));
  return { lines, cursor, text: lines.join("\n") };
}

test("a long plan is shown around the current step, with this call's activity", () => {
  expect(draw({}).lines).toEqual([
    "",
    "── night · 11 of 30 done  1h · $3.50 of $20.00",
    " ✓ 10  Title 10  abcdef0",
    " ✓ 11  Title 11  abcdef0",
    " ▸ 12  Title 12  review",
    " · 13  Title 13",
    " · 14  Title 14  and 16 more",
    " claude is reviewing  42s",
    "   Read a.ts",
    "",
    "",
    "ask › ",
    "Enter asks, and changes nothing · Tab: steer · Ctrl-C: pause · /help",
  ]);
});

test.each<[Partial<RunView>, string]>([
  [{ waitingUntil: later(3_900_000), waitReason: "Usage limit" }, "Goes on in 1h 5m"],
  [{ runnerAlive: false }, "Runner died"],
  [{ runnerAlive: false, status: "FAILED", reason: "No agent" }, "Failed\n   No agent"],
  [{ runnerAlive: false, status: "PAUSED", question: "Which?" }, "Waiting for your answer\n   Which?"],
  [{ runnerAlive: false, status: "COMPLETED" }, "Completed: 11 commits on correx/night"],
  [{ doing: { kind: "check", command: "npm test", since: later(0) } }, "Checking: npm test"],
  [{ doing: null, stage: "step-12/commit" }, "Committing"],
  [{ unpricedAgents: ["codex"] }, "$3.50+ of"],
  [{ costUsd: null, unpricedAgents: ["codex"] }, "cost unknown"],
])("%j reads %j", (changes, words) => {
  expect(draw(changes).text).toContain(words);
});

test("when notes do not all fit, a violated one stays and the rest are counted", () => {
  const followed = Array.from({ length: 20 }, (_, index) => noteView(`Rule ${index}`, "followed"));
  const { text } = draw({ notes: [noteView("Old", "violated"), ...followed, noteView("Gone", "withdrawn")] });
  expect(text).toMatch(/violated +Old\n.*Rule 18\n.*Rule 19 +and 18 more\n/);
});

test("the line and its hint say what Enter and Ctrl-C will do", () => {
  expect(draw({}, { mode: "steer", driving: false }).text).toMatch(
    /steer › \nEnter adds a note.*Ctrl-C: leave/,
  );
  expect(draw({}, { mode: "steer", sides: ["/pause", ""] }).text).toMatch(/command › \/pause\nEnter runs/);
  expect(draw({}, { sides: ["/src/a.ts?", ""] }).text).toContain("ask › /src/a.ts?");
});

test("the cursor counts a wide character as two columns, and follows a wrapped line", () => {
  expect(draw({}, { sides: ["日本👍🏽", "語"] }).cursor.x).toBe(12);
  const { lines, cursor } = draw({}, { sides: [`${"x".repeat(60_000)}\nend`, "!"] });
  expect([lines[cursor.y], cursor.x]).toEqual(["      end!", 9]);
});

test("at any size and with any text, a frame is plain, is shorter than the terminal and holds its cursor", () => {
  const text = fc.string({
    unit: fc.oneof(fc.string({ unit: "binary", maxLength: 1 }), fc.constantFrom("\x1b[2J", "\n", "\t", "語")),
  });
  const size = fc.record({
    columns: fc.integer({ min: 1, max: 100 }),
    rows: fc.integer({ min: 2, max: 60 }),
  });
  fc.assert(
    fc.property(text, size, fc.boolean(), (words, size, runnerAlive) => {
      const steps = runView().steps.map((step) => ({ ...step, title: words }));
      const changes = { steps, runnerAlive, reason: words, notes: [noteView(words, "queued")] };
      const { lines, cursor } = draw(changes, { sides: ["語 ".repeat(90), ""] }, size);
      expect(lines.length).toBeLessThan(size.rows);
      expect(lines.join("")).not.toMatch(/\p{Cc}/u);
      expect(cursor.y).toBeLessThan(lines.length);
      expect(cursor.x).toBeLessThan(size.columns);
    }),
    { seed: 7, numRuns: 60 },
  );
});

test("a wait is drawn more often as its end nears, and a stopped run not at all", () => {
  expect(nextTickMs(runView(), NOW)).toBe(1000);
  expect(nextTickMs(runView({ waitingUntil: later(600_000) }), NOW)).toBe(15_000);
  expect(nextTickMs(runView({ waitingUntil: later(32_000) }), NOW)).toBe(2000);
  expect(nextTickMs(runView({ waitingUntil: later(4000) }), NOW)).toBe(1000);
  expect(nextTickMs(runView({ runnerAlive: false }), NOW)).toBeNull();
});

test("each step under way has a row, with the queue and the time saved below them", () => {
  const doing = { kind: "agent", agent: "claude", role: "develop", since: later(-3000) } as const;
  const active = [12, 25].map((step, slot) => ({ step, slot: slot + 1, stage: null, doing }));
  expect(draw({ parallel: 2, active, mergeQueue: [20], savedMs: 60_000 }).lines.slice(2, 8)).toEqual([
    " ▸ 12  Title 12  claude is working, 3s",
    " · 13  Title 13",
    " · 14  Title 14",
    " · 20  Title 20  waits to be merged",
    " · 25  Title 25  claude is working, 3s",
    " 2 steps under way · to merge: 20 · 1m saved",
  ]);
});

test("a one-time note that has lapsed is shown as done", () => {
  const { text } = draw({ notes: [{ ...noteView("Rename it", "followed"), once: true, lapsed: true }] });
  expect(text).toMatch(/Note 1234567 done +\(once\) Rename it/);
});
