import { expect, it } from "vitest";
import { check, givenPlanned, type Story } from "../../../test/story.js";

const conflict = { commit: "commit-1", subject: "Make a", files: ["a.txt"] };
const detached = (head: string, headTree: string, tree = headTree) => ({
  commit: head,
  head,
  headTree,
  tree,
  detached: true,
});
const replayed = {
  type: "CommitsReplayed",
  replayed: [{ from: "commit-1", to: "moved-1" }],
  conflict: null,
  checkpoint: detached("moved-1", "merged"),
};

function givenMovedBase(story = givenPlanned().worked("develop", "a").reviewed()) {
  return story
    .committed()
    .gives("FetchBase", () => ({ type: "BaseFetched", base: "new-base", commits: ["commit-1"] }));
}

function givenConflict() {
  return givenMovedBase().gives("ReplayCommits", () => ({
    type: "CommitsReplayed",
    replayed: [],
    conflict,
    checkpoint: detached("new-base", "theirs", "markers"),
  }));
}

const unresolved = (story: Story) =>
  story
    .worked("resolve", "markers")
    .gives("ConcludeConflict", () => ({ type: "ConflictUnresolved", files: ["a.txt"] }));

it("replays onto a moved base, sets up again, and verifies the whole branch", () => {
  const story = givenPlanned({ checks: [check("test")] })
    .worked("develop", "a")
    .checked("passed")
    .reviewed();
  givenMovedBase(story).gives("ReplayCommits", () => replayed);
  expect(story.next).toMatchObject({ stage: "finish/check", effect: { tree: "merged" } });
  expect(story.performed.at(-1)).toMatchObject({
    type: "RestoreCheckpoint",
    checkpoint: { head: "moved-1", detached: false },
  });
  expect(story.state.worktree.setUp).toBe(false);
  expect(story.checked("passed").call("review").brief).toMatchObject({
    from: "new-base",
    tree: "merged",
    unchanged: false,
  });
  expect(story.reviewed().next).toEqual({ kind: "complete" });
  expect(story.view).toMatchObject({
    head: "moved-1",
    baseCommit: "new-base",
    steps: [{ commit: "moved-1" }],
  });
});

it("needs no finish when the rebase leaves the tree as it was", () => {
  const story = givenMovedBase().gives("ReplayCommits", () => ({
    ...replayed,
    checkpoint: detached("moved-1", "a"),
  }));
  expect(story.next).toEqual({ kind: "complete" });
});

it("does not rebase a run that started from a commit", () => {
  const story = givenPlanned({ base: { commit: "base", ref: null, remote: null } });
  expect(story.stepDone("a").next).toEqual({ kind: "complete" });
});

it("has an agent resolve a conflict, again if markers remain, and keeps its work across a crash", () => {
  const story = unresolved(givenConflict());
  expect(story.call("resolve").brief).toEqual({ role: "resolve", conflict, unresolved: ["a.txt"] });
  story.worked("resolve", "resolved").crashed();
  expect(story.effect("ConcludeConflict").checkpoint).toMatchObject({ tree: "resolved", detached: true });
  expect(story.view.head).toBe("commit-1");
  story.gives("ConcludeConflict", () => replayed);
  expect(story.next).toMatchObject({ stage: "finish/review" });
  expect(story.report).toMatchObject({
    rebase: { onto: "new-base", conflicts: 1 },
    commits: [{ commit: "moved-1" }],
  });
});

it("aborts when a conflict stays unresolved, leaves the branch whole, and pauses", () => {
  const story = givenConflict();
  for (const _ of [1, 2, 3, 4, 5]) unresolved(story);
  expect(story.next).toEqual({
    kind: "pause",
    reason: expect.stringMatching(/aborted.*"Make a".*a\.txt.*5 attempts/),
  });
  expect(story.performed.at(-1)).toMatchObject({
    type: "RestoreCheckpoint",
    checkpoint: { head: "commit-1", tree: "a", detached: false },
  });
});

it("aborts when the agent is blocked, and on a resume accepts the branch as a person left it", () => {
  const story = givenConflict().worked("resolve", "markers", { status: "blocked", summary: "Which side?" });
  expect(story.next).toEqual({ kind: "pause", reason: expect.stringContaining("Which side?") });
  story.paused().resumed({ type: "AnswerGiven", text: "Ours." });
  expect(story.next).toMatchObject({ effect: { type: "FetchBase" } });
  expect(story.performed.at(-1)).toEqual({ type: "SaveCheckpoint", head: null, detached: false });
  expect(story.baseUnmoved().call("review").answers).toEqual([
    { question: expect.stringContaining("Which side?"), answer: "Ours." },
  ]);
});
