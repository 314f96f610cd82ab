import { expect, onTestFinished, test, vi } from "vitest";
import { wholeRun } from "../whole-run.js";

const url = "https://host.invalid/me/app/pull/1";

test("a pull request is opened once, though the run stops before gh has answered", async () => {
  const { repo, outside, addRemote, create, pipeline } = wholeRun();
  outside.script(
    "bin/gh",
    `case "$1 $2" in
      "pr list") if test -e "$HOME/created"; then echo '[{"url":"${url}"}]'; else echo '[]'; fi ;;
      "pr create") cat > "$HOME/body"; echo "$3" >> "$HOME/created"; sleep 600 ;;
    esac`,
  );
  const remote = addRemote();
  await create({ pullRequest: true });
  const stop = new AbortController();
  onTestFinished(() => stop.abort());
  const driving = pipeline.drive("run", { signal: stop.signal });
  await vi.waitUntil(() => outside.has("created") && outside.read("created") !== "", { timeout: 100_000 });
  stop.abort();
  await driving;

  expect((await pipeline.drive("run")).status).toBe("COMPLETED");

  expect(JSON.stringify(await pipeline.report("run"))).toContain(url);
  expect(outside.read("created")).toBe("--head=correx/run\n");
  expect(outside.read("body")).toContain("Do it");
  expect(remote.git("rev-parse", "correx/run")).toBe(repo.git("rev-parse", "correx/run"));
});

/** A finished run, a remote with a colleague's clone, and a `gh` that keeps one pull request. */
async function finished() {
  const world = wholeRun();
  const { outside, addRemote } = world;
  outside.script(
    "bin/gh",
    `case "$1 $2" in
      "pr list") if test -e "$HOME/created"; then echo '[{"url":"${url}"}]'; else echo '[]'; fi ;;
      "pr create") cat > "$HOME/body"; echo "$@" >> "$HOME/created"; echo ${url} ;;
    esac`,
  );
  const remote = addRemote();
  await world.run({ issue: "https://host.invalid/me/app/issues/7" });
  const theyPush = (file: string) =>
    outside.sh(
      `rm -rf other; git clone -q -b correx/run remote.git other; cd other; echo theirs > ${file}; git add .
      git -c user.name=Other -c user.email=other@example.invalid commit -qm Theirs; git push -q`,
    );
  const goOn = async (id: string, from = "run") => {
    await world.pipeline.continue(from, { id });
    return world.pipeline.drive(id);
  };
  const remoteLog = () => remote.git("log", "--format=%s", "correx/run").split("\n");
  return { ...world, remote, theyPush, goOn, remoteLog };
}

test("a finished run is published after the fact, once, and with no worktree", async () => {
  const { pipeline, outside, remoteLog } = await finished();
  await pipeline.clean();
  expect(await pipeline.publish("run", { draft: true })).toMatchObject({ pullRequestUrl: url });
  const { sequence } = await pipeline.view("run");
  expect(await pipeline.publish("run")).toMatchObject({ sequence });
  expect(outside.read("created")).toMatch(/^pr create [^\n]* --draft\n$/);
  expect(outside.read("body")).toMatch(/^Closes me\/app#7\n/);
  expect(remoteLog()).toHaveLength(2);
  expect(await pipeline.replay("run")).toMatchObject({ difference: null });
});

test("a continuation keeps what someone else pushed, also beside commits that are not pushed yet", async () => {
  const { pipeline, theyPush, goOn, remoteLog, work } = await finished();
  await pipeline.publish("run");
  theyPush("first.txt");
  await pipeline.publish("run");
  expect(await goOn("second")).toMatchObject({ status: "COMPLETED", commitCount: 2, pullRequestUrl: url });
  expect(work.read("first.txt")).toBe("theirs\n");

  work.sh("git checkout -q correx/run");
  work.commit({ "mine.txt": "" }, "Mine");
  theyPush("second.txt");
  await expect(pipeline.publish("second")).rejects.toThrow(/Someone else has pushed.*correx continue second/);
  expect(await goOn("third", "second")).toMatchObject({ status: "COMPLETED", warnings: [] });
  expect(remoteLog().filter((subject) => ["Mine", "Theirs"].includes(subject))).toHaveLength(3);
});

test("a published branch follows its base until someone else adds to it, even by a merge alone", async () => {
  const { pipeline, repo, outside, remote, goOn } = await finished();
  const pushed = (name = "correx/run") => remote.git("rev-parse", name);
  await pipeline.publish("run");
  repo.commit({ "one.txt": "" }, "One");
  expect(await goOn("second")).toMatchObject({ warnings: [] });
  expect(pushed("correx/run~")).toBe(repo.git("rev-parse", "main"));

  repo.commit({ "two.txt": "" }, "Two");
  repo.git("push", "-q", "origin", "main");
  outside.sh(
    `git clone -q -b correx/run remote.git other; cd other
    git config user.name Other; git config user.email other@example.invalid
    git merge -q --no-commit origin/main; echo theirs > fix.txt; git add .; git commit -qm Merge; git push -q`,
  );
  const theirs = pushed();
  repo.commit({ "three.txt": "" }, "Three");
  expect(await goOn("third", "second")).toMatchObject({
    status: "COMPLETED",
    baseCommit: pushed("main"),
    warnings: [expect.stringMatching(/not rebased.*merge main into it/)],
  });
  expect(pushed()).toBe(theirs);
});

test("after its branch is deleted, a continuation pushes again and opens a new pull request", async () => {
  const { pipeline, outside, goOn, remoteLog } = await finished();
  await pipeline.publish("run");
  outside.sh("git -C remote.git branch -qD correx/run; rm created");
  await goOn("second");
  expect([remoteLog().length, outside.has("created")]).toEqual([2, true]);
});

test("a base that the remote lacks is refused at the start", async () => {
  const { repo, create } = await finished();
  repo.git("checkout", "-qb", "local-only");
  await expect(create({ id: "next", pullRequest: true })).rejects.toThrow(/git push origin local-only/);
});
