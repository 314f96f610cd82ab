import type { InferenceErrorCode } from "../errors.js";
import type { FinishReason, InferenceRequest } from "../provider.js";
import type { PreparedCall } from "./call-options.js";

/** A failure that the provider finds by itself. `says` continues a sentence that begins with the provider's id. */
export interface Problem {
  readonly code: InferenceErrorCode;
  readonly says: string;
}

/** Why a request should not be sent, if there is a reason. */
export function problemWithRequest(
  { contextPack: { entries }, generationConfig: { maxTokens } }: InferenceRequest,
  { promptTokens, options: { tools = [] } }: PreparedCall,
  contextWindow: number | undefined,
): Problem | undefined {
  if (entries.every(({ text }) => text.trim() === "")) {
    return { code: "invalid_request", says: "was given an empty prompt. Put some text in the request." };
  }
  if (!Number.isSafeInteger(maxTokens) || maxTokens < 1) {
    return { code: "invalid_request", says: `needs a whole \`maxTokens\` of at least 1, not ${maxTokens}.` };
  }
  for (const [index, tool] of tools.entries()) {
    const isRepeat = tools.findIndex(({ name }) => name === tool.name) < index;
    if (isRepeat || !/^[\w-]{1,64}$/.test(tool.name)) {
      const says = `cannot offer "${tool.name}". Give each tool a name of its own, of up to 64 letters, digits, _ or -.`;
      return { code: "invalid_request", says };
    }
    if (tool.type === "function" && tool.inputSchema.type !== "object") {
      return { code: "invalid_request", says: `cannot offer "${tool.name}". Make its \`input\` a z.object.` };
    }
  }
  // Some servers, such as Ollama, drop the start of a long prompt without a word, so this is not left to them.
  if (contextWindow !== undefined && promptTokens + maxTokens > contextWindow) {
    return {
      code: "context_overflow",
      says: `holds ${contextWindow} tokens, but the prompt has ${promptTokens} and the reply may take ${maxTokens}. Send less, or lower \`maxTokens\`.`,
    };
  }
  return undefined;
}

/** A reply with no text once its reasoning is gone. */
export function emptyReply(call: PreparedCall, finishReason: FinishReason): Problem {
  const what =
    finishReason === "length" ? "ran out of tokens before it began to answer" : "sent an empty reply";
  return { code: "empty_reply", says: `${what}. ${adviceAfter(call, finishReason)}` };
}

/** A reply that is not the JSON that was asked for. */
export function badJson(call: PreparedCall, finishReason: FinishReason, flaw: string): Problem {
  return { code: "broken_reply", says: `sent a reply that ${flaw}. ${adviceAfter(call, finishReason)}` };
}

function adviceAfter({ options }: PreparedCall, finishReason: FinishReason): string {
  if (finishReason === "length") {
    return `Raise \`maxTokens\` above ${options.maxOutputTokens}; a model's reasoning counts against it.`;
  }
  return finishReason === "content-filter"
    ? "A content filter stopped it, so reword the request."
    : "Try again, or use another model.";
}
