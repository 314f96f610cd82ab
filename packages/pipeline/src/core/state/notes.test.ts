import fc from "fast-check";
import { expect, it } from "vitest";
import { check, givenPlanned, givenRun, type Story } from "../../../test/story.js";

const states = (story: Story) => story.view.notes.map((note) => note.state);
const violated = { verdicts: { n: "violated" as const } };

it("is queued, then delivered by a prompt, then violated or followed", () => {
  const story = givenPlanned().note("n", { original: "My words" });
  expect(story.view.notes).toMatchObject([
    { id: "n", text: "My words", guidance: "Heed n", state: "queued" },
  ]);
  expect(states(story.worked("develop", "a"))).toEqual(["delivered"]);
  expect(states(story.reviewed(violated))).toEqual(["violated"]);
  expect(story.call("fix").brief.problems).toEqual([{ kind: "note", noteId: "n", evidence: "Saw n." }]);
  expect(states(story.worked("fix", "b").reviewed())).toEqual(["followed"]);
});

it("is delivered in mid-call only on the agent's receipt", () => {
  const story = givenPlanned().begin().note("n");
  expect(states(story)).toEqual(["queued"]);
  expect(states(story.log({ type: "NoteDelivered", noteId: "n" }))).toEqual(["delivered"]);
});

it("that comes during a review causes another, and no commit is made until it is followed", () => {
  const story = givenPlanned().worked("develop", "a").begin().note("n").reviewed();
  expect(story.call("review").noteIds).toEqual(["n"]);
  story.reviewed(violated).worked("fix", "a2").reviewed(violated).worked("fix", "b").reviewed();
  expect(story.effect("CreateCommit").tree).toBe("b");
});

it("is in the next call after a crash just after its delivery", () => {
  const story = givenPlanned().begin().note("n").log({ type: "NoteDelivered", noteId: "n" }).crashed();
  expect(story.call("develop").noteIds).toEqual(["n"]);
});

it("is in every later prompt and review", () => {
  const story = givenRun().note("n").planned(["One", "Two"]).stepDone("a").worked("develop", "b");
  expect(story.call("review").brief.followedNoteIds).toEqual(["n"]);
  expect(story.performed.flatMap((effect) => (effect.type === "CallAgent" ? effect.noteIds : []))).toEqual([
    "n",
    "n",
    "n",
    "n",
  ]);
});

it("may be pending for a step, and must be followed by the end", () => {
  const pending = { verdicts: { n: "pending" as const } };
  const story = givenPlanned().note("n").worked("develop", "a").reviewed(pending).committed().baseUnmoved();
  expect(story.call("review")).toMatchObject({ step: null, brief: { dueNoteIds: ["n"] } });
  expect(story.reviewed(pending).next).toMatchObject({ stage: "finish/fix" });
});

it("that comes as the run ends is reviewed before it completes", () => {
  const story = givenPlanned().stepDone("a").baseUnmoved();
  expect(story.next.kind).toBe("complete");
  expect(story.note("n").next).toMatchObject({ stage: "finish/review" });
  expect(story.reviewed().next.kind).toBe("complete");
});

it("that comes after the end is late", () => {
  expect(givenPlanned().log({ type: "WorkflowCompleted" }).note("n").view.notes).toMatchObject([
    { late: true, state: "queued" },
  ]);
});

it("for one step is in force for that step alone, and cannot be left pending there", () => {
  const story = givenPlanned({}, ["One", "Two", "Three"]).note("n", { step: 2 });
  expect(story.call("develop").noteIds).toEqual([]);
  story
    .stepDone("a")
    .worked("develop", "b")
    .reviewed({ verdicts: { n: "pending" } });
  story.worked("fix", "c").reviewed().committed();
  expect(story.call("develop").noteIds).toEqual([]);
  expect(states(story)).toEqual(["followed"]);
});

it("for a step whose commit was already decided is still verified", () => {
  const story = givenPlanned()
    .worked("develop", "a")
    .reviewed()
    .begin()
    .note("n", { step: 1 })
    .committed()
    .baseUnmoved();
  expect(story.call("review").noteIds).toEqual(["n"]);
});

it("for a step that is added later binds that step, though earlier work had followed it", () => {
  const story = givenPlanned().note("n", { step: 2 }).stepDone("a");
  expect(story.log({ type: "StepAdded", title: "Two" }).call("develop").noteIds).toEqual(["n"]);
});

it("once withdrawn holds nothing back, and no fix works towards it", () => {
  expect(
    givenPlanned().note("n").worked("develop", "a").reviewed(violated).withdraw("n").effect("CreateCommit")
      .tree,
  ).toBe("a");
  const issues = [{ severity: "blocking" as const, description: "The note is ignored." }];
  const story = givenPlanned()
    .note("n")
    .worked("develop", "a")
    .reviewed({ ...violated, issues })
    .withdraw("n");
  expect(story.call("review").noteIds).toEqual([]);
  expect(states(story)).toEqual(["withdrawn"]);
});

it("once withdrawn does not take the finish's other objections with it", () => {
  const issues = [{ severity: "blocking" as const, description: "It is wrong." }];
  const story = givenPlanned().stepDone("a").baseUnmoved().note("n");
  expect(story.reviewed({ ...violated, issues }).withdraw("n").next).toMatchObject({
    stage: "finish/review",
  });
});

it("is not judged by parked work", () => {
  const story = givenRun({ checklist: [{ title: "One" }, { title: "Two" }] })
    .stepDone("a")
    .note("n");
  story
    .worked("develop", "b")
    .reviewed(violated)
    .worked("fix", "b", { status: "blocked" })
    .parked()
    .baseUnmoved();
  expect(states(story)).toEqual(["delivered"]);
  expect(story.next).toMatchObject({ stage: "finish/review" });
});

it("is never passed unverified by a commit or a completion, however notes, withdrawals and pauses interleave", () => {
  const move = fc.record({
    person: fc.constantFrom("note", "step note", "withdraw", "pause", "crash", "", "", "", "", ""),
    during: fc.boolean(),
    verdict: fc.constantFrom(
      "followed" as const,
      "followed" as const,
      "violated" as const,
      "pending" as const,
    ),
    pick: fc.nat(2),
  });
  let commits = 0;
  const property = fc.property(fc.array(move, { minLength: 20, maxLength: 80 }), (moves) => {
    const story = givenPlanned({ checks: [check("test")] }, ["One", "Two", "Three"]);
    // The oracle's own record: the live notes, and each note's last verdict with the tree that it was about.
    const live = new Map<string, number | undefined>();
    const seen = new Map<string, { verdict: string; tree: string }>();
    const act = ({ person, pick }: (typeof moves)[number], turn: number) => {
      const step = person === "step note" ? pick + 1 : undefined;
      const oldest = [...live.keys()][pick];
      if (person.endsWith("note")) live.set(`n${turn}`, step) && story.note(`n${turn}`, { step });
      else if (person === "withdraw" && oldest) live.delete(oldest) && story.withdraw(oldest);
      else if (person === "pause") story.paused().resumed();
      else if (person === "crash") story.crashed();
    };
    for (let turn = 0; ; turn++) {
      expect(turn).toBeLessThan(400);
      const now = moves[turn] ?? { person: "", during: false, verdict: "followed", pick: 0 };
      if (!now.during) act(now, turn);
      const decision = story.next;
      if (decision.kind === "complete") {
        for (const [id, step] of live) {
          expect(seen.get(id)).toMatchObject(
            step ? { verdict: "followed" } : { verdict: "followed", tree: story.files },
          );
        }
        return;
      }
      if (decision.kind !== "perform") {
        story.paused().resumed();
        continue;
      }
      const { effect } = decision;
      if (effect.type === "CreateCommit") {
        commits++;
        for (const [id, step] of live) {
          if (step !== undefined && step !== effect.step) continue;
          expect(seen.get(id)?.tree).toBe(effect.tree);
          expect(step || effect.step === null ? ["followed"] : ["followed", "pending"]).toContain(
            seen.get(id)?.verdict,
          );
        }
      }
      story.begin();
      if (now.during) act(now, turn);
      if (!story.state.running) continue;
      if (effect.type === "RunCheck") story.checked("passed");
      else if (effect.type === "CreateCommit") story.committed();
      else if (effect.type === "FindCommit") story.end({ type: "CommitNotFound" });
      else if (effect.type !== "CallAgent") story.baseUnmoved();
      else if (effect.brief.role === "review") {
        for (const id of effect.noteIds) seen.set(id, { verdict: now.verdict, tree: story.files });
        story.reviewed({ verdicts: Object.fromEntries(effect.noteIds.map((id) => [id, now.verdict])) });
      } else story.worked(effect.brief.role as "fix", `tree-${turn + 1}`, { commit: { subject: "Work" } });
    }
  });
  fc.assert(property, { seed: 7, numRuns: 150 });
  expect(commits).toBeGreaterThan(400);
});
