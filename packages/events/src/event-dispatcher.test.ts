import { expect, test, vi } from "vitest";
import { A, tick, ticks } from "./conformance/conformance-case.js";
import { createMemoryEventStore, EventDispatcher, newEvent, WorkflowFailedEvent } from "./index.js";

test("listeners hear their types in order, until they are removed", async () => {
  const store = createMemoryEventStore();
  const dispatcher = new EventDispatcher(store);
  const heard: unknown[] = [];
  const off = dispatcher.on("Ticked", async () => {
    await store.listSessions();
    heard.push("tick");
    off();
  });
  dispatcher.onAny((event) => heard.push(event.sequence));
  dispatcher.on(WorkflowFailedEvent, ({ payload }) => {
    heard.push(payload.reason);
    return store.close();
  });
  const running = dispatcher.run({ sessionId: A });
  await store.append([...ticks(A, 2), newEvent(A, WorkflowFailedEvent.create({ reason: "why" }))]);
  await running;
  expect(heard).toEqual(["tick", 1, 2, 3, "why"]);
});

test("a failing listener is reported and stops nothing, even if reporting fails too", async () => {
  const warn = vi.spyOn(process, "emitWarning").mockImplementation(() => {});
  const store = createMemoryEventStore();
  const onError = vi.fn().mockRejectedValueOnce(new Error("Report"));
  const dispatcher = new EventDispatcher(store, { onError });
  const controller = new AbortController();
  dispatcher.onAny(() => Promise.reject(new Error("Listener")));
  dispatcher.onAny((event) => event.sequence === 2 && controller.abort());
  await store.append([tick(A), tick(A)]);
  await dispatcher.run({ signal: controller.signal });
  expect(onError.mock.calls.map(([error, event]) => `${error.message} ${event.sequence}`)).toEqual([
    "Listener 1",
    "Listener 2",
  ]);
  expect(warn.mock.calls[0]?.[0]).toBe("A listener failed on Ticked, event 1 of session a: Report");
  warn.mockRestore();
});
