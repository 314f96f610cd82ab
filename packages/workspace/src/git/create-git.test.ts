import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { temporaryFolder } from "../../test/temporary-folder.js";
import { createProcesses } from "../process/create-processes.js";
import { createGit } from "./create-git.js";
import { GitError } from "./git.js";

async function repository(settings = "") {
  const home = temporaryFolder();
  writeFileSync(join(home, ".gitconfig"), `[user]\nname = Test\nemail = test@example.com\n${settings}`);
  const env = { PATH: process.env.PATH, HOME: home, GIT_CONFIG_NOSYSTEM: "1" };
  const git = createGit(createProcesses({ env }), { cwd: home });
  await git.run(["init", "-q"]);
  const alias = (body: string) => git.with({ config: { "alias.try": `!${body}` } });
  return { home, git, alias };
}

test("the person's settings do not change an answer", async () => {
  const { git, home } = await repository("[color]\nui = always\n[diff]\nnoprefix = true\nexternal = false\n");
  writeFileSync(join(home, "ż.txt"), "text\n");
  await git.run(["add", "ż.txt"]);
  expect(await git.run(["diff", "--cached"])).toMatch(/^diff --git a\/ż\.txt b\/ż\.txt\n.*\n\+text$/s);
});

test("hooks run only when asked for", async () => {
  const { git, home } = await repository();
  mkdirSync(join(home, ".git/hooks"), { recursive: true });
  writeFileSync(join(home, ".git/hooks/pre-commit"), "#!/bin/sh\necho no; exit 1\n", { mode: 0o755 });
  const commit = (hooks: boolean) =>
    git.attempt(["commit", "-q", "--allow-empty", "-F-"], { input: "Subject", hooks });
  expect(await commit(true)).toMatchObject({ exitCode: 1, output: "no" });
  expect(await commit(false)).toMatchObject({ exitCode: 0 });
});

test("defaults are merged with a command's own options", async () => {
  const { alias } = await repository();
  const git = alias("echo $A $B $GIT_TERMINAL_PROMPT").with({ env: { A: "a", B: "old" } });
  expect(await git.run(["try"], { env: { B: "b" } })).toBe("a b 0");
});

test("a failure says what git said, less credentials and escapes", async () => {
  const { alias } = await repository();
  const failing = alias("printf '\\033[31mfatal: https://me:secret@host.invalid/x' >&2; exit 1").run(["try"]);
  await expect(failing).rejects.toBeInstanceOf(GitError);
  await expect(failing).rejects.toMatchObject({
    code: "git_failed",
    message: "git try failed: fatal: https://host.invalid/x",
  });
  expect(new Error("Other")).not.toBeInstanceOf(GitError);
});

test("each way of getting no answer has its code", async () => {
  const { alias, git, home } = await repository();
  const slow = alias("sleep 600");
  await expect(slow.run(["try"], { timeoutMs: 1 })).rejects.toMatchObject({ code: "git_timeout" });
  expect(await slow.attempt(["try"], { timeoutMs: 1 })).toMatchObject({ timedOut: true, exitCode: null });
  await expect(slow.attempt(["try"], { signal: AbortSignal.abort() })).rejects.toMatchObject({
    code: "git_aborted",
  });
  const full = alias("echo 'error: write: No space left on device' >&2; exit 1");
  await expect(full.attempt(["try"])).rejects.toMatchObject({ code: "disk_full" });
  const refUnwritten = alias(`echo "fatal: cannot update ref 'a': couldn't write 'a.lock'" >&2; exit 128`);
  await expect(refUnwritten.run(["try"])).rejects.toMatchObject({ code: "disk_full" });
  await expect(git.attempt(["status"], { env: { PATH: home } })).rejects.toMatchObject({
    code: "git_not_started",
    message: "git was not found. Install git and put it on PATH.",
  });
});
