import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { createSandbox, exited } from "../support/sandbox.js";

test("a checklist from standard input is followed live, read, forked, landed and cleaned", async () => {
  const box = createSandbox();
  const agent = box.agent({ role: "develop", nth: 2, print: "Thinking hard", hold: "second" });
  const input = Buffer.from("\ufeff# Tonight\r\n\r\n- [x] Done\r\n- [ ] First\r\n- [ ] Second", "utf16le");
  const run = box.start(["run", "--file", "-", "--id", "night", "--agent", agent.spec], { input });
  await agent.holding("second");
  const logs = box.start(["logs", "-f"]);
  await logs.prints("Thinking hard");
  agent.release("second");
  expect((await run.done).exitCode).toBe(0);

  const followed = await logs.done;
  expect(followed.exitCode).toBe(0);
  expect(followed.stdout.match(/Thinking hard|(?<=Committed \w+ )\w+/g)).toEqual([
    "First",
    "Thinking hard",
    "Second",
  ]);
  expect(await box.output("report")).toMatch(/^# Tonight[\s\S]*\*\*First\*\*[\s\S]*\*\*Second\*\*/);
  expect((await box.output("diff")).match(/^\+\w+$/gm)).toEqual(["+First", "+Second"]);

  const at = /#(\d+) +Committed \w+ First/.exec(followed.stdout)?.[1] ?? "";
  const fork = await box.json("fork", "night", "--at", at, "--id", "again");
  expect(fork).toMatchObject({ id: "again", status: "PAUSED" });
  expect(["step-1.txt", "step-2.txt"].map((name) => existsSync(join(fork.worktree, name)))).toEqual([
    true,
    false,
  ]);

  box.commit("later.txt", "The base moves on.\n");
  expect(await box.correx(["land", "night"])).toMatchObject(exited(1, "--rebase"));
  await box.output("land", "night", "--rebase");
  expect(box.git("log", "--format=%s").split("\n")).toEqual([
    "Second",
    "First",
    "Add later.txt",
    "Add README.md",
  ]);
  expect(readFileSync(join(box.repo, "step-2.txt"), "utf8")).toBe("Second\n");

  expect(await box.json("clean")).toEqual({ cleaned: ["night"] });
  expect([existsSync(join(box.env.CORREX_HOME, "runs/night/worktree")), existsSync(fork.worktree)]).toEqual([
    false,
    true,
  ]);
});

test("a stuck run exits 3 with its question, and goes on after skip, add and an answer", async () => {
  const box = createSandbox();
  const agent = box.agent(
    { role: "plan", result: { steps: [{ title: "First" }, { title: "Second" }] } },
    { role: "develop", nth: 1, result: { status: "blocked", summary: "Tabs or spaces?" } },
  );
  const stuck = await box.correx(["run", "Write files", "--id", "ask", "--agent", agent.spec]);
  expect(stuck).toMatchObject({
    exitCode: 3,
    stdout: expect.stringMatching(/Tabs or spaces\?[\s\S]*correx resume ask --answer/),
  });

  expect(await box.json("skip", "2")).toEqual({ run: "ask", step: 2 });
  expect(await box.json("add", "Third")).toEqual({ run: "ask", step: 3 });
  await box.output("resume", "--answer", "Spaces, always");

  expect(agent.calls()[2].prompt).toContain("Spaces, always");
  expect(box.subjects("ask")).toEqual(["First", "Third"]);
});
