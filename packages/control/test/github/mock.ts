import { execFileSync } from "node:child_process";
import { createServer } from "node:http";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { schema as published } from "@octokit/graphql-schema";
import { buildClientSchema, graphql, type IntrospectionQuery } from "graphql";
import { onTestFinished } from "vitest";

const schema = buildClientSchema(published.json as IntrospectionQuery);

/** `maya` is the account that `gh` is logged in with. */
const PERMISSIONS: Record<string, string> = {
  maya: "admin",
  lee: "write",
  triager: "read",
  stranger: "read",
};

interface Reply {
  status?: number;
  headers?: Record<string, string>;
  body: object | string;
}

/** A connection that pages as GitHub's do. */
function paged<Node>(all: (args: Record<string, string[] | string | undefined>) => Node[]) {
  return ({ first, after, ...args }: { first?: number; after?: string }) => {
    if (!first || first > 100) throw new Error("You must provide a `first` value of at most 100.");
    const [nodes, start] = [all(args), Number(after ?? 0)];
    const pageInfo = { hasNextPage: start + first < nodes.length, endCursor: String(start + first) };
    return { nodes: nodes.slice(start, start + first), pageInfo, totalCount: nodes.length };
  };
}

const actor = (name: string) => ({
  __typename: name.endsWith("[bot]") ? "Bot" : "User",
  ...{ id: `U_${name}`, login: name.replace("[bot]", "") },
});

/**
 * The repository acme/shop on a Unix socket. Queries run on GitHub's published schema, so one that GitHub would
 * refuse fails here. Branches are read from the bare repositories in `remotes`.
 */
export async function mockGitHub(socket: string, remotes: string) {
  const nodes = new Map<string, object>();
  const node = <Fields extends object>(__typename: string, fields: Fields) => {
    const made = Object.assign(fields, { __typename, id: `N_${nodes.size}` });
    nodes.set(made.id, made);
    return made;
  };
  const comment = (type: string, by: string, body: string, state = "SUBMITTED") =>
    node(type, {
      body,
      state,
      author: actor(by),
      viewerDidAuthor: by === "maya",
      diffHunk: "@@ -0,0 +1 @@\n+A line",
    });
  type Comment = ReturnType<typeof comment>;
  const commentable = (type: string) => {
    const said: Comment[] = [];
    const say = (by: string, body: string, state?: string) => void said.push(comment(type, by, body, state));
    return { said, say, comments: paged(() => said) };
  };
  let count = 0;
  const topic = (path: string) => ({
    number: ++count,
    url: `https://github.com/acme/shop/${path}/${count}`,
    state: "OPEN",
    ...commentable("IssueComment"),
  });

  let lastMs = 0;
  const now = () => {
    lastMs = Math.max(Date.now(), lastMs + 1);
    return new Date(lastMs).toISOString();
  };
  function newIssue(title: string, body: string) {
    const [timeline, edits, labels] = [[], [], []] as [object[], object[], string[]];
    const issue = node("Issue", {
      ...{ ...topic("issues"), title, body, labelNames: labels, updatedAt: now() },
      ...{ timelineItems: paged(() => timeline), userContentEdits: paged(() => edits) },
      label(by: string, name: string) {
        labels.push(name);
        issue.updatedAt = now();
        timeline.push(
          node("LabeledEvent", { actor: actor(by), label: { name }, createdAt: issue.updatedAt }),
        );
      },
      edit(by: string, change: { title: string } | { body: string }) {
        const at = now();
        Object.assign(issue, change, { updatedAt: at });
        if ("title" in change) timeline.push(node("RenamedTitleEvent", { actor: actor(by), createdAt: at }));
        else edits.unshift({ editor: actor(by), editedAt: at });
      },
    });
    return issue;
  }

  const logs = new Map<number, string>();
  const newThread = (path: string) =>
    node("PullRequestReviewThread", {
      path,
      line: 1,
      isResolved: false,
      ...commentable("PullRequestReviewComment"),
    });
  function newPull(input: {
    repositoryId: string;
    headRefName: string;
    baseRefName: string;
    title: string;
    body: string;
    draft?: boolean;
  }) {
    const [branch = "", owner = input.repositoryId] = input.headRefName.split(":").reverse();
    const tip = () =>
      execFileSync("git", ["for-each-ref", "--format=%(objectname)", `refs/heads/${branch}`], {
        cwd: join(remotes, owner, "shop.git"),
        encoding: "utf8",
      }).trim();
    let head = tip();
    if (head === "") throw new Error(`Head sha can't be blank, Head ref must be a branch`);
    const [threads, reviews, checks] = [[], [], []] as [
      ReturnType<typeof newThread>[],
      Comment[],
      { head: string; check: object }[],
    ];
    const rollup = node("StatusCheckRollup", {
      contexts: paged(() => checks.filter((each) => each.head === head).map(({ check }) => check)),
    });
    const pull = node("PullRequest", {
      ...{ ...topic("pull"), ...input, threads, headRefName: branch, isDraft: input.draft ?? false },
      ...{ isCrossRepository: owner !== input.repositoryId, headRepositoryOwner: actor(owner) },
      ...{ reviewThreads: paged(() => threads), latestOpinionatedReviews: paged(() => reviews) },
      headRef: () => (tip() === "" ? null : { id: "REF" }),
      headRefOid: () => (head = (pull.state === "OPEN" && tip()) || head),
      commits({ last }: { last: number }) {
        const options = { cwd: join(remotes, owner, "shop.git"), encoding: "utf8" } as const;
        const listed = execFileSync("git", ["rev-list", "--reverse", `-${last}`, head], options);
        return {
          nodes: listed
            .trim()
            .split("\n")
            .map((oid) => ({ commit: { oid } })),
        };
      },
      statusCheckRollup: () => (checks.some((each) => each.head === head) ? rollup : null),
      review(by: string, path: string, body: string, state?: string) {
        const thread = newThread(path);
        thread.say(by, body, state);
        threads.push(thread);
        return thread;
      },
      requestChanges: (by: string, body: string) =>
        reviews.push(comment("PullRequestReview", by, body, "CHANGES_REQUESTED")),
      /** A job of GitHub Actions on the current head. With no log, that has expired. */
      job(name: string, conclusion: string | null, log?: string) {
        const checkSuite = {
          app: { slug: "github-actions" },
          workflowRun: { event: "push", workflow: { name: "CI" } },
        };
        const check = node("CheckRun", {
          name,
          conclusion,
          status: conclusion ? "COMPLETED" : "IN_PROGRESS",
          databaseId: nodes.size,
          checkSuite,
        });
        if (log !== undefined) logs.set(check.databaseId, log);
        checks.push({ head: pull.headRefOid(), check });
        return check;
      },
      status: (context: string, state: string, description: string) =>
        checks.push({
          head: pull.headRefOid(),
          check: node("StatusContext", { context, state, description }),
        }),
      merge() {
        execFileSync("git", ["update-ref", "refs/heads/main", pull.headRefOid()], {
          cwd: join(remotes, "acme/shop.git"),
        });
        pull.state = "MERGED";
        for (const issue of issues)
          if (pull.body.includes(`Closes acme/shop#${issue.number}\n`)) issue.state = "CLOSED";
      },
    });
    return pull;
  }

  const issues: ReturnType<typeof newIssue>[] = [];
  const pulls: ReturnType<typeof newPull>[] = [];
  const numbered = (kind: string, all: { number: number }[]) => (args: { number: number }) =>
    all.find(({ number }) => number === args.number) ??
    Promise.reject(new Error(`Could not resolve to ${kind} with the number of ${args.number}.`));
  const repository = ({ owner }: { owner: string }): object => ({
    ...{
      id: owner,
      name: "shop",
      owner: actor(owner),
      nameWithOwner: `${owner}/shop`,
      url: `https://github.com/${owner}/shop`,
    },
    ...{
      defaultBranchRef: { name: "main" },
      viewerPermission: mock.permission,
      isPrivate: false,
      sshUrl: `git@github.com:${owner}/shop.git`,
      hasIssuesEnabled: true,
      hasWikiEnabled: false,
    },
    ...{ mergeCommitAllowed: true, rebaseMergeAllowed: true, squashMergeAllowed: true },
    parent: owner === "acme" ? null : repository({ owner: "acme" }),
    issue: numbered("an Issue", issues),
    pullRequest: numbered("a PullRequest", pulls),
    issues: paged(({ labels = [], states }) =>
      issues.filter(
        ({ state, labelNames }) =>
          states?.includes(state) && labelNames.some((name) => labels.includes(name)),
      ),
    ),
    pullRequests: paged(({ headRefName, states }) =>
      pulls.filter(
        (pull) =>
          pull.repositoryId === owner &&
          pull.headRefName === headRefName &&
          (states?.includes(pull.state) ?? true),
      ),
    ),
  });
  type Input = { input: Record<string, string> };
  const say = (id: string, body: string) => ({
    done: (nodes.get(id) as ReturnType<typeof commentable>).say("maya", body),
  });
  const rootValue = {
    ...{ viewer: actor("maya"), repository, node: ({ id }: { id: string }) => nodes.get(id) },
    addComment: ({ input }: Input) => say(input.subjectId, input.body),
    addPullRequestReviewThreadReply: ({ input }: Input) => say(input.pullRequestReviewThreadId, input.body),
    updateIssueComment: ({ input }: Input) => Object.assign(nodes.get(input.id) ?? {}, { body: input.body }),
    createPullRequest: ({ input }: { input: Parameters<typeof newPull>[0] }) => ({
      pullRequest: pulls[pulls.push(newPull(input)) - 1],
    }),
  };

  async function answer(method: string, path: string, body: string): Promise<Reply> {
    if (path === "/graphql") {
      const { query: source, variables: variableValues } = JSON.parse(body);
      return { body: await graphql({ schema, rootValue, source, variableValues }) };
    }
    const [, kind, name = ""] =
      /^\/(?:repos\/acme\/shop\/)?(collaborators|actions\/jobs|pulls|blobs)\/([^/]+)/.exec(path) ?? [];
    if (path === "/") return { headers: { "x-oauth-scopes": "repo, read:org" }, body: {} };
    if (kind === "collaborators" && PERMISSIONS[name]) return { body: { permission: PERMISSIONS[name] } };
    if (kind === "actions/jobs" && !logs.has(Number(name))) return { status: 410, body: { message: "Gone" } };
    if (kind === "actions/jobs")
      return { status: 302, headers: { location: `http://logs.invalid/blobs/${name}` }, body: "" };
    if (kind === "blobs") return { body: logs.get(Number(name)) ?? "" };
    const pull = pulls.find(
      ({ number }) => kind === "pulls" && method === "PATCH" && number === Number(name),
    );
    return pull
      ? { body: { url: Object.assign(pull, JSON.parse(body)).url } }
      : { status: 404, body: { message: "Not Found" } };
  }

  const mock = {
    ...{ issues, pulls, permission: "ADMIN" },
    requests: [] as { atMs: number; text: string }[],
    issue: (title: string, body = "") => issues[issues.push(newIssue(title, body)) - 1],
    /** May answer a request in GitHub's place. */
    instead: (_request: string): Reply | undefined => undefined,
    /** Runs when a request has had its effect, and before its reply. */
    meanwhile: (_request: string): unknown => undefined,
  };
  const server = createServer(async (request, response) => {
    const sent = await text(request);
    const line = `${request.url} ${sent}`;
    mock.requests.push({ atMs: Date.now(), text: line });
    const {
      status = 200,
      headers,
      body,
    } = mock.instead(line) ?? (await answer(String(request.method), String(request.url), sent));
    await mock.meanwhile(line);
    const type = typeof body === "string" ? "text/plain" : "application/json; charset=utf-8";
    response
      .writeHead(status, { "content-type": type, ...headers })
      .end(typeof body === "string" ? body : JSON.stringify(body));
  });
  await new Promise<void>((resolve) => server.listen(socket, resolve));
  onTestFinished(() => void server.close().closeAllConnections());
  return mock;
}
