import { renderReport } from "@correx/pipeline";
import { expect, test } from "vitest";
import { NOW, noteView, runView } from "../../test/run-view.js";
import { CHECK_OUTCOMES, noteOutcome, standingOf, workedMs } from "./standing.js";

const parked = { status: "COMPLETED", counts: { total: 2, done: 1, parked: 1, skipped: 0 } };

test.each([
  [{ status: "PAUSED", pausedFor: "question" }, "Asks a question", "attention"],
  [{ status: "PAUSED", pausedFor: "request" }, "You paused it", "paused"],
  [{ status: "PAUSED", pausedFor: null }, "Paused", "attention"],
  [{ status: "IDLE", createdAt: new Date().toISOString() }, "Not started", "going"],
  [{ status: "IDLE", createdAt: "2020-01-01T00:00:00Z" }, "Not started", "attention"],
  [parked, "Completed, 1 parked", "attention"],
  [{ ...parked, continuedBy: "next" }, "Completed, continued", "ended"],
])("%j stands as %s, under %s", (changes, label, group) => {
  expect(standingOf(runView(changes))).toMatchObject({ label, group });
});

test("the working time goes on during a call, unless the runner has died", () => {
  const working = { workingMs: 5000, workingSince: new Date(NOW - 2000).toISOString() };
  const times = [true, false].map((runnerAlive) => workedMs(runView({ ...working, runnerAlive }), NOW));
  expect(times).toEqual([7000, 5000]);
});

test("checks and notes are worded as the report words them", () => {
  const states = ["queued", "delivered", "followed", "violated", "withdrawn"] as const;
  const notes = [
    ...states.map((state) => noteView(state, state)),
    { ...noteView("a", "queued"), late: true },
  ];
  const checks = Object.keys(CHECK_OUTCOMES).map((outcome) => ({ command: outcome, outcome }));
  const report = renderReport({
    ...runView({ notes, workingMs: 1, warnings: [] }),
    ...{ minorIssues: [], flakyChecks: [], byStage: [], byAgent: [] },
    commits: [{ commit: "abcdef0", subject: "A", step: 1, checks, review: { agent: "" } }],
  });
  for (const note of notes) expect(report).toContain(`**${noteOutcome(note)[1]}**: ${note.text}`);
  for (const [name, [, words]] of Object.entries(CHECK_OUTCOMES))
    expect(report).toMatch(new RegExp(`\`${name}\` ${words}[;.]`));
});
