import { existsSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { expect, test } from "vitest";
import { writerIn } from "../support/folders.js";
import { createSandbox } from "../support/sandbox.js";

test("the demo holds a step back for a note and for a broken merge, and chat looks up why, whatever the person's git settings", async () => {
  const box = createSandbox();
  const { HOME, CORREX_HOME } = box.env;
  const hooks = join(HOME, "hooks");
  const write = writerIn(HOME);
  write("hooks/pre-commit", "#!/bin/sh\nexit 1\n");
  write(
    ".gitconfig",
    `[user]\nuseConfigOnly = true\n[commit]\ngpgsign = true\n[core]\nhooksPath = ${hooks}\n`,
  );
  write(".config/git/ignore", "*.mjs\n");

  const { exitCode, stdout, stderr } = await box.correx(["demo"], {
    env: { GIT_DIR: join(box.repo, ".git") },
  });

  expect({ exitCode, stderr }).toEqual({ exitCode: 0, stderr: "" });
  const story = [
    "are scripted",
    "is working on step . of 2",
    "is working on step . of 2",
    "Note queued",
    "passed",
    "Commit held back",
    '"se-or"',
    "1 note followed",
    "failed with step 2 merged",
    "Looking up: output, step 2",
    "does not provide an export named 'words'",
    "passed with step 2 merged",
    "Committed",
  ];
  expect(stdout).toMatch(new RegExp(story.join("[\\s\\S]*")));
  expect(existsSync(CORREX_HOME)).toBe(false);

  // What it tells the person to type, they can.
  const typed = stdout.split("\n").filter((line) => /^ {2}(alias|CORREX_HOME|git)/.test(line));
  const shell = await execa("sh", ["-e"], {
    input: typed.join("\n"),
    env: box.env,
    extendEnv: false,
    cwd: box.root,
  });
  expect(shell.stdout).toMatch(
    /\*\*followed\*\* \(for step 2\): Handle every accent[\s\S]*\+ .*\.normalize\("NFD"\)/,
  );
});
