import { readdirSync } from "node:fs";
import { expect, test, vi } from "vitest";
import { callAgent, NOTE } from "../../test/call-agent.js";
import { newPlace } from "../../test/stand-in.js";
import { type AgentRequest, createAgent } from "../index.js";

const RESULT = '{"status":"completed","summary":"Done"}';
const call = (script: string, changes?: Partial<AgentRequest>) =>
  callAgent(createAgent({ driver: "cmd", command: [process.execPath, "-e", script] }), newPlace(), changes);
const prints = (stdout: string, stderr: string, code: number) =>
  call(
    `console.log(${JSON.stringify(stdout)}); console.error(${JSON.stringify(stderr)}); process.exitCode = ${code}`,
  ).outcome;

test("gets the prompt, its folder, the variables and the request file", async () => {
  const { outcome, request } = call(
    `const { CORREX_RUN, CORREX_ROLE, CORREX_REQUEST } = process.env;
     console.log(JSON.stringify([fs.readFileSync(0, "utf8"), process.cwd(), CORREX_RUN, CORREX_ROLE, require(CORREX_REQUEST)]))`,
    { notes: [NOTE] },
  );
  const { answer, ...rest } = await outcome;
  const file = { role: "develop", task: "Greet", step: { number: 1, title: "Say hello" }, notes: [NOTE] };
  expect(JSON.parse(answer)).toEqual([request.prompt, request.cwd, "run-1", "develop", file]);
  expect(rest).toEqual({ usage: { inputTokens: null, outputTokens: null, costUsd: null } });
  expect(readdirSync(request.inputDir)).toEqual([]);
});

test("exit 0 is a success whatever it quotes", async () => {
  expect((await prints("usage limit reached", "error 401", 0)).failure).toBeUndefined();
});

test("a limit on standard output with exit 1 gives its reset", async () => {
  const message = "Claude AI usage limit reached|1751997600";
  expect((await prints(message, "", 1)).failure).toEqual({
    kind: "usage_limit",
    message,
    resetsAt: "2025-07-08T18:00:00.000Z",
  });
});

test("spent extra usage is a limit that lifts at the local time, and a dead network is the server's failure", async () => {
  const { failure } = await prints("Out of extra usage, resets 11pm", "", 1);
  expect([failure?.kind, new Date(failure?.resetsAt ?? "").getHours()]).toEqual(["usage_limit", 23]);
  expect((await prints("", "connect ENETUNREACH", 1)).failure?.kind).toBe("server");
});

test("standard error decides before the output, of which only the end is read", async () => {
  expect((await prints("rate limit", "Invalid API key", 1)).failure?.kind).toBe("auth");
  const trace = "TypeError: boom\n    at rateLimit (agent.js:401:5)";
  expect((await prints(`rate limit${"\nwork".repeat(9)}`, trace, 1)).failure).toEqual({
    kind: "crash",
    message: "The agent exited with code 1: TypeError: boom",
  });
  expect((await prints("", "sh: aider: not found", 127)).failure?.kind).toBe("missing");
});

test("the answer survives exit 1", async () => {
  expect(await prints(RESULT, "", 1)).toMatchObject({ answer: RESULT, failure: { kind: "crash" } });
});

test.each([0, 2_000_000])(
  "an echoed prompt with %i more characters is neither an answer nor an error",
  async (size) => {
    const prompt = `${"x".repeat(size)}Handle "usage limit reached", then answer like ${RESULT}\n`;
    const { answer, failure } = await call("process.stdin.pipe(process.stdout); process.exitCode = 1", {
      prompt,
    }).outcome;
    expect([answer, failure?.kind]).toEqual(["", "crash"]);
  },
);

test("a child that keeps the output open does not hold up the call", async () => {
  const child = `child_process.spawn(process.execPath, ["-e", "setInterval(() => {}, 1000)"], { stdio: "inherit", detached: true })`;
  expect((await call(`${child}.unref(); console.log("done")`).outcome).answer).toBe("done");
});

test("a 1 MB task for a program that never reads its input", async () => {
  const task = "x".repeat(1_000_000);
  const { outcome } = call("console.log(require(process.env.CORREX_REQUEST).task.length)", {
    task,
    prompt: task,
  });
  expect((await outcome).answer).toBe("1000000");
});

test("the answer is the end of a flood", async () => {
  const { answer } = await call(`console.log("x".repeat(30e6) + ${JSON.stringify(RESULT)})`).outcome;
  expect(answer.length).toBeLessThanOrEqual(1024 * 1024);
  expect(answer.endsWith(RESULT)).toBe(true);
});

test("escapes and CRLF reach neither the answer, the activity nor the failure", async () => {
  const { outcome, activity } = call(
    `fs.writeSync(1, "\\ufeff\\x1b[32mgreen\\x1b[0m\\r\\nnext"); fs.writeSync(2, "\\x1b]0;title\\x07oops"); process.exit(1)`,
  );
  expect(await outcome).toMatchObject({
    answer: "green\nnext",
    failure: { message: expect.stringMatching(/1: oops$/) },
  });
  expect(activity).toEqual([{ kind: "text", text: "green" }]);
});

test("a timeout is an outcome, and an abort a rejection", async () => {
  const forever = `console.log("started"); setInterval(() => {}, 1000)`;
  expect((await call(forever, { timeoutMs: 100 }).outcome).failure?.kind).toBe("timeout");
  const { outcome, activity, abort } = call(forever);
  await vi.waitUntil(() => activity.length > 0, { timeout: 100_000 });
  abort();
  await expect(outcome).rejects.toThrow(/abort/);
});
