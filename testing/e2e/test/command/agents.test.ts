import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { expect, test } from "vitest";
import { createSandbox } from "../support/sandbox.js";
import { jsonLines } from "../support/scripted-agent.js";

test("a usage limit on standard output is slept through, and the run goes on", async () => {
  const box = createSandbox();
  const agent = box.agent({ role: "develop", nth: 1, limitedForSeconds: 3 });
  const events = jsonLines(
    await box.output("run", "- [ ] Only step", "--id", "a2", "--agent", agent.spec, "--json"),
  );

  expect(events.map(({ sequence }) => sequence)).toEqual(events.map((_, index) => index + 1));
  const first = (type: string) => events.find(({ payload }) => payload.type === type);
  const { kind, resetsAt } = first("InvocationFailed").payload;
  expect(kind).toBe("usage_limit");
  expect(Date.parse(first("InvocationSucceeded").metadata.timestamp)).toBeGreaterThanOrEqual(
    Date.parse(resetsAt),
  );
  expect(box.subjects("a2")).toEqual(["Only step"]);
});

test("a chain of a missing program and a limited agent waits for the limited one", async () => {
  const box = createSandbox();
  const agent = box.agent({ role: "develop", limitedForSeconds: 3600 });
  const run = box.start(["run", "- [ ] Only step", "--id", "a3", "--agent", "codex", "--agent", agent.spec]);
  await run.prints("; waiting ");

  const status = await box.json("status", "a3");
  expect(status).toMatchObject({ status: "RUNNING", runnerAlive: true });
  expect(Date.parse(status.waitingUntil) - Date.now()).toBeGreaterThan(50 * 60_000);
  expect(await box.output("cancel", "a3")).toContain("a3 is cancelled");
  const { exitCode, stderr } = await run.done;
  expect(exitCode).toBe(1);
  expect(stderr).toContain("Warning: The agent codex cannot start");
});

test("started inside another agent and a git hook, it works on the repository that it is in", async () => {
  const box = createSandbox();
  const other = join(box.root, "other");
  execFileSync("git", ["init", "--quiet", other], { env: box.env });
  const agent = box.agent();
  const env = {
    CLAUDECODE: "1",
    GIT_DIR: join(other, ".git"),
    GIT_WORK_TREE: other,
    GIT_INDEX_FILE: join(other, "index"),
  };

  expect(
    (await box.correx(["run", "- [ ] Only step", "--id", "a10", "--agent", agent.spec], { env })).exitCode,
  ).toBe(0);
  expect(box.subjects("a10")).toEqual(["Only step"]);
  expect(box.git("-C", other, "for-each-ref")).toBe("");
  for (const name of Object.keys(env)) expect(agent.calls()[0].env).not.toHaveProperty(name);
  expect((await box.correx(["status"], { env })).stdout).toMatch(/^a10: /);
});

test("nothing from an agent can drive the terminal, through any command", async () => {
  const box = createSandbox();
  const loud = "\x1b]0;owned\x07\x1b[2Jloud\x9b31m\u202e";
  const agent = box.agent(
    { role: "plan", print: loud, result: { summary: loud, steps: [{ title: loud }] } },
    { role: "review", result: { summary: loud, issues: [{ severity: "minor", description: loud }] } },
  );
  const run = await box.correx(["run", `Be ${loud}`, "--agent", agent.spec]);
  expect(run.exitCode, run.stderr).toBe(0);
  const looks = [["status"], ["status", "--json"], ["list"], ["logs"], ["events"], ["report"]];

  for (const text of [
    run.stdout + run.stderr,
    ...(await Promise.all(looks.map((args) => box.output(...args)))),
  ]) {
    expect(text).toContain("loud");
    expect(text.replaceAll("\n", "")).not.toMatch(/[\p{Cc}\u202e]/u);
  }
});
