import { expect, test } from "vitest";
import { A, tick } from "./conformance/conformance-case.js";
import { createMemoryEventStore, type EventStore } from "./index.js";

test.each<[string, (store: EventStore) => unknown]>([
  ["a sequence for append", (store) => store.append(tick(A), 5 as never)],
  ["a second event for append", (store) => store.append(tick(A), tick(A) as never)],
  ["a sequence for read", (store) => store.read(A, 1 as never)],
  ["a session for subscribe", (store) => store.subscribe(A as never)],
])("%s, in the place of options, is refused with the right form", async (_name, call) => {
  const store = createMemoryEventStore();
  await expect(async () => call(store)).rejects.toMatchObject({
    code: "invalid_argument",
    message: expect.stringMatching(/\w\(.*\{ \w+/),
  });
  expect(await store.listSessions()).toEqual([]);
});
