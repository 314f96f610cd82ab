import { expect, test } from "vitest";
import { eventsOf, STORY } from "../../../test/story.js";
import { withHolds } from "./entry.js";
import { History } from "./history.js";
import { layOut, WIDTH } from "./layout.js";

function entriesOf(payloads: object[]) {
  const history = new History();
  for (const event of eventsOf(payloads)) history.add(event as never);
  return history.entries;
}

test("a log becomes calls, checks and waits, with retries and changes of agent marked", () => {
  expect(
    withHolds(entriesOf(STORY), [{ step: 1, agent: "claude", summary: "No.", held: true }]),
  ).toMatchObject([
    { agent: "claude", outcome: "failed", retry: false, sequence: 5 },
    { kind: "wait", detail: "Backing off" },
    { agent: "claude", verdict: "usage limit", retry: true },
    { agent: "codex", after: "claude", outcome: "ok", retry: false },
    { title: "npm test", outcome: "failed", retry: false },
    { title: "npm test", outcome: "ok", retry: true },
    { outcome: "held", detail: "A note is not followed: It adds one." },
    { kind: "commit" },
    { phase: "step-2", verdict: "runner died", costUsd: 0.5, end: 25 * 60_000 },
    { title: "Step 2 parked" },
  ]);
});

test("each agent has a lane, the cost adds up, and a long pause leaves room for the work", () => {
  const { lanes, costs, shortened } = layOut(entriesOf([...STORY, { type: "OrchestrationPaused" }]), 1e10);
  expect([...lanes.keys()]).toEqual(["claude", "codex", "Checks", "Waits"]);
  expect([costs.at(-1)?.usd, shortened]).toEqual([2.5, true]);
  expect(costs.at(-1)?.x).toBeGreaterThan(0.8 * WIDTH);
});

test("100,000 events take no more marks than the chart is wide", () => {
  const { lanes, costs, phases } = layOut(entriesOf(Array.from({ length: 3600 }, () => STORY).flat()), 0);
  const bars = [...lanes.values()].flatMap((paths) =>
    [...paths.values()].map((path) => path.split("M").length - 1),
  );
  expect(Math.max(...bars, costs.length, phases.length)).toBeLessThanOrEqual(WIDTH + 1);
  expect(costs.at(-1)?.usd).toBe(9000);
});

test("steps that run at once have a lane each and overlap, and waiting for them is no wait", () => {
  const report = (step: number, costUsd: number, outcome?: string) => ({
    type: "correx.StepProgressed",
    doing: { kind: "agent", agent: "claude", role: "review", since: `${step}` },
    ...{ step, outcome, spend: { costUsd } },
  });
  const entries = entriesOf([
    { type: "WaitStarted" },
    ...[report(1, 0), report(2, 0), report(3, 0), report(2, 1, "ok"), report(1, 2, "ok")],
    { type: "RunClaimed" },
  ]);
  const reviews = [2, 1].map((step) => ({ step, agent: "claude", summary: "", held: step === 2 }));
  expect(withHolds(entries, reviews)).toMatchObject([
    { phase: "step-1", outcome: "ok", costUsd: 2 },
    { phase: "step-2", outcome: "held", costUsd: 1 },
    { phase: "step-3", outcome: "cut" },
  ]);
  const { lanes, costs } = layOut(entries, 0);
  expect([...lanes].map(([name, paths]) => `${name}: ${[...paths.values()][0]?.split("v")[0]}`)).toEqual([
    "Parallel 1: M0 0h998",
    "Parallel 2: M250 0h498",
    "Parallel 3: M500 0h498",
  ]);
  expect(costs.slice(-2)).toEqual([
    { x: 750, usd: 1 },
    { x: 1000, usd: 3 },
  ]);
});

test("a call that a skip ends is not drawn as done, and a check that is red from the start says so", () => {
  const payloads = [
    { type: "EffectStarted", effect: { type: "RunCheck", index: 0 } },
    { type: "CheckFinished", index: 0, outcome: "failed", output: "" },
    { type: "StageStarted", stageId: "step-1/develop" },
    { type: "EffectStarted", effect: { type: "CallAgent", agent: "claude", brief: { role: "develop" } } },
    { type: "SkipRequested", step: 1 },
    { type: "EffectCompleted" },
  ];
  expect(entriesOf(payloads)).toMatchObject([
    { verdict: "failed before any work" },
    { outcome: "cut", verdict: "skipped" },
  ]);
});
