import { expect, test } from "vitest";
import { openedRun } from "../../test/git/scratch.js";

test("what a check leaves is undone, and ignored output is left", async () => {
  const files = { "a.txt": "one\n", "b.txt": "two\n", ".gitignore": "cache/\n" };
  const { git, work, save } = await openedRun(files);
  work.write({ "new.txt": "by the agent" });
  const saved = await save();
  work.write({ "a.txt": "two\n", "new.txt": "formatted", "out/deep/x.o": "", "cache/y": "" });
  work.write({ "hid/.gitignore": "secret", "hid/secret": "" });
  work.sh("rm b.txt .gitignore");

  await git.restore(saved);

  expect(work.sh("ls").split("\n")).toEqual(["a.txt", "b.txt", "cache", "new.txt"]);
  expect(work.read("a.txt") + work.read("new.txt")).toBe("one\nby the agent");
  expect((await save()).tree).toBe(saved.tree);
});

test("with nothing changed, a restore starts one process", async () => {
  const { git, work, save, started } = await openedRun();
  work.write({ "b.txt": "b" });
  const saved = await save();
  started.length = 0;
  await git.restore(saved);
  expect(started).toHaveLength(1);
});

test("files that only a parked step's rules ignored do not reach the next step", async () => {
  const { git, work, save, start } = await openedRun();
  work.write({ ".gitignore": "build/\n", "build/x": "" });
  await save();
  await git.restore(start);
  expect(await save()).toEqual(start);
});

test("a detached checkpoint leaves the branch, which is never taken from the person's checkout", async () => {
  const { git, work, start, step, repo } = await openedRun();
  const commit = await step({ "b.txt": "b" });
  await git.restore({ ...start, detached: true });
  expect(work.git("rev-parse", "HEAD", "correx/run-1")).toBe(`${start.head}\n${commit}`);

  repo.git("checkout", "-q", "correx/run-1");
  await expect(git.restore(start)).rejects.toThrow(/checked out in .*my repo\. Switch to another branch/);
  expect(repo.git("rev-parse", "HEAD")).toBe(commit);
});
