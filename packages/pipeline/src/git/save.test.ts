import { expect, test } from "vitest";
import { openedRun, scratch } from "../../test/git/scratch.js";
import { checkpointAt } from "./run-refs.js";

test("a checkpoint holds edits, deletions and new files, and leaves the worktree's index alone", async () => {
  const files = { "a.txt": "one\n", "b.txt": "two\n", ".gitignore": "*.log\n" };
  const { work, save, start, repo } = await openedRun(files);
  expect(await save()).toEqual(start);
  work.sh("echo staged > a.txt; git add a.txt; echo final > a.txt; rm b.txt; echo c > c.txt; echo x > x.log");
  const staged = work.git("ls-files", "--stage");

  const { commit, tree } = await save();

  expect(repo.filesOf(tree)).toEqual([".gitignore", "a.txt", "c.txt"]);
  expect(repo.git("show", `${commit}:a.txt`)).toBe("final");
  expect(repo.git("rev-parse", `${commit}^@`)).toBe(start.head);
  expect(work.git("ls-files", "--stage")).toBe(staged);
});

test("odd names, binary files, links and run bits survive checkpoint, restore and commit", async () => {
  const files = { "a.txt": "one\n", "was-file": "x", "was-folder/in": "x" };
  const { git, work, save, start, repo } = await openedRun(files);
  const names = ["with space.txt", "-rf", "żółć/日本語.txt", 'quo"te\\', "line\nbreak", ":(glob)*", " edge "];
  work.write({
    ...Object.fromEntries(names.map((name) => [name, name])),
    "bin.dat": Buffer.from([0, 255, 13, 10]),
  });
  work.sh(
    "ln -s nowhere link; chmod +x a.txt; rm -r was-file was-folder; mkdir was-file; echo y > was-file/in; ln -s żółć was-folder",
  );
  // Some file systems refuse a name that is not UTF-8.
  work.sh("echo latin > \"$(printf 'caf\\351')\" || true");
  const saved = await save();
  expect(work.sh("export GIT_INDEX_FILE=../by-git; git add -A; git write-tree")).toBe(saved.tree);
  expect(repo.filesOf(saved.tree)).toEqual(expect.arrayContaining(names));

  await git.restore(start);
  expect(work.sh("ls -A").split("\n").sort()).toEqual([".git", "a.txt", "was-file", "was-folder"]);
  await git.restore(saved);
  const made = await git.commit({
    step: 1,
    parent: start.head,
    tree: saved.tree,
    message: { subject: "Odd" },
  });

  expect(made).toMatchObject({ tree: saved.tree });
  expect(work.git("status", "--porcelain")).toBe("");
  expect(work.sh("test -x a.txt; readlink link")).toBe("nowhere");
});

test("an agent's commits and switch of branch are folded back, and the person's branch stays", async () => {
  const { opened, repo } = scratch();
  repo.git("branch", "mine", repo.git("commit-tree", "-p", "HEAD", "-m", "Mine", "HEAD^{tree}"));
  const mine = repo.git("rev-parse", "mine");
  const { work, save, start } = await opened();
  work.commit({ "b.txt": "b" });
  work.sh("git checkout -q mine; git checkout -q correx/run-1 -- b.txt; git branch -qD correx/run-1");

  const saved = await save();

  expect(repo.filesOf(saved.tree)).toEqual(["a.txt", "b.txt"]);
  expect(work.git("symbolic-ref", "HEAD")).toBe("refs/heads/correx/run-1");
  expect(repo.git("rev-parse", "correx/run-1", "mine")).toBe(`${start.head}\n${mine}`);
});

test("a null head accepts a person's commits, with a file that they forced in", async () => {
  const { git, work } = await openedRun({ ".gitignore": "*.log\n" });
  work.sh("echo x > kept.log; git add -f kept.log");
  const tip = work.commit({ "b.txt": "b" });
  work.git("checkout", "-q", "--detach");

  const { checkpoint } = await git.save(null, false);

  expect(checkpoint).toEqual(checkpointAt(tip, work.git("rev-parse", "HEAD^{tree}"), false));
});

test.each([
  ["merge", "git merge side"],
  ["rebase", "git rebase side"],
  ["cherry-pick", "git cherry-pick side"],
])("a %s that an agent left in progress is dropped", async (_name, command) => {
  const { opened, repo } = scratch();
  repo.sh("git checkout -qb side; echo side > a.txt; git commit -qam Side; git checkout -q main");
  const { git, work, save, start } = await opened();
  work.sh(`echo agent > a.txt; git commit -qam Agent; ${command} || true; echo resolved > a.txt`);

  const { tree } = await save();
  await git.commit({ step: 1, parent: start.head, tree, message: { subject: "Step" } });

  expect(repo.git("log", "-1", "--format=%P %s", "correx/run-1")).toBe(`${start.head} Step`);
  expect(work.git("status")).toBe("On branch correx/run-1\nnothing to commit, working tree clean");
});

test("copied and set-up files stay out, even if an agent un-ignores and force-adds them, and no restore removes them", async () => {
  const { opened, repo } = scratch({ ".gitignore": ".env\ndeps/\n" });
  repo.write({ ".env": "SECRET=1" });
  const { git, work, save, start } = await opened({ copy: ["**/.env"] });
  await git.duringSetup(async () => work.write({ "deps/x.js": "", "config/made.json": "" }));
  work.sh("rm .gitignore; touch deps/later.js config/by-agent.json; git add -f .; git commit -qm All");

  expect(repo.filesOf((await save()).tree)).toEqual(["config/by-agent.json"]);
  await git.restore(start);

  expect([".env", "deps/x.js", "config/made.json"].filter(work.has)).toHaveLength(3);
  expect(work.has("config/by-agent.json")).toBe(false);
});

test("a file leaves the checkpoints once it is ignored, unless it is still tracked", async () => {
  const { git, work, save, start, repo } = await openedRun({ "tracked.out": "1", "untracked-now.out": "2" });
  work.write({ "new.out": "3" });
  expect(repo.filesOf((await save()).tree)).toContain("new.out");
  work.sh("echo '*.out' > .gitignore; git rm -q --cached untracked-now.out");

  const saved = await save();
  expect(repo.filesOf(saved.tree)).toEqual([".gitignore", "tracked.out"]);
  await git.restore(start);
  await git.restore(saved);
  expect((await save()).tree).toBe(saved.tree);
});

test("the files of a repository that a tool made inside the worktree are held like any others", async () => {
  const { git, work, save, start, repo } = await openedRun();
  work.sh("git init -q app; echo x > app/main.js; git init -q empty");

  expect(repo.filesOf((await save()).tree)).toEqual(["a.txt", "app/main.js"]);
  await git.restore(start);
  expect(work.sh("ls")).toBe("a.txt");
});

test("every checkpoint outlives git gc, on one ref", async () => {
  const { git, work, save, start, step, restart, repo } = await openedRun();
  work.write({ "a.txt": "first try" });
  const first = await save();
  const commit = await step({ "a.txt": "second try" });
  await git.restore(start);
  work.write({ "a.txt": "third try" });
  const third = (await restart().save(start.head, false)).checkpoint;

  repo.sh("git reflog expire --expire=now --all; git gc -q --prune=now");

  expect(repo.git("show", ...[first.commit, commit, third.commit].map((id) => `${id}:a.txt`))).toBe(
    "first trysecond trythird try",
  );
  expect(repo.git("for-each-ref", "--format=%(refname)", "refs/correx")).toBe(
    "refs/correx/run-1/checkpoints",
  );
  expect(await git.park(2, third)).toBe("refs/correx/run-1/parked/step-2");
  expect(repo.git("rev-parse", "refs/correx/run-1/parked/step-2")).toBe(third.commit);
  expect(await git.park(3, start)).toBeNull();
});

test("an agent that replaces the worktree's .git is put back in the run's repository", async () => {
  const { work, save, repo } = await openedRun();
  work.sh("rm .git; git init -q; echo b > b.txt");
  expect(repo.filesOf((await save()).tree)).toEqual(["a.txt", "b.txt"]);
});
