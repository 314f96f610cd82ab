import type { ContextEntry, ContextPack } from "@correx/inference";
import { BudgetTooSmallError, RouterError } from "../errors.js";
import { type ChatMode, checkMode } from "../input.js";
import type { RouterState } from "../state.js";
import { instructionsFor } from "./instructions.js";
import { ItemWriter, tokensOf } from "./item-writer.js";
import { select } from "./selection.js";
import { defaultTokenCounter, type TokenCounter } from "./token-counter.js";
import { statusText } from "./wording.js";

/** What the person has just said. */
export interface ContextInput {
  readonly text?: string;
  /** `CHAT` by default. */
  readonly mode?: ChatMode;
  /** Set if the model will be offered tools. */
  readonly tools?: boolean;
}

/** Chooses what a model is shown. */
export interface RouterContextBuilder {
  /** Deterministic, and never over the budget. Throws `BudgetTooSmallError` rather than drop the person's text. */
  build(state: RouterState, tokenBudget: number, input?: ContextInput): Promise<ContextPack>;
}

/** What a context builder is made of. */
export interface RouterContextBuilderOptions {
  /** Follows the router's own instructions in both modes: what the workflow is for, its terms, a tone. */
  readonly instructions?: string;
  /** By default OpenAI's `o200k_base`, loaded on first use. */
  readonly tokenCounter?: TokenCounter;
}

/** Keeps, in order of priority: instructions, status, the person's text, notes, then stages and turns. */
export class DefaultRouterContextBuilder implements RouterContextBuilder {
  readonly #options: RouterContextBuilderOptions;
  readonly #instructions: Partial<Record<ChatMode | "TOOLS", ContextEntry>> = {};
  #writer: ItemWriter | undefined;

  constructor(options: RouterContextBuilderOptions = {}) {
    this.#options = options;
  }

  async build(
    state: RouterState,
    tokenBudget: number,
    { text = "", mode = "CHAT", tools = false }: ContextInput = {},
  ): Promise<ContextPack> {
    checkMode(mode);
    if (!Number.isFinite(tokenBudget)) {
      throw new RouterError("invalid_argument", `tokenBudget must be a finite number; got ${tokenBudget}.`);
    }
    this.#writer ??= new ItemWriter(this.#options.tokenCounter ?? (await defaultTokenCounter()));
    const writer = this.#writer;
    const kind = tools && mode === "CHAT" ? "TOOLS" : mode;
    this.#instructions[kind] ??= writer.entry(
      "instructions",
      "system",
      instructionsFor(mode, this.#options.instructions, tools),
    );

    const head = [this.#instructions[kind], writer.entry("status", "system", statusText(state))];
    const input = text === "" ? [] : [writer.entry("input", "user", text)];
    const needed = tokensOf(head) + tokensOf(input);
    if (needed > tokenBudget) throw new BudgetTooSmallError(needed, tokenBudget);

    const { entries, omitted } = select(writer, state, text, tokenBudget - needed);
    return { entries: head.concat(entries, input), totalTokens: needed + tokensOf(entries), omitted };
  }
}
