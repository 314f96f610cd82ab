import { expect, test } from "vitest";
import { NOW, runView } from "../../test/run-view.js";
import { facts } from "../text/status.js";
import { activityText, currentActivity, parallelSummary, queueOf, stepsInSight, stepWork } from "./work.js";

const ago = (seconds: number) => new Date(NOW - seconds * 1000).toISOString();
const view = runView({
  parallel: 3,
  active: [
    {
      step: 12,
      slot: 0,
      stage: "step-12/check",
      doing: { kind: "check", command: "npm test", since: ago(5) },
    },
    {
      step: 14,
      slot: 2,
      stage: "step-14/fix",
      doing: { kind: "agent", agent: "codex", role: "fix", since: ago(40) },
    },
    { step: 29, slot: 1, stage: null, doing: null },
  ],
  mergeQueue: [20, 13],
  savedMs: 720_000,
});

test("the status has each active step, the queue in its turn, and the time saved", () => {
  const lines = facts(view, NOW).map((row) => row.join(" "));
  expect(lines.slice(1, 6)).toEqual([
    "Parallel up to 3 steps at once",
    "Step 12 merging, checking: npm test, 5s",
    "Step 14 codex is fixing, 40s",
    "Step 29 preparing the worktree",
    "To merge 20, 13",
  ]);
  expect(lines).toContain("Saved 12m");
  expect(parallelSummary(view)).toBe("3 steps under way · to merge: 20, 13 · 12m saved");
  expect(queueOf(runView({ mergeQueue: Array.from({ length: 12 }, (_, n) => n + 1) }))).toMatch(
    / 10 and 2 more$/,
  );
});

test("no step is under way once the runner has died, and a serial run says nothing of all this", () => {
  expect(parallelSummary({ ...view, runnerAlive: false })).toBeNull();
  const serial = runView({
    parallel: 1,
    active: view.active?.slice(0, 1),
    mergeQueue: [],
    savedMs: 0,
  });
  expect(facts(serial, NOW)).toEqual(facts(runView(), NOW));
});

test("a step says what it waits for: an agent, or a slot once the queue has sent it back", () => {
  const waiting = {
    ...view,
    active: [{ step: 14, slot: 1, stage: "step-14/fix", doing: null, waitingUntil: ago(-7200) }],
  };
  expect([14, 12, 15].map((step) => stepWork(waiting, step, NOW))).toEqual([
    "waits 2h for an agent",
    "waits for a slot",
    null,
  ]);
});

test("steps under way are in sight however far apart they are", () => {
  expect(stepsInSight(view, 5).map(({ number }) => number)).toEqual([12, 13, 14, 20, 29]);
});

test("activity counts from the start of its own step's call, and names that step", () => {
  const line = (step: number, seconds: number) =>
    ({ timestamp: ago(seconds), stage: `step-${step}/fix`, kind: "tool", text: `${seconds}s ago` }) as const;
  const current = currentActivity(view, [line(14, 50), line(14, 20), line(12, 20), line(13, 1), line(12, 1)]);
  expect(current.map((each) => activityText(each, view))).toEqual(["[14] 20s ago", "[12] 1s ago"]);
});
