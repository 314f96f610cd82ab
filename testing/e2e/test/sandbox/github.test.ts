import { expect, test } from "vitest";
import { connectToGitHub } from "../../../../packages/control/test/github/connect.js";
import { until } from "../support/until.js";
import { decoyMachine } from "./support/decoy-machine.js";

test("watch confines a round, also of a run that was not confined, and keeps GitHub's token from it", async () => {
  const { root, at, write, env, git, correx, run } = decoyMachine();
  const { github, remote } = await connectToGitHub({ root, env: { PATH: at("bin") } }, git);
  env.GH_TOKEN = "decoy";
  write("home/decoy", "");
  write(
    "bin/work",
    `#!/bin/sh\necho "token:\${GH_TOKEN:+seen} home:$(test -e ${at("home/decoy")} && echo seen)." > work.txt`,
  );
  expect(await run("--pr")).toMatchObject({ exitCode: 0 });
  expect(remote("show", "correx/r:work.txt")).toBe("token:seen home:seen.");

  const [pull] = github.pulls;
  const thread = pull.review("lee", "work.txt", "Once more.");
  expect(await correx("watch", "--once")).toMatchObject({ exitCode: 0 });
  await until(() => thread.said.length > 1, "the round is over");
  expect(remote("show", "correx/r:work.txt")).toBe("token: home:.");
});

test("pr runs a confined run's pre-push hook in the sandbox", async () => {
  const { root, at, write, git, correx, run } = decoyMachine();
  await connectToGitHub({ root, env: { PATH: at("bin") } }, git);
  write("home/decoy", "");
  write(
    "repo/.git/hooks/pre-push",
    `#!/bin/sh\ntest -e ${at("home/decoy")} || { echo No decoy here; exit 1; }`,
  );
  expect(await run("--sandbox")).toMatchObject({ exitCode: 0 });
  expect(await correx("pr")).toMatchObject({ exitCode: 1, all: expect.stringContaining("No decoy here") });
});
