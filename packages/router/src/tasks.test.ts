import { createMemoryEventStore, type EventPayload, newEvent, sessionId } from "@correx/events";
import { expect, it } from "vitest";
import { statusText } from "./context/wording.js";
import { DefaultRouterReducer, startFold } from "./reducer.js";
import { initialRouterState } from "./state.js";

const id = sessionId("fan-out");
const started = (key: string) => ({
  type: "correx.TaskStarted",
  key,
  effect: { type: "Fetch", url: "private" },
});

async function stateAfter(...payloads: EventPayload[]) {
  const events = await createMemoryEventStore().append(payloads.map((payload) => newEvent(id, payload)));
  const reducer = new DefaultRouterReducer();
  const fold = startFold(reducer, initialRouterState(id));
  for (const event of events) fold.add(event);
  expect(events.reduce(reducer.reduce, initialRouterState(id))).toEqual(fold.snapshot());
  return fold.snapshot();
}

it("tells which tasks are running, by their keys alone", async () => {
  const state = await stateAfter(
    ...["a", "b", "c", "d", "<e>"].map(started),
    { type: "correx.TaskCompleted", key: "a" },
    { type: "correx.TaskFailed", key: "b" },
    { type: "correx.TaskInterrupted", key: "c" },
  );
  expect(state.runningTasks).toEqual(["d", "<e>"]);
  expect(statusText(state)).toMatch(/none\. Running tasks: <data>d, &lt;e><\/data>\.$/);
});

it("counts the tasks that it does not name, and says nothing of none", async () => {
  const many = await stateAfter(...Array.from({ length: 50 }, (_, n) => started(String(n))));
  expect(statusText(many)).toContain("<data>0, 1, 2, 3, 4, 5, 6, 7</data> and 42 more.");
  const none = await stateAfter(started("a"), { type: "correx.TaskCompleted", key: "a" });
  expect(statusText(none)).not.toContain("tasks");
});
