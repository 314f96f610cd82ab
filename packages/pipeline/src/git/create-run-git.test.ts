import type { Processes } from "@correx/workspace";
import { createGit } from "@correx/workspace";
import { expect, test } from "vitest";
import { scratch } from "../../test/git/scratch.js";
import { scriptedProcesses } from "../../test/handler-context.js";
import type { Checkpoint } from "../core/contract/checkpoint.js";
import type { Conflict } from "../core/contract/effects.js";
import type { RunGit } from "../handlers/run-git.js";
import { createRunGit } from "./create-run-git.js";
import { readDiff } from "./diff.js";

test("each operation comes out right after a crash before each of its processes", async () => {
  const { run, repo, processes } = scratch();
  const { options, work } = run();
  let worktreeId: string | null = null;
  let logged: Checkpoint | null = null;
  let crashes = 0;

  /** Tries an operation with ever more processes allowed, each time as a new owner would. */
  async function despiteCrashes<T>(operation: (git: RunGit) => Promise<T>): Promise<T> {
    for (let allowed = 1; ; allowed += 1) {
      let left = Number.POSITIVE_INFINITY;
      const running: Promise<unknown>[] = [];
      const { promise: crashed, crash } = crashSignal();
      const mortal: Processes = {
        start(spec) {
          if (left-- <= 0) return crash();
          const child = processes.start(spec);
          running.push(child.result);
          return child;
        },
      };
      const git = createRunGit({ ...options, processes: mortal });
      if (worktreeId !== null) expect((await git.open(worktreeId, logged)).built).toBeNull();
      left = allowed;
      const outcome = await Promise.race([operation(git).then((value) => ({ value })), crashed]);
      if (outcome) return outcome.value;
      await Promise.all(running);
      crashes += 1;
    }
  }

  ({ worktreeId, built: logged } = await despiteCrashes((git) => git.open(null, null)));
  work.commit({ "a.txt": "run\n", "b.txt": "b\n" }, "By the agent");
  const saved = (await despiteCrashes((git) => git.save(repo.first, false))).checkpoint;
  logged = saved;
  await despiteCrashes((git) =>
    git.commit({ step: 1, parent: repo.first, tree: saved.tree, message: { subject: "Step" } }),
  );
  const commit = repo.git("rev-parse", "correx/run-1");
  const base = repo.commit({ "a.txt": "base\n" }, "Base");
  const { conflict, checkpoint } = await despiteCrashes((git) => git.replay(base, [commit]));
  logged = checkpoint;
  work.write({ "a.txt": "both\n" });
  const resolved = (await despiteCrashes((git) => git.save(base, true))).checkpoint;
  logged = resolved;
  const concluded = await despiteCrashes((git) => git.conclude(conflict as Conflict, resolved));
  if ("unresolved" in concluded) throw new Error("The conflict was resolved.");
  await despiteCrashes((git) => git.restore({ ...concluded.checkpoint, detached: false }));

  expect(crashes).toBeGreaterThan(30);
  expect(repo.git("log", "--format=%s", "correx/run-1")).toBe("Step\nBase\nFirst");
  expect(work.sh("cat a.txt b.txt; git status --porcelain --branch")).toBe("both\nb\n## correx/run-1");
  expect(repo.git("worktree", "list").split("\n")).toHaveLength(2);
});

/** `crash` gives a process that never ends, so that its caller gets no further, not even to a `finally`. */
function crashSignal() {
  let notify = () => {};
  const promise = new Promise<undefined>((resolve) => {
    notify = () => resolve(undefined);
  });
  const crash = () => {
    notify();
    return { write() {}, closeInput() {}, stop() {}, result: new Promise<never>(() => {}) };
  };
  return { promise, crash };
}

test("diffs read the same under any settings of the person's", async () => {
  const numbers = Array.from({ length: 30_000 }, (_, n) => `żółć ${n}\n`).join("");
  const { repo, run, root, processes, home } = scratch({ "old name": "same\n" });
  repo.sh("git mv 'old name' 'new name'");
  const to = repo.commit({ "ż.txt": numbers, bin: Buffer.from([0, 1]) }, "Second");
  const patch = `${repo.git("-c", "core.quotePath=false", "diff", repo.first, to)}\n`;
  home.sh(
    `printf '[color]\nui=always\ndiff=always\n[diff]\nnoprefix=true\nexternal=false\nrenames=false\n[log]\nshowSignature=true\n' >> .gitconfig`,
  );
  const { git } = run();
  const pieces = async (stat: boolean) => {
    const all = [];
    for await (const piece of readDiff(createGit(processes, { cwd: repo.path }), [repo.first, to], { stat }))
      all.push(piece);
    return all;
  };

  expect(await git.changedFiles(repo.first, to)).toEqual([
    { path: "bin", added: null, removed: null },
    { path: "new name", added: 0, removed: 0 },
    { path: "ż.txt", added: 30_000, removed: 0 },
  ]);
  expect(await git.writeDiff(repo.first, to, `${root}/inputs/x.diff`)).toBe(Buffer.byteLength(patch));
  const streamed = await pieces(false);
  expect([streamed.length > 1, streamed.join("") === patch]).toEqual([true, true]);
  expect((await pieces(true)).join("")).toContain("3 files changed, 30000 insertions(+)");
  expect(await git.recentSubjects(to, 5)).toEqual(["Second", "First"]);
});

test("a full disk is named as such", async () => {
  const full = scriptedProcesses(() => ({
    exitCode: 128,
    stderr: "fatal: unable to write loose object file: No space left on device",
  }));
  const git = createRunGit({ ...scratch().run().options, processes: full });
  await expect(git.save("HEAD", false)).rejects.toMatchObject({
    name: "PipelineError",
    message: expect.stringMatching(/disk full.*Free some space/),
  });
});
