import { renameSync, rmSync } from "node:fs";
import { expect, test } from "vitest";
import { openedRun, scratch } from "../../test/git/scratch.js";
import { createRunGit } from "./create-run-git.js";
import { removeWorktree } from "./remove-worktree.js";

test("a kept worktree keeps its edits, and loses stale locks and a damaged index", async () => {
  const { work, gitDir, worktreeId, start, restart, repo } = await openedRun();
  work.write({ "b.txt": "b", "../git/index": "damaged", "../git/index.lock": "" });
  repo.sh(
    `cd .git; touch -t 200001010000 '${gitDir}/index.lock' '${gitDir}/HEAD.lock' refs/heads/correx/run-1.lock refs/correx/run-1/checkpoints.lock index.lock`,
  );

  const git = restart();
  expect(await git.open(worktreeId, start)).toEqual({ worktreeId, built: null, warnings: [] });
  const { tree } = (await git.save(start.head, false)).checkpoint;
  await git.commit({ step: 1, parent: start.head, tree, message: { subject: "Step" } });

  expect(repo.filesOf("correx/run-1")).toEqual(["a.txt", "b.txt"]);
  expect(repo.has(".git/index.lock")).toBe(true);
});

test("a deleted worktree is rebuilt at its checkpoint, and a person's commit on the branch is kept", async () => {
  const { opened, repo } = scratch({ ".gitignore": ".env\n" });
  repo.write({ ".env": "A=1" });
  const { git, work, save, worktreeId } = await opened({ copy: [".env"] });
  work.write({ "b.txt": "b" });
  const saved = await save();
  const theirs = work.commit({ "c.txt": "c" });
  rmSync(work.path, { recursive: true });
  await expect(save()).rejects.toThrow(/is gone\. `correx resume run-1` builds it again/);

  const again = await git.open(worktreeId, saved);

  expect(again.worktreeId).not.toBe(worktreeId);
  expect(again.built).toEqual(saved);
  expect(work.sh("cat b.txt .env; git status --porcelain")).toBe("bA=1A  b.txt");
  const told: string[] = [];
  await git.flushNotices(async (notices) => void told.push(...notices.map(({ text }) => text)));
  expect(repo.git("rev-parse", told[0]?.match(/refs\S+\w/)?.[0] ?? "")).toBe(theirs);
  expect(repo.git("worktree", "list").split("\n")).toHaveLength(2);
});

test("a moved repository is named as such, and repaired once the run knows its new place", async () => {
  const { work, options, worktreeId, start, restart, repo, root } = await openedRun();
  work.write({ "b.txt": "unsaved" });
  renameSync(repo.path, `${root}/moved`);
  await expect(restart().open(worktreeId, start)).rejects.toMatchObject({
    code: "unusable_repository",
    message: expect.stringContaining("`correx resume run-1 --repo DIR`"),
  });

  const git = createRunGit({ ...options, run: { ...options.run, repository: `${root}/moved` } });
  expect((await git.open(worktreeId, start)).built).toBeNull();
  expect(work.git("status", "--porcelain")).toBe("?? b.txt");
});

test("another repository in the old place is refused before the worktree is touched", async () => {
  const { work, worktreeId, start, restart, repo } = await openedRun();
  repo.sh("rm -rf .git; git init -q");
  await expect(restart().open(worktreeId, start)).rejects.toThrow(/lacks the run's commit .* --repo DIR/);
  expect(work.has("a.txt")).toBe(true);
});

test("copy takes untracked files at any depth, but not those of installed packages", async () => {
  const { opened, repo, home } = scratch({ ".gitignore": ".env*\nnode_modules/\n", "app/x": "" });
  repo.write({ "app/.env": "app", "node_modules/p/.env": "", ".env.other": "" });
  home.write({ shared: "shared" });
  repo.sh("ln -s ../shared .env");
  const { work } = await opened({ copy: ["**/.env"] });
  expect(work.sh("cat .env app/.env")).toBe("sharedapp");
  expect(["node_modules", ".env.other"].filter(work.has)).toEqual([]);
});

test("what an interrupted set-up made stays out of checkpoints", async () => {
  const { git, work, worktreeId, start, restart } = await openedRun();
  await new Promise<void>((crashed) => {
    void git.duringSetup(() => new Promise(() => crashed(work.write({ "half.txt": "" }))));
  });
  const next = restart();
  await next.open(worktreeId, start);
  expect((await next.save(start.head, false)).checkpoint).toEqual(start);
});

test("a sparse checkout gives a whole worktree, and stays sparse", async () => {
  const { opened, repo } = scratch({ "in/a": "", "out/b": "" });
  repo.git("sparse-checkout", "set", "in");
  const { work, step } = await opened();
  expect(work.has("out/b")).toBe(true);
  expect(repo.filesOf(await step({ "out/c": "" }))).toEqual(["in/a", "out/b", "out/c"]);
  expect([repo.has("out"), repo.git("config", "core.sparseCheckout")]).toEqual([false, "true"]);
});

test("several runs share a repository at once", async () => {
  const { opened, repo } = scratch();
  const ids = ["a", "b", "c", "d"];
  await Promise.all(ids.map(async (id) => (await opened({}, id)).step({ [id]: id })));
  for (const id of ids) expect(repo.filesOf(`correx/${id}`)).toEqual(["a.txt", id].sort());
});

test("release lets go of the branch, at any point of a run", async () => {
  const { run, opened, repo } = scratch();
  await run({}, "never-opened").git.release();
  await run({ repository: `${repo.path}/gone` }, "gone").git.release();
  const [dirty, deleted] = [await opened({}, "dirty"), await opened({}, "deleted")];
  dirty.work.sh(`echo edit > a.txt; touch '${dirty.gitDir}/HEAD.lock'`);
  rmSync(deleted.work.path, { recursive: true });

  for (const { restart, spec } of [dirty, deleted]) {
    expect(() => repo.git("checkout", "-q", spec.branch)).toThrow();
    await restart().release();
    repo.git("checkout", "-q", spec.branch);
  }
  expect(dirty.work.read("a.txt")).toBe("edit\n");
});

test("removing a worktree leaves the branch and the person's other worktrees, and needs no repository", async () => {
  const { opened, repo, root } = scratch();
  repo.sh("git worktree add -q ../unplugged; mv ../unplugged ../elsewhere");
  const [first, second] = [await opened(), await opened({}, "run-2")];

  await removeWorktree(first.options);
  await removeWorktree(first.options);
  expect(repo.git("worktree", "list").match(/unplugged|run-\d(?=\/)/g)).toEqual(
    expect.arrayContaining(["unplugged", "run-2"]),
  );
  expect(repo.git("worktree", "list")).not.toContain("run-1");
  expect(repo.git("rev-parse", "correx/run-1")).toBe(repo.first);

  renameSync(repo.path, `${root}/moved`);
  await removeWorktree(second.options);
  expect([first.work.has(""), second.work.has("")]).toEqual([false, false]);
});
