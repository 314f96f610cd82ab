import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { createSandbox } from "../support/sandbox.js";
import { jsonLinesIn } from "../support/scripted-agent.js";
import { isAlive, until } from "../support/until.js";

test("two detached runs share a repository, and each is reported from its log", async () => {
  const box = createSandbox();
  const agent = box.agent({ role: "develop", hold: "work" });
  const ids = ["one", "two"];
  const start = (id: string) =>
    box.output("run", `- [ ] Item ${id}`, "--id", id, "--agent", agent.spec, "--check", "exit 0", "--detach");
  for (const printed of await Promise.all(ids.map(start))) expect(printed).toContain("in the background");
  const runs = await Promise.all(ids.map((id) => box.json("status", id)));
  for (const { runnerAlive, worktree } of runs)
    expect([runnerAlive, existsSync(join(worktree, "README.md"))]).toEqual([true, true]);

  agent.release("work");
  await until(() => runs.every(({ runner }) => !isAlive(runner.pid)), "both runners end");
  expect(ids.map(box.subjects)).toEqual([["Item one"], ["Item two"]]);
  expect(await box.output("report", "two")).toMatch(
    /\*\*Item two\*\*.*\n +- Checks: `exit 0` passed\.\n +- Approved by/,
  );
  for (const { env } of agent.calls()) expect(env).not.toHaveProperty("CORREX_DETACHED");
});

test("notify hears of a limit, a pause and a failure once each, and its own failure harms nothing", async () => {
  const box = createSandbox();
  const told = join(box.root, "told");
  box.write("correx.toml", `notify = ${JSON.stringify(`head -n 1 >> "${told}"; echo No network; exit 9`)}`);
  const limited = box.agent({ role: "plan", limitedForSeconds: 7000 });
  const run = box.startRun("night", "Work", limited);
  await run.prints("The notify command failed with exit code 9: No network");
  await box.output("steer", "Be brief");
  await box.output("pause");
  expect((await run.done).exitCode).toBe(3);
  expect((await box.correx(["run", "Work", "--agent", limited.spec, "--setup", "exit 1"])).exitCode).toBe(1);

  expect(jsonLinesIn(told)).toMatchObject([
    { event: "limit", run: "night", waitingUntil: expect.any(String) },
    { event: "pause", run: "night", status: "PAUSED" },
    { event: "finish", status: "FAILED", reason: expect.stringContaining("set-up") },
  ]);
});

test.each([[[]], [["--detach"]]])("resume %j wakes a runner that waits, and returns", async (flags) => {
  const box = createSandbox();
  const limited = box.agent({ role: "plan", nth: 1, limitedForSeconds: 7000 });
  const run = box.startRun("night", "Work", limited);
  await run.prints("waiting");
  expect(await box.output("status")).toMatch(/correx resume night +.*try now/);
  expect((await box.correx(["resume", "--max-cost", "9", ...flags])).stderr).toContain("correx pause night");
  expect(await box.output("resume", ...flags)).toContain("night stops waiting");
  expect((await run.done).exitCode).toBe(0);
});

test("resume --reload takes a forgotten copy from the settings, and keeps what they do not name", async () => {
  const box = createSandbox();
  box.write(".env", "A=1\n");
  const args = ["--agent", box.agent().spec, "--setup", "test -e .env", "--check", "true"];
  const failed = await box.correx(["run", "Work", ...args]);
  expect([failed.exitCode, failed.stdout]).toEqual([1, expect.stringContaining("--reload")]);
  box.write("correx.toml", 'copy = [".env"]\n[limits]\nmax_cost = 7');
  const resumed = await box.correx(["resume", "--reload"]);
  expect([resumed.exitCode, resumed.stderr]).toEqual([0, expect.stringContaining("Changed: copy, budget.")]);
  expect(await box.json("status")).toMatchObject({ checks: ["true"], budget: { maxCostUsd: 7 } });
});

test("--until stops a run in mid-call by the clock, and says how to go on", async () => {
  const box = createSandbox();
  const agent = box.agent({ role: "plan", hold: "for good" });
  const runFor = (ms: number) =>
    box.correx(["run", "Work", "--agent", agent.spec, "--until", new Date(Date.now() + ms).toISOString()]);
  // On a slow machine the time can pass before the command has read it.
  let result = await runFor(4000);
  for (let ms = 8000; result.stderr.includes("is in the past"); ms *= 2) result = await runFor(ms);
  expect(result).toMatchObject({ exitCode: 3, stdout: expect.stringContaining("--until none") });
});

test.each(["SIGKILL", "SIGTERM"] as const)(
  "the machine is kept awake until the runner ends by %s",
  async (signal) => {
    const box = createSandbox();
    const asked = join(box.root, "asked");
    // As the real one does, it runs the command after its flags. It refuses to block sleep, as in a remote session.
    const inhibit = `#!/bin/sh
case $1 in *sleep*) exit 1 ;; esac
echo "{\\"pid\\": $$, \\"what\\": \\"$1\\"}" >> "${asked}"
while [ "\${1#--}" != "$1" ]; do shift; done
exec "$@"
`;
    writeFileSync(join(box.env.PATH, "systemd-inhibit"), inhibit, { mode: 0o755 });
    const run = box.start([
      "run",
      "Work",
      "--agent",
      box.agent({ role: "plan", limitedForSeconds: 7000 }).spec,
    ]);
    await run.prints("waiting");
    await until(() => jsonLinesIn(asked).length > 0, "sleep is held off");
    const [{ pid, what }] = jsonLinesIn(asked);
    expect([what, isAlive(pid)]).toEqual(["--what=idle", true]);
    run.kill(signal);
    await until(() => !isAlive(pid), "the machine may sleep again");
  },
);
