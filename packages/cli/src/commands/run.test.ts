import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { expect, test } from "vitest";
import { AGENT, desk, refusal } from "../../test/desk.js";

test("what can be known to fail is refused before there is a run", async () => {
  const { correx, write, root, env } = await desk();
  await write("TODO.md", "- [ ] One");
  await write("blank.md", "\ufeff\r\n");
  await write("image.png", Buffer.from([0x89, 0x50, 0, 0, 0, 13]));
  await write("huge.md", "x".repeat(5 << 20));
  const cases: [string[], RegExp][] = [
    [[], /task is missing/],
    [["TODO.md"], /correx run --file TODO.md/],
    [["x", "--file", "TODO.md"], /not both/],
    [["--file", "blank.md"], /blank.md is empty/],
    [["--file", "image.png"], /not a text file/],
    [["--file", "huge.md"], /larger than 4 MiB/],
    [["--file", "nope.md"], /nope.md does not exist/],
    [["--file", "."], /is a folder/],
    [["x", "--repo", "nope"], /is not a folder/],
    [["x", "--repo", root], /not in a git repository/],
    [["x", "--check", " "], /--check is empty/],
    [["x", "--max-cost", "lots"], /--max-cost must be an amount/],
    [["x", "--parallel", "65"], /--parallel must be a whole number from 1 to 64/],
    [["x", "--until", "later"], /--until must be a time/],
    [["x"], /No coding agent is on PATH/],
    [["x", "--agent", "cluade"], /--agent: "cluade" is not an agent.*Did you mean "claude"\?/],
    [["x", "--agent", "codex"], /npm install -g @openai\/codex/],
    [["x", "--agent", "cmd:./nope"], /there is no program .*repo\/nope/],
  ];

  for (const [args, message] of cases) expect(await correx("run", ...args)).toEqual(refusal(2, message));
  expect(existsSync(env.CORREX_HOME)).toBe(false);
});

test("flags override the settings, which reach the log; progress and the result go to their own streams", async () => {
  const { correx, run, write } = await desk();
  await write(
    "correx.toml",
    `notify = "true"\nsetup = "false"\nchecks = ["false"]\nroles.review = "codex"\nprompts.develop = "Be brief."\n[limits]\nmax_cost = 3\nmax_time = "1h"\nmax_fix_rounds = 2`,
  );

  const { code, out, err } = await run(
    "one",
    "- [ ] Write",
    "--check",
    "true",
    "--setup",
    "true",
    "--max-time",
    "90m",
  );

  expect(code).toBe(0);
  expect(err).toMatch(
    /^Run one,.*\nAgents: cmd:.*\nFound a checklist: 1 step\.\nWarning: .*--max-cost cannot see[\s\S]*correx steer one[\s\S]*\d\d:\d\d:\d\d {2}Committed/,
  );
  expect(out).toMatch(/^Run one completed[\s\S]*Next:[\s\S]*correx land one/);
  const [first] = (await correx("events")).out.split("\n");
  expect(JSON.parse(first).payload.spec).toMatchObject({
    setup: ["true"],
    checks: [{ run: "true" }],
    team: { chains: { review: ["cmd:node agent.mjs"] } },
    prompts: { develop: "Be brief." },
    policy: { maxFixRounds: 2 },
    budget: { maxCostUsd: 3, maxTimeMs: 5_400_000 },
    notify: "true",
  });
});

test("with no settings it uses the agents on PATH and says so; a failed run exits 1 and resumes with another agent", async () => {
  const { correx, write, root } = await desk();
  await write(join(root, "bin/gemini"), "#!/bin/sh\nexit 1\n");
  await write("correx.toml", "[limits]\nmax_cycles = 1\nmax_crash_retries = 0");

  const failed = await correx("run", "Write", "--id", "found");
  expect(failed).toMatchObject({ code: 1, out: expect.stringMatching(/failed[\s\S]*correx resume found/) });
  expect(failed.err).toMatch(
    /Agents: gemini \(found on PATH\)\nFound no list of items.*\nWarning: There are no checks/,
  );

  const resumed = await correx("resume", "--agent", AGENT, "--max-cost", "5", "--json");
  expect(resumed).toMatchObject({
    code: 0,
    err: expect.stringMatching(/cannot see[\s\S]*Run found completed/),
  });
  expect(JSON.parse(resumed.out.trim().split("\n").at(-1) ?? "").payload.type).toBe("WorkflowCompleted");
});

test("a run at its time limit exits 3, and the command that it offers raises the limit", async () => {
  const { correx, run } = await desk();
  const paused = await run("short", "Write", "--max-time", "1ms");
  expect(paused).toMatchObject({
    code: 3,
    out: expect.stringMatching(/correx resume short --max-time \d+m/),
  });
  expect((await correx("resume", "--max-time", "none")).code).toBe(0);
});

test("a parked item exits 3, and an interruption 130", async () => {
  const { run, start, correx } = await desk();
  expect(await run("parked", "- [ ] Ask")).toMatchObject({
    code: 3,
    out: expect.stringContaining("see what was parked"),
  });

  const hanging = start(["run", "- [ ] Hang", "--id", "hung", "--agent", AGENT]);
  await hanging.shows("is working on step 1");
  expect((await correx("status")).out).toMatch(
    /State +running \(process[\s\S]*is working, for [\s\S]*correx logs hung -f/,
  );
  hanging.interrupt();
  expect(await hanging.done).toMatchObject({ code: 130, out: expect.stringContaining("correx resume hung") });
});

test("settings in a subfolder are not passed over in silence", async () => {
  const { run, write, git } = await desk();
  await write("app/correx.toml", 'checks = ["true"]');
  git("add app");
  git("commit -qm App");
  expect((await run("sub", "- [ ] Write", "--repo", "app")).err).toMatch(
    /Warning: .*app\/correx.toml is not read/,
  );
});

test("a failed set-up says where its output is", async () => {
  const { run } = await desk();
  const { code, out } = await run("broken", "- [ ] Write", "--setup", "echo no compiler; false");
  const [, file = "", folder = ""] = /(transcripts\/\S+\.log)[\s\S]*files are in (.+)\.\n/.exec(out) ?? [];
  expect(code).toBe(1);
  expect(await readFile(join(folder, file), "utf8")).toContain("no compiler");
});

test("steps run at once by the setting, go on with another number, and their children are seen only through the run", async () => {
  const { correx, start, write, json } = await desk();
  await write("correx.toml", 'parallel = 2\n[[checks]]\nrun = "true"\nexclusive = true');
  await write("TODO.md", "- [ ] Hang\n- [ ] Paint");
  const running = start(["run", "--file", "TODO.md", "--id", "both", "--agent", AGENT]);
  await running.shows("Committed");
  expect((await correx("status", "bo")).out).toMatch(/Parallel +up to 2 steps at once\n +Step 1 +\w/);
  running.interrupt();
  expect((await running.done).err).toMatch(/\d {2}\[2\] Approved/);

  await correx("skip", "both", "1");
  expect((await correx("resume", "--parallel", "3")).code).toBe(0);
  expect(await json("list")).toMatchObject([{ id: "both" }]);
  expect(await json("status")).toMatchObject({ parallel: 3, active: [], commitCount: 1 });
  expect(await correx("status", "both/step-2")).toMatchObject(refusal(2, /There is no run/));
  expect((await correx("step", "both", "2")).out).toMatch(/\(develop\): Wrote it[\s\S]*Committed/);
  expect((await correx("search", "both", "Wrote")).out).toMatch(/step 2 +work/);
  expect((await correx("logs")).out).not.toMatch(/Nothing to do|Waiting until/);
  const [first = ""] = (await correx("events")).out.split("\n");
  expect(JSON.parse(first).payload.spec.checks).toMatchObject([{ run: "true", exclusive: true }]);

  const more = await correx("continue", "both", "Sand, Polish", "--id", "more", "--parallel", "4");
  expect(more.code).toBe(0);
  expect(more.err).toContain("none will run in parallel");
  expect(await json("status", "more")).toMatchObject({ parallel: 4 });
});
