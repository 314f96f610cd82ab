import type { EffectResult } from "@correx/engine";
import { type ProcessResult, plainText } from "@correx/workspace";
import { z } from "zod";
import {
  BaseFetchedEvent,
  BranchPushedEvent,
  PublishFailedEvent,
  PullRequestOpenedEvent,
} from "../core/contract/branch-events.js";
import type { OpenPullRequest, PushBranch } from "../core/contract/effects.js";
import { storedText, tail } from "../parsing/stored-text.js";
import type { PipelineContext } from "./pipeline-context.js";
import { shellWord } from "./shell-word.js";

/** GitHub takes 256 characters in a title and 65,536 in a body. */
const MAX_TITLE_CHARS = 250;
const MAX_BODY_CHARS = 65_000;
const MAX_CAUSE_CHARS = 2_000;
const GH_TIMEOUT_MS = 120_000;

const listedSchema = z.array(z.object({ url: z.string(), isCrossRepository: z.boolean().optional() }));

/** Pushes the run's branch. */
export async function pushBranch({ remote, head }: PushBranch, ctx: PipelineContext): Promise<EffectResult> {
  const rewound = await rewoundBase(head, ctx);
  if (rewound) return rewound;
  const cause = await ctx.git.push(remote, head, ctx.signal);
  if (cause === null) return { events: [BranchPushedEvent.create({ head })] };
  const push = `git push ${shellWord(remote)} ${shellWord(ctx.run.branch)}`;
  const commands = ctx.run.publish?.pullRequest ? `${push} && ${createByHand(ctx)}` : push;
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
  const { repository, baseBranch } = await ctx.git.pullRequestTarget();
  const where = [`--head=${ctx.run.branch}`, ...(repository === null ? [] : [`--repo=${repository}`])];

  const listing = await gh(["pr", "list", ...where, "--state=open", "--json=url,isCrossRepository"], ctx);
  const listed = listing.exitCode === 0 ? parseListing(listing.stdout) : undefined;
  if (listed === undefined) return notOpened(listing, ctx);
  // `--head` also matches a stranger's fork with a branch of the same name.
  const existing = listed.find((request) => !request.isCrossRepository);
  if (existing) return { events: [PullRequestOpenedEvent.create({ url: plainText(existing.url) })] };

  const line = plainText(title).replace(/\s+/g, " ").trim();
  const body = cut(await ctx.report(), MAX_BODY_CHARS, `…\n\nThe rest: \`correx report ${ctx.sessionId}\``);
  const flags = [`--title=${cut(line, MAX_TITLE_CHARS, "…")}`, "--body-file=-"];
  if (baseBranch !== null) flags.push(`--base=${baseBranch}`);
  const creation = await gh(["pr", "create", ...where, ...flags], ctx, body);
  const url = plainText(creation.stdout)
    .match(/https?:\/\/\S+/g)
    ?.at(-1);
  if (creation.exitCode !== 0 || url === undefined) return notOpened(creation, ctx);
  return { events: [PullRequestOpenedEvent.create({ url })] };
}

function gh(args: readonly string[], ctx: PipelineContext, input?: string): Promise<ProcessResult> {
  return ctx.processes.start({
    command: ["gh", ...args],
    cwd: ctx.run.repository,
    env: { GH_PROMPT_DISABLED: "1", GH_FORCE_TTY: undefined, CLICOLOR_FORCE: undefined, GH_REPO: undefined },
    input,
    signal: ctx.signal,
    timeoutMs: GH_TIMEOUT_MS,
  }).result;
}

function parseListing(text: string): z.infer<typeof listedSchema> | undefined {
  try {
    return listedSchema.parse(JSON.parse(text));
  } catch {
    return undefined;
  }
}

function cut(text: string, maxChars: number, mark: string): string {
  return text.length <= maxChars ? text : text.slice(0, maxChars).replace(/[\ud800-\udbff]$/, "") + mark;
}

function createByHand({ run, sessionId }: PipelineContext): string {
  const title = shellWord(run.branch);
  return `correx report ${sessionId} | gh pr create --head ${title} --title ${title} --body-file -`;
}

function notOpened({ ending, output }: ProcessResult, ctx: PipelineContext): EffectResult {
  ctx.signal.throwIfAborted();
  const cause = ending === "timeout" ? "gh did not answer in time." : output;
  return failed("The branch is pushed, but its pull request could not be opened", cause, createByHand(ctx));
}

function failed(what: string, cause: string, commands: string): EffectResult {
  const message = `${what}: ${tail(storedText(cause), MAX_CAUSE_CHARS).trim()}\nTo finish by hand: ${commands}`;
  return { events: [PublishFailedEvent.create({ message })] };
}
