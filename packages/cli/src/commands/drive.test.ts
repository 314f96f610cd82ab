import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { expect, test } from "vitest";
import { AGENT, desk, refusal } from "../../test/desk.js";

test("a detached runner takes its orders, keeps its output and refuses a rival", async () => {
  const { run, correx, json, env } = await desk();
  expect((await run("away", "Ask, Hang")).code).toBe(3);
  try {
    const { code, out } = await correx(
      "resume",
      "--detach",
      "--answer",
      "Turquoise",
      "--max-cost",
      "9",
      "--json",
    );
    expect(code).toBe(0);
    expect(
      out
        .trim()
        .split("\n")
        .map((line) => JSON.parse(line).payload.type),
    ).toContain("AnswerGiven");
    const status = await json("status");
    expect(status).toMatchObject({ runnerAlive: true, budget: { maxCostUsd: 9 } });
    expect(status.runner.pid).not.toBe(process.pid);
    expect(await correx("resume", "--detach")).toEqual(refusal(1, /being driven by process/));
  } finally {
    await correx("pause");
  }
  expect(await readFile(join(env.CORREX_HOME, "runs/away/runner.log"), "utf8")).toContain("on step 1 of 2");
});

test("a run that stops before its worktree is ready ends as it would have here", async () => {
  const { run } = await desk();
  expect(await run("early", "One", "--detach", "--setup", "echo Broken; exit 1")).toEqual({
    code: 1,
    out: expect.stringContaining("Run early failed"),
    err: expect.stringContaining("Set-up failed: Broken"),
  });
});

test("Ctrl-C during set-up pauses the run", async () => {
  const { start, json } = await desk();
  const setup = 'node -e "setTimeout(() => {}, 100000)"';
  const starting = start(["run", "One", "--agent", AGENT, "--detach", "--setup", setup]);
  await starting.shows("Running the set-up");
  starting.interrupt();
  expect((await starting.done).code).toBe(130);
  expect((await json("status")).status).toBe("PAUSED");
});

test("a runner that dies at once is reported with what it printed", async () => {
  const { start } = await desk();
  const env = { NODE_OPTIONS: "--no-such-flag" };
  expect(await start(["run", "One", "--agent", AGENT, "--detach"], { env }).done).toEqual(
    refusal(1, /ended before the run was under way.*--no-such-flag.*\nTo try again: correx resume/),
  );
});
