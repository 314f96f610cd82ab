import { describe, expect, it } from "vitest";
import { check, givenPlanned, givenRun, MINUTE, START, team } from "../../../test/story.js";

const two = { team: team("first", "second") };
const at = (ms: number) => new Date(START + ms).toISOString();
const budget = (limits: object) => ({
  budget: { maxCostUsd: null, maxTimeMs: null, until: null, ...limits },
});

describe("a missing or invalid result", () => {
  it("is asked for again twice, with the error and in the same conversation, and then of the next agent", () => {
    const story = givenPlanned(two);
    for (const _ of [1, 2]) {
      story.failed("invalid_result", { message: "No JSON.", conversation: "talk" });
      expect(story.call("develop")).toMatchObject({
        agent: "first",
        conversation: "talk",
        previousAttempt: { kind: "invalid_result", message: "No JSON." },
      });
    }
    story.failed("invalid_result");
    expect(story.call("develop")).toMatchObject({ agent: "second", previousAttempt: { kind: "failed" } });
    expect(story.call("develop").conversation).toBeUndefined();
  });

  it("does not count against the next call", () => {
    const story = givenPlanned(two).failed("invalid_result").failed("invalid_result").worked("develop", "a");
    expect(story.failed("invalid_result").call("review").agent).toBe("first");
  });
});

describe.each([
  ["crash", 2_000],
  ["idle", 2_000],
])("a call that ends in %s", (kind, backoffMs) => {
  it("keeps the edits, is retried once after a back-off, and then goes to the next agent", () => {
    const story = givenPlanned(two).failed(kind);
    story.files = "half-done";
    expect(story.waited()).toBe(backoffMs);
    expect(story.call("develop")).toMatchObject({
      agent: "first",
      previousAttempt: { message: `first: ${kind}` },
    });
    expect(story.failed(kind).call("develop").agent).toBe("second");
    expect(story.state.worktree.checkpoint?.tree).toBe("half-done");
  });
});

it("gives a call 60 minutes", () => {
  expect(givenPlanned().call("develop").timeoutMs).toBe(60 * MINUTE);
});

it("starts a new conversation after an overflow", () => {
  const story = givenPlanned().failed("context_overflow", { conversation: "full" });
  story.waited();
  expect(story.call("develop").conversation).toBeUndefined();
});

it.each(["missing", "auth"])("passes over an agent at once, and for the rest of the run, on %s", (kind) => {
  const story = givenPlanned(two).failed(kind);
  expect(story.call("develop").agent).toBe("second");
  expect(story.worked("develop", "a").call("review").agent).toBe("second");
});

it("goes to the next agent at once when edits are denied", () => {
  expect(givenPlanned(two).failed("denied").call("develop").agent).toBe("second");
});

it("uses each role's own chain", () => {
  const { agents, chains } = team("first", "careful");
  const story = givenPlanned({ team: { agents, chains: { ...chains, review: ["careful"] } } });
  expect(story.worked("develop", "a").call("review").agent).toBe("careful");
});

describe("a usage limit", () => {
  it("hands the call to the next agent at once, and the run returns to the first when it is free", () => {
    const story = givenPlanned(two, ["One", "Two"]).failed("usage_limit", { resetsAt: at(30 * MINUTE) });
    story.files = "half-done";
    expect(story.call("develop").agent).toBe("second");
    expect(story.state.worktree.checkpoint?.tree).toBe("half-done");
    expect(story.worked("develop", "a").call("review").agent).toBe("second");
    expect(
      story
        .begin()
        .later(31 * MINUTE)
        .reviewed()
        .committed()
        .call("develop").agent,
    ).toBe("first");
  });

  it("on every agent sleeps until the earliest reset", () => {
    const story = givenPlanned(two)
      .failed("usage_limit", { resetsAt: at(300 * MINUTE) })
      .failed("usage_limit", { resetsAt: at(120 * MINUTE) });
    expect(story.waited()).toBe(120 * MINUTE);
    expect(story.call("develop").agent).toBe("second");
    expect(story.report).toMatchObject({ limitWaitMs: 120 * MINUTE, workingMs: 0 });
  });

  it("with no known reset waits 1 minute, doubling to 30, and spends no retry", () => {
    const story = givenPlanned();
    const waits = Array.from({ length: 8 }, () => story.failed("usage_limit").waited() / MINUTE);
    expect(waits).toEqual([1, 2, 4, 8, 16, 30, 30, 30]);
    expect(story.worked("develop", "a").failed("usage_limit").waited()).toBe(MINUTE);
  });

  it("whose reset has passed counts as unknown", () => {
    expect(
      givenPlanned()
        .failed("usage_limit", { resetsAt: at(-MINUTE) })
        .waited(),
    ).toBe(MINUTE);
  });

  it("is waited for when the other agent's program is missing", () => {
    const story = givenPlanned(two)
      .failed("missing")
      .failed("usage_limit", { resetsAt: at(MINUTE) });
    expect(story.next).toMatchObject({
      kind: "wait",
      until: at(MINUTE),
      reason: "Usage limit reached by second",
    });
  });

  it("keeps its deadline across a crash, but not across a change of agents", () => {
    const story = givenPlanned()
      .failed("usage_limit", { resetsAt: at(90 * MINUTE) })
      .later(MINUTE)
      .crashed();
    expect(story.next).toMatchObject({ kind: "wait", until: at(90 * MINUTE) });
    story.paused().resumed({ type: "SettingsChanged", team: team("other") });
    expect(story.call("develop").agent).toBe("other");
  });
});

describe("when no agent can do it", () => {
  it("fails after 3 cycles of the chain, naming each cause, and a resume tries again", () => {
    const story = givenPlanned(two);
    const called = [];
    while (story.next.kind !== "fail") {
      if (story.next.kind === "wait") story.waited();
      called.push(story.call("develop").agent);
      story.failed(called.at(-1) === "first" ? "crash" : "idle");
    }
    expect(called).toEqual(Array(3).fill(["first", "first", "second", "second"]).flat());
    expect(story.next).toMatchObject({
      code: "agents_failed",
      reason: expect.stringMatching(/first: crash.*second: idle/),
    });
    expect(story.resumed().call("develop").agent).toBe("first");
  });

  it("fails at once if none is usable, and a resume tries again", () => {
    const story = givenPlanned(two).failed("missing").failed("auth");
    expect(story.next).toMatchObject({
      kind: "fail",
      reason: expect.stringMatching(/first: missing.*second: auth/),
    });
    expect(story.resumed().call("develop").agent).toBe("first");
  });
});

it("keeps the edits and the conversation of an interrupted call, and spends no retry", () => {
  const story = givenPlanned(two);
  for (const round of [1, 2, 3, 4, 5, 6, 7, 8]) {
    story.begin().log({ type: "InvocationProgressed", conversation: "talk" });
    story.files = `edit-${round}`;
    if (round % 2) story.crashed();
    else story.paused().resumed();
    expect(story.call("develop")).toMatchObject({
      agent: "first",
      conversation: "talk",
      previousAttempt: { kind: "interrupted" },
    });
    expect(story.state.worktree.checkpoint?.tree).toBe(`edit-${round}`);
  }
});

describe("budgets", () => {
  it("pause at the cost, cap each call at what is left, and can be raised", () => {
    const story = givenPlanned(budget({ maxCostUsd: 5 })).worked("develop", "a", {
      status: "partial",
      costUsd: 3,
    });
    expect(story.call("develop").maxCostUsd).toBe(2);
    story.worked("develop", "b", { costUsd: 2.5 });
    expect(story.next).toEqual({
      kind: "pause",
      reason: expect.stringContaining("$5.00 is used up ($5.50 spent)"),
    });
    expect(story.paused().resumed().next.kind).toBe("pause");
    story.paused().resumed({ type: "SettingsChanged", ...budget({ maxCostUsd: 10 }) });
    expect(story.call("review").maxCostUsd).toBe(4.5);
  });

  it("pause when the agent stops at its cap", () => {
    expect(givenPlanned(budget({ maxCostUsd: 1 })).failed("budget").next).toMatchObject({
      kind: "pause",
      reason: expect.stringContaining("--max-cost"),
    });
  });

  it("do not hold back a commit that is already approved", () => {
    const story = givenPlanned(budget({ maxCostUsd: 1 })).worked("develop", "a");
    story.answered("review", { summary: "", issues: [], notes: [] }, { costUsd: 2 });
    expect(story.effect("CreateCommit").tree).toBe("a");
  });

  it("count a crashed call up to its last sign of life, and not the time until the resume", () => {
    const story = givenPlanned()
      .begin()
      .later(5 * MINUTE);
    story.log({ type: "InvocationProgressed", usage: { inputTokens: 7, outputTokens: 3, costUsd: 1.25 } });
    expect(story.later(600 * MINUTE).crashed().view).toMatchObject({
      costUsd: 1.25,
      inputTokens: 7,
      workingMs: 5 * MINUTE,
    });
  });

  it("show the cost as unknown if a call is killed before it has told it", () => {
    const story = givenRun().begin();
    story.log({ type: "InvocationProgressed", usage: { inputTokens: 7, outputTokens: 3, costUsd: null } });
    expect(story.view.unpricedAgents).toEqual([]);
    expect(story.crashed().view.unpricedAgents).toEqual(["agent"]);
  });

  it("count a call's cost once, though it was reported as it went", () => {
    const story = givenPlanned()
      .begin()
      .log({ type: "InvocationProgressed", usage: { inputTokens: 1, outputTokens: 1, costUsd: 1 } });
    expect(story.worked("develop", "a", { costUsd: 2 }).view.costUsd).toBe(2);
  });

  it("leave a cost that is not reported unknown, and say so", () => {
    const { view } = givenPlanned(budget({ maxCostUsd: 5 }));
    expect(view).toMatchObject({
      costUsd: null,
      unpricedAgents: ["agent"],
      warnings: [expect.stringContaining("cannot see")],
    });
  });

  it("cut a call short at the time budget, with no retry spent, and do not count waits", () => {
    const story = givenPlanned(budget({ maxTimeMs: 10 * MINUTE })).failed("usage_limit", {
      resetsAt: at(100 * MINUTE),
    });
    story.waited();
    expect(story.call("develop").timeoutMs).toBe(10 * MINUTE);
    story
      .begin()
      .later(10 * MINUTE)
      .failed("timeout");
    expect(story.next).toEqual({ kind: "pause", reason: expect.stringContaining("10m is used up") });
    expect(story.state.attempts?.byAgent.get("agent")?.crashes).toBe(0);
  });

  it("stop by the clock, even in a wait, and forget that hour on a resume", () => {
    const story = givenPlanned(budget({ until: at(20 * MINUTE) })).failed("usage_limit", {
      resetsAt: at(100 * MINUTE),
    });
    expect(story.waited()).toBe(20 * MINUTE);
    expect(story.next).toEqual({ kind: "pause", reason: expect.stringContaining("--until") });
    story
      .paused()
      .resumed()
      .failed("usage_limit", { resetsAt: at(100 * MINUTE) });
    expect(story.waited()).toBe(80 * MINUTE);
  });

  it("start no check when the time is up", () => {
    expect(givenRun({ checks: [check("test")], ...budget({ until: at(0) }) }).next.kind).toBe("pause");
  });
});
