import type { Processes } from "@correx/workspace";
import { expect, test, vi } from "vitest";
import { scratch } from "../../test/git/scratch.js";
import { DEFAULT_POLICY, type RunSpec } from "../core/contract/run-spec.js";
import { createRunGit } from "./create-run-git.js";

async function readyToCommit(place = scratch(), changes: Partial<RunSpec> = {}) {
  const run = await place.opened(changes);
  run.work.write({ "b.txt": "b\n" });
  const { head: parent, tree } = await run.save();
  return { ...place, ...run, request: { step: 1, parent, tree, message: { subject: "Add b" } } };
}

test("a commit has the person's identity, the message as written, and trailers", async () => {
  const { git, repo, request } = await readyToCommit();
  repo.git("config", "commit.cleanup", "strip");
  const message = { subject: "#12: --amend\n$(żółć)", body: "# Heading\n\u001b[31mText\0" };

  const made = await git.commit({ ...request, step: null, message });

  expect(made).toEqual({
    commit: repo.git("rev-parse", "correx/run-1"),
    tree: request.tree,
    subject: "#12: --amend $(żółć)",
    clean: true,
  });
  expect(repo.git("log", "-1", "--format=%an %ce%n%B", "correx/run-1")).toBe(
    "Test Person person@example.com\n#12: --amend $(żółć)\n\n# Heading\nText\n\nCorrex-Run: run-1\nCorrex-Step: finish",
  );
});

test.each(["pre-commit", "post-commit"])(
  "a commit that ran a %s hook is not known to be clean",
  async (hook) => {
    const { git, repo, request } = await readyToCommit();
    repo.script(`.git/hooks/${hook}`, "touch left-over");
    expect(await git.commit(request)).toEqual({
      commit: expect.any(String),
      tree: request.tree,
      subject: "Add b",
    });
  },
);

test("a commit is found by its trailers, and is not made twice", async () => {
  const { git, request, restart, repo } = await readyToCommit();
  expect(await git.findCommit(1, request.parent)).toBeNull();
  const made = { ...(await git.commit(request)), clean: undefined };
  repo.script(".git/hooks/pre-commit", "exit 1");

  expect(await restart().findCommit(1, request.parent)).toEqual(made);
  expect(await restart().findCommit(11, request.parent)).toBeNull();
  expect(await restart().commit(request)).toEqual(made);
});

test.each(["pre-commit", "commit-msg"])(
  "a failing %s hook is a refusal, whatever it prints",
  async (hook) => {
    const { git, repo, request } = await readyToCommit();
    repo.script(`.git/hooks/${hook}`, "git status >/dev/null; echo 'fatal: lint'; exit 128");
    expect(await git.commit(request)).toEqual({
      refusal: `fatal: lint\nThe ${hook} hook refused the commit.`,
    });
    expect(repo.git("rev-parse", "correx/run-1")).toBe(request.parent);
  },
);

test("git's own failure is thrown, after a hook that passed too", async () => {
  const { git, repo, request } = await readyToCommit();
  repo.script(".git/hooks/pre-commit", "true");
  repo.sh("git config commit.gpgSign true; git config gpg.program false");
  await expect(git.commit(request)).rejects.toThrow(
    /signing without a prompt failed .*gpg failed.*correx resume run-1/s,
  );
});

test("a hook that hangs is timed out", async () => {
  const { repo, request, options, processes, home } = await readyToCommit(scratch(), {
    policy: { ...DEFAULT_POLICY, setupTimeoutMs: 777_000 },
  });
  repo.script(".git/hooks/pre-commit", 'touch "$HOME/running"; sleep 600');
  // The time is up as soon as the hook runs, however slow the machine.
  const hurried: Processes = {
    start(spec) {
      const child = processes.start(spec);
      if (spec.timeoutMs !== 777_000) return child;
      void vi.waitUntil(() => home.has("running"), { timeout: 60_000 }).then(child.stop);
      return { ...child, result: child.result.then((result) => ({ ...result, ending: "timeout" })) };
    },
  };
  const outcome = await createRunGit({ ...options, processes: hurried }).commit(request);
  expect(outcome).toEqual({
    refusal: expect.stringContaining("The pre-commit hook was stopped after 777 s."),
  });
});

test("a hook that is aborted throws", async () => {
  const { git, repo, request, home } = await readyToCommit();
  repo.script(".git/hooks/pre-commit", 'touch "$HOME/running"; sleep 600');
  const pause = new AbortController();
  const committing = git.commit(request, pause.signal);
  await vi.waitUntil(() => home.has("running"), { timeout: 60_000 });
  pause.abort();
  await expect(committing).rejects.toMatchObject({ code: "git_aborted" });
});

test("a hook's changes show in the tree, less the set-up files that it staged", async () => {
  const { git, repo, work, request, save } = await readyToCommit();
  await git.duringSetup(async () => work.write({ "local.json": "{}" }));
  repo.script(".git/hooks/pre-commit", "echo formatted > b.txt; git add -A");

  const made = await git.commit(request);

  expect(made).toMatchObject({ commit: repo.git("rev-parse", "correx/run-1"), subject: "Add b" });
  expect(repo.filesOf("correx/run-1")).toEqual(["a.txt", "b.txt"]);
  expect(made).toMatchObject({ tree: (await save()).tree });
  expect(made).not.toMatchObject({ tree: request.tree });
});

test("a hook that undoes the whole change makes no empty commit", async () => {
  const { git, repo, request } = await readyToCommit();
  repo.script(".git/hooks/pre-commit", "git rm -qf b.txt");
  const outcome = await git.commit(request);
  expect(repo.git("rev-parse", "correx/run-1")).toBe(request.parent);
  expect(outcome).toEqual({ refusal: expect.stringContaining("undid every change") });
});

test.each([".husky/_", ".git/hooks", "../hooks"])(
  "hooks in %s, which is not committed, run in the worktree",
  async (folder) => {
    const place = scratch({ ".husky/pre-commit": "echo checked $(ls *.txt); exit 1" });
    place.repo.script(`${folder}/pre-commit`, "sh .husky/pre-commit");
    place.repo.write({ [`${folder}/.gitignore`]: "*" });
    place.repo.git("config", "core.hooksPath", folder);
    const { git, request } = await readyToCommit(place);
    expect(await git.commit(request)).toEqual({ refusal: expect.stringContaining("checked b.txt") });
  },
);
