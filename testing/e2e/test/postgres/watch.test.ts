import { expect, test } from "vitest";
import { connectToGitHub } from "../../../../packages/control/test/github/connect.js";
import { createSandbox } from "../support/sandbox.js";
import { until } from "../support/until.js";
import { useCluster } from "./support/database.js";

const cluster = await useCluster();

test("two watchers on one database double nothing, though one is killed while it holds the lock", async () => {
  const box = createSandbox();
  Object.assign(box.env, { CORREX_DATABASE_URL: await cluster.newDatabase() });
  const { github } = await connectToGitHub(box, box.git);
  const watch = ["watch", "--label=correx", "--no-sandbox", "--interval=1s", "--agent", box.agent().spec];
  const issue = github.issue("Greet the user");
  issue.label("lee", "correx");
  const first = box.start(watch);
  github.meanwhile = (request) => request.includes("addComment") && first.kill("SIGKILL");
  await first.done;
  github.meanwhile = () => undefined;

  box.start(watch);
  box.start(watch);
  await until(() => issue.said[0].body.includes("ready for review"), "the pull request is open");
  const thread = github.pulls[0].review("lee", "step-1.txt", "Use a capital.");
  await until(() => thread.said.length > 1, "the thread is answered");
  const runs = await box.json("list");
  expect([runs.length, github.pulls.length, issue.said.length, thread.said.length]).toEqual([2, 1, 1, 2]);
});
