import { readFileSync } from "node:fs";
import { createProcesses } from "@correx/workspace";
import { beforeEach, expect, test } from "vitest";
import { folderAt, temporaryFolder } from "../../test/folders.js";
import { handlerContext, runPaths, scriptedProcesses } from "../../test/handler-context.js";
import { runCheck } from "./check.js";
import type { RunPaths } from "./pipeline-context.js";

let paths: RunPaths;
beforeEach(() => {
  const all = runPaths(temporaryFolder());
  paths = { ...all, cwd: `${all.worktree}/app` };
  folderAt(paths.cwd).write({ "package.json": '{"scripts": {"no-such-tool": "no-such-tool"}}' });
});

const effect = { type: "RunCheck", index: 0, tree: "tree" } as const;
function context(run: string, timeoutMs = 100_000) {
  const env = { PATH: process.env.PATH, HOME: paths.root, npm_config_update_notifier: "false" };
  return handlerContext({
    run: { checks: [{ run, timeoutMs, when: "step" }] },
    paths,
    processes: createProcesses({ env }),
  });
}
const check = async (run: string, timeoutMs?: number) =>
  (await runCheck(effect, context(run, timeoutMs))).events[0];

test("a check runs in the run's folder, finds its input closed, and leaves a transcript", async () => {
  expect(await check("cat && ls")).toEqual({
    type: "CheckFinished",
    index: 0,
    tree: "tree",
    outcome: "passed",
    output: "",
    transcript: "1-check-1.log",
  });
  expect(readFileSync(`${paths.transcripts}/1-check-1.log`, "utf8")).toContain("package.json");
});

test("a failure early in a very long output is kept, as plain text", async () => {
  expect(await check("seq 5000; printf '\\033[31mnot ok 1\\r\\n'; seq 100000; exit 1")).toMatchObject({
    outcome: "failed",
    output: expect.stringMatching(/^1\n.*left out …\]\n4999\n5000\nnot ok 1\n.*left out.*\n100000$/s),
  });
});

test("a check that hangs is timed out, and says so", async () => {
  expect(await check("sleep 600", 50)).toMatchObject({
    outcome: "timeout",
    output: "[The command timed out after 0.05 s and was stopped.]",
  });
});

test.each([
  ["no-such-tool --all", "unstartable", "not found"],
  ["true && A=1 ./tools/none", "unstartable", "tools/none"],
  ["$HOME/none", "unstartable", "none"],
  ["./package.json", "unstartable", "Permission denied"],
  ["npm test", "failed", "Missing script"],
  ["npm run no-such-tool", "failed", "not found"],
  ["exit 127", "failed", "exited with code 127"],
  ["kill -9 $$", "failed", "ended by a signal"],
])("`%s` is %s", async (run, outcome, output) => {
  expect(await check(run)).toMatchObject({ outcome, output: expect.stringContaining(output) });
});

test("a check whose shell cannot start is unstartable", async () => {
  const processes = scriptedProcesses(() => ({
    ending: "not-started",
    exitCode: null,
    output: "No folder.",
  }));
  const { events } = await runCheck(effect, { ...context("true"), processes });
  expect(events).toMatchObject([{ outcome: "unstartable", output: "No folder." }]);
});

test("an aborted check reports nothing", async () => {
  const ctx = context("sleep 600");
  const running = runCheck(effect, ctx);
  ctx.abort(new Error("Paused"));
  await expect(running).rejects.toThrow("Paused");
});
