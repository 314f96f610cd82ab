import { describe, expect, it } from "vitest";
import { check, givenPlanned, givenRun, team } from "../../../test/story.js";

const tested = { checks: [check("test")] };
const minor = (description: string) => ({ severity: "minor" as const, description });
const blocking = (description: string) => ({ severity: "blocking" as const, description });

describe("a step's dependencies", () => {
  const checklist = [{ title: "A" }, { title: "B", after: [1] }, { title: "C", after: [2] }, { title: "D" }];

  it("park it at no cost when one of them is parked, and mere order does not", () => {
    const story = givenRun({ checklist }).worked("develop", "a", { status: "blocked", summary: "How?" });
    expect(story.parked().effect("ParkStep").reason).toBe("It depends on step 1, which is parked.");
    expect(story.parked().effect("ParkStep").reason).toBe("It depends on step 2, which is parked.");
    expect(story.parked().call("develop")).toMatchObject({
      step: { number: 4 },
      brief: { missing: [{ number: 3, why: "It is parked. It depends on step 2, which is parked." }] },
    });
    expect(story.view.steps.map(({ after }) => after)).toEqual([[], [1], [2], [3]]);
    expect(story.view.counts).toEqual({ total: 4, done: 0, parked: 3, skipped: 0 });
  });

  it("park nothing when the person skipped one", () => {
    const story = givenRun({ checklist }).log({ type: "SkipRequested", step: 1 });
    expect(story.parked().call("develop").brief.missing).toEqual([
      { number: 1, title: "A", why: "The person skipped it." },
    ]);
  });
});

describe("a round that changes nothing", () => {
  const failing = () => givenPlanned(tested).worked("develop", "a").failedTwice();

  it("makes the step stuck when it fails the same way, until a resume", () => {
    const story = failing().worked("fix", "a", { summary: "No idea." }).failedTwice();
    expect(story.paused().view.question).toBe(
      "The last fix changed nothing, and still the check `test` fails. The fixer said: No idea.",
    );
    expect(story.resumed().failedTwice().call("fix").brief).toMatchObject({
      round: 1,
      earlierRounds: [{ problems: ["the check `test` fails"], reply: "No idea.", changedFiles: false }],
    });
  });

  it("is followed by another when the failure is a new one", () => {
    const story = givenPlanned()
      .worked("develop", "a")
      .reviewed({ issues: [blocking("No test.")] })
      .worked("fix", "a", { summary: "There is one." });
    expect(story.call("review").brief.earlierRounds).toEqual([
      { problems: ["the reviewer objects (No test.)"], reply: "There is one.", changedFiles: false },
    ]);
    expect(story.reviewed({ issues: [blocking("It is wrong.")] }).call("fix").brief.round).toBe(2);
  });

  it("asks nothing more once the step is skipped", () => {
    const story = failing().worked("fix", "a").failedTwice().paused();
    expect(story.log({ type: "SkipRequested", step: 1 }).view).toMatchObject({
      question: null,
      counts: { skipped: 1 },
    });
  });
});

describe("a fixer", () => {
  const rejected = (spec = {}) =>
    givenPlanned(spec)
      .worked("develop", "a", { conversation: "talk" })
      .reviewed({ issues: [blocking("No.")] });

  it("goes on with the developer's conversation, until that overflows", () => {
    const story = rejected();
    expect(story.view.held).toBe(true);
    expect(story.call("fix").conversation).toBe("talk");
    story.failed("context_overflow").waited();
    expect(story.call("fix").conversation).toBeUndefined();
  });

  it("is not given another agent's conversation", () => {
    const both = team("a", "b");
    const story = rejected({ team: { ...both, chains: { ...both.chains, fix: ["b"] } } });
    expect(story.call("fix").conversation).toBeUndefined();
  });
});

it("a planned run of several steps ends with a review of the whole, which settles the minor issues", () => {
  const story = givenPlanned({}, ["One", "Two"])
    .worked("develop", "a")
    .reviewed({ issues: [minor("A name."), minor("A typo.")] })
    .committed()
    .stepDone("b")
    .baseUnmoved();
  expect(story.call("review")).toMatchObject({ step: null, brief: { from: "base", tree: "b" } });
  expect(story.reviewed({ issues: [minor("A typo.")] }).next.kind).toBe("complete");
  expect(story.report.minorIssues).toEqual([{ ...minor("A typo."), step: 1 }]);
});

describe("with reviews left to the end", () => {
  const backlog = () => givenRun({ review: "end", checklist: [{ title: "A" }, { title: "B" }] });

  it("an item costs one call, and the branch is reviewed once", () => {
    const story = backlog().worked("develop", "a", { commit: undefined }).committed();
    story.worked("develop", "b").committed().baseUnmoved().reviewed();
    expect(story.next.kind).toBe("complete");
    expect(story.performed.filter(({ type }) => type === "CallAgent")).toHaveLength(3);
    expect(story.report.commits[0]).toMatchObject({ subject: "A", review: { agent: "" } });
  });

  it("a step is still reviewed for a note, or for changing nothing", () => {
    expect(backlog().worked("develop", "a").note("n").call("review").noteIds).toEqual(["n"]);
    expect(backlog().worked("develop", "tree-0").call("review").brief.unchanged).toBe(true);
  });
});

it("a check is skipped by a step that touches none of its paths, and never by the finish", () => {
  const story = givenPlanned({ checks: [{ ...check("test"), paths: ["src"] }] }).worked("develop", "a");
  story.gives("MatchPaths", ({ tree }) => ({ type: "correx.PathsMatched", tree, untouched: [0] }));
  expect(story.reviewed().committed().baseUnmoved().effect("RunCheck").tree).toBe("a");
});

it("a step whose only change is its item's mark is reviewed as one that changed nothing", () => {
  const source = { format: "checklist", path: "TODO.md", context: "", tick: "commit" } as const;
  const story = givenRun({ source, review: "end", checklist: [{ title: "A" }] }).worked("develop", "tree-0");
  story.gives("MarkItem", ({ step, checkpoint }) => ({
    type: "correx.ItemMarked",
    step,
    before: checkpoint,
    checkpoint: { ...checkpoint, tree: "marked" },
  }));
  story.files = "marked";
  expect(story.call("review").brief.unchanged).toBe(true);
  expect(story.reviewed().effect("CreateCommit")).toMatchObject({
    tree: "marked",
    message: { subject: "Mark as done: A" },
  });
});

it("the view says which operations are allowed", () => {
  const story = givenRun();
  expect(story.view.allowed).toEqual(["steer", "pause", "cancel", "fork"]);
  expect(story.planned(["One"]).note("n").view.allowed).toEqual(
    expect.arrayContaining(["withdraw", "add", "skip"]),
  );
  story.stepDone("a").log({ type: "WorkflowCompleted" });
  expect(story.view.allowed).toEqual(["undo", "continue", "fork", "pr", "land"]);
});

it("a retry that comes while a step is being parked for its sake keeps that step in the plan", () => {
  const story = givenRun({ checklist: [{ title: "A" }, { title: "B", after: [1] }] });
  story
    .worked("develop", "a", { status: "blocked" })
    .parked()
    .begin()
    .log({ type: "correx.StepRetried", step: 1 });
  story.end({ type: "StepParked", step: 2, cause: "stuck", reason: "It depends on step 1.", ref: null });
  expect(story.view).toMatchObject({ step: 1, counts: { parked: 0 } });
});

it("a retried step that is skipped before it begins is parked with its saved work and a person's edits", () => {
  const story = givenRun({ checklist: [{ title: "A" }, { title: "B" }] });
  story.worked("develop", "a", { status: "blocked" }).parked().worked("develop", "b", { status: "blocked" });
  story.parked().log({ type: "correx.StepRetried", step: 1 });
  expect(story.effect("ApplyChange").checkpoint.tree).toBe("tree-0");
  story.paused().files = "edited";
  story.resumed({ type: "SkipRequested", step: 1 }).gives("ApplyChange", ({ commit, checkpoint }) => ({
    type: "correx.ChangeApplied",
    checkpoint: { ...checkpoint, tree: `${commit} and ${checkpoint.tree}` },
    conflicts: [],
    subject: "",
  }));
  expect(story.effect("ParkStep").checkpoint.tree).toBe("checkpoint-a and edited");
});
