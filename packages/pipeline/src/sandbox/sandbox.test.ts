import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createProcesses } from "@correx/workspace";
import { expect, onTestFinished, test, vi } from "vitest";
import { scratch } from "../../test/git/scratch.js";
import { runPaths } from "../../test/handler-context.js";
import { BARE_SANDBOX } from "../core/contract/run-spec.js";
import type { Job } from "./job.js";
import { openSandbox, runTrial } from "./sandbox.js";

// Confinement itself needs bubblewrap, and has an end-to-end suite.

test.runIf(process.platform === "linux")(
  "a machine without the sandbox's programs is told what to install, and nothing is left behind",
  async () => {
    const { root } = scratch();
    const env = { PATH: join(root, "empty"), HOME: root, TMPDIR: join(root, "tmp") };
    mkdirSync(env.TMPDIR);
    await expect(runTrial(createProcesses({ env }), env)).rejects.toMatchObject({
      code: "refused",
      message: expect.stringMatching(/could not start: .*bubblewrap.*apt-get install bubblewrap socat/s),
    });
    expect(readdirSync(env.TMPDIR)).toEqual([]);
  },
);

test("a refusal that a crash left untold is told by the next owner", async () => {
  const { root, home, repo, env, processes } = scratch();
  const job = { hidden: [], read: [], write: [], readOnly: [], hosts: [], purpose: "agent" };
  home.write({
    "run/sandbox/jobs/correx-half/reports": "",
    "run/sandbox/jobs/correx-whole/job": JSON.stringify(job),
    "run/sandbox/jobs/correx-whole/reports": '{"kind":"host","target":"example.com"}\n{"kind":"ho',
  });
  const paths = runPaths(join(root, "run"));
  const site = {
    settings: BARE_SANDBOX,
    paths,
    repository: repo.path,
    gitDir: join(repo.path, ".git"),
    home: root,
    env,
  };
  const told: string[] = [];

  await openSandbox(processes, site, (refusal) => void told.push(refusal));

  expect(told).toEqual([expect.stringContaining("kept an agent from reaching example.com")]);
  expect(readdirSync(join(root, "run/sandbox/jobs"))).toEqual([]);
});

test("the launcher runs nothing in a folder that somebody else has made", async () => {
  const { root, home } = scratch();
  const job: Job = {
    ...{ hidden: [], read: [], write: [root], readOnly: [], hosts: [] },
    purpose: "check",
    command: ["touch", join(root, "ran")],
    cwd: root,
    folder: join(root, "taken"),
    reportFile: join(root, "reports"),
  };
  home.write({ "taken/theirs": "" });
  writeFileSync(join(root, "job"), JSON.stringify(job));
  const { argv } = process;
  process.argv = [process.execPath, "launcher", join(root, "job")];
  const exit = vi.spyOn(process, "exit").mockReturnValue(undefined as never);
  onTestFinished(() => {
    process.argv = argv;
    process.exitCode = undefined;
    exit.mockRestore();
  });

  await import("./launcher.js");
  expect(process.exitCode).toBe(1);
  expect(JSON.parse(readFileSync(job.reportFile, "utf8"))).toEqual({
    kind: "failure",
    target: expect.stringContaining("EEXIST"),
  });
  expect([home.has("ran"), home.has("taken/theirs")]).toEqual([false, true]);
});
