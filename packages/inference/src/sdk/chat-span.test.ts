import { sessionId, stageId } from "@correx/events";
import { context, SpanKind, SpanStatusCode, trace } from "@opentelemetry/api";
import { AsyncLocalStorageContextManager } from "@opentelemetry/context-async-hooks";
import {
  BasicTracerProvider,
  InMemorySpanExporter,
  SimpleSpanProcessor,
} from "@opentelemetry/sdk-trace-base";
import { beforeEach, expect, it } from "vitest";
import { failureFrom, modelThat } from "../../test/calls.js";
import { refuse, reply } from "../../test/model-server.js";
import { inferenceRequest } from "../index.js";

const exporter = new InMemorySpanExporter();
trace.setGlobalTracerProvider(
  new BasicTracerProvider({ spanProcessors: [new SimpleSpanProcessor(exporter)] }),
);
context.setGlobalContextManager(new AsyncLocalStorageContextManager().enable());
beforeEach(() => exporter.reset());

const request = inferenceRequest("Private", { sessionId: sessionId("run-1"), stageId: stageId("plan") });

it("describes a call by the GenAI conventions, under the caller's span and with no text", async () => {
  const { provider, origin } = await modelThat(reply("Secret"), { sampling: "temperature" });
  await trace
    .getTracer("app")
    .startActiveSpan("turn", (turn) => provider.infer(request).then(() => turn.end()));
  const [chat, turn] = exporter.getFinishedSpans();
  expect(chat).toMatchObject({ name: "chat local", kind: SpanKind.CLIENT, events: [] });
  expect(chat?.parentSpanContext).toEqual(turn?.spanContext());
  expect(chat?.attributes).toEqual({
    "gen_ai.operation.name": "chat",
    "gen_ai.provider.name": "openai",
    "gen_ai.conversation.id": "run-1",
    "gen_ai.request.model": "local",
    "gen_ai.request.max_tokens": 512,
    "gen_ai.request.temperature": 0.7,
    "gen_ai.output.type": "text",
    "gen_ai.response.id": "chatcmpl-1",
    "gen_ai.response.model": "served",
    "gen_ai.response.finish_reasons": ["stop"],
    "gen_ai.usage.input_tokens": 11,
    "gen_ai.usage.output_tokens": 3,
    "server.address": "127.0.0.1",
    "server.port": Number(new URL(origin).port),
    "correx.provider.id": "local",
    "correx.request.id": request.requestId,
    "correx.stage.id": "plan",
  });
});

it("records the conversation when asked", async () => {
  await (await modelThat(reply("Secret"), { recordContent: true })).provider.infer(request);
  const recorded = (name: string) => JSON.parse(String(exporter.getFinishedSpans()[0]?.attributes[name]));
  expect(recorded("gen_ai.input.messages")).toEqual([
    { role: "user", parts: [{ type: "text", content: "Private" }] },
  ]);
  expect(recorded("gen_ai.output.messages")).toEqual([
    { role: "assistant", parts: [{ type: "text", content: "Secret" }], finish_reason: "stop" },
  ]);
});

it("marks a failure with its code alone", async () => {
  await failureFrom(refuse(429, "Private"), request);
  expect(exporter.getFinishedSpans()).toMatchObject([
    {
      status: { code: SpanStatusCode.ERROR, message: "rate_limited" },
      attributes: { "error.type": "rate_limited" },
      events: [],
    },
  ]);
});
