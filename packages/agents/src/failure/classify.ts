import { SecretFilter } from "@correx/events/secrets";
import { plainText } from "@correx/workspace";
import type { AgentFailure, AgentFailureKind } from "../agent.js";
import { resetTime } from "./reset-time.js";

const MAX_MESSAGE_CHARS = 600;
const MAX_READ_CHARS = 8_000;

/** A status counts only beside a word that says it is one: a stack trace has line numbers too. */
const status = (codes: string): string => `\\b(?:status|code|error|http)\\W{1,4}(?:${codes})\\b`;

/** The first that matches decides. */
const WORDINGS: readonly (readonly [AgentFailureKind, readonly string[]])[] = [
  // Like a refused login, an empty account needs a person, and waiting does not help.
  [
    "auth",
    [
      "credit balance is too low|insufficient.(?:quota|credits|balance)",
      "(?:out of credits|spend cap)(?!.*(?:resets?|try again) )",
      "quota exceeded\\. check your plan and billing|to use codex with your chatgpt plan",
    ],
  ],
  [
    "usage_limit",
    [
      "hit your [\\w -]{0,30}(?:limit|cap)|out of (?:extra usage|usage|credits)",
      "(?:usage|rate|session|hour|weekly|daily).?limit",
      "quota (?:will reset|exceeded)|(?:exceeded|exhausted) your [\\w ]{0,20}(?:quota|capacity)",
      "resource.(?:has been )?exhausted|too many requests",
      status("429"),
    ],
  ],
  [
    "auth",
    [
      "(?:invalid|incorrect|missing|no) (?:x-)?api.?key|api.?key (?:is )?(?:not valid|invalid|missing|expired)",
      "unauthori[sz]ed|not logged in|please run /login|authentication.(?:failed|required|error)",
      "token (?:has )?expired|missing environment variable",
      status("401|403"),
    ],
  ],
  ["context_overflow", ["prompt is too long|context.(?:window|length)|exceeds the maximum number of tokens"]],
  [
    "server",
    [
      "overloaded|high demand|at capacity|internal.?server.?error|bad.?gateway|service.?unavailable|gateway.?time",
      "ECONNRE(?:SET|FUSED)|ETIMEDOUT|ENOTFOUND|EAI_AGAIN|E(?:NET|HOST)UNREACH|ENETDOWN|APITimeoutError",
      "fetch failed|socket hang up|stream disconnected|error sending request|request timed out",
      "connect(?:ion)?.?(?:error|refused|reset|failed|timed out)|(?:unable to|failed to|cannot|could not) connect",
      "network (?:error|is unreachable|is down)|no route to host",
      "could not resolve host|no such host|failure in name resolution|(?:service|servname provided, or) not known",
      status("5\\d\\d"),
    ],
  ],
];
const PATTERNS = WORDINGS.map(([kind, parts]) => [kind, new RegExp(parts.join("|"), "i")] as const);

/** What an HTTP status from a model's server means, where it alone tells. */
export function kindOfStatus(code: unknown): AgentFailureKind | undefined {
  if (code === 401 || code === 402 || code === 403) return "auth";
  if (code === 429) return "usage_limit";
  if (code === 413) return "context_overflow";
  return typeof code === "number" && code >= 500 && code < 600 ? "server" : undefined;
}

/** What an error's text means. Never give it an agent's prose. */
export function kindOfText(text: string): AgentFailureKind | undefined {
  return PATTERNS.find(([, pattern]) => pattern.test(text))?.[0];
}

/** Makes a failure of an error's text. What structured fields told, given as `kind` and `resetsAtSeconds`, comes first. */
export function classify(error: string, kind?: AgentFailureKind, resetsAtSeconds?: number): AgentFailure {
  const text = plainText(error.slice(-MAX_READ_CHARS));
  const failure = { kind: kind ?? kindOfText(text) ?? "crash", message: shorten(text) };
  if (failure.kind !== "usage_limit") return failure;
  const reset = new Date(
    resetsAtSeconds ? resetsAtSeconds * 1000 : (resetTime(text, Date.now()) ?? Number.NaN),
  );
  // Also false for a date that is not one.
  return reset.getUTCFullYear() <= 9999 ? { ...failure, resetsAt: reset.toISOString() } : failure;
}

function shorten(text: string): string {
  const line = new SecretFilter(process.env).hideInError(text).replace(/\s+/g, " ").trim();
  const half = MAX_MESSAGE_CHARS / 2;
  return line.length <= MAX_MESSAGE_CHARS ? line : `${line.slice(0, half - 1)}…${line.slice(-half)}`;
}
