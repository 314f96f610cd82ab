import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { sessionId } from "@correx/events";
import { openSqliteEventStore } from "@correx/events/sqlite";
import { expect, test } from "vitest";
import { createSandbox, type Sandbox } from "../support/sandbox.js";

const worktreeOf = (box: Sandbox, id: string) => join(box.env.CORREX_HOME, "runs", id, "worktree");

/** All of a run that a fork of it could disturb. */
async function snapshot(box: Sandbox, id: string) {
  const worktree = worktreeOf(box, id);
  return {
    events: (await box.events(id)).filter(({ payload }) => payload.type !== "InvocationProgressed"),
    refs: box.git("for-each-ref", `refs/correx/${id}/`, `refs/heads/correx/${id}`, "refs/heads/main"),
    status: box.git("-C", worktree, "--no-optional-locks", "status", "--porcelain=v2", "--branch"),
    files: readdirSync(worktree).map((name) => [name, readFileSync(join(worktree, name), "utf8")]),
    alive: (await box.json("status", id)).runnerAlive,
  };
}

/** Forks the parent as its first effect in a stage is in flight, and takes the fork to its end with another note and agent. */
async function forkAndFinish(box: Sandbox, stage: string, atSequence?: number) {
  const events = await box.events("parent");
  const entered = events.findIndex(
    ({ payload }) => payload.type === "StageStarted" && payload.stageId === stage,
  );
  expect(entered, stage).toBeGreaterThan(0);
  const at =
    atSequence ?? events.slice(entered).find(({ payload }) => payload.type === "EffectStarted").sequence;
  const id = `at-${at}`;
  expect(await box.json("fork", "parent", "--at", String(at), "--id", id)).toMatchObject({
    id,
    status: "PAUSED",
  });
  const file = join(worktreeOf(box, id), "step-1.txt");
  const found = readdirSync(worktreeOf(box, id)).includes("step-1.txt") ? readFileSync(file, "utf8") : null;

  const other = box.agent();
  // A fork from before the parent's note needs that one too, since it is what settles the conflict.
  for (const note of ["Create step-1.txt", "Create FORK.md"]) await box.output("steer", id, note);
  await box.output("resume", id, "--agent", other.spec);
  expect(box.files(id), stage).toContain("FORK.md");
  expect(box.git("show", `correx/${id}:step-1.txt`), stage).toBe("As the note asks.");
  expect(box.git("merge-base", "main", `correx/${id}`), stage).toBe(box.git("rev-parse", "main"));
  expect(await box.json("replay", id)).toMatchObject({ matches: true });
  return { found, firstCall: other.roles()[0] };
}

test("a running parent is forked in every stage, each fork goes its own way, and the parent is untouched", async () => {
  const box = createSandbox();
  const agent = box.agent(
    { role: "plan", hold: "plan" },
    { role: "resolve", hold: "rebase" },
    { role: "review", nth: 3, hold: "finish" },
  );
  const run = box.startRun("parent", "Write a file", agent, "--check", "true");
  await agent.holding("plan");
  for (const note of ["Create step-1.txt", "Create NOTES.md"]) await box.output("steer", "parent", note);
  box.commit("step-1.txt", "The base has one too.\n");
  box.commit("upstream.txt", "This changes the rebased tree, so the finish reviews it.\n");
  agent.release("plan");

  await agent.holding("rebase");
  const inRebase = await snapshot(box, "parent");
  const [written, fixed] = ["Write a file\n", "As the note asks.\n"];
  for (const [stage, found, firstCall] of [
    ["prepare", null, "plan"],
    ["plan", null, "plan"],
    ["step-1/develop", null, "develop"],
    ["step-1/check", written, "review"],
    ["step-1/review", written, "review"],
    ["step-1/fix", written, "fix"],
    ["step-1/commit", fixed, "review"],
    ["rebase", fixed, "resolve"],
  ] as const) {
    expect(await forkAndFinish(box, stage), stage).toEqual({ found, firstCall });
  }
  expect(await forkAndFinish(box, "rebase", inRebase.events.at(-1).sequence)).toEqual({
    found: expect.stringContaining("<<<<<<<"),
    firstCall: "resolve",
  });
  expect(await snapshot(box, "parent")).toEqual({ ...inRebase, alive: true });
  agent.release("rebase");

  await agent.holding("finish");
  const inFinish = await snapshot(box, "parent");
  expect(await forkAndFinish(box, "finish/review")).toEqual({ found: fixed, firstCall: "review" });
  expect(await snapshot(box, "parent")).toEqual({ ...inFinish, alive: true });
  agent.release("finish");

  expect((await run.done).exitCode).toBe(0);
  expect(agent.roles()).toEqual(["plan", "develop", "review", "fix", "review", "resolve", "review"]);
  expect(box.files("parent")).toEqual(["NOTES.md", "README.md", "step-1.txt", "upstream.txt"]);
  expect(await box.json("replay", "parent")).toMatchObject({ matches: true });
}, 900_000);

test("replay names the first decision that a doctored log does not bear out", async () => {
  const box = createSandbox();
  await box.output("run", "- [ ] First\n- [ ] Second", "--id", "true", "--agent", box.agent().spec);
  const events = await box.events("true");
  const objection = { severity: "blocking", description: "Never said." };
  for (const { payload } of events)
    if (payload.result?.role === "review") payload.result.value.issues = [objection];
  const store = await openSqliteEventStore(join(box.env.CORREX_HOME, "correx.db"));
  const doctored = sessionId("doctored");
  await store.append(
    events.map(({ payload, metadata }) => ({ payload, metadata: { ...metadata, sessionId: doctored } })),
  );
  await store.close();

  const { exitCode, stdout } = await box.correx(["replay", "doctored"]);
  const firstCommit = events.find(({ payload }) => payload.effect?.type === "CreateCommit");
  expect(exitCode).toBe(1);
  expect(stdout).toMatch(
    new RegExp(`At event ${firstCommit.sequence} the log has .*CreateCommit.* decides .*"fix"`),
  );
  expect(await box.json("replay", "true")).toMatchObject({ matches: true });
});
