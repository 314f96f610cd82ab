import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { CORREX_BIN, createSandbox } from "../support/sandbox.js";
import { jsonLinesIn } from "../support/scripted-agent.js";
import { until } from "../support/until.js";

function withRemote() {
  const box = createSandbox();
  const [remote, file] = [box.addRemote(), box.installGh()];
  box.install("correx", `exec node "${CORREX_BIN}"`);
  return {
    ...{ box, remote },
    run: ["run", "- [ ] Add a greeting", "--id", "night", "--agent", box.agent().spec],
    pushed: () => box.git("ls-remote", "origin", "refs/*").match(/refs\/\S+/g),
    opened: () => jsonLinesIn(file),
  };
}

test("without --pr nothing is pushed", async () => {
  const { box, run, pushed, opened } = withRemote();
  await box.output(...run);
  expect([pushed(), opened()]).toEqual([["refs/heads/main"], []]);
});

test("--pr opens one pull request with the report as its body, even across a crash", async () => {
  const { box, run, pushed, opened } = withRemote();
  const first = box.start([...run, "--pr"], { env: { GH_TROUBLE: "slow" } });
  await until(() => opened().length > 0, "the pull request is opened");
  first.kill("SIGKILL");
  await first.done;

  expect(await box.output("resume")).toContain("Pull request: https://example.invalid/pull/1");
  expect(pushed()).toEqual(["refs/heads/correx/night", "refs/heads/main"]);
  const body = expect.stringMatching(/Run night completed[\s\S]*## Commits[\s\S]*Add a greeting/);
  expect(opened()).toMatchObject([{ head: "correx/night", base: "main", title: "Add a greeting", body }]);
});

test.each(["push", "gh"])(
  "if %s fails, the branch is safe and the printed command finishes by hand",
  async (step) => {
    const { box, remote, run, pushed, opened } = withRemote();
    const hook = join(remote, "hooks/pre-receive");
    writeFileSync(hook, '#!/bin/sh\n[ "$GH_TROUBLE" != "no push" ]\n', { mode: 0o755 });
    const env = { GH_TROUBLE: step === "push" ? "no push" : "offline" };
    const { stdout } = await box.correx([...run, "--pr"], { env });
    expect([box.subjects("night"), opened()]).toEqual([["Add a greeting"], []]);

    const [, byHand] = /To finish by hand: (.*)/.exec(stdout) ?? expect.unreachable(stdout);
    execFileSync("sh", ["-c", byHand], { cwd: box.repo, env: box.env, stdio: "pipe" });
    expect(pushed()).toContain("refs/heads/correx/night");
    expect(opened()).toMatchObject([{ head: "correx/night", body: expect.stringContaining("## Commits") }]);
  },
);
