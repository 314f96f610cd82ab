import { randomIds, type SessionId, type StageId, sessionId, stageId } from "@correx/events";
import type { z } from "zod";
import type { ContextEntry, ContextLayer } from "./context-pack.js";
import { type GenerationConfig, type InferenceRequest, inferenceRequestId } from "./provider.js";
import type { ToolOptions } from "./tools.js";

/** One turn of a conversation. */
export type ChatMessage = Pick<ContextEntry, "role" | "text">;

/** What `inferenceRequest` does not default. Sampling is temperature 0.7, topP 0.9 and 512 tokens unless set. */
export interface InferenceRequestOptions extends Partial<GenerationConfig>, ToolOptions {
  /** Instructions for the model. */
  readonly system?: string;
  /** Asks for JSON that fits this schema. */
  readonly schema?: z.ZodType;
  /** Ties the request's span to a session. `"none"` by default. */
  readonly sessionId?: SessionId;
  /** Ties the request's span to a stage. `"none"` by default. */
  readonly stageId?: StageId;
}

/** Makes a request from a question or a conversation. Its token counts are estimates, at four bytes a token. */
export function inferenceRequest(
  prompt: string | readonly ChatMessage[],
  options: InferenceRequestOptions = {},
): InferenceRequest {
  const {
    system,
    schema,
    tools,
    toolChoice,
    toolRounds,
    temperature = 0.7,
    topP = 0.9,
    maxTokens = 512,
  } = options;
  const turns: readonly ChatMessage[] =
    typeof prompt === "string" ? [{ role: "user", text: prompt }] : prompt;
  const entries = [
    ...(system ? [entry("instructions", { role: "system", text: system })] : []),
    ...turns.map((turn, index) => entry(index === turns.length - 1 ? "input" : "conversation", turn)),
  ];
  return {
    requestId: inferenceRequestId(randomIds.next()),
    sessionId: options.sessionId ?? sessionId("none"),
    stageId: options.stageId ?? stageId("none"),
    contextPack: { entries, totalTokens: entries.reduce((sum, { tokens }) => sum + tokens, 0), omitted: {} },
    generationConfig: { temperature, topP, maxTokens },
    responseFormat: schema ? { type: "json", schema } : { type: "text" },
    ...(tools && { tools, toolChoice, toolRounds }),
  };
}

function entry(layer: ContextLayer, { role, text }: ChatMessage): ContextEntry {
  return { layer, role, text, tokens: estimateTokens(text) };
}

/** A guess at the tokens in a text, with no tokenizer. */
export function estimateTokens(text: string): number {
  return Math.ceil(Buffer.byteLength(text) / 4);
}
