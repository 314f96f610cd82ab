import { complete, defineWorkflow, perform } from "@correx/engine";
import { expect, test } from "vitest";
import { workflowSpec } from "./index.js";

const { given } = workflowSpec(
  defineWorkflow({
    initialState: { done: false },
    reduce: (state, { payload }) => (payload.type === "Loaded" ? { done: true } : state),
    tasks: ({ done }) => (done ? [] : [["log", { type: "Log" }]]),
    next: ({ done }) => (done ? complete() : perform({ type: "Load" }, { stage: "load" })),
  }),
);

test("thenDecides compares the whole decision", () => {
  given().thenDecides(perform({ type: "Load" }, { stage: "load" }));
  given().when({ type: "Loaded" }).thenDecides(complete());
  expect(() => given().thenDecides(perform({ type: "Load" }))).toThrow("The decision is not as expected");
});

test("thenPerforms compares the effect alone", () => {
  given().thenPerforms({ type: "Load" });
  expect(() => given({ type: "Loaded" }).thenPerforms({ type: "Load" })).toThrow(
    "Actual: { kind: 'complete' }",
  );
});

test("thenLists compares the tasks", () => {
  given().thenLists([["log", { type: "Log" }]]);
  expect(() => given().thenLists([])).toThrow("The list of tasks is not as expected");
});
