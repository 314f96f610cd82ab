import { SecretFilter } from "@correx/events/secrets";
import { InferenceError, type InferenceErrorCode } from "../errors.js";
import { DEFAULT_COOL_DOWN_MS } from "../failover-policy.js";
import { failureFacts } from "./failure-facts.js";

/** The request that failed. */
export interface FailureContext {
  readonly providerId: string;
  readonly baseUrl: string | undefined;
  /** Whether the server had begun to stream. */
  readonly streaming: boolean;
  readonly redact: (words: string) => string;
}

interface Diagnosis {
  readonly code: InferenceErrorCode;
  readonly statuses?: readonly number[];
  /** Matched against the error's type and code, and the server's message. */
  readonly says?: RegExp;
  readonly what: string;
  readonly advice: string;
}

const refused = (says: RegExp, advice: string): Diagnosis => ({
  code: "invalid_request",
  says,
  what: "refused the request",
  advice,
});

const DOWN: Diagnosis = {
  code: "unavailable",
  says: /overloaded|\bapi_error|server_error|unavailable_error/i,
  what: "is unavailable",
  advice: "Try again later.",
};

/** The first row that matches decides. */
const DIAGNOSES: readonly Diagnosis[] = [
  {
    // OpenAI sends this as a 429 and Anthropic as a 400, but neither waiting nor another request helps.
    code: "auth",
    statuses: [402],
    says: /insufficient_quota|billing_error|credit balance is too low/i,
    what: "has no credit left",
    advice: "Check the account's billing.",
  },
  {
    code: "auth",
    statuses: [401, 403],
    says: /authentication_error|permission_error|invalid_api_key/i,
    what: "refused access",
    advice: "Check the API key and what it may use.",
  },
  { code: "rate_limited", statuses: [429], says: /rate_limit/i, what: "is rate limited", advice: "" },
  {
    // In order: OpenAI, vLLM and OpenRouter; llama.cpp; Anthropic; Gemini; the wording of others.
    code: "context_overflow",
    statuses: [413],
    says: /context_length_exceeded|maximum context length|exceed_context_size|prompt is too long|input token count.{0,40}exceeds|exceed.{0,40}context (?:size|length|window|limit)|context (?:size|length|window).{0,20}exceeded/i,
    what: "cannot hold the request",
    advice: "Send less, lower `maxTokens`, or use a model with a larger window.",
  },
  {
    code: "timeout",
    statuses: [408, 504],
    says: /timeout_error|UND_ERR_(?:HEADERS|BODY)_TIMEOUT/,
    what: "timed out",
    advice: "Try again later.",
  },
  {
    // In order: Ollama and DeepSeek; OpenRouter; llama.cpp and vLLM; Groq and others; OpenAI and strict gateways.
    code: "tools_unsupported",
    says: /not support (?:tool|function)|that support tool|tool(?:s param| choice) requires --|\b(?:tools?|tool[ _](?:use|calling|choice)|function calling)\W{1,3}(?:(?:is|are) )?(?:not supported|unsupported|not enabled)|(?:unsupported|unrecognized|unknown) (?:param|request argument|field).{0,20}\btool(?:s|_choice)\b(?![.[])/i,
    what: "does not take tools",
    advice: "Turn on the server's tool calling, or use a model that has it.",
  },
  refused(/max_tokens.{0,80}max_completion_tokens/i, 'Set `maxTokensField` to "max_completion_tokens".'),
  refused(
    /max_completion_tokens.{0,40}(?:unsupported|not permitted|unknown)/i,
    'Set `maxTokensField` to "max_tokens".',
  ),
  refused(/temperature.{0,20}top_p.{0,40}both/i, 'Set `sampling` to "temperature".'),
  refused(/(?:temperature|top_p).{0,40}(?:not support|deprecated)/i, 'Set `sampling` to "none".'),
  refused(/system (?:role|message).{0,20}not supported/i, 'Set `instructionsRole` to "user".'),
  refused(/response_format/i, 'Check the schema, or set `jsonMode` to "object" or "prompt".'),
  {
    code: "invalid_request",
    statuses: [404, 405],
    what: "was not found",
    advice: "Check the model's name, and the base URL, which usually ends in /v1.",
  },
  {
    code: "invalid_request",
    statuses: [301, 302, 303, 307, 308],
    what: "has moved",
    advice: "Redirects are not followed: set the base URL to the new address.",
  },
];

const BROKEN: Diagnosis = {
  code: "broken_reply",
  what: "sent a broken reply",
  advice: "Try again, and if it recurs see the server's log.",
};
const NOT_A_STREAM: Diagnosis = {
  code: "broken_reply",
  what: "did not stream a reply",
  advice: "Check the server, and the base URL, which usually ends in /v1.",
};
const UNREACHABLE: Diagnosis = {
  code: "unavailable",
  what: "could not be reached",
  advice: "Check that the server is running and that its address is right.",
};
const REFUSED: Diagnosis = {
  code: "invalid_request",
  what: "refused the request",
  advice: "Check the model's name and settings.",
};

/** Turns an AI SDK failure into a typed one. The SDK's own error holds the request, so it is not the cause. */
export function diagnose(error: unknown, context: FailureContext): InferenceError {
  const { providerId, baseUrl, redact } = context;
  const { status, words, labels, headers } = failureFacts(error);
  const said = `${labels} ${words}`;
  const { code, what, advice } =
    DIAGNOSES.find((row) => row.statuses?.includes(status ?? 0) || row.says?.test(said)) ??
    byDefault(status, said, context.streaming, Object.keys(headers).length > 0);
  const wait =
    retryAfterMs(headers, Date.now()) ?? (code === "rate_limited" ? DEFAULT_COOL_DOWN_MS : undefined);
  const quote = redact(words);
  const where = [baseUrl, status && `status ${status}`].filter(Boolean).join(", ");
  const finding = `${providerId} ${what}${where && ` (${where})`}${quote && `: ${quote}`}`;
  const next = wait === undefined ? advice : `Try again in ${Math.ceil(wait / 1000)} s.`;
  return new InferenceError(code, `${finding.replace(/(?<![.!?…])$/, ".")} ${next}`, {
    providerId,
    retryAfterMs: wait,
    cause: Object.assign(new Error(quote), { status, code: redact(labels) || undefined }),
  });
}

function byDefault(
  status: number | undefined,
  said: string,
  streaming: boolean,
  responded: boolean,
): Diagnosis {
  if (status !== undefined) return status >= 500 ? DOWN : REFUSED;
  if (DOWN.says?.test(said)) return DOWN;
  if (streaming) return BROKEN;
  return responded ? NOT_A_STREAM : UNREACHABLE;
}

const MIN_WAIT_MS = 1_000;
const MAX_WAIT_MS = 3_600_000;
const NUMBER = /^\d+(?:\.\d+)?$/;
const HAS_CLOCK_TIME = /\d\d:\d\d:\d\d/;

/** The wait that a response's headers ask for, kept between a second and an hour, if they make sense. */
function retryAfterMs(headers: Readonly<Record<string, unknown>>, now: number): number | undefined {
  const header = (name: string) => String(headers[name] ?? "").trim();
  const after = header("retry-after");
  let wait = Number.NaN;
  if (NUMBER.test(header("retry-after-ms"))) wait = Number(header("retry-after-ms"));
  else if (NUMBER.test(after)) wait = Number(after) * 1000;
  // A date is on the server's clock, which may differ from this one.
  else if (HAS_CLOCK_TIME.test(after)) wait = Date.parse(after) - (Date.parse(header("date")) || now);
  return Number.isNaN(wait) ? undefined : Math.ceil(Math.min(Math.max(wait, MIN_WAIT_MS), MAX_WAIT_MS));
}

const MAX_QUOTE_CHARS = 500;
const MIN_PROMPT_LINE_CHARS = 12;

/** Makes a server's words fit for an error: one short line, with no key, prompt or terminal control. */
export function redact(words: string, secrets: readonly string[], prompt: readonly string[]): string {
  const filter = new SecretFilter();
  for (const secret of secrets) filter.add(secret);
  let text = filter.hide(words, "[key]");
  for (const line of prompt.flatMap((message) => message.split("\n"))) {
    if (line.trim().length < MIN_PROMPT_LINE_CHARS) continue;
    for (const spelling of spellings(line.trim())) text = text.replaceAll(spelling, "[prompt]");
  }
  const characters = [
    ...filter
      .hideInError(text, "[key]")
      .replace(/[\s\p{Cc}\p{Bidi_Control}]+/gu, " ")
      .trim(),
  ];
  return characters.slice(0, MAX_QUOTE_CHARS).join("") + (characters.length > MAX_QUOTE_CHARS ? "…" : "");
}

/** A server may echo text as it is, or as the JSON that it came in. */
function spellings(text: string): string[] {
  return [...new Set([text, JSON.stringify(text).slice(1, -1)])];
}
