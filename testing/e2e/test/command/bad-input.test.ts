import { existsSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { startModelServer } from "@correx/testing";
import { execa } from "execa";
import { expect, test } from "vitest";
import { CORREX_BIN, createSandbox, exited } from "../support/sandbox.js";

test("each bad input gets one line with the next step and exit code 2, and no agent is called", async () => {
  const box = createSandbox();
  const agent = box.agent();
  const cases: [string[], RegExp][] = [
    [["run", "Do it", "--agent", agent.spec, "--repo", box.root], /not in a git repository.*--repo/],
    [["run", "Do it"], /No coding agent is on PATH.*npm install -g/],
    [["run", " \n", "--agent", agent.spec], /task is empty.*Say what/],
    [["run", "Do it", "--agent", agent.spec, "--max-time", "90"], /--max-time is ambiguous.*90m/],
    [["status", "nope"], /no run "nope".*correx run/],
    [["stauts"], /Did you mean "status"\?/],
  ];

  for (const [args, message] of cases) {
    const { exitCode, stdout, stderr } = await box.correx(args);
    expect({ args, exitCode, stdout, lines: stderr.split("\n") }).toEqual({
      args,
      exitCode: 2,
      stdout: "",
      lines: [expect.stringMatching(message)],
    });
  }
  expect(agent.calls()).toEqual([]);
  expect(box.git("branch", "--format=%(refname:short)")).toBe("main");
  expect(statSync(box.env.CORREX_HOME).mode & 0o777).toBe(0o700);
});

test("with an unreachable model, chat answers from the log and a note is stored as typed", async () => {
  const box = createSandbox();
  const server = await startModelServer(() => ({ disconnect: true }));
  const agent = box.agent({ role: "develop", result: { status: "blocked", summary: "Which colour?" } });
  box.write("correx.toml", `[[models]]\nbase_url = "${server.url}"\nmodel = "gone"\n`);
  expect((await box.correx(["run", "Paint it", "--id", "deaf", "--agent", agent.spec])).exitCode).toBe(3);

  const [asked, steered] = await Promise.all([
    box.correx(["chat", "Where are we?"]),
    box.correx(["chat", "--steer", "Use blue"]),
  ]).finally(() => server.close());
  expect(asked).toMatchObject({
    exitCode: 0,
    stdout: expect.stringMatching(/no model answered.*gone[\s\S]*Which colour\?[\s\S]*Stage plan completed/),
  });
  expect(steered).toMatchObject(exited(0, "stored as typed"));
  expect((await box.json("status")).notes).toMatchObject([
    { text: "Use blue", guidance: null, state: "queued" },
  ]);
});

test("a file that is no database is named and left alone, and CORREX_DEBUG shows the stack", async () => {
  const box = createSandbox();
  const env = { CORREX_HOME: box.root };
  writeFileSync(join(box.root, "correx.db"), "My shopping list\n".repeat(100));

  const plain = await box.correx(["list"], { env });
  expect(plain).toMatchObject(exited(1, join(box.root, "correx.db")));
  expect(plain.stderr).not.toMatch(/^\s+at /m);
  expect((await box.correx(["list"], { env: { ...env, CORREX_DEBUG: "1" } })).stderr).toMatch(/^\s+at /m);
  expect(statSync(join(box.root, "correx.db")).size).toBe(1700);
});

test("a closed pipe is quiet, and does not stop a run", async () => {
  const box = createSandbox();
  const intoClosedPipe = (...args: string[]) => {
    const child = execa(process.execPath, [CORREX_BIN, ...args], {
      cwd: box.repo,
      env: box.env,
      extendEnv: false,
      reject: false,
      buffer: { stdout: false },
    });
    child.stdout.destroy();
    return child;
  };

  expect(
    (await intoClosedPipe("run", "- [ ] Only step", "--id", "pipe", "--json", "--agent", box.agent().spec))
      .exitCode,
  ).toBe(0);
  expect(existsSync(join(box.env.CORREX_HOME, "runs/pipe/worktree/step-1.txt"))).toBe(true);
  for (const command of ["events", "diff"])
    expect(await intoClosedPipe(command)).toMatchObject({ exitCode: 0, stderr: "" });
});
