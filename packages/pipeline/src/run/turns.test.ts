import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { givenRun } from "../../test/story.js";
import { rankOf, Turns } from "./turns.js";

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

function workers(atOnce: number) {
  const turns = new Turns(atOnce);
  const begun: number[] = [];
  const take = (rank: number, ms: number) =>
    turns.take(rank, () => {
      begun.push(rank);
      return new Promise((done) => setTimeout(() => done(rank), ms));
    });
  return { turns, begun, take };
}

test("a few go at once, and then the lowest rank that waits", async () => {
  const { begun, take } = workers(2);
  const all = Promise.all([take(5, 10), take(4, 30), take(3, 10), take(1, 10), take(2, 10)]);
  await vi.advanceTimersByTimeAsync(5);
  expect(begun).toEqual([5, 4]);
  await vi.advanceTimersByTimeAsync(10);
  expect(begun).toEqual([5, 4, 1]);
  await vi.runAllTimersAsync();
  expect(begun).toEqual([5, 4, 1, 2, 3]);
  expect(await all).toEqual([5, 4, 3, 1, 2]);
});

test("slow work passes its turn on, and only once", async () => {
  const { begun, take } = workers(1);
  void Promise.all([take(1, 300), take(2, 200), take(3, 10)]);
  await vi.advanceTimersByTimeAsync(400);
  expect(begun).toEqual([1, 2]);
  await vi.advanceTimersByTimeAsync(60);
  expect(begun).toEqual([1, 2, 3]);
});

test("work that fails passes its turn on", async () => {
  const { turns } = workers(1);
  await expect(turns.take(1, () => Promise.reject(new Error("No disk.")))).rejects.toThrow("No disk.");
  expect(await turns.take(1, async () => "done")).toBe("done");
});

test("slots go in their order, and the queue after them only while a step waits for a slot", () => {
  const withSteps = (...titles: string[]) => {
    const story = givenRun({ parallel: 2, checklist: titles.map((title) => ({ title, after: [] })) });
    expect(story.next.kind).toBe("wait");
    return story.state;
  };
  const save = { type: "SaveCheckpoint", head: null, detached: false } as const;
  const [full, roomy] = [withSteps("A", "B", "C"), withSteps("A", "B")];
  expect([0, 1, 2].map((slot) => rankOf(save, slot, full))).toEqual([Infinity, 1, 2]);
  expect([0, 1, 2].map((slot) => rankOf(save, slot, roomy))).toEqual([null, 1, 2]);
  expect(rankOf({ type: "RunCheck", index: 0, tree: "t" }, 1, full)).toBeNull();
});
