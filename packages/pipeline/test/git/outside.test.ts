import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { systemClock } from "@correx/events";
import { manualClock } from "@correx/testing";
import { expect, it, vi } from "vitest";
import { createPipeline } from "../../src/index.js";
import { team } from "../story.js";
import { limitedUntil, wholeRun } from "../whole-run.js";

const HOUR = 3_600_000;

it("a lid that is closed in mid-call does not use up the time budget", async () => {
  let slept = 0;
  const machine = wholeRun(({ role }) => {
    if (role === "develop") slept = 9 * HOUR;
    return undefined;
  });
  const clock = { ...systemClock, now: () => Date.now() + slept };
  await machine.create({ task: "- [ ] One", budget: { maxTimeMs: 2 * HOUR } });
  const view = await createPipeline({ ...machine, clock }).drive("run");
  expect(view.status).toBe("COMPLETED");
  expect(view.workingMs).toBeLessThan(HOUR);
});

it("a resume wakes a runner that sleeps through a usage limit", async () => {
  const limit = limitedUntil(Date.now() + 5 * HOUR);
  const { pipeline, run, calls } = wholeRun(() => (calls.length === 1 ? limit : undefined));
  const running = run({ task: "- [ ] One" });
  await vi.waitFor(async () => expect((await pipeline.view("run")).waitingFor).toBe("limit"), 60_000);
  expect((await pipeline.view("run")).allowed).toContain("resume");
  expect((await pipeline.drive("run")).runnerAlive).toBe(true);
  expect((await running).status).toBe("COMPLETED");
});

it("long notes are given by path, and a short one beside them is whole", async () => {
  const long = (n: number) => `Note ${n}. ${"x".repeat(30_000)} The middle. ${"y".repeat(30_000)}`;
  const read: string[] = [];
  const { pipeline, create, calls } = wholeRun(({ role, prompt }) => {
    if (role === "develop")
      for (const [, path = ""] of prompt.matchAll(/Read the whole in (.*)/g))
        read.push(readFileSync(path, "utf8"));
    return undefined;
  });
  await create({ task: "- [ ] One" });
  const texts = Array.from({ length: 15 }, (_, n) => long(n));
  for (const text of [...texts, "Use tabs."]) await pipeline.steer("run", text);
  expect((await pipeline.drive("run")).status).toBe("COMPLETED");
  expect(Math.max(...calls.map(({ prompt }) => prompt.length))).toBeLessThan(45_000);
  expect(calls[0]?.prompt).toContain("\nUse tabs.\n");
  expect(read).toEqual(texts);
});

it("a night of 30 items meets an outage, a usage limit and a database going down, and pauses once", async () => {
  const clock = manualClock();
  const start = clock.now();
  let limited = false;
  let working = 0;
  const machine = wholeRun(({ step }) => {
    if (step?.number === 5 && clock.now() < start + (2 * HOUR) / 3)
      return { failure: { kind: "server", message: "529 Overloaded" } };
    if (step?.number === 12 && !limited) {
      limited = true;
      return limitedUntil(start + 5 * HOUR);
    }
    if (step?.number === 20 && working === 19) rmSync(database);
    working += 1;
    return undefined;
  });
  const database = join(machine.root, "database");
  writeFileSync(database, "");
  const pipeline = createPipeline({ ...machine, clock });
  const night = () =>
    pipeline.drive("run", {
      onEvent({ payload }) {
        if (payload.type === "WaitStarted")
          clock.whenSleeping().then(() => clock.advance(Date.parse(String(payload.until)) - clock.now()));
      },
    });
  await pipeline.create({
    id: "run",
    task: Array.from({ length: 30 }, (_, n) => `- [ ] Item ${n + 1}`).join("\n"),
    directory: machine.repository,
    team: team("agent"),
    review: "end",
    checks: [{ run: `test -e "$HOME/database" || { echo connection refused; exit 1; }` }],
  });
  expect(await night()).toMatchObject({
    status: "PAUSED",
    step: 20,
    reason: expect.stringMatching(/outside the code.*connection refused/),
  });
  writeFileSync(database, "");
  expect(await night()).toMatchObject({ status: "COMPLETED", counts: { done: 30, parked: 0 } });
  // One call for each item, the review of the branch, and the one fix that came before the probe.
  expect(working).toBe(32);
}, 300_000);

it("rebases again when a check that was red on the base is fixed there", async () => {
  const { run, pipeline, commit, git, calls } = wholeRun(({ role, write }) => {
    if (role === "fix") write("guess.txt", "Perhaps this.\n");
    return undefined;
  });
  const stuck = await run({ checks: [{ run: "test -e fixed" }], policy: { maxFixRounds: 1 } });
  expect(stuck.reason).toContain("The finish is stuck");
  commit("Fix the base", { fixed: "" });
  const { status, warnings } = await pipeline.drive("run");
  expect(status).toBe("COMPLETED");
  expect(git("ls-tree", "--name-only", "correx/run")).toBe("README.md\nfixed\nstep-1.txt");
  expect(calls.filter(({ role }) => role === "fix")).toHaveLength(1);
  git("gc", "--quiet", "--prune=now");
  expect(git("show", `${warnings[0]?.split(" ").at(-1)}:guess.txt`)).toBe("Perhaps this.");
});
