import { type ContextPack, InferenceError, type InferenceProvider } from "@correx/inference";
import { z } from "zod";
import type { Settings } from "./config.js";
import { BudgetTooSmallError } from "./errors.js";
import type { Tool } from "./tools.js";

/** A model's own tokenizer may count more than the router's. */
const TOKENIZER_MARGIN = 1.1;
/** A chat template wraps each message in tokens of its own. */
const TOKENS_PER_ENTRY = 4;
/** Code and JSON take more tokens than prose does. */
const BYTES_PER_TOKEN = 3;
/** The room for one turn's results, however large the window, and when it is unknown. */
const RESULT_TOKENS = { most: 32_000, unknownWindow: 8000 };

/** The budget for a provider: half of its window, within the settings' bounds. */
export function budgetFor(
  { contextWindow = 0 }: InferenceProvider,
  settings: Settings,
  hasTools: boolean,
): number {
  const cap = (hasTools ? settings.maxToolsBudget : settings.maxTokenBudget) ?? 0;
  return Math.max(settings.tokenBudget, Math.min(cap, Math.floor(contextWindow / 2)));
}

/** The tokens that a pack must leave free in a turn with tools: for the reply and the definitions, and for results. */
export function toolReserve(
  { contextWindow }: InferenceProvider,
  tools: readonly Tool[],
  maxTokens: number,
): { readonly fixed: number; readonly results: number } {
  if (contextWindow === undefined) return { fixed: maxTokens, results: 0 };
  const definitions = tools.map(({ name, summary, input }) => [
    name,
    summary,
    z.toJSONSchema(input, { io: "input", unrepresentable: "any" }),
  ]);
  return {
    fixed: maxTokens + Math.ceil(Buffer.byteLength(JSON.stringify(definitions)) / BYTES_PER_TOKEN),
    results: Math.min(RESULT_TOKENS.most, Math.floor(contextWindow / 4)),
  };
}

/** The room that a window has for results, beside a pack and `fixed` tokens. */
export function resultRoomBytes(
  { contextWindow }: InferenceProvider,
  pack: ContextPack,
  fixed: number,
): number {
  const free =
    contextWindow === undefined ? RESULT_TOKENS.unknownWindow : contextWindow - fixed - estimate(pack);
  return Math.floor(Math.min(RESULT_TOKENS.most, free) * BYTES_PER_TOKEN);
}

/** The pack, or a smaller one from `build`, such that `reserved` tokens fit too in the provider's window. */
export async function fitWindow(
  pack: ContextPack,
  { id, contextWindow }: InferenceProvider,
  reserved: number,
  build: (tokenBudget: number) => Promise<ContextPack>,
): Promise<ContextPack> {
  if (contextWindow === undefined) return pack;
  const room = contextWindow - reserved;
  let fitted = pack;
  try {
    for (let budget = pack.totalTokens; estimate(fitted) > room && budget > 0; ) {
      budget = Math.max(0, Math.floor((Math.min(budget, fitted.totalTokens) * room) / estimate(fitted)));
      fitted = await build(budget);
    }
    return fitted;
  } catch (cause) {
    if (!(cause instanceof BudgetTooSmallError)) throw cause;
    // The margins are guesses, so they alone never refuse a question.
    if (cause.neededTokens <= room) return build(cause.neededTokens);
    throw new InferenceError(
      "context_overflow",
      `The message, with the instructions and the status, needs ${cause.neededTokens} tokens and the reply up to ${reserved}, but the window of ${id} holds ${contextWindow}. Shorten the message, lower maxTokens or use a larger model.`,
      { providerId: id, cause },
    );
  }
}

function estimate({ totalTokens, entries }: ContextPack): number {
  return totalTokens * TOKENIZER_MARGIN + entries.length * TOKENS_PER_ENTRY;
}
