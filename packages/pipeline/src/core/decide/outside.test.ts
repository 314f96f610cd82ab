import { describe, expect, it } from "vitest";
import { check, givenPlanned, givenRun, MINUTE, START, team } from "../../../test/story.js";

const two = { team: team("first", "second") };

describe("an outage of the model's server", () => {
  it("is waited out with a capped back-off, and costs no retry", () => {
    const story = givenPlanned();
    const waits = Array.from({ length: 14 }, () => story.failed("server").waited() / 1000);
    expect(waits).toEqual([10, 20, 40, 80, 160, ...Array(9).fill(300)]);
    expect(story.worked("develop", "a").failed("server").waited()).toBe(10_000);
  });

  it("hands the call to the next agent at once, and shows as an outage when all are out", () => {
    const story = givenPlanned(two).failed("server");
    expect(story.call("develop").agent).toBe("second");
    const { until, reason } = story.failed("server").next;
    expect(story.log({ type: "WaitStarted", until, reason }).view).toMatchObject({
      waitingFor: "retry",
      outage: true,
      waitReason: "The model's server is failing for first and second",
    });
  });

  it("pauses the run after six hours, and a resume goes on", () => {
    const story = givenPlanned();
    while (story.failed("server").next.kind === "wait") story.waited();
    expect((story.now - START) / MINUTE).toBeCloseTo(355, -1);
    expect(story.next).toMatchObject({ kind: "pause", reason: expect.stringContaining("agent: server") });
    expect(story.paused().resumed().failed("server").waited()).toBe(10_000);
  });
});

it("a login that has worked gets one more try after a minute", () => {
  const story = givenPlanned().failed("auth");
  expect(story.waited()).toBe(MINUTE);
  expect(story.failed("auth").next).toMatchObject({ kind: "fail", code: "agents_failed" });
});

it("a usage limit is tried again at once when the person asks", () => {
  const limited = () => givenPlanned().failed("usage_limit", { resetsAt: "2030-01-02T00:00:00Z" });
  expect(limited().next.kind).toBe("wait");
  expect(limited().paused().resumed().call("develop").agent).toBe("agent");
  expect(limited().log({ type: "correx.WaitLifted" }).call("develop").agent).toBe("agent");
});

describe("calls that time out", () => {
  it("are progress while each changes files, up to a bound", () => {
    const story = givenPlanned(two);
    let calls = 0;
    for (; story.next.kind === "perform"; calls++) {
      expect(story.call("develop").agent).toBe("first");
      story.failed("timeout").files = `part-${calls}`;
    }
    expect(calls).toBe(25);
  });

  it("are crashes when they change nothing", () => {
    const story = givenPlanned(two).failed("timeout");
    expect(story.waited()).toBe(2_000);
    expect(story.failed("timeout").call("develop").agent).toBe("second");
  });
});

it("sleep is not working time, and a call that it broke costs no retry", () => {
  const story = givenPlanned({ budget: { maxCostUsd: null, maxTimeMs: 120 * MINUTE, until: null } }).begin();
  story.later(545 * MINUTE).log({ type: "correx.MachineSlept", ms: 540 * MINUTE });
  expect(story.failed("idle").call("develop").agent).toBe("agent");
  expect(story.view.workingMs).toBe(5 * MINUTE);
});

describe("a check that fails", () => {
  const items = (...titles: string[]) => titles.map((title) => ({ title }));
  const backlog = (spec = {}) =>
    givenRun({ checks: [check("test")], checklist: items("A", "B", "C", "D"), ...spec }).checked("passed");

  it("on the last good commit too pauses the run after one fix, and a resume goes on", () => {
    const story = Object.assign(backlog(), { down: true });
    story.worked("develop", "a").failedTwice().worked("fix", "b").failedTwice();
    expect(story.next).toMatchObject({
      kind: "pause",
      reason: expect.stringContaining("connection refused"),
    });
    expect(story.performed.filter(({ type }) => type === "ProbeCheck")).toMatchObject([
      { checkpoint: { head: "base" } },
      { checkpoint: { head: "base" } },
    ]);
    expect(story.paused().resumed().failedTwice().next.kind).toBe("pause");
    expect(story.paused().resumed().checked("passed").call("review").step?.number).toBe(1);
  });

  it("there goes to the fixer again if the person answers", () => {
    const story = Object.assign(backlog(), { down: true });
    story.worked("develop", "a").failedTwice().worked("fix", "b").failedTwice().next;
    story.paused().resumed({ type: "AnswerGiven", text: "The migration did it." });
    expect(story.failedTwice().call("fix").answers).toMatchObject([
      { question: expect.stringContaining("outside") },
    ]);
  });

  it("there keeps an item from being parked on an agent's word", () => {
    const story = Object.assign(backlog(), { down: true }).worked("develop", "a", { status: "blocked" });
    expect(story.next.kind).toBe("pause");
    expect(story.paused().resumed().call("develop").step?.number).toBe(1);
  });

  it("in three items in a row pauses the run", () => {
    const story = backlog({ policy: { maxFixRounds: 1 } });
    for (const item of "ABC")
      story.worked("develop", item).failedTwice().worked("fix", `${item}2`).failedTwice().parked();
    expect(story.next).toMatchObject({ kind: "pause", reason: expect.stringContaining("3 items in a row") });
    expect(story.paused().resumed().call("develop").step?.number).toBe(4);
  });
});
