import type { ProviderOptions } from "../provider-options.js";

/** Whether a model's replies begin with reasoning that has no opening tag. */
export type ReasoningHabit = "unknown" | "unopened" | "plain";

/** How a model differs from the common protocol. */
export interface Quirks {
  readonly sampling: NonNullable<ProviderOptions["sampling"]>;
  readonly instructionsRole: NonNullable<ProviderOptions["instructionsRole"]>;
  readonly maxTokensField: "max_tokens" | "max_completion_tokens";
  readonly jsonMode: "schema" | "object" | "prompt";
  readonly habit: ReasoningHabit;
  /** The ids of tool calls that the model accepts. */
  readonly callIds: RegExp;
}

const NO_QUIRKS: Quirks = {
  sampling: "both",
  instructionsRole: "system",
  maxTokensField: "max_tokens",
  jsonMode: "schema",
  habit: "unknown",
  callIds: /./,
};

/** Every row that matches applies, and a later one wins. Gateways put a prefix before a name. */
const QUIRKS: readonly { model: RegExp; has: Partial<Quirks>; reason: string }[] = [
  {
    model: /claude|gemini|(?:^|[/:.])gpt-\d/i,
    has: { habit: "plain" },
    reason: "These hosted models never write their reasoning into the text.",
  },
  {
    model: /claude/i,
    has: { sampling: "temperature" },
    reason: "Since Opus 4.1, Claude answers 400 to temperature and top_p together.",
  },
  {
    model: /claude-(?:opus-4[-.][7-9]|[a-z]+-[5-9])(?!\d)/i,
    has: { sampling: "none" },
    reason: "Since Opus 4.7, Claude accepts no sampling parameter.",
  },
  {
    model: /(?:^|[/:.])(?:o[1-9]|gpt-[5-9])(?:$|[-.:])/i,
    has: { sampling: "none", maxTokensField: "max_completion_tokens", habit: "plain" },
    reason: "OpenAI's reasoning models refuse max_tokens, and any temperature or top_p but their own.",
  },
  {
    model: /deepseek-r1|qwq|qwen.*thinking/i,
    has: { habit: "unopened" },
    reason: "Their templates end the prompt with <think>, so the reply has only the closing tag.",
  },
  {
    model: /^deepseek-(?:chat|reasoner|(?:v\d-)?(?:pro|flash))$/i,
    has: { jsonMode: "object" },
    reason: "DeepSeek's API has json_object but not json_schema.",
  },
  {
    model: /claude/i,
    has: { callIds: /^[\w-]+$/ },
    reason: "Claude refuses other characters in a tool call's id, which Kimi's ids have.",
  },
  {
    model: /(?:mi[sx]|mini|magi|dev|code)s?tral/i,
    has: { callIds: /^[a-z\d]{9}$/i },
    reason: "Mistral's templates raise an error unless a tool call's id is nine letters and digits.",
  },
  {
    model: /gemma-?2(?!\d)/i,
    has: { instructionsRole: "user" },
    reason: "Gemma 2's template raises an error on a system message.",
  },
];

/** What is known of a model by its name. */
export function quirksOf(model: string): Quirks {
  return Object.assign({}, NO_QUIRKS, ...QUIRKS.filter((row) => row.model.test(model)).map((row) => row.has));
}
