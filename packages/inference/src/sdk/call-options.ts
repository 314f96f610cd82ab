import type { LanguageModelV3CallOptions, LanguageModelV3Message } from "@ai-sdk/provider";
import { type ChatMessage, estimateTokens } from "../inference-request.js";
import type { InferenceProvider, InferenceRequest } from "../provider.js";
import { jsonInstruction, jsonSchemaOf } from "./json-reply.js";
import { alternating } from "./messages.js";
import type { Quirks } from "./quirks.js";
import { roundMessages, sdkTools } from "./tool-calls.js";

/** A server counts a prompt with its own tokenizer and template, and may refuse a reply limit that does not fit beside it. */
const TOKENIZER_MARGIN = 1.25;

/** A request as the AI SDK takes it, and the messages in it. */
export interface PreparedCall {
  readonly messages: readonly ChatMessage[];
  /** The text of the tools' results. */
  readonly results: readonly string[];
  readonly options: LanguageModelV3CallOptions & { readonly maxOutputTokens: number };
  /** The pack's tokens, and an estimate for the tools and their results. */
  readonly promptTokens: number;
}

/** Translates a request, leaving out what the model would refuse. */
export function prepareCall(
  request: InferenceRequest,
  { id, contextWindow = Infinity }: Pick<InferenceProvider, "id" | "contextWindow">,
  { sampling, instructionsRole, callIds }: Quirks,
): PreparedCall {
  const { contextPack, generationConfig, responseFormat, toolRounds = [], reasoningTokens = 0 } = request;
  const schema = responseFormat.type === "json" ? jsonSchemaOf(responseFormat.schema) : undefined;
  const extra: ChatMessage[] = schema ? [{ role: "system", text: jsonInstruction(schema) }] : [];
  const messages = alternating([...contextPack.entries, ...extra], instructionsRole);
  const tools = sdkTools(request);
  const rounds = roundMessages(toolRounds, id, callIds);
  const promptTokens = [...(tools.tools ?? []), ...rounds].reduce(
    (sum, part) => sum + estimateTokens(JSON.stringify(part)),
    contextPack.totalTokens,
  );
  const spare = Math.floor(contextWindow - promptTokens * TOKENIZER_MARGIN - generationConfig.maxTokens);
  return {
    messages,
    results: toolRounds.flatMap(({ results }) => results.map(({ output }) => output)),
    promptTokens,
    options: {
      ...tools,
      prompt: [...messages.map(sdkMessage), ...rounds],
      maxOutputTokens: generationConfig.maxTokens + Math.max(0, Math.min(reasoningTokens, spare)),
      temperature: sampling === "none" ? undefined : generationConfig.temperature,
      topP: sampling === "both" ? generationConfig.topP : undefined,
      responseFormat: schema && { type: "json", schema },
    },
  };
}

function sdkMessage({ role, text }: ChatMessage): LanguageModelV3Message {
  return role === "system" ? { role, content: text } : { role, content: [{ type: "text", text }] };
}
