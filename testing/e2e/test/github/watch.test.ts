import { expect, test } from "vitest";
import { isAlive, until } from "../support/until.js";
import { JOB_LOG, project } from "./project.js";

type Project = Awaited<ReturnType<typeof project>>;

/** From a labelled issue to a merge. `reached` is told when people have acted, or a stage is over. */
async function issueToMerge(
  { github, remote, box, runs, developed }: Project,
  reached = async (_stage: string) => {},
) {
  const issue = github.issue("Greet the user", "Say hello.");
  const status = (text: string) =>
    until(() => issue.said[0]?.body.includes(text), `the issue says "${text}"`);
  issue.label("lee", "correx");
  await reached("labelled");
  await status("is ready for review");
  const [pull] = github.pulls;
  expect(pull).toMatchObject({ title: "Greet the user", baseRefName: "main" });
  const first = pull.headRefOid();

  pull.job("test", "FAILURE", JOB_LOG);
  pull.job("lint", "SUCCESS");
  const threads = [
    pull.review("lee", "step-1.txt", "Use a capital."),
    pull.review("maya", "README.md", "Mention it."),
  ];
  await reached("reviewed");
  await until(() => threads.every(({ said }) => said.length > 1), "both threads are answered");
  await until(() => pull.body.includes("Mention it."), "the report is renewed");
  const commits = remote("rev-list", "--reverse", `${first}..${pull.headRefName}`).split("\n");
  pull.merge();
  await reached("merged");
  await status("was merged");

  expect(commits).toHaveLength(3);
  expect(threads.map(({ said }) => said.slice(1).map(({ body }) => body))).toEqual(
    commits.slice(1).map((commit) => [expect.stringContaining(commit)]),
  );
  expect([github.pulls.length, issue.said.length, pull.said.length, issue.state]).toEqual([
    1,
    1,
    0,
    "CLOSED",
  ]);
  const ids = await runs();
  expect(ids).toEqual([expect.stringMatching(/^issue-1-/), expect.stringMatching(/^pr-2-/)]);
  expect((await box.json("status", ids[1])).notes).toEqual([]);
  const prompt = developed().find((text) => text.includes("FAIL")) ?? "";
  expect(prompt).toContain("\nFAIL greeting.test.js: expected Hello\n##[error]");
  expect(prompt).not.toMatch(/Post job|package 7\n|2026-01-05/);
  expect(remote("ls-tree", "--name-only", "main")).toContain("step-4.txt");
}

test("two watchers take an issue through a pull request, red CI and two reviews to a merge, and double nothing", async () => {
  const world = await project();
  const watchers = [world.startWatcher(), world.startWatcher()];
  await issueToMerge(world);
  expect(world.developed()).toHaveLength(4);
  for (const watcher of watchers) watcher.kill("SIGTERM");
  expect(await Promise.all(watchers.map(({ done }) => done))).toMatchObject([
    { exitCode: 0 },
    { exitCode: 0 },
  ]);
});

test("so does one that is killed at each stage, with its runner, and after each write before the reply", async () => {
  const world = await project(
    { role: "develop", nth: 1, hold: "first" },
    { role: "develop", nth: 4, hold: "round" },
  );
  const { github, agent, box, runs } = world;
  let watcher = world.startWatcher();
  const killed: string[] = [];
  let queue = Promise.resolve();
  const killAll = (stage: string) =>
    (queue = queue.then(async () => {
      watcher.kill("SIGKILL");
      await watcher.done;
      const id = (await runs()).at(-1);
      const pid = id && (await box.json("status", id)).runner?.pid;
      if (pid && isAlive(pid)) process.kill(pid, "SIGKILL");
      killed.push(stage);
      watcher = world.startWatcher();
    }));
  github.meanwhile = (request) => {
    const write = /addComment|updateIssueComment|createPullRequest|ThreadReply|\/logs/.exec(request)?.[0];
    return write && (write === "ThreadReply" || !killed.includes(write)) && killAll(write);
  };
  await issueToMerge(world, async (stage) => {
    const hold = { labelled: "first", reviewed: "round" }[stage];
    if (hold) await agent.holding(hold);
    await killAll(stage);
    if (hold) agent.release(hold);
  });
  expect(killed.toSorted().join(" ")).toBe(
    "/logs ThreadReply ThreadReply addComment createPullRequest labelled merged reviewed updateIssueComment",
  );
});

test("comments, threads and checks past the first page count", async () => {
  const { github, box, agent, runs, look, developed } = await project();
  const issue = github.issue("Greet the user");
  for (let index = 0; index < 230; index++) issue.say("lee", `Remark ${index}.`);
  issue.label("lee", "correx");
  await look();
  await box.output("wait", (await runs())[0]);
  expect(agent.calls()[0].task.match(/Remark \d+/g)).toHaveLength(230);

  const [pull] = github.pulls;
  for (let index = 0; index < 120; index++) {
    pull.review("lee", "README.md", "Settled.").isResolved = true;
    pull.job(`job ${index}`, "SUCCESS");
  }
  pull.status("deploy", "ERROR", "The preview is broken");
  const thread = pull.review("lee", "README.md", "First thought.");
  for (let index = 0; index < 120; index++) thread.say("lee", `Thought ${index}.`);
  await look();
  await until(() => thread.said.length > 121, "the round is over");
  await look();
  await look();
  expect(developed().slice(1)).toEqual([
    expect.stringContaining("The preview is broken"),
    expect.stringContaining("Thought 119."),
  ]);
  expect([thread.said.length, issue.said.length, (await runs()).length]).toEqual([122, 231, 2]);
  expect(issue.said[230].body).toContain("ready for review");
});

test("it waits out both kinds of rate limit and an outage", async () => {
  const { github, startWatcher } = await project();
  const limit = { errors: [{ type: "RATE_LIMITED", message: "API rate limit exceeded for user ID 1." }] };
  const troubles = [
    () => ({
      status: 403,
      headers: { "retry-after": "3" },
      body: { message: "You have exceeded a secondary rate limit." },
    }),
    () => ({
      headers: {
        "x-ratelimit-remaining": "0",
        "x-ratelimit-reset": String(Math.ceil(Date.now() / 1000) + 4),
      },
      body: limit,
    }),
    () => ({ status: 502, body: "<html>Bad Gateway</html>" }),
  ];
  github.instead = (request) => (request.includes("issues(") ? troubles.shift()?.() : undefined);
  const looks = () => github.requests.filter(({ text }) => text.includes("issues(")).map(({ atMs }) => atMs);
  const watcher = startWatcher();
  await until(() => looks().length > 3, "GitHub answers again");
  const [first, second, third, fourth] = looks();
  expect([second - first >= 3000, third - second >= 4000, fourth - third >= 4000]).toEqual([
    true,
    true,
    true,
  ]);
  expect(watcher.printed()).toMatch(
    /rate limit is reached.*\n.*rate limit is reached.*\n.*out of reach.*502/,
  );
});
