import type { SessionId, StageId } from "@correx/events";
import type { z } from "zod";
import type { ContextPack } from "./context-pack.js";
import type { ToolCall, ToolOptions } from "./tools.js";

/** Something that a model is good for. Routing picks a provider that has all that a caller needs. */
export type ModelCapability = "General" | "Coding" | "Reasoning" | "ToolCalling" | "Summarization";

/** The values of `ModelCapability`, by name. */
export const ModelCapability: { readonly [Capability in ModelCapability]: Capability } = {
  General: "General",
  Coding: "Coding",
  Reasoning: "Reasoning",
  ToolCalling: "ToolCalling",
  Summarization: "Summarization",
};

/** Names one request to a model. */
export type InferenceRequestId = string & { readonly __brand: "InferenceRequestId" };

/** Brands a string as a request's id. */
export function inferenceRequestId(value: string): InferenceRequestId {
  return value as InferenceRequestId;
}

/** How a model samples. A provider leaves out what its model rejects. */
export interface GenerationConfig {
  readonly temperature: number;
  readonly topP: number;
  /** The most tokens in the reply, reasoning included. */
  readonly maxTokens: number;
}

/** Plain text, or JSON that must fit a schema. */
export type ResponseFormat =
  { readonly type: "text" } | { readonly type: "json"; readonly schema: z.ZodType };

/** One request to a model. */
export interface InferenceRequest extends ToolOptions {
  readonly requestId: InferenceRequestId;
  readonly sessionId: SessionId;
  readonly stageId: StageId;
  readonly contextPack: ContextPack;
  readonly generationConfig: GenerationConfig;
  readonly responseFormat: ResponseFormat;
  /** Added to `maxTokens`, as far as the window allows, so that a model that reasons first has room to answer. */
  readonly reasoningTokens?: number;
}

/** Why the model stopped. `length` means that the text was cut at `maxTokens`. */
export type FinishReason = "stop" | "length" | "content-filter" | "other";

/** Tokens that a request used, as its server counted them. Zero if it did not say. */
export interface TokenUsage {
  readonly inputTokens: number;
  readonly outputTokens: number;
}

/** A model's whole reply. */
export interface InferenceResponse {
  /** Free of the model's reasoning, and never empty unless there are `toolCalls`. */
  readonly text: string;
  readonly finishReason: FinishReason;
  readonly usage: TokenUsage;
  /** For a JSON request, what the schema made of `text`. */
  readonly json?: unknown;
  /** The tools that the model called, in order. Absent if it called none. */
  readonly toolCalls?: readonly ToolCall[];
}

/** How a caller follows or stops one request. */
export interface InferOptions {
  readonly signal?: AbortSignal;
  /**
   * Gets each piece of the text as it arrives. The pieces add up to the response's `text`, unless a model
   * reveals late that it began with reasoning: see `ProviderOptions.reasoning`.
   */
  readonly onText?: (text: string) => void;
  /** A provider that runs tools itself reports each call as it begins, and lists it in `toolCalls` as `providerExecuted`. */
  readonly onToolCall?: (call: ToolCall) => void;
}

/** A model behind some API. It makes one attempt, and fails with an `InferenceError`. */
export interface InferenceProvider {
  readonly id: string;
  readonly capabilities: readonly ModelCapability[];
  /** The tokens that the model can hold, prompt and reply together, where that is known. */
  readonly contextWindow?: number;
  infer(request: InferenceRequest, options?: InferOptions): Promise<InferenceResponse>;
}
