import type { LanguageModelV2StreamPart, LanguageModelV3StreamPart } from "@ai-sdk/provider";
import type { FinishReason, TokenUsage } from "../provider.js";
import type { Answer } from "./answer.js";
import type { ToolCallReader } from "./tool-calls.js";
import type { Watchdog } from "./watchdog.js";

/** Version 4 of the SDK's model interface streams these parts as version 3 does. */
export type StreamPart = LanguageModelV2StreamPart | LanguageModelV3StreamPart;

/** How a reply ended. */
export interface Finish {
  readonly finishReason: FinishReason;
  readonly usage: TokenUsage;
  readonly responseId: string | undefined;
  readonly responseModel: string | undefined;
}

/** Stops a server that ignores `maxTokens`. */
const MAX_REPLY_CHARS = 4_000_000;
const NO_FINISH = "The stream ended before the model had finished";

/** Feeds a model's stream to `answer` and `calls` until it finishes. Throws the stream's own error if it has one. */
export async function readStream(
  stream: ReadableStream<StreamPart>,
  answer: Answer,
  calls: ToolCallReader,
  watchdog: Watchdog,
): Promise<Finish> {
  const reader = stream.getReader();
  let response: { id?: string; modelId?: string } = {};
  let chars = 0;
  try {
    for (;;) {
      const { done, value: part } = await watchdog.watch(reader.read());
      if (done) throw new Error(NO_FINISH);
      if (part.type === "error") throw part.error;
      if (part.type === "finish") {
        return { ...finishOf(part), responseId: response.id, responseModel: response.modelId };
      }
      if ("delta" in part) chars += part.delta.length;
      if (chars > MAX_REPLY_CHARS) throw new Error(`It is longer than ${MAX_REPLY_CHARS} characters`);
      calls.push(part);
      if (part.type === "response-metadata") response = part;
      else if (part.type === "reasoning-delta") answer.reasoningIsSeparate();
      else if (part.type === "text-delta") answer.push(part.delta);
    }
  } finally {
    reader.cancel().catch(() => {});
  }
}

function finishOf(part: Extract<StreamPart, { type: "finish" }>): Pick<Finish, "finishReason" | "usage"> {
  const { finishReason: reason, usage } = part;
  const { unified, raw } = typeof reason === "string" ? { unified: reason, raw: reason } : reason;
  if (unified === "error" || raw === "error") throw new Error("The model stopped with an error");
  // This is how the SDK's providers report that the server never gave a reason.
  if (unified === "unknown" || (unified === "other" && raw === undefined)) throw new Error(NO_FINISH);
  const count = (tokens: typeof usage.inputTokens | typeof usage.outputTokens) =>
    (typeof tokens === "object" ? tokens.total : tokens) ?? 0;
  return {
    finishReason: unified === "tool-calls" ? "other" : unified,
    usage: { inputTokens: count(usage.inputTokens), outputTokens: count(usage.outputTokens) },
  };
}
