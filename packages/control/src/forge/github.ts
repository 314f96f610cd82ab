import { plainText } from "@correx/workspace";
import { usageError } from "../errors.js";
import type { Place } from "../runs/places.js";
import { oneLine } from "../text/plain.js";
import {
  type Check,
  type Comment,
  type Forge,
  ForgeError,
  type Issue,
  type PullRequest,
  type Repository,
  type Thread,
  type Topic,
} from "./forge.js";
import { allPages, connection, GhClient, type Page } from "./gh-client.js";

const ACTOR = "{ __typename login }";
const COMMENT = `id body viewerDidAuthor author ${ACTOR}`;
const COMMENTS = connection("comments", COMMENT);
const EDITS = connection("userContentEdits", `editedAt editor ${ACTOR}`);
const TIMELINE = connection(
  "timelineItems",
  `... on LabeledEvent { id createdAt actor ${ACTOR} label { name } } ... on RenamedTitleEvent { id createdAt actor ${ACTOR} }`,
  "itemTypes: [LABELED_EVENT, RENAMED_TITLE_EVENT]",
);
const THREAD_COMMENTS = connection("comments", `${COMMENT} state diffHunk`);
const THREADS = connection("reviewThreads", `id isResolved path line originalLine ${THREAD_COMMENTS()}`);
const REVIEWS = connection("latestOpinionatedReviews", `${COMMENT} state`);
const CONTEXTS = connection(
  "contexts",
  `... on CheckRun { name status conclusion databaseId title summary text checkSuite { app { slug } workflowRun { event workflow { name } } } }
  ... on StatusContext { name: context state summary: description }`,
);
const LABELLED = connection(
  "issues",
  "url updatedAt",
  "labels: [$label] states: OPEN orderBy: { field: CREATED_AT, direction: ASC }",
);
const FAILURES = ["FAILURE", "ERROR", "TIMED_OUT", "STARTUP_FAILURE"];

type Actor = { __typename: string; login: string } | null;
type CommentNode = {
  id: string;
  body: string;
  viewerDidAuthor: boolean;
  author: Actor;
  state?: string;
  diffHunk?: string;
};
type TopicNode = { id: string; url: string; number: number; state: string; comments: Page<CommentNode> };
type IssueNode = TopicNode & {
  title: string;
  body: string;
  userContentEdits: Page<{ editedAt: string; editor: Actor }> | null;
  timelineItems: Page<{ id: string; createdAt: string; actor: Actor; label?: { name: string } }>;
};
type ThreadNode = {
  id: string;
  isResolved: boolean;
  path: string;
  line: number | null;
  originalLine: number | null;
  comments: Page<CommentNode>;
};
type CheckNode = Partial<
  Record<"status" | "conclusion" | "state" | "title" | "summary" | "text", string | null>
> & {
  name: string;
  databaseId?: number;
  checkSuite?: {
    app: { slug: string } | null;
    workflowRun: { event: string; workflow: { name: string } } | null;
  };
};
type PullRequestNode = TopicNode & {
  headRefOid: string;
  headRef: object | null;
  commits: { nodes: ({ commit: { oid: string } } | null)[] };
  reviewThreads: Page<ThreadNode>;
  latestOpinionatedReviews: Page<CommentNode> | null;
  statusCheckRollup: { id: string; contexts: Page<CheckNode> } | null;
};

/** GitHub, as the checkout at `place.cwd` reaches it. */
export class GitHub implements Forge {
  readonly #gh: GhClient;
  #repository: Repository | undefined;

  constructor(place: Place) {
    this.#gh = new GhClient(place);
  }

  async repository(): Promise<Repository> {
    const query =
      '--jq={ url, path: .nameWithOwner, defaultBranch: .defaultBranchRef.name, readOnly: (.viewerPermission | . == "READ" or . == "TRIAGE") }';
    this.#repository ??= JSON.parse(
      await this.#gh.run([
        "repo",
        "view",
        "--json=url,nameWithOwner,defaultBranchRef,viewerPermission",
        query,
      ]),
    ) as Repository;
    return this.#repository;
  }

  async issue(reference: string): Promise<Issue> {
    const number = /^#?(\d{1,9})$/.exec(reference.trim())?.[1];
    if (!number && !/^https?:\/\/[^/]+\/[\w.-]+\/[\w.-]+\/issues\/\d{1,9}([/?#]|$)/.test(reference.trim()))
      throw usageError(`"${oneLine(reference, 80)}" is not an issue. Give its number, or its URL.`);
    const home = await this.repository();
    const url = number ? `${home.url}/issues/${number}` : reference.trim();
    const { host } = partsOf(home.url);
    // gh would send its token to any host that it is given.
    if (partsOf(url).host !== host)
      throw usageError(`That issue is not on ${host}, where this repository is.`);
    const node = await this.#topic<IssueNode>(url, "issue", `title body ${EDITS()} ${TIMELINE()}`);
    const edits = await this.#rest(url, node.id, "Issue", EDITS, node.userContentEdits);
    const timeline = await this.#rest(url, node.id, "Issue", TIMELINE, node.timelineItems);
    const acts = timeline.map(({ id, createdAt, actor, label }) => ({
      id,
      at: createdAt,
      by: nameOf(actor),
      label: label?.name ?? "",
    }));
    return {
      ...(await this.#withComments(node, "Issue")),
      ...{ open: node.state === "OPEN", title: node.title, body: node.body },
      labellings: acts.filter(({ label }) => label !== ""),
      edits: [
        ...acts.filter(({ label }) => label === ""),
        ...edits.map(({ editedAt, editor }) => ({ at: editedAt, by: nameOf(editor) })),
      ],
    };
  }

  async labelledIssues(label: string): Promise<{ url: string; updatedAt: string }[]> {
    const { host, owner, name } = partsOf((await this.repository()).url);
    const query = `query($owner: String!, $name: String!, $label: String!, $after: String) { repository(owner: $owner, name: $name) { ${LABELLED(true)} } }`;
    type Data = { repository: { issues: Page<{ url: string; updatedAt: string }> } };
    const page = async (after: string | null) =>
      (await this.#gh.graphql<Data>(host, query, { owner, name, label, after })).repository.issues;
    return allPages(await page(null), page);
  }

  async pullRequest(url: string): Promise<PullRequest> {
    const fields = `headRefOid headRef { id } commits(last: 100) { nodes { commit { oid } } }
      ${THREADS()} ${REVIEWS()} statusCheckRollup { id ${CONTEXTS()} }`;
    const node = await this.#topic<PullRequestNode>(url, "pullRequest", fields);
    const threads: Thread[] = [];
    for (const thread of await this.#rest(url, node.id, "PullRequest", THREADS, node.reviewThreads)) {
      const { id, path, line, originalLine, isResolved: resolved } = thread;
      const comments = await this.#rest(url, id, "PullRequestReviewThread", THREAD_COMMENTS, thread.comments);
      const place = { path, line: line ?? originalLine, hunk: comments[0]?.diffHunk ?? "" };
      threads.push({ id, place, resolved, comments: comments.map(commentOf) });
    }
    for (const review of await this.#rest(
      url,
      node.id,
      "PullRequest",
      REVIEWS,
      node.latestOpinionatedReviews,
    )) {
      if (review.state === "CHANGES_REQUESTED" && review.body.trim() !== "")
        threads.push({ id: review.id, place: null, resolved: false, comments: [commentOf(review)] });
    }
    const { id = "", contexts } = node.statusCheckRollup ?? {};
    return {
      ...(await this.#withComments(node, "PullRequest")),
      state: node.state === "MERGED" ? "merged" : node.state === "OPEN" && node.headRef ? "open" : "closed",
      head: node.headRefOid,
      commits: [...node.commits.nodes.flatMap((each) => each?.commit.oid ?? []), node.headRefOid],
      threads,
      checks: latestOf(await this.#rest(url, id, "StatusCheckRollup", CONTEXTS, contexts)).map((check) =>
        this.#checkOf(url, check),
      ),
    };
  }

  async canWrite({ url }: Topic, user: string): Promise<boolean> {
    const { host, owner, name } = partsOf(url);
    if (!/^[\w-]+$/.test(user)) return false;
    const reply = await this.#gh
      .api(host, [`repos/${owner}/${name}/collaborators/${user}/permission`])
      .catch(ifWithheld("{}"));
    // A maintainer's is given as "write", and a triager's as "read".
    return ["admin", "write"].includes(JSON.parse(reply).permission);
  }

  post(topic: Topic, body: string, thread?: Thread): Promise<void> {
    return thread?.place
      ? this.#write(topic, "addPullRequestReviewThreadReply", "pullRequestReviewThreadId", thread.id, body)
      : this.#write(topic, "addComment", "subjectId", topic.id, body);
  }

  edit(topic: Topic, comment: Comment, body: string): Promise<void> {
    return this.#write(topic, "updateIssueComment", "id", comment.id, body);
  }

  async #write({ url }: Topic, mutation: string, key: string, id: string, body: string): Promise<void> {
    const query = `mutation($id: ID!, $body: String!) { ${mutation}(input: { ${key}: $id, body: $body }) { clientMutationId } }`;
    await this.#gh.graphql(partsOf(url).host, query, { id, body });
  }

  async #topic<Node>(url: string, kind: "issue" | "pullRequest", fields: string): Promise<Node> {
    const { host, ...variables } = partsOf(url);
    const query = `query($owner: String!, $name: String!, $number: Int!) { repository(owner: $owner, name: $name) {
      topic: ${kind}(number: $number) { id url number state ${COMMENTS()} ${fields} } } }`;
    return (await this.#gh.graphql<{ repository: { topic: Node } }>(host, query, variables)).repository.topic;
  }

  async #withComments({ id, url, number, comments }: TopicNode, type: string): Promise<Topic> {
    return {
      id,
      url,
      number,
      comments: (await this.#rest(url, id, type, COMMENTS, comments)).map(commentOf),
    };
  }

  /** A whole connection of the node `id`, whose first page came with the node. */
  #rest<Node>(
    url: string,
    id: string,
    type: string,
    field: (paged: boolean) => string,
    first?: Page<Node> | null,
  ): Promise<Node[]> {
    const query = `query($id: ID!, $after: String) { node(id: $id) { ... on ${type} { page: ${field(true)} } } }`;
    return allPages(
      first,
      async (after) =>
        (await this.#gh.graphql<{ node: { page: Page<Node> } }>(partsOf(url).host, query, { id, after })).node
          .page,
    );
  }

  #checkOf(url: string, node: CheckNode): Check {
    const { status, conclusion, state, checkSuite, title, summary, text } = node;
    const own = [title, summary, text].filter(Boolean).join("\n\n");
    return {
      name: [checkSuite?.workflowRun?.workflow.name, node.name].filter(Boolean).join(" / "),
      state: FAILURES.includes(conclusion ?? state ?? "")
        ? "failed"
        : ["QUEUED", "IN_PROGRESS"].includes(status ?? "")
          ? "running"
          : "other",
      log: async () =>
        (checkSuite?.app?.slug === "github-actions" && (await this.#jobLog(url, node.databaseId))) || own,
    };
  }

  /** Without its time stamps, or the clean-up that follows the last error. Empty if it has expired. */
  async #jobLog(url: string, job: number | undefined): Promise<string> {
    const { host, owner, name } = partsOf(url);
    const args = ["api", `repos/${owner}/${name}/actions/jobs/${job}/logs`, `--hostname=${host}`];
    // Newer versions of gh print colours only with this flag, which older ones lack.
    const flag = (await this.#gh.run(["api", "--help"])).match(/--allow-escape-sequences/) ?? [];
    const log = await this.#gh.run([...args, ...flag]).catch(ifWithheld(""));
    const end = log.indexOf("\n", log.includes("##[error]") ? log.lastIndexOf("##[error]") : log.length);
    return plainText(end === -1 ? log : log.slice(0, end)).replace(/^\uFEFF?\d{4}-[\d-]+T[\d:.]+Z /gm, "");
  }
}

/** A commit keeps the checks that a later run of the same workflow has replaced. */
function latestOf(checks: readonly CheckNode[]): CheckNode[] {
  const keyOf = ({ name, checkSuite }: CheckNode): string => JSON.stringify([name, checkSuite]);
  const oldestFirst = checks.toSorted((a, b) => (a.databaseId ?? 0) - (b.databaseId ?? 0));
  return [...new Map(oldestFirst.map((check) => [keyOf(check), check])).values()];
}

function partsOf(url: string): { host: string; owner: string; name: string; number: number } {
  const { host, pathname } = new URL(url);
  const [, owner = "", name = "", , number] = pathname.split("/");
  return { host, owner, name, number: Number(number) };
}

/** An app may have a user's name, and must not pass for that user. */
function nameOf(actor: Actor): string {
  return actor === null ? "[deleted]" : actor.__typename === "Bot" ? `${actor.login}[bot]` : actor.login;
}

function commentOf({ id, body, author, viewerDidAuthor, state }: CommentNode): Comment {
  return { id, body, author: nameOf(author), mine: viewerDidAuthor, pending: state === "PENDING" };
}

function ifWithheld(instead: string): (error: unknown) => string {
  return (error) => {
    if (
      error instanceof ForgeError &&
      [403, 404, 410].includes(error.status ?? 0) &&
      error.code === "forge_refused"
    )
      return instead;
    throw error;
  };
}
