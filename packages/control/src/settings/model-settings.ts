import type { OpenAICompatibleOptions } from "@correx/inference/openai-compatible";
import { z } from "zod";
import { count, duration, named, oneOf, table, text, toggle } from "./fields.js";

/** One `[[models]]` entry. Keys are named, and read from the environment only when the model is used. */
export interface ModelSettings {
  readonly provider: "openai-compatible" | "anthropic";
  readonly apiKeyEnv?: string;
  /** Headers whose values are in the environment, by the variable's name. */
  readonly headersEnv?: Readonly<Record<string, string>>;
  /** The longest reply, reasoning included. */
  readonly maxTokens?: number;
  /** Whether it may look up code and output. By default only a model on loopback may. */
  readonly lookUp?: boolean;
  readonly options: Omit<OpenAICompatibleOptions, "apiKey" | "baseUrl"> & { readonly baseUrl?: string };
}

/** Not `ANTHROPIC_API_KEY`, which Claude Code would see too, and bill in place of a subscription. */
export const ANTHROPIC_KEY = "CORREX_ANTHROPIC_API_KEY";

const looksLikeKey = (value: string): boolean =>
  !/^[A-Za-z_]\w*$/.test(value) || value.split("_").some((part) => part.length >= 16 && /\d/.test(part));

const variableName = text.refine(
  (value) => !looksLikeKey(value),
  'must be the name of an environment variable, such as "OPENAI_API_KEY", and not the key itself.',
);

const baseUrl = text
  .refine((value) => /^https?:\/\//i.test(value) && URL.canParse(value), {
    error: 'must be a URL such as "http://127.0.0.1:11434/v1".',
    abort: true,
  })
  .refine((value) => {
    const { username, password, search } = new URL(value);
    return !username && !password && !/(key|token|secret)=/i.test(search);
  }, "holds a password or a key. Take it out, and name its variable in api_key_env or headers_env.");

/** Reads one `[[models]]` entry. */
export const modelSchema: z.ZodType<ModelSettings> = table({
  provider: oneOf(["openai-compatible", "anthropic"]).default("openai-compatible"),
  model: text,
  base_url: baseUrl.optional(),
  api_key_env: variableName.optional(),
  max_tokens: count(1, 1_000_000).optional(),
  context_window: count(1024, 100_000_000).optional(),
  look_up: toggle.optional(),
  timeout: duration.optional(),
  idle_timeout: duration.optional(),
  sampling: oneOf(["both", "temperature", "none"]).optional(),
  reasoning: oneOf(["auto", "unopened", "none"]).optional(),
  instructions_role: oneOf(["system", "user"]).optional(),
  max_tokens_field: oneOf(["max_tokens", "max_completion_tokens"]).optional(),
  extra_body: named(z.unknown()).optional(),
  headers: named(text).optional(),
  headers_env: named(variableName).optional(),
})
  .superRefine((entry, context) => {
    const refuse = (key: string, message: string): void =>
      context.addIssue({ code: "custom", path: [key], message });
    if (entry.provider === "anthropic") {
      for (const key of ["max_tokens_field", "extra_body"] as const) {
        if (entry[key] !== undefined)
          refuse(key, 'is only for the provider "openai-compatible". Take it out.');
      }
    } else if (entry.base_url === undefined) {
      refuse("base_url", 'is missing. It must be a URL such as "http://127.0.0.1:11434/v1".');
    }
  })
  .transform((entry) => ({
    provider: entry.provider,
    apiKeyEnv:
      entry.api_key_env ?? (entry.provider === "anthropic" && !entry.base_url ? ANTHROPIC_KEY : undefined),
    headersEnv: entry.headers_env,
    maxTokens: entry.max_tokens,
    lookUp: entry.look_up,
    options: {
      model: entry.model,
      baseUrl: entry.base_url,
      contextWindow: entry.context_window,
      timeoutMs: entry.timeout,
      idleTimeoutMs: entry.idle_timeout,
      sampling: entry.sampling,
      reasoning: entry.reasoning,
      instructionsRole: entry.instructions_role,
      maxTokensField: entry.max_tokens_field,
      extraBody: entry.extra_body,
      headers: entry.headers,
    },
  }));
