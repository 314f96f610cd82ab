import { SpanStatusCode, trace } from "@opentelemetry/api";
import type { EffectContext } from "./handler.js";
import type { Attempt } from "./run-state.js";
import { codeOf } from "./thrown.js";

/** Runs an effect in a span, as the GenAI conventions describe a tool call. No payload or message goes into it. */
export function traced<Result>(
  { effect: { type: effectType }, key }: Attempt,
  ctx: EffectContext,
  work: () => Promise<Result>,
): Promise<Result> {
  const attributes = {
    "gen_ai.operation.name": "execute_tool",
    "gen_ai.tool.name": effectType,
    "gen_ai.tool.call.id": ctx.attemptId,
    "gen_ai.conversation.id": ctx.sessionId,
    "correx.stage.id": ctx.stageId,
    ...(key !== undefined && { "correx.task.key": key }),
  };
  return trace
    .getTracer("@correx/engine")
    .startActiveSpan(`execute_tool ${effectType}`, { attributes }, async (span) => {
      try {
        return await work();
      } catch (error) {
        if (ctx.signal.aborted) span.setAttribute("correx.effect.interrupted", true);
        else {
          span.setAttribute("error.type", codeOf(error) ?? (error instanceof Error ? error.name : "_OTHER"));
          span.setStatus({ code: SpanStatusCode.ERROR });
        }
        throw error;
      } finally {
        span.end();
      }
    });
}
