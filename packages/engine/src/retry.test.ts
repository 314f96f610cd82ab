import { newEvent } from "@correx/events";
import { expect, it } from "vitest";
import { id } from "../test/rig.js";
import { retryAt } from "./index.js";

const failure = (eventId = "e") =>
  newEvent(id, { type: "Failed" }, { clock: { now: () => 5 }, ids: { next: () => eventId } });

it("backs off from the failure's time, up to a longest wait, until the tries are spent", () => {
  expect([1, 2, 3].map((failures) => retryAt(failure(), failures))).toEqual([1005, 2005, null]);
  const policy = { maxAttempts: Number.POSITIVE_INFINITY, delayMs: 10, factor: 3, maxDelayMs: 50 };
  expect([1, 2, 3, 5000].map((failures) => retryAt(failure(), failures, policy))).toEqual([15, 35, 55, 55]);
});

it("spreads failures by their ids, the same way each time", () => {
  const instants = () =>
    Array.from({ length: 100 }, (_, n) => retryAt(failure(`event-${n}`), 1, { jitter: 0.5 }));
  expect(instants()).toEqual(instants());
  expect(new Set(instants().map((instant) => Math.floor((instant - 6) / 100)))).toEqual(
    new Set([5, 6, 7, 8, 9]),
  );
});

it.each([{ maxAttempts: 0 }, { delayMs: Number.NaN }, { jitter: 2 }])("refuses %o", (policy) => {
  expect(() => retryAt(failure(), 1, policy)).toThrow(/retryAt needs/);
});
