import { expect, test } from "vitest";
import { scratch } from "../../test/git/scratch.js";

test("a push may replace the run's own commits, and never someone else's", async () => {
  const { opened, withRemote, repo } = scratch();
  const { remote, other } = withRemote();
  const { git, step, start } = await opened();
  const first = await step({ "b.txt": "b" });
  expect([await git.push("origin", first), await git.push("origin", first)]).toEqual([null, null]);
  await git.restore(start);
  const rewritten = await step({ "c.txt": "c" });
  expect(await git.push("origin", rewritten)).toBeNull();
  expect(remote.git("rev-parse", "correx/run-1")).toBe(rewritten);

  other.sh("git fetch -q; git checkout -q correx/run-1; git commit -q --allow-empty -m Theirs; git push -q");
  repo.git("fetch", "-q");
  expect(await git.push("origin", await step({ "d.txt": "d" }))).toContain("rejected");
  expect(await git.push("origin", first)).toContain("rejected");
  expect(remote.git("log", "-1", "--format=%s", "correx/run-1")).toBe("Theirs");
});

test("the person's pre-push hook can stop a push", async () => {
  const { opened, withRemote, repo } = scratch();
  withRemote();
  repo.script(".git/hooks/pre-push", "echo not today; exit 1");
  const { git, start } = await opened();
  expect(await git.push("origin", start.head)).toContain("not today");
});

test("a pull request's base is named as its remote knows it", async () => {
  const { run, repo, withRemote } = scratch();
  withRemote();
  const base = { commit: repo.first, ref: "refs/remotes/origin/release/2", remote: "origin" };
  expect(await run().git.pullRequestTarget()).toMatchObject({ forkOwner: null, baseBranch: "main" });
  expect(await run({ base }).git.pullRequestTarget()).toMatchObject({ baseBranch: "release/2" });
});
