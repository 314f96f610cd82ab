import { expect, test } from "vitest";
import { untilAborted, wholeRun } from "../whole-run.js";

/** A run that is paused in the first call of a role. */
async function pausedIn(role: string) {
  const stop = new AbortController();
  const world = wholeRun((call) => {
    if (call.role !== role || stop.signal.aborted) return undefined;
    stop.abort();
    return untilAborted(call);
  });
  await world.create();
  expect((await world.pipeline.drive("run", { signal: stop.signal })).status).toBe("PAUSED");
  return world;
}

const refIn = (warning = "") => /refs\/correx\/run\/displaced\/\w+/.exec(warning)?.[0] ?? "no ref";

test.each(["develop", "review"])(
  "a person's commit in a paused %s call joins the step, is kept as it was, and is reported",
  async (role) => {
    const { work, repo, pipeline, subjects } = await pausedIn(role);
    work.sh("echo mine > mine.txt; git add .; git commit -qm Mine");

    const { status, warnings } = await pipeline.drive("run");

    expect([status, subjects()]).toEqual(["COMPLETED", ["Do it"]]);
    expect(warnings).toEqual([expect.stringContaining("commits that Correx did not make")]);
    expect(repo.git("show", "correx/run:mine.txt")).toBe("mine");
    expect(repo.git("log", "-1", "--format=%s", refIn(warnings[0]))).toBe("Mine");
  },
);

test("a commit that reaches a paused run's branch from another checkout is kept and reported", async () => {
  const { repo, pipeline } = await pausedIn("develop");
  repo.sh(
    "git checkout -q --ignore-other-worktrees correx/run; echo mine > mine.txt; git add .; git commit -qm Mine; git checkout -q main",
  );

  const { status, warnings } = await pipeline.drive("run");

  expect(status).toBe("COMPLETED");
  expect(repo.git("show", `${refIn(warnings[0])}:mine.txt`)).toBe("mine");
});

test("a pause in which nothing is touched leaves no warning", async () => {
  const { pipeline } = await pausedIn("review");
  expect(await pipeline.drive("run")).toMatchObject({ status: "COMPLETED", warnings: [] });
});
