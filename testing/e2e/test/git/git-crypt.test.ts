import { execFileSync } from "node:child_process";
import { readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { createSandbox } from "../support/sandbox.js";

test("in an unlocked git-crypt repository, checks see plain text and commits hold none", async () => {
  const box = createSandbox();
  const program = execFileSync("/bin/sh", ["-c", "command -v git-crypt"], { encoding: "utf8" }).trim();
  symlinkSync(program, join(box.env.PATH, "git-crypt"));
  box.git("crypt", "init");
  box.commit(".gitattributes", "*.txt filter=git-crypt diff=git-crypt\n");
  box.commit("secret.txt", "hunter2\n");
  const agent = box.agent({ role: "develop", hold: "work" });
  const check = 'test "$(head -n 1 secret.txt)" = hunter2';
  const run = box.start([
    "run",
    "--id",
    "night",
    "--agent",
    agent.spec,
    "--check",
    check,
    "--",
    "- [ ] Plain words",
  ]);
  await Promise.race([agent.holding("work"), run.done]);
  box.commit("moved.txt", "The base has moved.\n");
  agent.release("work");
  expect(await run.done).toMatchObject({ exitCode: 0 });

  expect(box.git("cat-file", "blob", "correx/night:step-1.txt")).toMatch(/^\0GITCRYPT\0/);
  await box.output("land");
  expect(readFileSync(join(box.repo, "step-1.txt"), "utf8")).toBe("Plain words\n");
  await box.output("clean");
  expect([box.git("status", "--short"), box.git("cat-file", "--filters", "HEAD:secret.txt")]).toEqual([
    "",
    "hunter2",
  ]);
});
