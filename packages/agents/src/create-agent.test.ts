import { join } from "node:path";
import { describe, expect, test, vi } from "vitest";
import { callAgent, NOTE } from "../test/call-agent.js";
import { newPlace, standIn } from "../test/stand-in.js";
import { AgentSpecError, createAgent } from "./index.js";

const DONE = "Done. The log said: usage limit reached, error 401.";
const PATIENTLY = { timeout: 100_000 };

describe.each(["claude", "codex", "gemini", "opencode"] as const)("%s, as recorded", (driver) => {
  test("an answer that quotes errors is a success, and a resumed call counts only its own usage", async () => {
    const { call, root, argsAt, sent } = standIn({ driver }, "edit-and-resume");
    const first = call();
    const { conversation = "", usage, ...outcome } = await first.outcome;
    expect(outcome).toEqual({ answer: DONE });
    expect(first.activity).toContainEqual({ kind: "file", text: join(root, "repo/made.txt") });
    expect(first.activity).toContainEqual({ kind: "tool", text: expect.stringContaining("echo hello") });
    expect(first.activity.at(-1)).toEqual({ kind: "text", text: DONE });
    expect(first.progress.at(-1)).toEqual({ conversation, usage });
    expect(first.listeners.size).toBe(0);

    sent.length = 0;
    const second = await call({ conversation }).outcome;
    const costUsd =
      driver === "claude" || driver === "opencode" ? expect.closeTo(Number(usage.costUsd) / 3, 6) : null;
    expect(second).toMatchObject({
      answer: "Nothing else.",
      usage: { inputTokens: 1000, outputTokens: 50, costUsd },
    });
    expect(argsAt(1) + JSON.stringify(sent.slice(0, 3))).toContain(conversation.split(" ")[0]);
  });

  test("starts afresh when its conversation is gone, in its read-only mode", async () => {
    const { call, argsAt, sent, started } = standIn({ driver, permissions: "wide-open" }, "read-only");
    const conversation = "11111111-1111-4111-8111-111111111111 9000 9000 9";
    const outcome = await call({ readOnly: true, conversation }).outcome;
    expect([outcome.answer, outcome.failure]).toEqual([DONE, undefined]);
    expect(outcome.conversation).not.toContain("11111111-");
    const told = argsAt(started.length - 1) + JSON.stringify([sent, started.at(-1)?.env]);
    const readOnly = {
      claude: /--permission-mode dontAsk --tools Read,Grep,Glob --strict-mcp-config .*--add-dir \S+inputs/,
      codex: /"sandbox":"read-only"/,
      gemini: /--include-directories \S+inputs.*"optionId":"cancel".*"optionId":"cancel"/,
      opencode: /"optionId":"once".*edit\W+deny\W+bash\W+deny/,
    };
    expect(told).toMatch(readOnly[driver]);
    expect(told).not.toContain("wide-open");
  });

  test("a bad key is an auth failure in the agent's own words", async () => {
    const { answer, failure } = await standIn({ driver }, "bad-key").call().outcome;
    expect({ answer, failure }).toEqual({
      answer: "",
      failure: { kind: "auth", message: expect.stringMatching(/API key/) },
    });
  });

  test("a usage limit has its reset, where the agent gives one", async () => {
    const { failure } = await standIn({ driver }, "usage-limit").call().outcome;
    expect(failure?.kind).toBe("usage_limit");
    expect(failure?.resetsAt !== undefined).toBe(driver !== "opencode");
  });

  test("a note in mid-call is sent, and counts once the agent takes it up", async () => {
    const { call, sent } = standIn({ driver }, "note");
    const { outcome, activity, addNote, received } = call();
    await vi.waitUntil(() => activity.some(({ kind }) => kind === "tool"), PATIENTLY);
    addNote();
    expect(received).toEqual([]);
    expect((await outcome).answer).toBe("Tabs it is.");
    expect(received).toEqual([NOTE.id]);
    expect(JSON.stringify(sent)).toContain(NOTE.text);
  });

  test("an abort rejects, and the conversation is already known", async () => {
    const { outcome, progress, abort } = standIn({ driver }, "note").call();
    await vi.waitUntil(() => progress.at(-1)?.conversation, PATIENTLY);
    abort();
    await expect(outcome).rejects.toThrow(/abort/);
  });

  test("a missing program says how to install it", async () => {
    const { failure, usage } = await callAgent(createAgent({ driver }), newPlace()).outcome;
    expect(failure).toEqual({
      kind: "missing",
      message: expect.stringMatching(/was not found.*npm install -g/),
    });
    expect(usage).toEqual({ inputTokens: null, outputTokens: null, costUsd: null });
  });

  test("a program that exits 0 without a word, dies or falls silent has failed", async () => {
    const outcomes = await Promise.all([
      standIn({ driver }, [{ exit: 0 }]).call().outcome,
      standIn({ driver }, [{ stderr: "unknown option --x" }, { exit: 2 }]).call().outcome,
      standIn({ driver }, [{ in: { method: "never" } }]).call({ idleTimeoutMs: 100 }).outcome,
    ]);
    expect(outcomes.map(({ failure }) => failure)).toEqual([
      { kind: "crash", message: "The agent exited with code 0 and gave no reason." },
      { kind: "crash", message: "The agent exited with code 2: unknown option --x" },
      { kind: "idle", message: "The agent printed nothing for 0.1 s." },
    ]);
  });
});

test.each(["claude", "codex"] as const)("%s with every edit denied has failed", async (driver) => {
  expect((await standIn({ driver }, "denied").call().outcome).failure?.kind).toBe("denied");
});

test("claude keeps both answers when a note comes during the first", async () => {
  const { outcome, progress, addNote, received } = standIn({ driver: "claude" }, "late-note").call();
  await vi.waitUntil(() => progress.length > 0, PATIENTLY);
  addNote();
  expect(await outcome).toMatchObject({
    answer: "First answer.\n\nSecond answer.",
    usage: { outputTokens: 100 },
  });
  expect(received).toEqual([NOTE.id]);
});

test("claude is given its settings and its budget, and reports reaching that", async () => {
  const { call, argsAt } = standIn(
    { driver: "claude", model: "opus", args: ["--effort", "low"], permissions: "auto" },
    "budget",
  );
  expect((await call({ maxCostUsd: 0.02 }).outcome).failure?.kind).toBe("budget");
  expect(argsAt(0)).toMatch(/--effort low .*--model opus --permission-mode auto .*--max-budget-usd 0.02$/);
  expect(argsAt(0)).not.toContain("--allowedTools");
});

test("claude's call lasts until its subagent in the background has reported", async () => {
  expect((await standIn({ driver: "claude" }, "subagent").call().outcome).answer).toBe("Waiting.\n\nDone.");
});

test("claude's killed call has its cost, and the next counts only its own", async () => {
  const { call } = standIn({ driver: "claude" }, "killed");
  const { usage, conversation } = await call({ maxCostUsd: 1 }).outcome;
  const next = await call({ conversation, maxCostUsd: 1 }).outcome;
  expect([usage.costUsd, next.usage.costUsd]).toEqual([0.005, 0.005]);
});

test("a claude that is too old is as good as missing", async () => {
  const refusal = [{ stderr: "error: unknown option '--permission-prompts'" }, { exit: 1 }];
  expect((await standIn({ driver: "claude" }, refusal).call().outcome).failure).toEqual({
    kind: "missing",
    message: expect.stringContaining("2.1.259 or later"),
  });
});

test("codex with no credit needs a person", async () => {
  expect((await standIn({ driver: "codex" }, "no-credit").call().outcome).failure?.kind).toBe("auth");
});

test("codex is told what its sandbox forbids, and may change the whole worktree", async () => {
  const { call, sent, root } = standIn({ driver: "codex" }, "edit-and-resume");
  await call({ worktree: root }).outcome;
  const { input, sandboxPolicy } = sent.find(({ method }) => method === "turn/start").params;
  expect(input[1].text).toMatch(/read-only.*no network/);
  expect(sandboxPolicy).toMatchObject({ writableRoots: [root], networkAccess: false });
});

test("opencode is prompted on when a refusal ends its turn", async () => {
  const { call, sent } = standIn({ driver: "opencode" }, "refusal");
  const { answer, failure } = await call().outcome;
  expect({ answer, failure }).toEqual({ answer: DONE, failure: undefined });
  expect(JSON.stringify(sent)).toMatch(/"optionId":"reject".*not permitted/);
});

test.each([{ driver: "cmd" }, { driver: "acp", command: [] }, { driver: "constructor" }])(
  "%j is refused",
  (spec) => {
    expect(() => createAgent(spec as never)).toThrow(AgentSpecError);
  },
);
