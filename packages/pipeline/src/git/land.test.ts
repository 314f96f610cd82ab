import { expect, test } from "vitest";
import { scratch } from "../../test/git/scratch.js";
import type { RunSpec } from "../core/contract/run-spec.js";
import { landRun } from "./land.js";

/** A finished run that edited a.txt and added new.txt. */
function finished() {
  const place = scratch({ "a.txt": "one\n", "other.txt": "other\n" });
  const { repo, root, processes } = place;
  const baseCommit = repo.commit({ "second.txt": "" }, "Second");
  repo.git("checkout", "-qb", "correx/run-1");
  const tip = repo.commit({ "a.txt": "run\n", "new.txt": "run\n" }, "Run");
  repo.git("checkout", "-q", "main");
  const { spec } = place.run();
  const land = (rebase = false, changes: Partial<RunSpec> = {}) =>
    landRun({
      runId: "run-1",
      run: { ...spec, ...changes },
      baseCommit,
      rebase,
      scratchDir: `${root}/scratch`,
      processes,
    });
  const state = () =>
    repo.sh("git show-ref --heads; git status --porcelain; git diff HEAD; git stash list; git worktree list");
  return { ...place, baseCommit, tip, land, state };
}

test("a base that is checked out moves with its files, keeps unrelated edits, and lands once", async () => {
  const { land, repo, tip, baseCommit } = finished();
  repo.sh("echo mine > other.txt; git config branch.main.mergeOptions --squash");
  expect(await land()).toEqual({ baseName: "main", from: baseCommit, to: tip, rebased: false });
  expect(repo.sh("git rev-parse HEAD; cat a.txt; git status --porcelain")).toBe(`${tip}\nrun\n M other.txt`);
  expect(await land()).toEqual({ baseName: "main", from: tip, to: tip, rebased: false });
});

test.each([
  ["an edit", "echo mine > a.txt; git config merge.autoStash true", "a.txt"],
  ["an untracked file", "echo mine > new.txt", "new.txt"],
  ["an ignored file", "echo mine > new.txt; mkdir -p .git/info; echo new.txt > .git/info/exclude", "new.txt"],
])("%s in the way is refused, and kept", async (_name, script, file) => {
  const { land, repo, state } = finished();
  repo.sh(script);
  const before = state();
  await expect(land()).rejects.toThrow(`${file}. Commit, stash or move it, then run \`correx land run-1\``);
  expect([state(), repo.read(file)]).toEqual([before, "mine\n"]);
});

test("a base that is checked out nowhere, or in another worktree", async () => {
  const { land, repo, tip, at, baseCommit } = finished();
  repo.git("checkout", "-qb", "topic");
  await land();
  expect([repo.git("rev-parse", "main"), repo.read("a.txt")]).toEqual([tip, "one\n"]);

  repo.sh(`git branch -f main ${baseCommit}; git worktree add -q ../second main`);
  await land();
  expect(at("second").sh("cat a.txt; git status --porcelain")).toBe("run");
});

test("a moved base is refused, and landed on with --rebase", async () => {
  const { land, repo } = finished();
  const moved = repo.commit({ "other.txt": "moved\n" }, "Moved");
  await expect(land()).rejects.toThrow("`correx land run-1 --rebase`");

  const landing = await land(true);

  expect(landing).toEqual({
    baseName: "main",
    from: moved,
    to: repo.git("rev-parse", "main"),
    rebased: true,
  });
  expect(repo.sh("git log -2 --format=%s; git status --porcelain")).toBe("Run\nMoved");
  expect(await land()).toMatchObject({ from: landing.to, to: landing.to });
});

test("a conflict under --rebase changes nothing", async () => {
  const { land, repo, state } = finished();
  repo.commit({ "a.txt": "theirs\n" });
  const before = state();
  await expect(land(true)).rejects.toThrow(
    /conflicts with main in a\.txt.*git rebase main correx\/run-1.*correx continue run-1/,
  );
  expect(state()).toBe(before);
});

test("a commit that the person took off the base does not come back", async () => {
  const { land, repo } = finished();
  repo.git("reset", "-q", "--hard", "HEAD~");
  await expect(land()).rejects.toThrow(/has moved/);
  await land(true);
  expect(repo.git("log", "--format=%s")).toBe("Run\nFirst");
});

test("the advice after a conflict leads to a landing, on a rewritten base too", async () => {
  const { land, repo, baseCommit } = finished();
  repo.sh("echo theirs > a.txt; git commit -qa --amend -m Amended");
  const advice = await land(true).catch((error: Error) => error.message.match(/`(git rebase .*?)`/)?.[1]);
  expect(advice).toContain(baseCommit.slice(0, 12));
  repo.sh(`${advice} || { echo both > a.txt; git add a.txt; GIT_EDITOR=: git rebase --continue; }`);
  await land();
  expect(repo.git("log", "--format=%s", "main")).toBe("Run\nAmended\nFirst");
});

test("a base in mid-rebase is left alone", async () => {
  const { land, repo } = finished();
  repo.sh("git rebase --exec false HEAD~ || true");
  await expect(land()).rejects.toThrow(/main is being rebased/);
});

test("a remote's base lands on the branch that follows it, and nothing is pushed", async () => {
  const { land, repo, withRemote, tip, baseCommit } = finished();
  const { remote } = withRemote();
  const base = { commit: baseCommit, ref: "refs/remotes/origin/main", remote: "origin" };
  expect(await land(false, { base })).toMatchObject({ baseName: "main", to: tip });
  expect(remote.git("rev-parse", "main")).toBe(baseCommit);
  repo.git("branch", "-m", "main", "topic");
  await expect(land(false, { base })).rejects.toThrow("`git push origin correx/run-1:main`");
});

test("with no base, branch or repository, land says what to do", async () => {
  const { land, root, baseCommit } = finished();
  const base = (ref: string | null) => ({ commit: baseCommit, ref, remote: null });
  await expect(land(false, { base: base(null) })).rejects.toThrow("`git merge correx/run-1`");
  await expect(land(false, { base: base("refs/heads/gone") })).rejects.toThrow("base gone no longer exists");
  await expect(land(false, { branch: "gone" })).rejects.toThrow("branch gone no longer exists");
  await expect(land(false, { repository: `${root}/gone` })).rejects.toThrow("is no longer at");
});
