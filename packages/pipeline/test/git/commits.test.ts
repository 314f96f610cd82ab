import { expect, test, vi } from "vitest";
import { completed, type World, wholeRun } from "../whole-run.js";

test.each(["pre-commit", "post-commit"])(
  "a run stopped in its %s hook, with stale locks, resumes to exactly one commit",
  async (hook) => {
    const { repo, work, outside, create, pipeline, subjects, roles } = wholeRun();
    repo.script(`.git/hooks/${hook}`, 'test -e "$HOME/hooked" || { touch "$HOME/hooked"; sleep 600; }');
    await create();
    const stop = new AbortController();
    const driving = pipeline.drive("run", { signal: stop.signal });
    await vi.waitUntil(() => outside.has("hooked"), { timeout: 100_000 });
    stop.abort();
    expect((await driving).status).toBe("PAUSED");
    const before = subjects();
    work.sh('cd "$(git rev-parse --git-dir)"; touch index.lock HEAD.lock');

    expect((await pipeline.drive("run")).status).toBe("COMPLETED");

    expect([before, subjects()]).toEqual([hook === "post-commit" ? ["Do it"] : [], ["Do it"]]);
    expect(roles()).toEqual(["plan", "develop", "review"]);
  },
);

test("the person's dirty checkout is untouched, and the branch can be checked out afterwards", async () => {
  const { repo, create, pipeline } = wholeRun();
  repo.sh(
    "echo stashed > README.md; git stash -q; echo staged > README.md; git add .; echo mine > README.md; touch loose",
  );
  const state = () =>
    repo.sh(
      "git status --porcelain --branch; git diff; git diff --cached; git stash list; git rev-parse HEAD",
    );
  const before = state();

  expect((await create()).warnings).toEqual([expect.stringContaining("starts from the last commit")]);
  expect((await pipeline.drive("run")).status).toBe("COMPLETED");

  expect(state()).toBe(before);
  expect(repo.git("diff", "--name-only", "main", "correx/run")).toBe("step-1.txt");
  repo.git("checkout", "-q", "correx/run");
  expect(repo.read("step-1.txt")).toBe("Do it\n");
});

test("an agent that commits, switches branch and drops a check is folded back, and the check runs", async () => {
  const world: World = wholeRun(
    ({ role }) => {
      if (role !== "develop") return undefined;
      world.work.sh(`git checkout -qb elsewhere; : > correx.toml; echo x > './-ż b'; chmod +x './-ż b'; ln -s README.md link
        git add -A; git commit -qm 'By the agent'`);
      return completed;
    },
    { "correx.toml": '[[checks]]\nrun = "test"\n' },
  );
  const { repo, run, subjects, outside } = world;

  expect((await run({ checks: [{ run: 'wc -l < correx.toml >> "$HOME/checked"' }] })).status).toBe(
    "COMPLETED",
  );

  expect(subjects()).toEqual(["Do it"]);
  expect(repo.git("rev-parse", "correx/run^{tree}")).toBe(repo.git("rev-parse", "elsewhere^{tree}"));
  expect(outside.read("checked").trim().split(/\s+/)).toEqual(["2", "0", "0"]);
});

test("a missing identity is refused before any call, and a detached HEAD works", async () => {
  const { repo, run, calls, subjects } = wholeRun();
  repo.sh("git config --global --unset user.email; git checkout -q --detach");
  await expect(run()).rejects.toThrow(/user\.email/);
  expect(calls).toEqual([]);

  repo.git("config", "user.email", "test@example.com");
  expect([(await run()).status, subjects()]).toEqual(["COMPLETED", ["Do it"]]);
});

test("a hook in an ignored folder runs, and its refusal is fixed", async () => {
  const { repo, run, calls } = wholeRun(({ role, write }) => void (role === "fix" && write("licence", "")), {
    ".gitignore": ".husky/_\n",
  });
  repo.script(".husky/_/pre-commit", "test -e licence || { echo 'The licence is missing'; exit 1; }");
  repo.git("config", "core.hooksPath", ".husky/_");

  expect((await run()).status).toBe("COMPLETED");

  expect(calls.find(({ role }) => role === "fix")?.prompt).toContain("The licence is missing");
  expect(repo.filesOf("correx/run")).toEqual([".gitignore", "README.md", "licence", "step-1.txt"]);
});

test("a tree that a hook has reformatted is checked", async () => {
  const { repo, run, subjects, outside } = wholeRun();
  repo.script(".git/hooks/pre-commit", "echo formatted > step-1.txt; git add step-1.txt");

  expect((await run({ checks: [{ run: 'cat step-1.txt >> "$HOME/checked" || true' }] })).status).toBe(
    "COMPLETED",
  );

  expect(outside.read("checked")).toBe("Do it\nformatted\nformatted\n");
  expect([subjects(), repo.git("show", "correx/run:step-1.txt")]).toEqual([["Do it"], "formatted"]);
});

test("an edit inside a submodule pauses the run until it is dealt with", async () => {
  const { repo, work, outside, run, pipeline } = wholeRun(
    ({ role, write }) => void (role === "develop" && write("lib/x", "edited")),
  );
  outside.sh("git init -q lib; cd lib; touch x; git add x; git commit -qm Lib");
  repo.sh('git -c protocol.file.allow=always submodule add -q "$HOME/lib" lib; git commit -qm "Add lib"');

  for (const view of [await run(), await pipeline.drive("run")]) {
    expect(view.status).toBe("PAUSED");
    expect(JSON.stringify(view)).toContain("inside the submodule lib");
  }
  expect(work.read("lib/x")).toBe("edited");

  work.sh("cd lib; git commit -qam Edited; git push -q origin HEAD:refs/heads/edited");
  expect((await pipeline.drive("run")).status).toBe("COMPLETED");
  expect(repo.git("rev-parse", "correx/run:lib")).toBe(outside.git("-C", "lib", "rev-parse", "edited"));
});
