import { idle } from "@correx/engine";
import { describe, expect, it } from "vitest";
import { check, givenRun, MINUTE, type Story } from "../../../test/story.js";
import type { Candidate } from "../contract/lane-events.js";
import { pipelineWorkflow } from "../orchestrator.js";

const IDLE = idle();
const checklist = ["A", "B"].map((title) => ({ title, after: [] }));
const source = { format: "checklist", path: "TODO.md", context: "", tick: "commit" } as const;

function givenChildren(spec: Parameters<typeof givenRun>[0] = {}) {
  const story = givenRun({ checklist, parallel: 2, review: "end", ...spec });
  for (const _ of spec.checks ?? []) story.checked("passed");
  expect(story.next).toMatchObject(IDLE);
  return story;
}

const tasks = ({ state }: Story) => [...(pipelineWorkflow.tasks?.(state) ?? [])].map(([, effect]) => effect);

function offered(story: Story, step: number, more: Partial<Candidate> = {}) {
  const [commit, tree] = [`work-${step}`, `tree-${step}`];
  const candidate = {
    checkpoint: { commit, tree, head: "base", headTree: "tree-0", detached: true },
    ...{ developed: true, summary: "Done.", message: null, rounds: 0, history: [], answers: [] },
    ...{ conflicts: null, review: null, passed: [0], problems: [], mergedMeanwhile: [], stuck: null },
    ...more,
  };
  return story.log({ type: "correx.CandidateOffered", step, candidate });
}

const moved = (story: Story) =>
  story.gives("MoveQueue", ({ step, back }) => ({ type: "correx.QueueMoved", step, back }));

function applied(story: Story, tree: string) {
  story.files = tree;
  return story.gives("ApplyChange", ({ checkpoint }) => ({
    type: "correx.ChangeApplied",
    checkpoint: { ...checkpoint, commit: `applied-${tree}`, tree },
    conflicts: [],
    subject: "",
  }));
}

function givenMerged() {
  const story = givenChildren();
  for (const step of [1, 2]) applied(moved(offered(story, step)), `tree-${step}`).committed();
  return story;
}

it("marks an item as its candidate is applied, and checks the marked tree", () => {
  const story = moved(offered(givenChildren({ source, checks: [check("test")] }), 2));
  const { checkpoint, marks } = story.effect("ApplyChange");
  expect(marks).toBe(2);
  const before = { ...checkpoint, commit: "applied", tree: "tree-2" };
  story
    .begin()
    .end(
      { type: "correx.ChangeApplied", checkpoint: before, conflicts: [], subject: "" },
      { type: "correx.ItemMarked", step: 2, before, checkpoint: { ...before, tree: "marked" } },
    );
  expect(story.effect("RunCheck").tree).toBe("marked");
});

it("does not take a child's pass for one that the run's worktree could repeat", () => {
  const story = givenChildren({ checks: [check("test")] });
  applied(moved(offered(story, 1)), "tree-1").committed();
  expect(story.state.checks[0]?.lastGood).toEqual({ commit: "base", tree: "tree-0" });
});

it("leaves a step with its child if its text is edited as the queue takes it up", () => {
  const story = offered(givenChildren(), 1).begin();
  const steps = [
    { number: 1, title: "A, otherwise", after: [] },
    { number: 2, title: "B", after: [] },
  ];
  moved(story.log({ type: "correx.PlanEdited", steps, removed: [], order: [1, 2] }));
  expect(story.next).toMatchObject(IDLE);
  expect(tasks(story)).toContainEqual({ type: "RunStep", step: 1 });
});

describe("a retried step that is skipped before a child has taken up its saved work", () => {
  function givenEmptyOffer() {
    const story = givenChildren();
    moved(offered(story, 1, { stuck: { cause: "blocked", reason: "How?" }, conflicts: ["old"] })).parked();
    story.log({ type: "correx.StepRetried", step: 1 }, { type: "SkipRequested", step: 1 });
    expect(story.next).toMatchObject(IDLE);
    const checkpoint = { commit: "base", head: "base", tree: "tree-0", headTree: "tree-0", detached: true };
    return offered(story, 1, { checkpoint, developed: false });
  }

  it("keeps that work", () => {
    const story = moved(givenEmptyOffer());
    story.gives("ParkStep", ({ step, cause, reason }) => ({
      type: "StepParked",
      step,
      cause,
      reason,
      ref: null,
    }));
    expect(story.state.steps[0]?.saved?.commit).toBe("work-1");
  });

  it("parks that work together with a person's edits", () => {
    const story = givenEmptyOffer().paused();
    story.files = "edited";
    moved(story.resumed());
    expect(story.effect("ApplyChange")).toMatchObject({ commit: "work-1", checkpoint: { tree: "edited" } });
    applied(story, "joined").parked();
    expect(story.state.steps[0]?.saved).toEqual({ commit: "applied-joined", conflicts: ["old"] });
  });

  it("goes on from that work if the skip is taken back", () => {
    const story = moved(givenEmptyOffer()).log({ type: "correx.StepRetried", step: 1 });
    expect(story.effect("ApplyChange").commit).toBe("work-1");
  });
});

it("counts working time after the clock is set back", () => {
  const story = offered(givenChildren(), 1);
  moved(story.begin().later(10 * MINUTE));
  applied(
    story
      .later(-5 * MINUTE)
      .begin()
      .later(MINUTE),
    "tree-1",
  );
  expect(story.state.spend.workingMs).toBe(11 * MINUTE);
});

it("removes the slots beside the finish, and ends only when they are gone", () => {
  const story = givenMerged();
  expect(tasks(story)).toEqual([{ type: "RemoveSlots" }]);
  expect(story.baseUnmoved().reviewed().next).toMatchObject(IDLE);
  expect(story.log({ type: "correx.SlotsRemoved" }).next.kind).toBe("complete");
});

it("starts a late step only when the slots are gone", () => {
  const story = givenMerged().log({ type: "StepAdded", title: "C" });
  expect([story.next, ...tasks(story)]).toEqual([IDLE, { type: "RemoveSlots" }]);
  expect(tasks(story.log({ type: "correx.SlotsRemoved" }))).toEqual([{ type: "RunStep", step: 3 }]);
  applied(moved(offered(story, 3)), "tree-3").committed();
  expect(tasks(story)).toEqual([{ type: "RemoveSlots" }]);
});
