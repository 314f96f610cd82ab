import { describe, expect, it } from "vitest";
import { check, givenPlanned, givenRun, type Story } from "../../../test/story.js";

const tested = { checks: [check("test")] };
const checklist = { checklist: [{ title: "One" }, { title: "Two" }] };
const blocking = { issues: [{ severity: "blocking" as const, description: "It is wrong." }] };
const types = (story: Story) =>
  story.performed.map((effect) => (effect.type === "CallAgent" ? effect.brief.role : effect.type));

it("goes through prepare, plan, develop, check, review, commit and rebase, putting the worktree right after each", () => {
  const story = givenRun({ ...tested, setup: ["install"] }).gives("RunSetup", () => ({
    type: "SetupCompleted",
  }));
  story
    .checked("passed")
    .planned(["One"])
    .worked("develop", "a")
    .checked("passed")
    .reviewed()
    .committed()
    .baseUnmoved();
  expect(story.next).toEqual({ kind: "complete" });
  expect(types(story).join(" ").replaceAll("RestoreCheckpoint", "↺")).toBe(
    "OpenWorktree RunSetup ↺ RunCheck ↺ plan ↺ develop SaveCheckpoint RunCheck ↺ review ↺ CreateCommit ↺ FetchBase ReleaseWorktree",
  );
  expect(story.stages).toEqual([
    "prepare: The checks pass.",
    "plan: 1 step. A plan.",
    "step-1/develop: Made a.",
    "step-1/check: The checks pass.",
    "step-1/review: Approved. Read it.",
    "step-1/commit: Committed commit-: Make a",
  ]);
});

it("takes a checklist as its plan, with no plan call", () => {
  expect(givenRun(checklist).call("develop").step).toEqual({ number: 1, title: "One" });
});

it("shows an agent only the steps near its own", () => {
  const story = givenPlanned(
    {},
    Array.from({ length: 500 }, (_, index) => `Step ${index + 1}`),
  );
  expect(story.call("develop").brief.outline).toHaveLength(11);
});

describe("a partial result", () => {
  it("is continued with its summary, up to 5 times, while the tree keeps changing", () => {
    const story = givenPlanned();
    for (const round of [1, 2, 3, 4, 5]) {
      story.worked("develop", `part-${round}`, {
        status: "partial",
        summary: `Part ${round}.`,
        conversation: "talk",
      });
      expect(story.call("develop")).toMatchObject({ earlierSummary: `Part ${round}.`, conversation: "talk" });
    }
    story.worked("develop", "part-6", { status: "partial" });
    expect(story.next).toEqual({ kind: "pause", reason: expect.stringContaining("it has had 6 calls") });
  });

  it("is stuck when a continuation changes nothing", () => {
    const story = givenPlanned()
      .worked("develop", "a", { status: "partial" })
      .worked("develop", "a", { status: "partial" });
    expect(story.next).toEqual({ kind: "pause", reason: expect.stringContaining("changed nothing") });
  });

  it("of a fix goes on with the same problems, as one round", () => {
    const story = givenPlanned()
      .worked("develop", "a")
      .reviewed(blocking)
      .worked("fix", "b", { status: "partial", summary: "Half." });
    expect(story.call("fix")).toMatchObject({
      earlierSummary: "Half.",
      brief: { problems: [{ kind: "issue" }] },
    });
    expect(story.worked("fix", "c").call("review").earlierSummary).toBeUndefined();
    expect(story.state.work.rounds).toBe(1);
  });
});

describe("checks", () => {
  it("run once more on the same tree after a failure, and are flaky if they then pass", () => {
    const story = givenPlanned(tested).worked("develop", "a").checked("failed");
    expect(story.effect("RunCheck").tree).toBe("a");
    story.checked("passed").reviewed().committed();
    expect(story.report).toMatchObject({
      flakyChecks: [{ command: "test", times: 1 }],
      commits: [{ checks: [{ outcome: "flaky" }], fixRounds: 0 }],
    });
  });

  it.each(["failed", "timeout", "unstartable"] as const)(
    "that are twice %s go to a fix, with their output",
    (outcome) => {
      const story = givenPlanned(tested).worked("develop", "a").checked(outcome).checked(outcome);
      expect(story.call("fix").brief.problems).toEqual([
        { kind: "check", command: "test", output: "expected 1, got 2", transcript: "t.log" },
      ]);
      expect(story.worked("fix", "b").checked("passed").reviewed().effect("CreateCommit").tree).toBe("b");
    },
  );

  it("are not repeated on a tree where they passed", () => {
    const story = givenPlanned(tested)
      .worked("develop", "a")
      .checked("passed")
      .reviewed(blocking)
      .worked("fix", "a");
    expect(story.call("review").brief.checks).toEqual([
      { command: "test", passed: true, failedBefore: false },
    ]);
  });

  it("are not repeated on the last commit, however many trees a skipped step went through", () => {
    const story = givenPlanned({ ...tested, policy: { maxFixRounds: 50 } })
      .worked("develop", "a")
      .checked("passed");
    for (let round = 0; round < 40; round++)
      story.reviewed(blocking).worked("fix", `fix-${round}`).checked("passed");
    expect(story.log({ type: "SkipRequested", step: 1 }).parked().next).toEqual({ kind: "complete" });
  });

  it("that already fail are reported to the person and the planner, block no step, and must pass at the finish", () => {
    const story = givenRun(tested).failedTwice();
    expect(story.view.warnings).toEqual([expect.stringContaining("`test` failed before any work")]);
    expect(story.call("plan").brief.checks).toEqual([
      { command: "test", passed: false, failedBefore: true, output: "expected 1, got 2" },
    ]);
    story
      .planned(["One"])
      .worked("develop", "a")
      .checked("failed")
      .reviewed()
      .committed()
      .baseUnmoved()
      .checked("failed");
    expect(story.next).toMatchObject({ stage: "finish/fix" });
    story.worked("fix", "b", { commit: { subject: "Mend the test" } }).checked("passed");
    expect(story.call("review").brief).toMatchObject({ from: "base", tree: "b" });
    expect(story.reviewed().committed().next).toEqual({ kind: "complete" });
    expect(story.view).toMatchObject({ commitCount: 2, warnings: [] });
  });

  it("that already failed block once they have passed", () => {
    const story = givenRun({ ...tested, ...checklist })
      .failedTwice()
      .worked("develop", "a")
      .checked("passed")
      .reviewed()
      .committed();
    expect(story.worked("develop", "b").failedTwice().next).toMatchObject({
      stage: "step-2/fix",
    });
  });

  it("that passed only on parked work do not block the next step", () => {
    const story = givenRun({ ...tested, ...checklist })
      .failedTwice()
      .worked("develop", "a")
      .checked("passed")
      .reviewed(blocking);
    story.worked("fix", "a", { status: "blocked" }).parked();
    expect(story.worked("develop", "b").checked("failed").next).toMatchObject({ stage: "step-2/review" });
  });

  it("that passed on the last commit's own files still block after a step is parked", () => {
    const story = givenRun({ ...tested, ...checklist })
      .failedTwice()
      .worked("develop", "a")
      .checked("failed")
      .reviewed(blocking)
      .worked("fix", "tree-0")
      .checked("passed");
    story.log({ type: "SkipRequested", step: 1 }).parked();
    expect(story.worked("develop", "b").failedTwice().next).toMatchObject({
      stage: "step-2/fix",
    });
  });

  it("for the finish run before any work and at the end, with no second review of an approved tree", () => {
    const story = givenPlanned({ checks: [check("slow", "finish")] })
      .stepDone("a")
      .baseUnmoved();
    expect(story.next).toMatchObject({ stage: "finish/check" });
    expect(story.checked("passed").next).toEqual({ kind: "complete" });
  });

  it("that cannot start stop the run before any agent is called, until a resume", () => {
    const story = givenRun(tested).checked("unstartable");
    expect(story.next).toMatchObject({ kind: "fail", code: "check_unstartable" });
    expect(story.resumed().checked("passed").call("plan").brief.checks).toMatchObject([{ passed: true }]);
  });
});

it("stops before any agent is called when set-up fails, and tries it again on a resume", () => {
  const story = givenRun({ setup: ["install"] }).gives("RunSetup", () => ({
    type: "SetupFailed",
    command: "install",
    output: "boom",
    transcript: "s.log",
  }));
  expect(story.next).toEqual({
    kind: "fail",
    code: "setup_failed",
    reason: expect.stringContaining("s.log"),
  });
  expect(story.resumed().next).toMatchObject({ effect: { type: "RunSetup" } });
});

describe("a stuck step", () => {
  const exhausted = (story: Story) => {
    story.worked("develop", "a").reviewed(blocking);
    for (const round of [1, 2, 3, 4, 5]) story.worked("fix", `fix-${round}`).reviewed(blocking);
    return story;
  };

  it("pauses after 5 rounds, uncommitted, and has 5 more on a resume but not after a crash", () => {
    const story = exhausted(givenPlanned());
    expect(story.next).toEqual({
      kind: "pause",
      reason: "Step 1 is stuck. After 5 rounds of fixes, the reviewer objects (It is wrong.).",
    });
    expect(story.crashed().next.kind).toBe("pause");
    expect(story.paused().view.steps).toMatchObject([{ state: "stuck", commit: null }]);
    expect(story.resumed().next).toMatchObject({ stage: "step-1/fix" });
  });

  it("pauses with a blocked agent's question, and the answer reaches the developer and the reviewer", () => {
    const story = givenPlanned().worked("develop", "a", { status: "blocked", summary: "Which port?" });
    expect(story.next).toEqual({ kind: "pause", reason: "Step 1 is stuck. Which port?" });
    expect(story.paused().view.question).toBe("Which port?");
    const answers = [{ question: "Which port?", answer: "8080" }];
    expect(story.resumed({ type: "AnswerGiven", text: "8080" }).call("develop").answers).toEqual(answers);
    expect(story.worked("develop", "b").call("review").answers).toEqual(answers);
  });

  it("of a checklist is parked, the tree is restored, and the next item goes on", () => {
    const story = exhausted(givenRun(checklist));
    expect(story.effect("ParkStep")).toMatchObject({
      step: 1,
      cause: "stuck",
      checkpoint: { tree: "fix-5" },
    });
    expect(story.parked().call("develop")).toMatchObject({
      step: { number: 2 },
      brief: { outline: [], missing: [{ number: 1, why: expect.stringContaining("After 5 rounds") }] },
    });
    expect(story.files).toBe("tree-0");
    expect(story.view).toMatchObject({
      stepsParked: 1,
      steps: [{ state: "parked", ref: "parked/1" }, { state: "pending" }],
    });
  });

  it("is verified again if a person edits the worktree in the pause", () => {
    const story = exhausted(givenPlanned());
    expect(story.next.kind).toBe("pause");
    story.paused().files = "by-hand";
    expect(story.resumed().reviewed().effect("CreateCommit").tree).toBe("by-hand");
  });
});

describe("a step that changes nothing", () => {
  it("needs the reviewer to agree, and makes no commit", () => {
    const story = givenPlanned(tested).worked("develop", "tree-0");
    expect(story.call("review").brief.unchanged).toBe(true);
    story.reviewed().gives("AcceptUnchanged", ({ step }) => ({ type: "StepUnchanged", step }));
    expect(story.next).toEqual({ kind: "complete" });
    expect(story.view).toMatchObject({ commitCount: 0, steps: [{ state: "unchanged" }] });
  });

  it("goes to a fix if the reviewer does not", () => {
    expect(givenPlanned().worked("develop", "tree-0").reviewed(blocking).next).toMatchObject({
      stage: "step-1/fix",
    });
  });
});

describe("the commit", () => {
  const approved = (story = givenPlanned()) => story.worked("develop", "a").reviewed();
  const unnamed = () => givenPlanned().worked("develop", "a", { commit: undefined }).reviewed();
  const rejected = (story: Story) =>
    story.gives("CreateCommit", () => ({ type: "CommitRejected", output: "lint failed" }));

  it("has the developer's message, else a commit call's, else the step's title", () => {
    expect(approved().effect("CreateCommit").message).toEqual({ subject: "Make a" });
    expect(unnamed().answered("commit", { subject: "Drafted" }).effect("CreateCommit").message).toEqual({
      subject: "Drafted",
    });
    expect(unnamed().failed("usage_limit").effect("CreateCommit").message).toEqual({ subject: "One" });
  });

  it("is not held back by minor issues", () => {
    const issues = [{ severity: "minor" as const, description: "A typo." }];
    const story = givenPlanned().worked("develop", "a").reviewed({ issues }).committed();
    expect(story.report.minorIssues).toEqual([{ ...issues[0], step: 1 }]);
  });

  it("that a hook refuses is tried once more, then fixed like a failed check", () => {
    const story = rejected(rejected(approved()));
    expect(story.call("fix").brief).toMatchObject({
      problems: [{ kind: "hook", output: "lint failed" }],
      message: { subject: "Make a" },
    });
    expect(
      story
        .worked("fix", "a", { commit: { subject: "fix: a" } })
        .reviewed()
        .effect("CreateCommit").message.subject,
    ).toBe("fix: a");
  });

  it("that a hook reformats is folded back, checked and reviewed", () => {
    const story = givenPlanned(tested)
      .worked("develop", "a")
      .checked("passed")
      .reviewed()
      .committed("formatted");
    expect(story.effect("RunCheck").tree).toBe("formatted");
    expect(story.checked("passed").reviewed().effect("CreateCommit")).toMatchObject({
      parent: "base",
      tree: "formatted",
    });
    expect(story.committed().report.commits).toHaveLength(1);
  });

  it("that a hook changes every time stands, and the finish verifies it", () => {
    const story = approved().committed("stamp-1").reviewed().committed("stamp-2").baseUnmoved();
    expect(story.call("review")).toMatchObject({ step: null, brief: { tree: "stamp-2" } });
    expect(story.reviewed().next).toEqual({ kind: "complete" });
  });

  it("is looked for after a crash, and not made again if it is found", () => {
    const story = approved().begin().crashed();
    story.gives("FindCommit", ({ step }) => ({
      type: "CommitCreated",
      step,
      commit: "found",
      tree: "a",
      subject: "Make a",
    }));
    expect(story.effect("FetchBase").head).toBe("found");
  });

  it("is made after a crash if it is not found", () => {
    const story = approved()
      .begin()
      .crashed()
      .gives("FindCommit", () => ({ type: "CommitNotFound" }));
    expect(story.effect("CreateCommit").tree).toBe("a");
  });
});

describe("changing the plan", () => {
  it("skips a later step", () => {
    const story = givenPlanned({}, ["One", "Two", "Three"]).log({ type: "SkipRequested", step: 2 });
    expect(story.stepDone("a").call("develop").step?.number).toBe(3);
  });

  it("parks the work of the current step when it is skipped", () => {
    const story = givenPlanned({}, ["One", "Two"])
      .begin()
      .log({ type: "SkipRequested", step: 1 })
      .worked("develop", "a")
      .parked();
    expect(story.call("develop").step?.number).toBe(2);
    expect(story.view).toMatchObject({ stepsParked: 0, steps: [{ state: "skipped", ref: "parked/1" }, {}] });
  });

  it("lets a commit in flight stand", () => {
    const story = givenPlanned()
      .worked("develop", "a")
      .reviewed()
      .begin()
      .log({ type: "SkipRequested", step: 1 })
      .committed();
    expect(story.view.steps).toMatchObject([{ state: "committed" }]);
  });

  it("takes up a step that is added at the very end, and looks at the base again", () => {
    const story = givenPlanned().stepDone("a").baseUnmoved();
    expect(story.next.kind).toBe("complete");
    story.log({ type: "StepAdded", title: "Two" }).stepDone("b").baseUnmoved();
    expect(story.reviewed().next.kind).toBe("complete");
  });

  it("comes back to the finish's objection after an added step", () => {
    const story = givenPlanned().stepDone("a").baseUnmoved().note("late").reviewed(blocking);
    story.log({ type: "StepAdded", title: "Two" }).stepDone("b").baseUnmoved();
    expect(story.next).toMatchObject({ stage: "finish/review" });
  });

  it("lets the finish commit its fix before an added step", () => {
    const story = givenPlanned().stepDone("a").baseUnmoved().note("late");
    story
      .reviewed({ verdicts: { late: "violated" } })
      .begin()
      .log({ type: "StepAdded", title: "Two" });
    story.worked("fix", "b", { commit: { subject: "Heed it" } }).reviewed();
    expect(story.effect("CreateCommit").step).toBeNull();
    expect(story.committed().call("develop").step?.number).toBe(2);
  });
});

describe("the worktree", () => {
  it("when rebuilt, is set up again, and a call whose edits were in no checkpoint is made again", () => {
    const story = givenRun({ ...checklist, setup: ["install"] }).gives("RunSetup", () => ({
      type: "SetupCompleted",
    }));
    story.worked("develop", "a").log({ type: "SessionForked", parentSessionId: "parent", atSequence: 9 });
    story.gives("RunSetup", () => ({ type: "SetupCompleted" }));
    expect(story.call("develop").step?.number).toBe(1);
  });

  it("pauses the run over edits in a submodule", () => {
    const story = givenPlanned().worked("develop", "a");
    story.log({
      type: "CheckpointSaved",
      checkpoint: story.state.worktree.checkpoint,
      dirtySubmodules: ["vendor/lib"],
    });
    expect(story.next).toEqual({ kind: "pause", reason: expect.stringContaining("vendor/lib") });
  });

  it("fails the run with a handler's error, until a resume", () => {
    const story = givenPlanned().begin().log({
      type: "EffectFailed",
      effectType: "CallAgent",
      message: "The disk is full.",
      code: "disk_full",
    });
    expect(story.next).toEqual({ kind: "fail", reason: "The disk is full.", code: "disk_full" });
    expect(story.resumed().next).toMatchObject({ stage: "step-1/develop" });
  });
});

describe("publishing", () => {
  const verified = () =>
    givenPlanned({ publish: { remote: "origin", pullRequest: true } })
      .stepDone("a")
      .baseUnmoved();

  it("pushes, opens the pull request and completes", () => {
    const story = verified().gives("PushBranch", ({ head }) => ({ type: "BranchPushed", head }));
    story.gives("OpenPullRequest", () => ({ type: "PullRequestOpened", url: "https://example.com/pull/1" }));
    expect(story.next.kind).toBe("complete");
    expect(story.view.pullRequestUrl).toBe("https://example.com/pull/1");
  });

  it("completes with a warning if the push fails", () => {
    const story = verified().gives("PushBranch", () => ({
      type: "PublishFailed",
      message: "Push it by hand.",
    }));
    expect(story.next.kind).toBe("complete");
    expect(story.view.warnings).toEqual(["Push it by hand."]);
  });
});
