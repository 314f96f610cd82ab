import { expect, test } from "vitest";
import { scratch } from "../../test/git/scratch.js";
import type { Checkpoint } from "../core/contract/checkpoint.js";
import { createRunGit } from "./create-run-git.js";

/** An open run whose confined programs can tell that they are. The sandbox itself has an end-to-end suite. */
async function confinedRun(world = scratch()) {
  const { options, work } = world.run();
  const git = createRunGit({
    ...options,
    confine: () => ({
      start: (spec) => world.processes.start({ ...spec, env: { ...spec.env, CONFINED: "yes" } }),
    }),
  });
  const { head: parent } = (await git.open(null, null)).built as Checkpoint;
  work.write({ "b.txt": "b\n" });
  const { tree } = (await git.save(parent, false)).checkpoint;
  const commit = () => git.commit({ step: 1, parent, tree, message: { subject: "Add b" } });
  return { ...world, git, parent, commit };
}

test("a commit's hooks run once, confined, and what they stage is committed", async () => {
  const { repo, home, commit } = await confinedRun();
  repo.script(".git/hooks/pre-commit", 'echo "$CONFINED" >>"$HOME/ran"; echo tidy >b.txt; git add b.txt');
  expect(await commit()).toHaveProperty("commit", repo.git("rev-parse", "correx/run-1"));
  expect(home.read("ran")).toBe("yes\n");
  expect(repo.git("show", "correx/run-1:b.txt")).toBe("tidy");
  expect(repo.git("log", "-1", "--format=%s by %an", "correx/run-1")).toBe("Add b by Test Person");
});

test("a confined hook's refusal leaves the branch where it was", async () => {
  const { repo, parent, commit } = await confinedRun();
  repo.script(".git/hooks/pre-commit", "echo Not today; exit 1");
  expect(await commit()).toEqual({ refusal: expect.stringContaining("Not today") });
  expect(repo.git("rev-parse", "correx/run-1")).toBe(parent);
});

test("the pre-push hook runs confined, and can refuse the push", async () => {
  const world = scratch();
  const { remote } = world.withRemote();
  const { repo, git, commit } = await confinedRun(world);
  await commit();
  const head = repo.git("rev-parse", "correx/run-1");
  repo.script(".git/hooks/pre-push", 'echo "Confined: $CONFINED"; exit 1');
  expect(await git.push("origin", head)).toBe("Confined: yes\n\nThe pre-push hook refused the push.");
  repo.script(".git/hooks/pre-push", 'test "$CONFINED" = yes');
  expect(await git.push("origin", head)).toBeNull();
  expect(remote.git("rev-parse", "correx/run-1")).toBe(head);
});
