import { expect, it } from "vitest";
import { givenRun, type Story } from "../../test/story.js";
import { readPlanEdit, renderPlan } from "./plan-text.js";
import { readySteps } from "./state/order.js";

const checklist = [
  { title: "One" },
  { title: "Two", detail: "- A list\n\nDepends on: the weather" },
  { title: "Three", after: [2] },
  { title: "Four", follows: [1] },
];
const begun = () => givenRun({ checklist }).stepDone("a");
const order = (story: Story) =>
  story.view.steps.map(({ number, title, state }) => `${number} ${title} ${state}`);
function edit(story: Story, change: (text: string) => string) {
  return story.log({
    type: "correx.PlanEdited",
    ...readPlanEdit(story.state, change(renderPlan(story.state))),
  });
}

it("a plan that is saved untouched, in any editor's way, changes nothing", () => {
  const { state } = begun();
  const text = renderPlan(state);
  for (const saved of [text, `\uFEFF${text.replaceAll("\n", " \r\n")}`, text.replace(/^ {2}/gm, "\t")])
    expect(readPlanEdit(state, saved)).toBeNull();
});

it("steps are reworded, added, removed and moved, and keep their numbers", () => {
  const story = edit(
    begun(),
    () => "- [x] 1. One\n- [ ] 4. Fourth\n  More.\n9. New\n- [ ] 3. Three\n  Depends on: 9",
  );
  expect(order(story)).toEqual([
    "1 One committed",
    "2 Two skipped",
    "4 Fourth pending",
    "5 New pending",
    "3 Three pending",
  ]);
  expect(story.state.steps[2]?.after).toEqual([5]);
  expect(story.call("develop").step).toEqual({ number: 4, title: "Fourth", detail: "More." });
});

it("a step that was added while the person edited is kept", () => {
  const story = begun();
  const text = renderPlan(story.state).replace("Four", "Fourth");
  edit(story.log({ type: "StepAdded", title: "Late" }), () => text);
  expect(order(story).slice(3)).toEqual(["4 Fourth pending", "5 Late pending"]);
});

it("a step that is reworded in mid-call is developed again before any review", () => {
  const story = edit(begun().begin(), (text) => text.replace("Two", "Second")).worked("develop", "b");
  expect(story.call("develop").step?.title).toBe("Second");
  expect(story.worked("develop", "c").call("review").brief.tree).toBe("c");
});

it.each(["before", "during"])("an undo that is reworded %s its revert goes to a developer", (when) => {
  const story = begun().log({
    type: "correx.PlanEdited",
    steps: [{ number: 5, title: "Undo one", undoes: 1 }],
    removed: [],
    order: [1, 5, 2, 3, 4],
  });
  edit(when === "during" ? story.begin() : story, (text) => text.replace("Undo one", "Undo half of one"));
  story.gives("ApplyChange", ({ checkpoint }) => ({
    type: "correx.ChangeApplied",
    checkpoint: { ...checkpoint, tree: "reverted" },
    conflicts: [],
    subject: "One",
  }));
  expect(story.call("develop").step?.title).toBe("Undo half of one");
  expect(story.worked("develop", "half").reviewed().effect("CreateCommit").tree).toBe("half");
});

it.each([
  ["1. One", "1. Uno", "Step 1 is already committed"],
  ["- [x] 1. One\n", "", "cannot be removed"],
  ["4. Four", "3. Four", "Two steps have the number 3"],
  ["[ ] 4.", "[x] 4.", "only the run can tick"],
  ["4. Four", "4.", "title must have"],
  ["Depends on: 2", "Depends on: 4", "comes after it"],
  ["Depends on: 2", "Depends on: 3", "no other step"],
  ["Depends on: 2", "Depends on: two", "takes the numbers"],
  ["- [ ] 4. Four", "Four", 'Line 10: "Four" belongs to no step'],
  [/.*/s, "", "no steps"],
])("changing %j to %j is refused", (from, to, why) => {
  expect(() => edit(begun(), (text) => text.replace(from, to))).toThrow(why);
});

it("a step is ready once all that is before it, however far back, is settled", () => {
  const ready = (story: Story) => readySteps(story.state.steps).map(({ number }) => number);
  expect(ready(begun())).toEqual([2, 4]);
  expect(ready(givenRun({ checklist }).log({ type: "SkipRequested", step: 2 }))).toEqual([1]);
});

it("a retry takes up the steps that were parked for its sake, and the estimate goes by those that are done", () => {
  const story = givenRun({ checklist }).begin().later(60_000).stepDone("a");
  expect(story.view.estimatedRemainingMs).toBe(180_000);
  story.worked("develop", "b", { status: "blocked" }).parked().parked();
  expect(story.view.steps[2]?.parkedFor).toEqual([2]);
  story.log({ type: "correx.StepRetried", step: 2 });
  expect(story.view.counts.parked).toBe(0);
  expect(story.effect("ApplyChange")).toMatchObject({ commit: "checkpoint-b", reverse: false });
});

it("a run that needs what this version lacks is not driven", () => {
  const story = givenRun();
  story.state = { ...story.state, requires: ["telepathy"] };
  expect(story.next).toMatchObject({ kind: "pause", reason: expect.stringContaining("telepathy") });
});
