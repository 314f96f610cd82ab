import { expect, test } from "vitest";
import { type Call, type Reply, untilAborted, type World, wholeRun } from "../whole-run.js";

const task = "- [ ] First\n- [ ] Second\n";

/** Two steps, during the second of which the base gains its own step-1.txt and the person marks the first. */
function withConflict(resolve: (call: Call) => Reply | Promise<Reply>) {
  const world: World = wholeRun((call) => {
    if (call.role === "develop" && call.step?.number === 2) {
      world.git("branch", "mine", "correx/run");
      world.commit("Moved", { "step-1.txt": "base\n" });
    }
    return call.role === "resolve" ? resolve(call) : undefined;
  });
  return world;
}

test("a conflict is resolved and checked, and a branch of the person's does not move", async () => {
  const { run, git, subjects, outside } = withConflict(({ write }) => void write("step-1.txt", "both\n"));
  git("config", "rebase.updateRefs", "true");

  expect((await run({ task, checks: [{ run: 'cat step-1.txt > "$HOME/checked" || true' }] })).status).toBe(
    "COMPLETED",
  );

  expect([subjects(), git("rev-parse", "correx/run~2")]).toEqual([
    ["First", "Second"],
    git("rev-parse", "main"),
  ]);
  expect(outside.read("checked")).toBe("both\n");
  expect(git("log", "--format=%s", "mine")).toBe("First\nBegin");
});

test("markers that stay abort the rebase and pause; a rebase by hand is then accepted", async () => {
  const { run, git, work, pipeline, subjects } = withConflict(() => undefined);

  expect((await run({ task, policy: { maxFixRounds: 1 } })).status).toBe("PAUSED");
  expect(git("log", "--format=%s", "correx/run")).toBe("Second\nFirst\nBegin");
  expect(git("log", "--branches", "--format=%s", "-G<<<<<<<")).toBe("");
  expect(work.git("status", "--porcelain", "--branch")).toBe("## correx/run");

  work.git("rebase", "-q", "-Xtheirs", "main");
  expect(await pipeline.drive("run")).toMatchObject({ status: "COMPLETED", warnings: [] });
  expect([subjects(), git("rev-parse", "correx/run~2")]).toEqual([
    ["First", "Second"],
    git("rev-parse", "main"),
  ]);
  expect(await pipeline.land("run")).toMatchObject({ to: git("rev-parse", "correx/run"), rebased: false });
});

test("a run stopped in mid-rebase resumes, though its worktree is gone", async () => {
  const stop = new AbortController();
  const { create, pipeline, git, subjects, work } = withConflict((call) => {
    if (stop.signal.aborted) return void call.write("step-1.txt", "both\n");
    stop.abort();
    return untilAborted(call);
  });
  await create({ task });
  expect((await pipeline.drive("run", { signal: stop.signal })).status).toBe("PAUSED");
  work.sh('rm -rf "$PWD"');

  expect((await pipeline.drive("run")).status).toBe("COMPLETED");

  expect([subjects(), git("show", "correx/run:step-1.txt")]).toEqual([["First", "Second"], "both"]);
});

test("a finished run lands on a base that has moved since, and its worktree is cleaned away", async () => {
  const { run, pipeline, commit, repo } = wholeRun();
  await run();
  commit("Moved", { "other.txt": "" });
  await expect(pipeline.land("run")).rejects.toThrow("--rebase");

  expect(await pipeline.land("run", { rebase: true })).toMatchObject({ baseName: "main", rebased: true });

  expect(await pipeline.clean()).toEqual(["run"]);
  expect(repo.sh("git log --format=%s; cat step-1.txt; git status --porcelain")).toBe(
    "Do it\nMoved\nBegin\nDo it",
  );
  expect(repo.git("worktree", "list").split("\n")).toHaveLength(1);
});
