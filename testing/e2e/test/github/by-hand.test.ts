import { expect, test } from "vitest";
import { exited } from "../support/sandbox.js";
import { project } from "./project.js";

test("run --issue, pr and continue --from-pr, with a colleague's commit between them", async () => {
  const blocked = { role: "develop", nth: 3, result: { status: "blocked", summary: "Which one, @lee?" } };
  const { github, box, agent, remote, colleaguePushes } = await project(blocked);
  const issue = github.issue("Greet the user", "- [ ] I have read the guidelines\n\nSay hello.");
  issue.say("stranger", "In French too.");
  expect(await box.correx(["run", "--issue", "9", "--agent", agent.spec])).toMatchObject(
    exited(1, "an Issue with the number of 9"),
  );
  await box.output("run", "--issue", issue.url, "--id", "night", "--agent", agent.spec);
  expect(agent.calls()[0]).toMatchObject({
    role: "plan",
    task: expect.stringMatching(/^Greet the user\n.*Say hello.*In French too/s),
  });
  expect(github.pulls).toEqual([]);

  expect(await box.output("pr", "--draft")).toContain("Opened https://github.com/acme/shop/pull/2");
  const [pull] = github.pulls;
  expect(pull).toMatchObject({ isDraft: true, body: expect.stringMatching(/^Closes acme\/shop#1\n/) });
  expect(await box.output("continue", "--from-pr")).toContain("no new review comment or failed check");

  pull.body += "\n\nTested on my phone.";
  const theirs = colleaguePushes("correx/night", "theirs.txt");
  pull.job("test", "TIMED_OUT");
  const thread = pull.review("stranger", "step-1.txt", "Rename it.");
  pull.requestChanges("lee", "Add a test.");
  expect(await box.correx(["continue", "--from-pr"])).toMatchObject({ exitCode: 3 });
  expect(remote("rev-parse", "correx/night~2")).toBe(theirs);
  expect(thread.said[1].body).toMatch(/could not do this.\n\n```\n.*Which one, @lee\?/s);
  expect(pull.said).toMatchObject([{ body: expect.stringContaining(remote("rev-parse", "correx/night")) }]);
  expect(pull.body).toMatch(/^Closes .*Add a test.*Tested on my phone.$/s);

  expect(await box.output("pr")).toContain("Updated");
  expect([github.pulls.length, thread.said.length, pull.said.length]).toEqual([1, 2, 1]);
  pull.merge();
  for (const command of [["pr"], ["continue", "--from-pr"]])
    expect(await box.correx(command)).toMatchObject(exited(1, "is merged"));
});

test("from a fork behind an SSH alias, the pull request opens in the parent, which must have the base", async () => {
  const { github, box, agent, remote, look } = await project();
  box.git("remote", "set-url", "origin", "git@work:maya/shop.git");
  box.git("remote", "add", "upstream", "git@work:acme/shop.git");
  const run = ["run", "- [ ] Greet", "--pr", "--id", "night", "--agent", agent.spec];
  box.git("branch", "mine");
  box.git("push", "--quiet", "origin", "mine");
  expect(await box.correx([...run, "--base", "mine"])).toMatchObject(
    exited(2, "mine on upstream, which has no such branch"),
  );
  expect(agent.calls()).toEqual([]);

  await box.output(...run);
  await box.output("pr");
  expect(github.pulls).toMatchObject([
    { repositoryId: "acme", headRepositoryOwner: { login: "maya" }, headRefName: "correx/night" },
  ]);
  expect(remote("branch", "--list", "correx/*")).toBe("");

  expect(await look()).not.toContain("write access");
  github.permission = "READ";
  expect(await look()).toContain("no label or review will count");
});
