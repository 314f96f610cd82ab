import type { AgentContext, AgentOutcome, AgentRequest } from "@correx/agents";
import { eventId } from "@correx/events";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { handlerContext } from "../../test/handler-context.js";
import type { Brief, CallAgent } from "../core/contract/effects.js";
import { ROLES, type Role } from "../core/contract/results.js";
import { callAgent } from "./agent.js";

const usage = { inputTokens: 10, outputTokens: 2, costUsd: 0.5 };
const done = { status: "completed", summary: "Done" };
const RESULTS = {
  plan: { summary: "Plan", steps: [{ title: "One" }] },
  develop: done,
  review: { summary: "Fine", issues: [], notes: [{ id: "n1", verdict: "followed", evidence: "Seen" }] },
  fix: done,
  commit: { subject: "Add it" },
  resolve: done,
};

/** Each role's brief, with `text` wherever a brief can hold text. */
function briefs(text: string): Record<Role, Brief> {
  const checks = [{ command: "npm test", passed: false, failedBefore: true, output: text }];
  const outline = [{ number: 1, title: text, state: "dropped" } as const];
  const earlierRounds = [{ problems: [text], reply: text, changedFiles: false }];
  const diff = { from: "from", tree: "tree", developerSummary: text };
  const problems = [
    { kind: "check", command: text, output: text },
    { kind: "hook", output: text },
    { kind: "issue", issue: { severity: "blocking", description: text, file: "a.ts", line: 3 } },
    { kind: "note", noteId: "n1", evidence: text },
  ] as const;
  return {
    plan: { role: "plan", checks },
    develop: { role: "develop", outline, checks, missing: [{ number: 1, title: text, why: text }] },
    review: {
      role: "review",
      ...diff,
      outline,
      checks,
      unchanged: false,
      earlierRounds,
      followedNoteIds: ["n1"],
      dueNoteIds: ["n1"],
    },
    fix: {
      role: "fix",
      ...diff,
      problems,
      message: { subject: text, body: text },
      round: 2,
      earlierRounds,
    },
    commit: { role: "commit", ...diff },
    resolve: {
      role: "resolve",
      conflict: { commit: "abc123", subject: text, files: [text] },
      unresolved: [text],
    },
  };
}

type Script = (
  request: AgentRequest,
  context: AgentContext,
) => Partial<AgentOutcome> | Promise<Partial<AgentOutcome>>;

function setUp(
  script: Script = () => ({}),
  { text = "Some text", task = text, patch = `+${text}\n` }: Record<string, string> = {},
) {
  const requests: AgentRequest[] = [];
  const ctx = handlerContext({
    run: { task, subdirectory: text, prompts: { develop: `Ours: ${text}` } },
    notes: [
      { id: eventId("n1"), content: `Guidance: ${text}`, original: `Words: ${text}` },
      { id: eventId("n2"), content: "For another step", step: 9 },
    ],
    git: {
      changedFiles: async () => [
        { path: "pnpm-lock.yaml", added: 9, removed: 0 },
        { path: "src/logo.png", added: null, removed: null },
      ],
      async writeDiff(_from, _to, path): Promise<number> {
        await ctx.workspace.write(path.replace("/run/", ""), patch);
        return patch.length;
      },
      recentSubjects: async () => [text],
    },
    agent: () => ({
      async call(request, context) {
        requests.push(request);
        return { answer: "", usage, ...(await script(request, context)) };
      },
    }),
  });
  async function call(role: Role, changes: Partial<CallAgent> = {}) {
    const step = { number: 2, title: text, detail: text };
    const effect = {
      type: "CallAgent",
      agent: "agent",
      brief: briefs(text)[role],
      step,
      noteIds: ["n1"],
      answers: [],
      timeoutMs: 5,
      ...changes,
    } as const;
    const { events } = await callAgent(effect, ctx);
    expect(events).toHaveLength(1);
    return {
      event: events[0],
      request: requests.at(-1) as AgentRequest,
      prompt: requests.at(-1)?.prompt ?? "",
    };
  }
  return { ctx, call, requests };
}

describe.each(ROLES)("the %s role", (role) => {
  const result = JSON.stringify(RESULTS[role]);

  test("is asked once, with the active notes, and its result is reported", async () => {
    const { call, requests } = setUp(() => ({ answer: `Here: ${result}`, conversation: "c2" }));
    const { event, prompt } = await call(role, { conversation: "c1", maxCostUsd: 3 });
    expect(event).toEqual({
      type: "InvocationSucceeded",
      agent: "agent",
      result: { role, value: RESULTS[role] },
      usage,
      conversation: "c2",
      transcript: `1-${role}.log`,
    });
    expect(requests).toMatchObject([
      {
        role,
        readOnly: ["plan", "review", "commit"].includes(role),
        cwd: "/run/worktree",
        conversation: "c1",
        maxCostUsd: 3,
        timeoutMs: 5,
        transcriptPath: `/run/transcripts/1-${role}.log`,
        notes: [{ id: "n1", text: "Words: Some text", guidance: "Guidance: Some text" }],
      },
    ]);
    expect(prompt).toMatch(
      new RegExp(`^# Correx: ${role}\n.*Note id: n1\n.*Words: .*Guidance: .*## Done means`, "s"),
    );
    expect(prompt).not.toContain("For another step");
    expect(prompt.includes("Ours: ")).toBe(role === "develop");
  });

  test("an echo is no result, though all that the prompt quotes is one", async () => {
    const retry = {
      earlierSummary: result,
      answers: [{ question: result, answer: result }],
      previousAttempt: { kind: "failed", message: result },
    } as const;
    const echo = (ending: string) =>
      setUp(({ prompt }) => ({ answer: prompt.replace(/^/gm, "| ") + ending }), { text: result }).call(
        role,
        retry,
      );
    expect((await echo("")).event).toMatchObject({
      kind: "invalid_result",
      retriable: true,
      message: expect.stringContaining("has no result"),
    });
    expect((await echo(result)).event).toMatchObject({ result: { value: RESULTS[role] } });
  });

  test("is handed notes in mid-call only if it can act on them", async () => {
    const heard: string[] = [];
    const { ctx, call } = setUp((_, context) => {
      context.onNote(({ id }) => heard.push(id));
      for (const [id, step] of [["all"], ["mine", 2], ["other", 3]] as const)
        ctx.addNote({ id: eventId(id), content: id, step });
      for (const id of ["mine", "mine", "other"]) context.onNoteReceived(id);
      return {};
    });
    await call(role);
    const steered = !["review", "commit"].includes(role);
    expect(heard).toEqual(steered ? ["all", "mine"] : []);
    expect(ctx.emitted).toEqual(steered ? [{ type: "NoteDelivered", noteId: "mine" }] : []);
  });
});

test.each([
  ["crash", { type: "InvocationSucceeded" }],
  ["denied", { type: "InvocationFailed", kind: "denied", retriable: false }],
] as const)("a valid result with the failure %s", async (kind, expected) => {
  const { call } = setUp(() => ({ answer: JSON.stringify(done), failure: { kind, message: "No" } }));
  expect((await call("develop")).event).toMatchObject(expected);
});

test("with no result, the driver's failure is reported", async () => {
  const failure = { kind: "usage_limit", message: "Limit", resetsAt: "2030-01-01T00:00:00.000Z" } as const;
  const { event } = await setUp(() => ({ failure })).call("fix");
  expect(event).toMatchObject({ ...failure, role: "fix", retriable: true, usage });
});

test("a review that omits a note is invalid", async () => {
  const { call } = setUp(() => ({ answer: JSON.stringify(RESULTS.review) }));
  const { event } = await call("review", { noteIds: ["n1", "n2"] });
  expect(event).toMatchObject({
    kind: "invalid_result",
    message: expect.stringContaining("no verdict for n2"),
  });
});

test("a retry carries the error, the earlier summary and the person's answers", async () => {
  const { prompt } = await setUp().call("develop", {
    answers: [{ question: "Which port?", answer: "8080" }],
    earlierSummary: "Half way",
    previousAttempt: { kind: "invalid_result", message: "No status" },
  });
  expect(prompt).toMatch(/Which port\?.*8080.*Half way.*no valid result.*No status/s);
});

test("a reviewer is told of an empty change, and of a review of the whole branch", async () => {
  const brief = { ...briefs("").review, unchanged: true };
  const { prompt } = await setUp().call("review", { brief, step: null });
  expect(prompt).toMatch(/whole branch.*Nothing was changed/s);
  expect(prompt).not.toMatch(/This step|<diff-/);
});

test("progress is logged at first, then every 30 s while there is any, and on an abort", async () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const counts: number[] = [];
  const after = async (ms: number) => {
    await vi.advanceTimersByTimeAsync(ms);
    counts.push(ctx.emitted.length);
  };
  const { ctx, call } = setUp(async (_, context) => {
    context.onProgress({ conversation: "first" });
    context.onProgress({ conversation: "second" });
    await after(29_999);
    await after(1);
    await after(90_000);
    context.onActivity({ kind: "tool", text: "ls" });
    await after(30_000);
    context.onProgress({ usage });
    ctx.abort(new Error("Paused"));
    throw context.signal.reason;
  });
  await expect(call("develop")).rejects.toThrow("Paused");
  expect(counts).toEqual([1, 2, 2, 3]);
  expect(ctx.emitted.slice(3)).toEqual([{ type: "InvocationProgressed", conversation: "second", usage }]);
  expect(vi.getTimerCount()).toBe(0);
});

test("of a 5 MB diff the reviewer gets the files, the source and a path to the rest", async () => {
  const source = "diff --git a/src/a.ts b/src/a.ts\n+the source\n";
  const patch = `diff --git a/pnpm-lock.yaml b/pnpm-lock.yaml\n${"+locked it\n".repeat(500_000)}${source}`;
  const { ctx, call } = setUp(undefined, { patch });
  const { prompt } = await call("review");
  expect(prompt).toContain("src/logo.png (binary)\npnpm-lock.yaml (+9 -0)");
  expect(prompt).toMatch(/too large.* \/run\/inputs\/prompt\/changes.diff\n.*\+the source.*\+locked it/s);
  expect(prompt.length).toBeLessThan(10_000);
  expect((await ctx.workspace.read("inputs/prompt/changes.diff")) === patch).toBe(true);
  await call("fix");
  expect(await ctx.workspace.list("inputs")).toEqual([]);
});

test("a 1 MB task is given by its two ends and a file", async () => {
  const task = `Begin ${"word ".repeat(200_000)}End`;
  const { ctx, call } = setUp(undefined, { task });
  const { prompt, request } = await call("plan");
  expect(prompt).toMatch(/\/run\/inputs\/prompt\/task.md\n.*Begin .*End\n/s);
  expect(prompt.length).toBeLessThan(35_000);
  expect([request.task === task, (await ctx.workspace.read("inputs/prompt/task.md")) === task]).toEqual([
    true,
    true,
  ]);
});

test("a fixer is told which checks will judge it, and when to give a message", async () => {
  const { ctx, call } = setUp();
  const checks = [
    { run: "quick-check", timeoutMs: 1, when: "step" },
    { run: "slow-check", timeoutMs: 1, when: "finish" },
  ];
  Object.assign(ctx.run, { checks });
  const forStep = await call("fix");
  expect(forStep.prompt.match(/\w+-check/g)).toEqual(["quick-check"]);
  expect(forStep.prompt).toContain("only if the current message no longer fits");
  const forBranch = await call("fix", {
    step: null,
    brief: { ...briefs("").fix, problems: [], message: null },
  });
  expect(forBranch.prompt).toMatch(/quick-check\nslow-check.*commit: a message for all/s);
});
