import { type Attributes, SpanKind, SpanStatusCode, trace } from "@opentelemetry/api";
import { InferenceError } from "../errors.js";
import type { ChatMessage } from "../inference-request.js";
import type { InferenceRequest, InferenceResponse } from "../provider.js";
import type { PreparedCall } from "./call-options.js";
import type { Finish } from "./read-stream.js";

/** One call to a model, as its span describes it. */
export interface ChatCall {
  readonly providerId: string;
  readonly providerName: string;
  readonly model: string;
  readonly baseUrl: string | undefined;
  readonly request: InferenceRequest;
  /** The messages and sampling parameters that are really sent. */
  readonly sent: PreparedCall;
  readonly recordContent: boolean;
}

/** Runs a call inside a span that follows OpenTelemetry's GenAI conventions. */
export function inChatSpan(
  call: ChatCall,
  run: (finished: (finish: Finish) => void) => Promise<InferenceResponse>,
): Promise<InferenceResponse> {
  const options = { kind: SpanKind.CLIENT, attributes: requestAttributes(call) };
  return trace.getTracer("@correx/inference").startActiveSpan(`chat ${call.model}`, options, async (span) => {
    try {
      // A reply that turns out to be useless has still cost its tokens.
      const response = await run((finish) => span.setAttributes(finishAttributes(finish)));
      if (call.recordContent) {
        const message = spanMessage({ role: "assistant", text: response.text });
        const finish_reason = response.finishReason.replace("-", "_");
        span.setAttribute("gen_ai.output.messages", JSON.stringify([{ ...message, finish_reason }]));
      }
      return response;
    } catch (error) {
      // Only the type is recorded, since a message may quote the conversation.
      const name = error instanceof Error ? error.name : "_OTHER";
      const type = error instanceof InferenceError ? error.code : name;
      span.setAttribute("error.type", type).setStatus({ code: SpanStatusCode.ERROR, message: type });
      throw error;
    } finally {
      span.end();
    }
  });
}

function requestAttributes(call: ChatCall): Attributes {
  const { request } = call;
  const { messages, options } = call.sent;
  const url = call.baseUrl === undefined ? undefined : new URL(call.baseUrl);
  return {
    "gen_ai.operation.name": "chat",
    "gen_ai.provider.name": call.providerName,
    "gen_ai.request.model": call.model,
    "gen_ai.request.max_tokens": options.maxOutputTokens,
    "gen_ai.request.temperature": options.temperature,
    "gen_ai.request.top_p": options.topP,
    "gen_ai.output.type": request.responseFormat.type,
    "gen_ai.conversation.id": request.sessionId === "none" ? undefined : request.sessionId,
    "gen_ai.input.messages": call.recordContent ? JSON.stringify(messages.map(spanMessage)) : undefined,
    "server.address": url?.hostname,
    "server.port": url && Number(url.port || (url.protocol === "https:" ? 443 : 80)),
    "correx.provider.id": call.providerId,
    "correx.request.id": request.requestId,
    "correx.stage.id": request.stageId,
  };
}

function finishAttributes({ finishReason, usage, responseId, responseModel }: Finish): Attributes {
  return {
    "gen_ai.response.id": responseId,
    "gen_ai.response.model": responseModel,
    "gen_ai.response.finish_reasons": [finishReason.replace("-", "_")],
    "gen_ai.usage.input_tokens": usage.inputTokens,
    "gen_ai.usage.output_tokens": usage.outputTokens,
  };
}

function spanMessage({ role, text }: ChatMessage): object {
  return { role, parts: [{ type: "text", content: text }] };
}
