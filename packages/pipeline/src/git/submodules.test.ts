import { renameSync } from "node:fs";
import { expect, test } from "vitest";
import { scratch } from "../../test/git/scratch.js";
import { createRunGit } from "./create-run-git.js";

test("a submodule comes from the person's copy, and survives a commit and a move of the repository", async () => {
  const { opened, repo, withSubmodule, root } = scratch();
  const library = withSubmodule();
  const settings = repo.read(".git/config");
  const { work, step, warnings, options, worktreeId } = await opened();
  expect(warnings).toEqual([]);
  expect(work.git("-C", "lib", "remote", "get-url", "origin")).toBe(library.path);
  expect(repo.read(".git/config")).toBe(settings);
  const commit = await step({ "b.txt": "b" });
  expect(repo.git("rev-parse", `${commit}:lib`)).toBe(library.first);

  renameSync(repo.path, `${root}/moved`);
  const git = createRunGit({ ...options, run: { ...options.run, repository: `${root}/moved` } });
  await git.open(worktreeId, null);
  expect(await git.save(commit, false)).toMatchObject({ checkpoint: { commit }, dirtySubmodules: [] });
});

test.each([
  ["an edit", "echo more >> lib/lib.txt"],
  ["a new file", "touch lib/new.txt"],
  ["a commit", "cd lib; echo more >> lib.txt; git commit -qam More"],
])("%s inside a submodule is reported, and undone by a restore", async (_name, script) => {
  const { opened, withSubmodule } = scratch();
  withSubmodule();
  const { git, work, start } = await opened();
  await git.duringSetup(async () => work.write({ "lib/built.o": "" }));
  work.sh(script);

  expect(await git.save(start.head, false)).toEqual({ checkpoint: start, dirtySubmodules: ["lib"] });
  await git.restore(start);
  expect(await git.save(start.head, false)).toEqual({ checkpoint: start, dirtySubmodules: [] });
  expect(work.has("lib/built.o")).toBe(true);
});

test("moving a submodule to a commit of its remote is an ordinary change", async () => {
  const { opened, repo, withSubmodule } = scratch();
  const library = withSubmodule();
  const { git, work, start } = await opened();
  const newer = library.commit({ "lib.txt": "newer\n" });
  work.sh("cd lib; git fetch -q; git checkout -q origin/main");

  const { checkpoint, dirtySubmodules } = await git.save(start.head, false);

  expect([repo.git("rev-parse", `${checkpoint.tree}:lib`), dirtySubmodules]).toEqual([newer, []]);
  await git.restore(start);
  expect(work.read("lib/lib.txt")).toBe("lib\n");
});

test("a submodule that cannot be had gives a warning, and files put in its folder are reported", async () => {
  const { opened, repo, withSubmodule, home } = scratch();
  withSubmodule();
  repo.git("submodule", "deinit", "-q", "lib");
  home.sh("rm -rf library");
  const { git, work, start, warnings } = await opened();
  expect(warnings).toEqual([expect.stringMatching(/^The submodule lib could not be checked out/)]);
  expect(await git.save(start.head, false)).toEqual({ checkpoint: start, dirtySubmodules: [] });

  work.write({ "lib/x.txt": "" });
  expect((await git.save(start.head, false)).dirtySubmodules).toEqual(["lib"]);
});

test("a submodule follows a base that has moved it", async () => {
  const { opened, repo, withSubmodule } = scratch();
  withSubmodule();
  const { git, work, step } = await opened();
  const commit = await step({ "b.txt": "b" });
  repo.sh("cd lib; echo newer > lib.txt; git commit -qam Newer");

  const { checkpoint } = await git.replay(repo.commit({}), [commit]);

  expect(work.read("lib/lib.txt")).toBe("newer\n");
  expect(await git.save(checkpoint.head, true)).toEqual({ checkpoint, dirtySubmodules: [] });
});
