import { expect, test } from "vitest";
import type { Files } from "../../test/folders.js";
import { openedRun, scratch } from "../../test/git/scratch.js";
import type { Conflict } from "../core/contract/effects.js";

/** A run whose one commit conflicts with one on the base. Each side is a shell script. */
async function conflicted(files: Files, inRun: string, inBase: string) {
  const run = await openedRun(files);
  run.work.sh(inRun);
  const commit = await run.step({}, "The run's change");
  run.repo.sh(inBase);
  const base = run.repo.commit({});
  const { conflict, checkpoint } = await run.git.replay(base, [commit]);
  const resolve = async (script: string) => {
    run.work.sh(script);
    return run.git.conclude(conflict as Conflict, (await run.git.save(base, true)).checkpoint);
  };
  return { ...run, commit, base, conflict, checkpoint, resolve };
}

const concluded = { conflict: null, replayed: [{ to: expect.any(String) }] };

test("a replay keeps authors and messages, drops what the base has, runs no hook and moves no branch", async () => {
  const { git, work, step, start, repo, home } = await openedRun();
  const commits = [
    await step({ "b.txt": "b" }, "# Add b"),
    await step({ "c.txt": "c" }),
    await step({ "d.txt": "d" }),
  ];
  const head = commits[2] as string;
  repo.git("branch", "mine", commits[0] as string);
  const base = repo.commit({ "c.txt": "c" });
  repo.sh("git config rebase.updateRefs true; git config user.name Renamed");
  for (const hook of [
    "pre-commit",
    "post-commit",
    "prepare-commit-msg",
    "post-checkout",
    "reference-transaction",
  ]) {
    repo.script(`.git/hooks/${hook}`, 'touch "$HOME/hooked"');
  }

  expect(await git.fetchBase(start.head, head)).toEqual({ base, commits });
  const { replayed, conflict, checkpoint } = await git.replay(base, commits);

  expect([conflict, replayed.map(({ to }) => to !== null)]).toEqual([null, [true, false, true]]);
  const shown = (commit?: string | null) => repo.git("log", "-1", "--format=%an %ae %ad %B", commit ?? "");
  expect(shown(replayed[0]?.to)).toBe(shown(commits[0]));
  expect(repo.git("rev-parse", "correx/run-1", "mine")).toBe(`${head}\n${commits[0]}`);
  await git.restore({ ...checkpoint, detached: false });
  expect(repo.git("rev-parse", "correx/run-1~2", "mine")).toBe(`${base}\n${commits[0]}`);
  expect([home.has("hooked"), work.git("status", "--porcelain")]).toEqual([false, ""]);
  expect(await git.fetchBase(base, checkpoint.head)).toEqual({ base, commits: [] });
});

test("replayed commits are signed if the person signs", async () => {
  const { git, step, repo, home } = await openedRun();
  const commit = await step({ "b.txt": "b" });
  const base = repo.commit({ "c.txt": "c" });
  home.script("bin/signer", "cat >/dev/null; printf '\\n[GNUPG:] SIG_CREATED \\n' >&2; echo a-signature");
  repo.sh("git config commit.gpgSign true; git config gpg.program signer");
  const { checkpoint } = await git.replay(base, [commit]);
  expect(repo.git("cat-file", "commit", checkpoint.head)).toContain("gpgsig a-signature");
});

test("a conflict is concluded only once its markers are gone", async () => {
  const { conflict, checkpoint, commit, base, repo, resolve } = await conflicted(
    { "ż a.txt": "one\r\n", ".gitattributes": "*.txt -diff\n" },
    "printf 'run\\r\\n' > 'ż a.txt'",
    "printf 'base\\r\\n' > 'ż a.txt'",
  );
  expect(conflict).toEqual({ commit, subject: "The run's change", files: ["ż a.txt"] });
  expect(checkpoint).toMatchObject({ head: base, detached: true });
  expect(repo.git("show", `${checkpoint.tree}:ż a.txt`)).toContain("<<<<<<< HEAD");

  expect(await resolve("true")).toEqual({ unresolved: ["ż a.txt"] });
  expect(await resolve("mv 'ż a.txt' moved.txt")).toEqual({ unresolved: ["moved.txt"] });
  expect(await resolve("rm moved.txt; printf 'base\\r\\n=======\\r\\nrun\\r\\n' > 'ż a.txt'")).toEqual({
    unresolved: ["ż a.txt"],
  });
  expect(await resolve("echo both > 'ż a.txt'")).toMatchObject(concluded);
  expect(await resolve("git checkout -q main -- .")).toMatchObject({
    replayed: [{ from: commit, to: null }],
  });
});

test("marker-like lines that either side already had are no conflict", async () => {
  const { resolve } = await conflicted(
    { "doc.md": "Install\n=======\none\n" },
    "printf 'Install\\n=======\\nrun\\n' > doc.md; printf '<<<<<<< HEAD\\n=======\\n>>>>>>> x\\n' > fixture",
    "printf 'Install\\n=======\\nbase\\n' > doc.md",
  );
  expect(await resolve("true")).toEqual({ unresolved: ["doc.md"] });
  expect(await resolve("printf 'Install\\n=======\\nboth\\n' > doc.md")).toMatchObject(concluded);
});

test.each([
  ["modify/delete", "echo 21 >> a", "rm a", ["a"], "true"],
  ["delete/modify", "rm a", "echo 21 >> a", ["a"], "rm a"],
  ["binary", "printf '\\0run' > a", "printf '\\0base' > a", ["a"], "git checkout -q correx/run-1 -- a"],
  ["rename/rename", "mv a b", "mv a c", ["a", "b", "c"], "rm c"],
  ["rename and edit", "echo run >> a", "mv a c; echo base >> c", ["c"], "seq 30 > c"],
])("a %s conflict can be resolved", async (_kind, inRun, inBase, files, resolution) => {
  const numbers = Array.from({ length: 20 }, (_, n) => `${n}\n`).join("");
  const { conflict, resolve, work } = await conflicted({ a: numbers }, inRun, inBase);
  expect(conflict?.files).toEqual(files);
  expect(await resolve(resolution)).toMatchObject(concluded);
  expect(work.git("status", "--porcelain")).toBe("");
});

test("a file that git set aside for a folder must be dealt with", async () => {
  const { resolve } = await conflicted({ a: "" }, "echo run > x", "mkdir x; echo base > x/in");
  expect(await resolve("true")).toEqual({ unresolved: [expect.stringMatching(/^x~/)] });
  expect(await resolve("mv x~* y")).toMatchObject(concluded);
});

test("a remote's base is fetched, and the person's refs are not", async () => {
  const { opened, repo, withRemote, home } = scratch();
  const { other } = withRemote();
  const { git, step } = await opened({
    base: { commit: repo.first, ref: "refs/remotes/origin/main", remote: "origin" },
  });
  const head = await step({ "b.txt": "b" });
  const base = other.commit({ "c.txt": "c" });
  other.git("push", "-q");

  expect(await git.fetchBase(repo.first, head)).toEqual({ base, commits: [head] });
  expect(repo.git("rev-parse", "origin/main")).toBe(repo.first);
  home.sh("rm -rf remote.git");
  expect(await git.fetchBase(repo.first, head)).toEqual({
    base: repo.first,
    commits: [],
    warning: expect.stringContaining("origin/main could not be fetched"),
  });
});

test("a rewritten base gets only the run's commits, and a deleted one a warning", async () => {
  const { opened, repo } = scratch();
  const old = repo.commit({ "x.txt": "x" });
  const { git, step } = await opened();
  const head = await step({ "b.txt": "b" });
  repo.git("commit", "-q", "--amend", "-m", "Reworded");
  expect(await git.fetchBase(old, head)).toEqual({
    base: repo.git("rev-parse", "main"),
    commits: [head],
    rewound: true,
  });
  repo.git("branch", "-m", "main", "trunk");
  expect(await git.fetchBase(old, head)).toMatchObject({
    commits: [],
    warning: expect.stringContaining("no longer exists"),
  });
});

test("a branch that a person has rebased stands on the new base; one that they have merged, on the old", async () => {
  const { git, work, step, repo } = await openedRun();
  await step({ "b.txt": "b" });
  const base = repo.commit({ "c.txt": "c" });
  work.git("rebase", "-q", "main");
  const head = work.git("rev-parse", "HEAD");
  expect(await git.fetchBase(repo.first, head)).toEqual({ base, commits: [] });
  repo.git("merge", "-q", "correx/run-1");
  expect(await git.fetchBase(base, head)).toEqual({ base, commits: [] });
});
