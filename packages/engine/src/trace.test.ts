import { SpanStatusCode, trace } from "@opentelemetry/api";
import {
  BasicTracerProvider,
  InMemorySpanExporter,
  SimpleSpanProcessor,
} from "@opentelemetry/sdk-trace-base";
import { expect, it, onTestFinished } from "vitest";
import { counter, fanOut, finishing, id, rig } from "../test/rig.js";

it("gives each effect a span with no payload or message in it", async () => {
  const exporter = new InMemorySpanExporter();
  trace.setGlobalTracerProvider(
    new BasicTracerProvider({ spanProcessors: [new SimpleSpanProcessor(exporter)] }),
  );
  onTestFinished(() => trace.disable());
  await rig().engine.run(
    id,
    counter(2, () => "load"),
    {
      async execute({ count }) {
        if (count === 1) throw new RangeError("private");
        return { events: [{ type: "Counted", text: "private" }] };
      },
    },
  );
  const spans = exporter
    .getFinishedSpans()
    .map(({ name, attributes, status, events }) => ({ name, attributes, status, events }));
  expect(spans).toMatchObject([
    {
      name: "execute_tool Count",
      attributes: { "gen_ai.conversation.id": id, "correx.stage.id": "load" },
      status: { code: SpanStatusCode.UNSET },
    },
    { attributes: { "error.type": "RangeError" }, status: { code: SpanStatusCode.ERROR } },
  ]);
  expect(JSON.stringify(spans)).not.toContain("private");

  await rig().engine.run(id, fanOut(["a"]), finishing);
  expect(exporter.getFinishedSpans().at(-1)?.attributes).toMatchObject({ "correx.task.key": "a" });
});
