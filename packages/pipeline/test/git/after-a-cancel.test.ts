import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { untilAborted, wholeRun } from "../whole-run.js";

test.each([1, 2])("with %i at once, a retry takes up the work that a cancel cut short", async (parallel) => {
  const found: boolean[] = [];
  const { pipeline, run, calls } = wholeRun((call) => {
    if (call.runId === "run") return call.role === "review" ? untilAborted(call) : undefined;
    if (call.role === "develop") found.push(existsSync(join(call.cwd, "step-1.txt")));
    return undefined;
  });
  const running = run({ task: "- [ ] One\n- [ ] Two", parallel });
  await vi.waitUntil(() => calls.some(({ role, step }) => role === "review" && step?.number === 1), 100_000);
  await Promise.all([pipeline.cancel("run"), running]);

  const view = await pipeline.drive((await pipeline.retry("run", 1)).run);
  expect([found, view.status, view.warnings]).toEqual([[true], "COMPLETED", []]);
});

test("a cancelled run's last commit lands only once its checks pass, and the report says which have not", async () => {
  const { pipeline, run, git } = wholeRun();
  const check = "test ! -e step-1.txt";
  const stuck = await run({ task: "- [ ] One", checks: [{ run: "true" }, { run: check, when: "finish" }] });
  expect([stuck.status, stuck.commitCount]).toEqual(["PAUSED", 1]);
  await pipeline.cancel("run");
  const { warnings } = await pipeline.report("run");
  expect(warnings).toEqual([`The check \`${check}\` has not passed on the last commit.`]);

  await expect(pipeline.land("run")).rejects.toThrow(`\`${check}\` fails on what would land`);
  expect(git("log", "--format=%s", "main")).toBe("Begin");
  expect(await pipeline.land("run", { check: false })).toMatchObject({ to: stuck.head, checked: false });
});

test("a check that failed before any work does not keep a cancelled run from landing", async () => {
  const { pipeline, run } = wholeRun();
  const { head } = await run({ task: "- [ ] One", checks: [{ run: "true" }, { run: "false" }] });
  await pipeline.cancel("run");
  const { to, checked } = await pipeline.land("run");
  expect([to, checked]).toEqual([head, undefined]);
});
