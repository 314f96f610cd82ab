import { join } from "node:path";
import { createGit, type ProcessSpec } from "@correx/workspace";
import { expect, onTestFinished, test } from "vitest";
import { scratch } from "../../test/git/scratch.js";
import { ShellPool } from "./shell-pool.js";

function pooled() {
  const world = scratch();
  const pool = new ShellPool(world.processes);
  onTestFinished(() => pool.close());
  const run = (script: string, more: Partial<ProcessSpec> = {}, ...args: string[]) =>
    pool.start({
      command: ["sh", "-c", script, ...args],
      cwd: world.repo.path,
      startsNoDaemon: true,
      ...more,
    }).result;
  return { ...world, pool, run, git: createGit(pool, { cwd: world.repo.path }) };
}

test("git's commands share one shell, and answer as they do alone", async () => {
  const { git, repo, started } = pooled();
  expect(await git.run(["rev-parse", "HEAD"])).toBe(repo.first);
  expect(await git.attempt(["show", "nowhere"])).toMatchObject({
    exitCode: 128,
    output: expect.stringContaining("unknown revision"),
  });
  expect(await git.run(["ls-tree", "-z", "--name-only", "HEAD"])).toBe("a.txt\0");
  expect(started.map(({ command }) => command)).toEqual([["/bin/sh"]]);
});

test.each([
  "it's $(touch made) `touch made`; \\ %s *",
  "two\nlines\n",
  "-n",
  "",
  "é漢🙂".repeat(9_000),
  "a\0b",
])("text stays text in an argument, a variable and the input (%#)", async (text) => {
  const { run, repo } = pooled();
  const word = text.replace("\0", "");
  const result = await run('cat; printf %s "$0$WORD" >&2', { input: text, env: { WORD: word } }, word);
  expect(result).toMatchObject({ ending: "exited", exitCode: 0, stdout: text, stderr: word + word });
  expect(repo.has("made")).toBe(false);
});

test("a command's folder and variables are not the next one's", async () => {
  const { run, root, repo } = pooled();
  const show = 'echo "$(pwd) $ADDED $HOME"';
  expect((await run(show, { cwd: root, env: { ADDED: "yes", HOME: undefined } })).stdout).toBe(
    `${root} yes \n`,
  );
  expect((await run(show)).stdout).toBe(`${repo.path}  ${root}\n`);
});

test("commands run side by side", async () => {
  const { run } = pooled();
  const results = await Promise.all([
    run("until [ -e go ]; do sleep 0.05; done; echo 1"),
    run("touch go; echo 2"),
  ]);
  expect(results.map(({ stdout }) => stdout)).toEqual(["1\n", "2\n"]);
});

test("after a time-out, a killed shell or too much output, the next command runs", async () => {
  const { run } = pooled();
  expect(await run("sleep 600", { timeoutMs: 50 })).toMatchObject({ ending: "timeout", exitCode: null });
  expect(await run("kill -9 $PPID; sleep 600")).toMatchObject({ exitCode: null });
  expect(await run("seq 200000", { maxOutputChars: 1_000 })).toMatchObject({ stdoutTruncated: true });
  expect(await run("echo fine")).toMatchObject({ exitCode: 0, stdout: "fine\n", stdoutTruncated: false });
});

test("a command that cannot start says why", async () => {
  const { run, root } = pooled();
  expect(await run("true", { cwd: join(root, "gone") })).toMatchObject({
    ending: "not-started",
    stderr: expect.stringContaining("does not exist"),
  });
  expect((await run("", { command: ["no-such-program"] })).stderr).toBe("no-such-program was not found.");
});

test("closing waits for what runs and ends the shells, and later commands start alone", async () => {
  const { run, pool, started } = pooled();
  const running = run("sleep 0.1; echo $PPID");
  await pool.close();
  const shell = Number((await running).stdout);
  expect(() => process.kill(shell, 0)).toThrow("ESRCH");
  expect((await run("echo $PPID")).stdout).toBe(`${process.pid}\n`);
  expect(started).toHaveLength(2);
});
