import { renameSync, rmSync } from "node:fs";
import { rm } from "node:fs/promises";
import { join } from "node:path";
import { expect, test } from "vitest";
import { createSandbox } from "../support/sandbox.js";

/** A run whose first step is committed, and whose second is written and is being reviewed. */
async function inSecondReview() {
  const box = createSandbox();
  const agent = box.agent({ role: "review", nth: 2, hold: "review" });
  const setup = "echo installed > installed.txt";
  const flags = ["--id", "lost", "--agent", agent.spec, "--setup", setup, "--check", "test -e installed.txt"];
  const run = box.start(["run", "- [ ] First\n- [ ] Second", ...flags]);
  await agent.holding("review");
  const expectWhole = () => {
    expect(box.subjects("lost")).toEqual(["First", "Second"]);
    expect(box.files("lost")).toEqual(["README.md", "step-1.txt", "step-2.txt"]);
    expect(agent.roles().filter((role) => role !== "review")).toEqual(["develop", "develop"]);
  };
  return { box, agent, run, expectWhole, folder: join(box.env.CORREX_HOME, "runs", "lost") };
}

test.each(["worktree", "."])(
  "after a crash, the run's deleted folder %j is rebuilt from the last checkpoint",
  async (name) => {
    const { box, agent, run, folder, expectWhole } = await inSecondReview();
    run.kill("SIGKILL");
    await run.done;
    agent.release("review");
    await rm(join(folder, name), { recursive: true, maxRetries: 5 });
    box.git("worktree", "prune");
    box.git("gc", "--quiet", "--prune=now");

    await box.output("resume", "lost");
    expectWhole();
  },
);

test("a worktree that is deleted under a live run stops it with the way on, which works", async () => {
  const { box, agent, run, folder, expectWhole } = await inSecondReview();
  rmSync(join(folder, "worktree"), { recursive: true });
  agent.release("review");

  const { exitCode, stdout } = await run.done;
  expect(exitCode).toBe(1);
  expect(stdout).toMatch(/worktree.* is gone[\s\S]*correx resume lost/);
  await box.output("resume", "lost");
  expectWhole();
});

test("a repository that is moved under a live run is asked for, and only the right one is accepted", async () => {
  const { box, agent, run, expectWhole } = await inSecondReview();
  const moved = join(box.root, "moved");
  renameSync(box.repo, moved);
  agent.release("review");
  const resume = (...flags: string[]) => box.correx(["resume", "lost", ...flags], { cwd: box.root });

  for (const { exitCode, stdout } of [await run.done, await resume()]) {
    expect(exitCode).toBe(1);
    expect(stdout).toContain("correx resume lost --repo DIR");
  }
  const stranger = createSandbox();
  expect((await resume("--repo", stranger.repo)).stderr).toContain("is not the repository of run lost");
  expect((await resume("--repo", moved)).exitCode).toBe(0);
  renameSync(moved, box.repo);
  expectWhole();
});
