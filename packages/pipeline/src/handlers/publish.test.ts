import type { ProcessResult } from "@correx/workspace";
import { expect, test } from "vitest";
import { handlerContext, scriptedProcesses } from "../../test/handler-context.js";
import { openPullRequest, pushBranch } from "./publish.js";

const url = "https://host.invalid/me/app/pull/7";
const push = { type: "PushBranch", remote: "origin", head: "h" } as const;

function opening(
  list: Partial<ProcessResult>,
  create: Partial<ProcessResult> = { stdout: `${url}\n` },
  report = "# Report",
) {
  const processes = scriptedProcesses(({ command }) =>
    String(command).startsWith("gh,pr,list") ? list : create,
  );
  const git = { pullRequestTarget: async () => ({ forkOwner: null, baseBranch: "main" }) };
  const ctx = handlerContext({ git, processes, report: async () => report });
  const events = async () =>
    (await openPullRequest({ type: "OpenPullRequest", title: "--web\n$(x)" }, ctx)).events;
  return { ctx, events, started: processes.started };
}

test("a push is reported, and a failed one with commands that can be pasted", async () => {
  expect((await pushBranch(push, handlerContext({ git: { push: async () => null } }))).events).toEqual([
    { type: "BranchPushed", head: "h" },
  ]);
  const ctx = handlerContext({ run: { branch: "it's$x" }, git: { push: async () => "rejected" } });
  expect((await pushBranch(push, ctx)).events).toEqual([
    {
      type: "PublishFailed",
      message:
        "The branch could not be pushed to origin: rejected\nTo finish by hand: git push origin 'it'\\''s$x'",
    },
  ]);
});

test("a pull request gets the report, cut to GitHub's limit, whatever a stranger's fork has", async () => {
  const fork = JSON.stringify([{ url: "other", isCrossRepository: true }]);
  const { events, started } = opening({ stdout: fork }, undefined, `x${"😀".repeat(70_000)}`);
  expect(await events()).toEqual([{ type: "PullRequestOpened", url }]);
  expect(started[1]?.command).toEqual([
    "gh",
    "pr",
    "create",
    "--head=correx/run-1",
    "--title=--web $(x)",
    "--body-file=-",
    "--base=main",
  ]);
  expect(started[1]?.input?.length).toBeLessThan(65_536);
  expect(started[1]?.input).toMatch(/😀…\n\nThe rest: `correx report run-1`\n<!-- \/correx:report -->$/u);
});

test("a branch that has a pull request gets no second one", async () => {
  const { events, started } = opening({ stdout: JSON.stringify([{ url, isCrossRepository: false }]) });
  expect(await events()).toEqual([{ type: "PullRequestOpened", url }]);
  expect(started).toHaveLength(1);
});

test.each<[Partial<ProcessResult>, Partial<ProcessResult>, string]>([
  [{ exitCode: 4, output: "log in" }, {}, "log in"],
  [{ stdout: "<html>", output: "<html>" }, {}, "<html>"],
  [{ stdout: "[]" }, { exitCode: null, ending: "timeout" }, "did not answer in time"],
])("a failure of gh is reported, unless it was aborted: %j", async (list, create, cause) => {
  const { events, ctx } = opening(list, create);
  expect(await events()).toEqual([
    {
      type: "PublishFailed",
      message: expect.stringMatching(`${cause}.*\nTo finish by hand: correx pr run-1`),
    },
  ]);
  ctx.abort(new Error("Paused."));
  await expect(events()).rejects.toThrow("Paused.");
});
