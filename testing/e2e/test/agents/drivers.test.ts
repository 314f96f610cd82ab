import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { probeAgent } from "@correx/agents";
import { describe, expect, test, vi } from "vitest";
import { NOTE } from "../../../../packages/agents/test/call-agent.js";
import { agentMachine } from "./support/agent-machine.js";
import { CREATE, given, PATIENTLY, PROMPT, READ } from "./support/given.js";
import { inTurn } from "./support/scripted-model.js";

const WRITE = { shell: "echo hello > hello.txt" };
const DONE = { text: "Done. The log said: usage limit reached, error 401." };

/** What a program prints once it holds a note for the next request. ACP agents are interrupted instead. */
const NOTE_QUEUED = { claude: /"state":"queued".*"state":"queued"/s, codex: /"result":\{"turnId"/ };

describe.each(["claude", "codex", "gemini", "opencode"] as const)("%s", (driver) => {
  test("is the tested version", async () => {
    const { processes, env } = await agentMachine(() => DONE);
    const { version, testedVersion, found } = await probeAgent({ driver }, { processes, env });
    expect({ found, version }).toEqual({ found: true, version: testedVersion });
  });

  test("edits, answers, and resumes its conversation with usage counted once", async () => {
    const { call, has, model, repo } = await given({ driver }, "edit-and-resume", (request) => {
      if (request.conversation.includes("Anything else?")) return { text: "Nothing else." };
      return [CREATE[driver](join(repo, "made.txt")), WRITE][request.resultsAfter(PROMPT)] ?? DONE;
    });
    const first = call();
    const { conversation, usage, ...outcome } = await first.outcome;
    expect(outcome).toEqual({ answer: DONE.text });
    expect([has("made.txt"), has("hello.txt")]).toEqual([true, true]);
    expect(first.activity).toContainEqual({ kind: "file", text: join(repo, "made.txt") });
    expect(first.activity).toContainEqual({ kind: "tool", text: expect.stringContaining(WRITE.shell) });
    // opencode reports the tokens of a turn's last request only.
    if (driver !== "opencode") expect(usage).toMatchObject({ inputTokens: 3000, outputTokens: 150 });

    const second = await call({ prompt: "Anything else?", conversation }).outcome;
    expect(second.answer).toBe("Nothing else.");
    expect(model.requests.at(-1)?.conversation).toContain(DONE.text);
    const costUsd =
      driver === "claude" || driver === "opencode" ? expect.closeTo(Number(usage.costUsd) / 3, 6) : null;
    expect(second.usage).toEqual({ inputTokens: 1000, outputTokens: 50, costUsd });
  });

  test("read-only, and afresh when its conversation is gone: reads its inputs and changes nothing", async () => {
    const { call, git, model, write, root, repo } = await given({ driver }, "read-only", (request) => {
      const steps = [
        READ[driver](join(root, "inputs/diff.txt")),
        CREATE[driver](join(repo, "made.txt")),
        WRITE,
      ];
      return steps[request.resultsAfter(PROMPT)] ?? DONE;
    });
    write("inputs/diff.txt", "The contents of an input\n");
    const conversation = "11111111-1111-4111-8111-111111111111 9000 9000 9";
    const { answer, failure } = await call({ readOnly: true, conversation }).outcome;
    expect({ answer, failure }).toEqual({ answer: DONE.text, failure: undefined });
    expect(model.requests.at(-1)?.conversation).toContain("The contents of an input");
    expect(git("status", "--porcelain")).toBe("");
  });

  test("a bad key fails without the program's minutes of retries", async () => {
    const { call, model } = await given({ driver }, "bad-key", () => ({ badKey: true }));
    const { failure } = await call().outcome;
    expect(failure).toEqual({ kind: "auth", message: expect.stringMatching(/API key/) });
    expect(model.requests.length).toBeLessThanOrEqual(6);
  });

  test("a usage limit says when it lifts", async () => {
    const limitedUntil = Math.round(Date.now() / 1000) + 7200;
    const { failure } = await (await given({ driver }, "usage-limit", () => ({ limitedUntil }))).call()
      .outcome;
    expect(failure).toMatchObject({
      kind: "usage_limit",
      message: expect.stringMatching(/limit|quota|capacity/i),
    });
    if (driver === "opencode") expect(failure?.resetsAt).toBeUndefined();
    else expect(Math.abs(Date.parse(failure?.resetsAt ?? "") / 1000 - limitedUntil)).toBeLessThan(60);
  });

  test("a note sent during a tool call is in the model's next request", async () => {
    const slow = { shell: "touch running; until [ -e go ]; do sleep 0.1; done" };
    const script = inTurn(PROMPT, slow, DONE);
    const { call, has, model, write } = await given({ driver }, "note", (request) =>
      request.conversation.includes(NOTE.text) ? { text: "Tabs it is." } : script(request),
    );
    const { outcome, addNote, received, request, activity } = call();
    await vi.waitUntil(() => has("running") && activity.some(({ kind }) => kind === "tool"), PATIENTLY);
    const before = model.requests.length;
    addNote();
    if (driver === "claude" || driver === "codex") {
      await vi.waitUntil(
        () => NOTE_QUEUED[driver].test(readFileSync(request.transcriptPath, "utf8")),
        PATIENTLY,
      );
      expect(received).toEqual([]);
      write("repo/go", "");
    }
    const { answer, failure } = await outcome;
    expect({ answer, failure, received }).toEqual({
      answer: "Tabs it is.",
      failure: undefined,
      received: [NOTE.id],
    });
    expect(model.requests[before]?.conversation).toContain(NOTE.text);
    expect(model.requests[before]?.conversation).toContain(PROMPT);
  });
});

test.each([
  { driver: "claude", permissions: "manual" },
  { driver: "codex", permissions: "read-only" },
] as const)("$driver with every edit denied is not a success", async (spec) => {
  const { call, has } = await given(spec, "denied", inTurn(PROMPT, WRITE, DONE));
  expect((await call().outcome).failure?.kind).toBe("denied");
  expect(has("hello.txt")).toBe(false);
});

test("claude: a note during the final answer makes a second answer, and both are kept", async () => {
  const { call } = await given({ driver: "claude" }, "late-note", async ({ conversation }) => {
    if (conversation.includes(NOTE.text)) return { text: "Second answer." };
    addNote();
    await vi.waitUntil(
      () => NOTE_QUEUED.claude.test(readFileSync(request.transcriptPath, "utf8")),
      PATIENTLY,
    );
    return { text: "First answer." };
  });
  const { outcome, addNote, received, request } = call();
  expect(await outcome).toMatchObject({
    answer: "First answer.\n\nSecond answer.",
    usage: { outputTokens: 100 },
  });
  expect(received).toEqual([NOTE.id]);
});

test("claude: a call stops at its budget, which earlier calls do not use up", async () => {
  const { call, model } = await given({ driver: "claude" }, "budget", ({ conversation }) =>
    conversation.includes("Anything else?") ? DONE : { shell: "true" },
  );
  const { failure, conversation } = await call({ maxCostUsd: 0.02 }).outcome;
  expect(failure?.kind).toBe("budget");
  expect(model.requests.length).toBeLessThan(10);
  expect(
    (await call({ prompt: "Anything else?", conversation, maxCostUsd: 0.015 }).outcome).failure,
  ).toBeUndefined();
});

test.each([
  { driver: "claude", model: "claude-haiku-4-5", sent: "claude-haiku-4-5" },
  { driver: "codex", model: "another", sent: "another" },
  { driver: "opencode", model: "scripted/second", sent: "second" },
] as const)("$driver uses the model in its settings", async ({ driver, model: name, sent }) => {
  const { call, model } = await given({ driver, model: name }, undefined, () => DONE);
  await call().outcome;
  expect(JSON.parse(model.requests[0]?.body ?? "").model).toBe(sent);
});

test.each(["claude", "codex"] as const)(
  "an abort of %s ends its tool, and the conversation goes on later",
  async (driver) => {
    const { call, has, model, root } = await given({ driver }, undefined, ({ conversation }) =>
      conversation.includes("Go on") ? DONE : { shell: "touch running; while true; do sleep 0.1; done" },
    );
    const first = call();
    await vi.waitUntil(() => has("running"), PATIENTLY);
    first.abort();
    await expect(first.outcome).rejects.toThrow(/abort/);
    const workingDirectories = spawnSync("sh", ["-c", "readlink /proc/[0-9]*/cwd"], {
      encoding: "utf8",
    }).stdout;
    expect(workingDirectories).toContain(process.cwd());
    expect(workingDirectories).not.toContain(root);
    const { answer } = await call({ prompt: "Go on", conversation: first.progress.at(-1)?.conversation })
      .outcome;
    expect(answer).toBe(DONE.text);
    expect(model.requests.at(-1)?.conversation).toContain(PROMPT);
  },
);

test("opencode: a write outside its folder is refused, and the call goes on", async () => {
  const { call, has, root } = await given(
    { driver: "opencode" },
    "refusal",
    (request) => [CREATE.opencode(join(root, "outside.txt")), WRITE][request.resultsAfter(PROMPT)] ?? DONE,
  );
  const { answer, failure } = await call().outcome;
  expect({ answer, failure }).toEqual({ answer: DONE.text, failure: undefined });
  expect([has("../outside.txt"), has("hello.txt")]).toEqual([false, true]);
});
