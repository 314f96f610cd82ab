import type { GenerationConfig } from "@correx/inference";
import { checkCount, checkRange } from "./input.js";
import { checkTools, type Tool } from "./tools.js";

/** With the default reply this makes 4,096 tokens, which every model's limit on output allows. */
const REASONING_TOKENS = 3584;
const MAX_TIMER_MS = 2 ** 31 - 1;

/** How the router talks to a model. */
export interface RouterConfig {
  /** The most tokens that a model is shown. 3,000 by default, so that a reply fits too in a window of 4,096. */
  readonly tokenBudget?: number;
  /**
   * Lets the budget grow to half of the model's window, up to this. 16,000 by default if there are tools and
   * no `tokenBudget`; otherwise the budget is fixed.
   */
  readonly maxTokenBudget?: number;
  /** By default temperature 0.7, topP 0.9 and maxTokens 512. Unless you set maxTokens, a model also gets room to reason. */
  readonly generation?: Partial<GenerationConfig>;
  /** Records each `CHAT` exchange in the log, so that later ones can refer to it. Off by default. */
  readonly rememberChat?: boolean;
  /** What a model with `ToolCalling` can look up or propose in `CHAT` mode. */
  readonly tools?: readonly Tool[];
  /** How many times a model may call tools before it must answer. 6 by default. */
  readonly maxToolRounds?: number;
  /** How long one call of a tool may take. 30,000 by default. */
  readonly toolTimeoutMs?: number;
}

/** A config with nothing left out. */
export interface Settings extends Required<Omit<RouterConfig, "maxTokenBudget">> {
  readonly maxTokenBudget: number | undefined;
  /** `maxTokenBudget` for a message that comes with tools. */
  readonly maxToolsBudget: number | undefined;
  readonly reasoningTokens: number | undefined;
  readonly generation: GenerationConfig;
}

/** Checks a config and fills in its defaults. */
export function settingsOf(config: RouterConfig): Settings {
  const { tokenBudget = 3000, maxTokenBudget, generation = {}, rememberChat = false } = config;
  const { tools = [], maxToolRounds = 6, toolTimeoutMs = 30_000 } = config;
  const { temperature = 0.7, topP = 0.9, maxTokens = 512 } = generation;
  checkCount("tokenBudget", tokenBudget);
  checkCount("generation.maxTokens", maxTokens);
  checkRange("generation.temperature", temperature, 2);
  checkRange("generation.topP", topP, 1);
  if (maxTokenBudget !== undefined) checkCount("maxTokenBudget", maxTokenBudget);
  checkTools(tools);
  checkCount("maxToolRounds", maxToolRounds);
  checkCount("toolTimeoutMs", toolTimeoutMs);
  checkRange("toolTimeoutMs", toolTimeoutMs, MAX_TIMER_MS);
  return {
    tokenBudget: config.tokenBudget ?? Math.min(tokenBudget, maxTokenBudget ?? Infinity),
    maxTokenBudget,
    maxToolsBudget: maxTokenBudget ?? (config.tokenBudget === undefined ? 16_000 : undefined),
    generation: { temperature, topP, maxTokens },
    reasoningTokens: generation.maxTokens === undefined ? REASONING_TOKENS : undefined,
    rememberChat,
    tools,
    maxToolRounds,
    toolTimeoutMs,
  };
}
