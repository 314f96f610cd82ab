// Nothing that a person or an agent wrote is destroyed without a copy and a word.
import { existsSync, readFileSync, renameSync, rmSync } from "node:fs";
import { expect, test } from "vitest";
import type { Cleaning, CleanOptions, Pipeline } from "../../src/index.js";
import { type Call, untilAborted, type World, wholeRun } from "../whole-run.js";

const task = "- [ ] One";
const IGNORING = { ".gitignore": ".env\nnotes/\nnode_modules/\n" };

/** The ref or folder that a notice names. */
const placeIn = (text = "") =>
  /refs\/correx\/[\w/]+|\/\S+\/kept\/\S+/.exec(text)?.[0] ?? `no place in "${text}"`;

async function clean(pipeline: Pipeline, options: CleanOptions = {}) {
  const cleaned: Cleaning[] = [];
  await pipeline.clean({ ...options, onCleaned: (cleaning) => cleaned.push(cleaning) });
  return cleaned;
}

/** A run in which `act` happens once, during the first call in a role. */
function during(role: string, act: (world: World, call: Call) => unknown, files = {}) {
  let done = false;
  const world: World = wholeRun(async (call) => {
    if (call.role !== role || done) return undefined;
    done = true;
    await act(world, call);
    return undefined;
  }, files);
  return world;
}

/** A run that is paused in its first review, with the step's work in a checkpoint. */
async function paused() {
  const world = during("review", ({ pipeline }, call) =>
    Promise.all([pipeline.pause("run"), untilAborted(call)]),
  );
  expect((await world.run({ task })).status).toBe("PAUSED");
  return world;
}

test("work by hand in a finished run's worktree is named by land, and kept by clean", async () => {
  const { run, repo, work, pipeline } = wholeRun(undefined, IGNORING);
  repo.write({ ".env": "A=1" });
  await run({ task, copy: [".env"] });
  const mine = work.commit({ "committed.txt": "committed" });
  work.write({
    "README.md": "edited",
    "new.txt": "new",
    ".env": "A=2",
    "notes/a": "note",
    "node_modules/a": "",
  });

  const unlanded = [`the commit ${mine.slice(0, 7)}`, "changes to README.md, new.txt"];
  expect((await pipeline.land("run")).unlanded).toEqual(unlanded);
  const [planned] = await clean(pipeline, { dryRun: true });
  expect(planned?.kept).toEqual([...unlanded, ".env, notes/"].map((what) => ({ what, where: null })));
  expect(work.has("new.txt")).toBe(true);

  const [commit, files, ignored] = (await clean(pipeline))[0]?.kept.map(({ where }) => where) ?? [];
  repo.git("gc", "-q", "--prune=now");
  expect(work.has("")).toBe(false);
  expect(repo.git("rev-parse", `${commit}`)).toBe(mine);
  expect(repo.git("show", `${files}:README.md`, `${files}:new.txt`)).toBe("editednew");
  expect(repo.sh(`cd ${ignored}; ls -A; cat .env notes/a`)).toBe(".env\nnotes\nA=2note");
});

test("an untouched worktree is cleaned with nothing to keep", async () => {
  const { run, repo, pipeline } = wholeRun(undefined, IGNORING);
  repo.write({ ".env": "A=1" });
  await run({ task, copy: [".env"], setup: ["mkdir notes; touch notes/a made"] });
  expect(await pipeline.land("run")).not.toHaveProperty("unlanded");
  expect(await clean(pipeline)).toEqual([{ id: "run", worktree: true, kept: [], forgotten: [] }]);
});

test("an edit in a pause outlives cancel and clean, even with forget", async () => {
  const { repo, work, pipeline } = await paused();
  work.write({ "mine.txt": "mine" });
  await expect(pipeline.clean({ id: "run" })).rejects.toThrow("has not finished");
  await pipeline.cancel("run");
  const [cleaned] = await clean(pipeline, { forget: true });
  expect(repo.git("show", `${cleaned?.kept[0]?.where}:mine.txt`)).toBe("mine");
});

test("a worktree whose repository is gone is moved aside whole", async () => {
  const { run, repo, work, pipeline } = wholeRun();
  await run({ task });
  work.write({ "mine.txt": "mine" });
  rmSync(repo.path, { recursive: true });
  const [cleaned] = await clean(pipeline);
  expect(readFileSync(`${cleaned?.kept[0]?.where}/worktree/mine.txt`, "utf8")).toBe("mine");
});

test("forget frees a rejected file, and a dry run of it changes nothing", async () => {
  const world = wholeRun(({ role, step }) => {
    if (role !== "develop" || step?.number !== 1) return undefined;
    world.work.commit({ "large.bin": "rejected" });
    return { status: "blocked", summary: "No." };
  });
  const { run, repo, pipeline, home } = world;
  await run({ task: "- [ ] One\n- [ ] Two", checks: [{ run: "true" }] });
  await pipeline.land("run");
  await pipeline.clean();
  const blob = repo.git("rev-parse", "refs/correx/run/parked/step-1:large.bin");
  const held = () => [
    repo.sh(`git gc -q --prune=now; git cat-file -t ${blob} 2>/dev/null || true`),
    existsSync(`${home}/runs/run/transcripts`),
  ];

  const planned = await clean(pipeline, { id: "run", forget: true, dryRun: true });
  expect(held()).toEqual(["blob", true]);
  expect(await clean(pipeline, { id: "run", forget: true })).toEqual(planned);

  expect(held()).toEqual(["", false]);
  expect(repo.git("for-each-ref", "--format=%(refname)")).toBe("refs/heads/correx/run\nrefs/heads/main");
  expect((await pipeline.report("run")).commits).toHaveLength(1);
});

test("edits, commits and a repository made during a live review are kept, with warnings", async () => {
  const { run, repo } = during("review", ({ work }) => {
    work.commit({ "committed.txt": "committed" }, "Mine");
    work.sh("echo edited > README.md; git init -q inner; echo inner > inner/a");
  });
  const { status, warnings } = await run({ task });
  const [commit, files, folder] = warnings.map(placeIn);
  expect([status, repo.filesOf("correx/run")]).toEqual(["COMPLETED", ["README.md", "step-1.txt"]]);
  expect(repo.git("log", "-1", "--format=%s", `${commit}`)).toBe("Mine");
  expect(repo.git("show", `${files}:README.md`)).toBe("edited");
  expect(readFileSync(`${folder}/inner/a`, "utf8")).toBe("inner\n");
});

test("what appears during a check is kept and reported, with no warning", async () => {
  const { run, repo, pipeline } = wholeRun();
  const { warnings } = await run({ task, checks: [{ run: "test ! -e step-1.txt || echo mine > mine.txt" }] });
  const { notices } = await pipeline.report("run");
  expect([warnings, repo.git("show", `${placeIn(notices?.[0])}:mine.txt`)]).toEqual([[], "mine"]);
});

test("an ignored file that the new base tracks is moved aside by the rebase", async () => {
  const { run } = during(
    "develop",
    ({ repo, work }) => {
      work.write({ "notes/a": "the agent's" });
      repo.sh("mkdir notes; echo theirs > notes/a; git add -f notes; git commit -qm Track");
    },
    IGNORING,
  );
  const { warnings } = await run({ task });
  expect(readFileSync(`${placeIn(warnings[0])}/notes/a`, "utf8")).toBe("the agent's");
});

test("a commit that reaches the branch from elsewhere during a call is kept", async () => {
  const { run, repo } = during("develop", ({ repo }) =>
    repo.sh(
      "git checkout -q --ignore-other-worktrees correx/run; echo mine > mine; git add .; git commit -qm Mine; git checkout -q main",
    ),
  );
  expect(repo.git("show", `${placeIn((await run({ task })).warnings[0])}:mine`)).toBe("mine");
});

test("a worktree that git pruned while it was out of sight goes on with its files", async () => {
  const { repo, work, pipeline, home } = await paused();
  work.write({ "mine.txt": "mine" });
  renameSync(home, `${home}-away`);
  repo.git("worktree", "prune");
  renameSync(`${home}-away`, home);
  expect(await pipeline.drive("run")).toMatchObject({ status: "COMPLETED", warnings: [] });
  expect(repo.filesOf("correx/run")).toEqual(["README.md", "mine.txt", "step-1.txt"]);
});

test("a worktree that must be built again is saved first", async () => {
  const { repo, work, pipeline, home } = await paused();
  work.write({ "mine.txt": "mine" });
  rmSync(`${home}/runs/run/git`, { recursive: true });
  const { warnings } = await pipeline.drive("run");
  expect(repo.git("show", `${placeIn(warnings[0])}:mine.txt`)).toBe("mine");
});

test.each([
  ["its refs and objects", "git update-ref -d refs/correx/run/checkpoints; git gc -q --prune=now"],
  ["its commit", "rm .git/objects/$(git rev-parse refs/correx/run/checkpoints^2 | sed 's,..,&/,')"],
  ["a file", "rm .git/objects/$(git rev-parse refs/correx/run/checkpoints:step-1.txt | sed 's,..,&/,')"],
  ["the ref's own commit", "rm .git/objects/$(git rev-parse refs/correx/run/checkpoints | sed 's,..,&/,')"],
])("a checkpoint that has lost %s is made again from the files", async (_, damage) => {
  const { repo, pipeline } = await paused();
  repo.sh(damage);
  expect(await pipeline.drive("run")).toMatchObject({
    status: "COMPLETED",
    warnings: [expect.stringContaining("Git has lost objects")],
  });
  expect(repo.sh("git fsck --no-dangling; git gc -q; git show correx/run:step-1.txt")).toBe("One");
});

test("a stash of the person's that an agent pops is kept", async () => {
  const { run, repo } = during("develop", ({ work }) => work.sh("git stash; git stash pop"));
  repo.sh("echo stashed > README.md; git stash");
  const { warnings } = await run({ task });
  expect(warnings).toEqual([expect.stringContaining("Your stash")]);
  expect(repo.sh(`git stash apply -q ${placeIn(warnings[0])}; cat README.md`)).toBe("stashed");
});

test("an agent's commit on the base pauses the run, with the way back", async () => {
  const { run, repo, pipeline } = during("develop", ({ work }) =>
    work.sh("git checkout -q main; echo x > x; git add x; git commit -qm Unverified"),
  );
  repo.git("checkout", "-qb", "topic");
  const { status, reason } = await run({ task, base: "main" });
  expect([status, reason]).toEqual(["PAUSED", expect.stringContaining("An agent committed to main")]);
  repo.sh(reason?.match(/`(.+?)`/)?.[1] ?? "false");
  expect((await pipeline.drive("run")).status).toBe("COMPLETED");
  expect(repo.git("log", "--format=%s", "main")).toBe("Begin");
});

test("an agent's edit of the checkout is named, and the uncommitted work that it replaced is kept", async () => {
  const { run, repo } = during("develop", ({ repo }) =>
    repo.write({ "README.md": "agent", "draft.txt": "agent" }),
  );
  repo.write({ "draft.txt": "my draft" });
  const { warnings } = await run({ task });
  expect(warnings).toEqual([expect.stringContaining("README.md, draft.txt")]);
  expect(repo.git("show", `${placeIn(warnings[0])}:draft.txt`)).toBe("my draft");
});

test("a branch, a setting and a hook that an agent takes away are kept", async () => {
  const { run, repo } = during("develop", ({ work, repo }) =>
    work.sh(`git branch -qD idea; git config user.name Agent; rm '${repo.path}/.git/hooks/pre-push'`),
  );
  repo.sh("git checkout -qb idea; git commit -q --allow-empty -m Idea; git checkout -q main");
  repo.script(".git/hooks/pre-push", "mine");
  const { warnings } = await run({ task });
  expect(repo.git("log", "-1", "--format=%s", placeIn(warnings[0]))).toBe("Idea");
  expect(warnings[1]).toContain("(user.name)");
  expect(readFileSync(placeIn(warnings[2]), "utf8")).toContain("mine");
});

test("a person who commits, amends, branches and pops a stash of their own meanwhile gets at most one warning", async () => {
  const { run, repo } = during("develop", ({ repo }) =>
    repo.sh(
      "git add draft.txt; git commit -q --amend -m Amended; git branch --track other; echo more >> server.log; git stash pop -q",
    ),
  );
  repo.commit({ "b.txt": "" });
  repo.sh("echo stashed > README.md; git stash -q; echo draft > draft.txt");
  expect(await run({ task })).toMatchObject({
    status: "COMPLETED",
    warnings: [expect.stringMatching(/^Your checkout changed while an agent worked: README.md\./)],
  });
});
