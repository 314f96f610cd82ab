import fc from "fast-check";
import { expect, onTestFinished, test, vi } from "vitest";
import { classify, kindOfStatus } from "./classify.js";

test.each([
  ["You've hit your weekly limit · resets Nov 10, 7pm (UTC)", "usage_limit"],
  ["You’ve hit your usage limit.", "usage_limit"],
  ["Your quota will reset after 8h44m7s.", "usage_limit"],
  ["exceeded retry limit, last status: 429", "usage_limit"],
  ["Out of extra usage, resets 11pm", "usage_limit"],
  ["You're out of credits · resets 11pm (UTC)", "usage_limit"],
  ["Your workspace is out of credits. Add credits to continue.", "auth"],
  ["Quota exceeded. Check your plan and billing details.", "auth"],
  ["Quota exceeded for metric: requests per minute", "usage_limit"],
  ["Not logged in · Please run /login", "auth"],
  ["Credit balance is too low", "auth"],
  ["API Error: 401", "auth"],
  ["Prompt is too long", "context_overflow"],
  ["API Error: 529 Overloaded", "server"],
  ["connect ECONNREFUSED 127.0.0.1:1", "server"],
  ["litellm.APIConnectionError: OpenAIException", "server"],
  ["anthropic.InternalServerError: Error code: 529", "server"],
  ["openai.APITimeoutError: Request timed out.", "server"],
  ["OSError: [Errno 101] Network is unreachable", "server"],
  ["httpx.ConnectError: [Errno -3] Temporary failure in name resolution", "server"],
  ["socket.gaierror: [Errno 8] nodename nor servname provided, or not known", "server"],
  ["curl: (6) Could not resolve host: models.invalid", "server"],
  ["curl: (22) The requested URL returned error: 503", "server"],
  ["dial tcp 127.0.0.1:1: connect: connection refused", "server"],
  ["Error: socket hang up", "server"],
  ["agent.js:401:7 failed 429 tests in 500 ms", "crash"],
])("%s is %s", (message, kind) => {
  expect(classify(message)).toMatchObject({ kind, message });
});

test("structured fields outrank the words", () => {
  expect(classify("Invalid API key, try again in 2 hours", kindOfStatus(429), 60)).toMatchObject({
    kind: "usage_limit",
    resetsAt: "1970-01-01T00:01:00.000Z",
  });
  expect([401, 413, 503, 400, "401"].map(kindOfStatus)).toEqual([
    "auth",
    "context_overflow",
    "server",
    undefined,
    undefined,
  ]);
});

test("no secret is repeated", () => {
  vi.stubEnv("ACME_API_KEY", "plain-looking");
  onTestFinished(() => void vi.unstubAllEnvs());
  const error =
    "plain-looking sk-ant-api03-abcdef Bearer abcdefghijklmn https://me:hunter2@host/?key=abcdefghi";
  expect(classify(error).message).toBe(
    "[redacted] [redacted] Bearer [redacted] https://me:[redacted]@host/?key=[redacted]",
  );
});

test("any text gives a short, plain message and a valid date or none", () => {
  const words = [
    "usage limit ",
    "resets ",
    "try again in ",
    "Feb 31, ",
    "9999999999999999",
    "1.2.",
    " days",
    "7pm",
    " (UTC)",
    "\x1b[",
    "\r",
  ];
  fc.assert(
    fc.property(fc.string({ unit: fc.constantFrom(...words), maxLength: 200, size: "max" }), (error) => {
      const { message, resetsAt = "2000-01-01T00:00:00.000Z" } = classify(error);
      expect(message).toMatch(/^[ -~…]{0,600}$/);
      expect(new Date(resetsAt).toISOString()).toBe(resetsAt);
    }),
    { seed: 5, numRuns: 300 },
  );
});
