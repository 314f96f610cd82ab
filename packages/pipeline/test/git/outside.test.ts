import { readFileSync } from "node:fs";
import { systemClock } from "@correx/events";
import { expect, it, vi } from "vitest";
import { createPipeline } from "../../src/index.js";
import { wholeRun } from "../whole-run.js";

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
  const resetsAt = new Date(Date.now() + 5 * HOUR).toISOString();
  const { pipeline, run, calls } = wholeRun(() =>
    calls.length === 1 ? { failure: { kind: "usage_limit", message: "Used up.", resetsAt } } : undefined,
  );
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
