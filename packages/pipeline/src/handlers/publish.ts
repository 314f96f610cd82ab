import type { EffectResult } from "@correx/engine";
import { tail } from "@correx/events/text";
import {
  BaseFetchedEvent,
  BranchPushedEvent,
  PublishFailedEvent,
  PullRequestOpenedEvent,
} from "../core/contract/branch-events.js";
import type { OpenPullRequest, PushBranch } from "../core/contract/effects.js";
import { shellWord } from "../core/text.js";
import { storedText } from "../parsing/stored-text.js";
import type { PipelineContext } from "./pipeline-context.js";
import { ghIn, putPullRequest } from "./pull-request.js";

const MAX_CAUSE_CHARS = 2_000;

/** Pushes the run's branch. */
export async function pushBranch({ remote, head }: PushBranch, ctx: PipelineContext): Promise<EffectResult> {
  const rewound = await rewoundBase(head, ctx);
  if (rewound) return rewound;
  const cause = await ctx.git.push(remote, head, ctx.signal);
  if (cause === null) return { events: [BranchPushedEvent.create({ head })] };
  const push = `git push ${shellWord(remote)} ${shellWord(ctx.run.branch)}`;
  const commands = ctx.run.publish?.pullRequest ? `correx pr ${ctx.sessionId}` : push;
  return failed(`The branch could not be pushed to ${remote}`, cause, commands);
}

/** Looks at the base once more: a commit that was taken off it since the rebase must not be published. */
export async function rewoundBase(head: string, ctx: PipelineContext): Promise<EffectResult | null> {
  const fetched = await ctx.git.fetchBase(ctx.state.branch.base, head, ctx.signal);
  return fetched.rewound && fetched.commits.length > 0
    ? { events: [BaseFetchedEvent.create(fetched)] }
    : null;
}

/** Opens a pull request with the run's report as its body, unless the branch has an open one. */
export async function openPullRequest(
  { title }: OpenPullRequest,
  ctx: PipelineContext,
): Promise<EffectResult> {
  const { run, sessionId: runId } = ctx;
  const result = await putPullRequest(ghIn(run.repository, ctx.processes, ctx.signal), {
    ...(await ctx.git.pullRequestTarget()),
    ...{ runId, run, title, report: await ctx.report(), draft: run.publish?.draft ?? false },
  });
  if ("url" in result) return { events: [PullRequestOpenedEvent.create(result)] };
  ctx.signal.throwIfAborted();
  return failed(
    "The branch is pushed, but its pull request could not be opened",
    result.cause,
    `correx pr ${runId}`,
  );
}

/** Words a failed push or pull request, with the command that finishes the job. */
export function publishFailure(what: string, cause: string, command: string): string {
  return `${what}: ${tail(storedText(cause), MAX_CAUSE_CHARS).trim()}\nTo finish by hand: ${command}`;
}

function failed(what: string, cause: string, command: string): EffectResult {
  return { events: [PublishFailedEvent.create({ message: publishFailure(what, cause, command) })] };
}
