import { shorten } from "@correx/events/text";
import { type Processes, type ProcessResult, plainText } from "@correx/workspace";
import { z } from "zod";
import type { RunSpec } from "../core/contract/run-spec.js";
import { clip } from "../core/text.js";
import type { PullRequestTarget } from "./run-git.js";

/** GitHub takes 256 characters in a title and 65,536 in a body. */
const MAX_TITLE_CHARS = 250;
const MAX_BODY_CHARS = 65_000;
const GH_TIMEOUT_MS = 120_000;
/** Only what stands between these is Correx's to replace. */
const [BEGIN, END] = ["<!-- correx:report -->", "<!-- /correx:report -->"];

const listedSchema = z.array(
  z.object({
    url: z.string(),
    body: z.string().optional(),
    isCrossRepository: z.boolean().optional(),
    headRepositoryOwner: z.object({ login: z.string() }).nullish(),
  }),
);

/** Runs `gh` in a checkout. */
export type Gh = (args: readonly string[], input?: string) => Promise<ProcessResult>;

/** It is never told the repository: only from the remotes does `gh` resolve SSH aliases and a fork's parent. */
export function ghIn(cwd: string, processes: Processes, signal?: AbortSignal): Gh {
  return (args, input) =>
    processes.start({
      ...{ command: ["gh", ...args], cwd, input, signal, timeoutMs: GH_TIMEOUT_MS },
      env: {
        GH_PROMPT_DISABLED: "1",
        GH_FORCE_TTY: undefined,
        CLICOLOR_FORCE: undefined,
        GH_REPO: undefined,
      },
      maxOutputChars: 4_000_000,
    }).result;
}

/** What a run's pull request says, and where it goes. */
export interface PullRequest extends PullRequestTarget {
  readonly runId: string;
  readonly run: Pick<RunSpec, "branch" | "issue">;
  readonly title: string;
  readonly report: string;
  readonly draft: boolean;
}

/** Opens a pull request with the report as its body, or renews the report in the branch's open one. */
export async function putPullRequest(
  gh: Gh,
  request: PullRequest,
): Promise<{ url: string } | { cause: string }> {
  const { run, forkOwner, baseBranch } = request;
  const fields = "--json=url,body,isCrossRepository,headRepositoryOwner";
  const listing = await gh(["pr", "list", `--head=${run.branch}`, "--state=open", fields]);
  const listed = listing.exitCode === 0 ? parseListing(listing.stdout) : undefined;
  if (listed === undefined) return failure(listing);
  // `--head` also matches a stranger's fork with a branch of the same name.
  const existing = listed.find(({ isCrossRepository, headRepositoryOwner }) =>
    forkOwner === null ? !isCrossRepository : headRepositoryOwner?.login.toLowerCase() === forkOwner,
  );
  if (existing) return renewReport(gh, plainText(existing.url), existing.body ?? "", request);

  const title = clip(plainText(request.title), MAX_TITLE_CHARS);
  const flags = [
    `--head=${forkOwner === null ? "" : `${forkOwner}:`}${run.branch}`,
    `--title=${title}`,
    "--body-file=-",
  ];
  if (baseBranch !== null) flags.push(`--base=${baseBranch}`);
  if (request.draft) flags.push("--draft");
  const closes = run.issue?.replace(/^.*\/([^/]+\/[^/]+)\/issues\/(\d+)$/, "$1#$2");
  const creation = await gh(
    ["pr", "create", ...flags],
    withReport(request, closes ? `Closes ${closes}\n\n` : ""),
  );
  const url = plainText(creation.stdout)
    .match(/https?:\/\/\S+/g)
    ?.at(-1);
  return creation.exitCode !== 0 || url === undefined ? failure(creation) : { url };
}

async function renewReport(
  gh: Gh,
  url: string,
  old: string,
  request: PullRequest,
): Promise<{ url: string } | { cause: string }> {
  const [begin, end] = [old.indexOf(BEGIN), old.lastIndexOf(END)];
  if (begin === -1 || end < begin) return { url };
  const body = withReport(request, old.slice(0, begin), old.slice(end + END.length));
  if (body === old) return { url };
  const { host, pathname } = new URL(url);
  const path = `repos${pathname.replace(/pull(?=\/\d+$)/, "pulls")}`;
  const edit = await gh(
    ["api", path, `--hostname=${host}`, "--method=PATCH", "--field=body=@-", "--silent"],
    body,
  );
  return edit.exitCode === 0 ? { url } : failure(edit);
}

function withReport({ report, runId }: PullRequest, before: string, after: string = ""): string {
  const room = Math.max(1, MAX_BODY_CHARS - before.length - after.length);
  const rest = report.length > room ? `\n\nThe rest: \`correx report ${runId}\`` : "";
  return `${before}${BEGIN}\n\n${shorten(report, room)}${rest}\n${END}${after}`;
}

function parseListing(text: string): z.infer<typeof listedSchema> | undefined {
  try {
    return listedSchema.parse(JSON.parse(text));
  } catch {
    return undefined;
  }
}

function failure({ ending, output }: ProcessResult): { cause: string } {
  return { cause: ending === "timeout" ? "gh did not answer in time." : output };
}
