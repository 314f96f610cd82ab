import { type IdSource, type StageId, stageId } from "@correx/events";
import {
  type ContextPack,
  InferenceError,
  type InferenceProvider,
  type InferenceResponse,
  type InferenceRouter,
  type InferOptions,
  inferenceRequestId,
  type ModelCapability,
  type ToolOptions,
} from "@correx/inference";
import type { Settings } from "./config.js";
import type { RouterContextBuilder } from "./context/context-builder.js";
import { budgetFor, fitWindow, resultRoomBytes, toolReserve } from "./context-window.js";
import type { ChatOptions } from "./facade.js";
import type { RouterState } from "./state.js";
import { type Answer, ToolLoop } from "./tool-loop.js";
import type { Tool } from "./tools.js";

/** Failures after which the same model may still answer without tools. */
const TOOL_TROUBLE = ["no_provider", "tools_unsupported", "context_overflow"];

/** What it takes to ask a model. */
export interface AskParts {
  readonly contextBuilder: RouterContextBuilder;
  readonly inferenceRouter: InferenceRouter;
  readonly settings: Settings;
  readonly ids: IdSource;
}

/** One message on its way to a model: with tools if a model takes them, and else without. */
export class Question {
  readonly #parts: AskParts;
  readonly #state: RouterState;
  readonly #text: string;
  readonly #options: ChatOptions;
  readonly #onText: InferOptions["onText"];
  #textGiven = false;
  #reasoningTokens: number | undefined;

  constructor(parts: AskParts, state: RouterState, text: string, options: ChatOptions) {
    this.#parts = parts;
    this.#state = state;
    this.#text = text;
    this.#options = options;
    this.#reasoningTokens = parts.settings.reasoningTokens;
    this.#onText =
      options.onText &&
      ((piece) => {
        this.#textGiven = true;
        options.onText?.(piece);
      });
  }

  ask(): Promise<Answer> {
    const { mode, tools = this.#parts.settings.tools } = this.#options;
    // Steering stores the reply as a note, unconfirmed, so no tool's result may have a say in it.
    return mode === "STEERING" || tools.length === 0
      ? this.#withoutTools(false)
      : this.#preferringTools(tools);
  }

  async #preferringTools(tools: readonly Tool[]): Promise<Answer> {
    const { signal } = this.#options;
    let provider: InferenceProvider | undefined;
    try {
      provider = await this.#route("ToolCalling");
      return await this.#withTools(provider, tools);
    } catch (error) {
      if (!(error instanceof InferenceError) || this.#textGiven || signal?.aborted) throw error;
      if (!isToolTrouble(error) && (await this.#route()).id === provider?.id) throw error;
      return { ...(await this.#withoutTools(true)), toolUse: { toolsUnavailable: error.message } };
    }
  }

  async #withoutTools(hasTools: boolean): Promise<Answer> {
    const { settings } = this.#parts;
    const build = this.#builder();
    const fixed = hasTools || settings.maxTokenBudget ? undefined : await build(settings.tokenBudget);
    const provider = await this.#route();
    const whole = fixed ?? (await build(budgetFor(provider, settings, hasTools)));
    const pack = await fitWindow(whole, provider, settings.generation.maxTokens, build);
    const options = { signal: this.#options.signal, onText: this.#onText };
    const { text, finishReason, usage } = await this.#infer(provider, pack, {}, options);
    if (text.trim() !== "") return { text, finishReason, usage };
    throw emptyReply(provider, "Try again, or raise maxTokens if the model reasons first.");
  }

  async #withTools(provider: InferenceProvider, tools: readonly Tool[]): Promise<Answer> {
    const { settings } = this.#parts;
    const { signal, actor, onLookUp } = this.#options;
    const build = this.#builder({ tools: true });
    const reserve = toolReserve(provider, tools, settings.generation.maxTokens);
    const whole = await build(budgetFor(provider, settings, true));
    const pack = await fitWindow(whole, provider, reserve.fixed + reserve.results, build);
    const answer = await new ToolLoop({
      sessionId: this.#state.sessionId,
      actor,
      signal,
      onText: this.#onText,
      onLookUp,
      tools,
      maxToolRounds: settings.maxToolRounds,
      toolTimeoutMs: settings.toolTimeoutMs,
      roomBytes: resultRoomBytes(provider, pack, reserve.fixed),
      infer: (offer, options) => this.#infer(provider, pack, offer, options),
    }).run();
    if (answer.text !== "" || answer.toolUse?.proposals?.length) return answer;
    throw emptyReply(
      provider,
      "Ask a narrower question, or raise maxToolRounds if it was still looking things up.",
    );
  }

  async #infer(
    provider: InferenceProvider,
    contextPack: ContextPack,
    tools: ToolOptions,
    options: InferOptions,
  ): Promise<InferenceResponse> {
    const reasoningTokens = this.#reasoningTokens;
    try {
      return await provider.infer(
        {
          requestId: inferenceRequestId(this.#parts.ids.next()),
          sessionId: this.#state.sessionId,
          stageId: this.#stage(),
          contextPack,
          generationConfig: this.#parts.settings.generation,
          responseFormat: { type: "text" },
          reasoningTokens,
          ...tools,
        },
        options,
      );
    } catch (error) {
      // A server whose small window was not declared may have refused only the room to reason.
      const isOverflow = error instanceof InferenceError && error.code === "context_overflow";
      if (!isOverflow || !reasoningTokens || this.#textGiven) throw error;
      this.#reasoningTokens = undefined;
      return this.#infer(provider, contextPack, tools, options);
    }
  }

  #builder(extra?: { readonly tools: true }): (tokenBudget: number) => Promise<ContextPack> {
    const input = { text: this.#text, mode: this.#options.mode ?? "CHAT", ...extra };
    return (tokenBudget) => this.#parts.contextBuilder.build(this.#state, tokenBudget, input);
  }

  #route(...extra: ModelCapability[]): Promise<InferenceProvider> {
    const { requiredCapabilities = ["General"] } = this.#options;
    return this.#parts.inferenceRouter.route(this.#stage(), [...requiredCapabilities, ...extra]);
  }

  #stage(): StageId {
    return stageId(this.#options.stageId ?? this.#state.currentStageId ?? "none");
  }
}

function isToolTrouble({ code, cause }: InferenceError): boolean {
  return TOOL_TROUBLE.includes(code) || (cause instanceof AggregateError && cause.errors.some(isToolTrouble));
}

function emptyReply({ id }: InferenceProvider, advice: string): InferenceError {
  return new InferenceError("empty_reply", `${id} gave an empty reply. ${advice}`, { providerId: id });
}
