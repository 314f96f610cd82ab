import { setTimeout as sleep } from "node:timers/promises";
import { createProcesses, type ProcessResult } from "@correx/workspace";
import type { Place } from "../runs/places.js";
import { oneLine } from "../text/plain.js";
import { formatInstant } from "../wording/format.js";
import { ForgeError } from "./forge.js";

const TIMEOUT_MS = 120_000;
const MAX_REPLY_CHARS = 32_000_000;
const MAX_PAGES = 100;
/** GitHub asks for a second between writes, and for a minute after a limit that names no time. */
const WRITE_GAP_MS = 1000;
const LIMIT_WAIT_MS = 60_000;
const PLAIN_OUTPUT = {
  GH_PROMPT_DISABLED: "1",
  GH_FORCE_TTY: undefined,
  CLICOLOR_FORCE: undefined,
  GH_REPO: undefined,
};
const PASSING_TROUBLE =
  /HTTP 5\d\d|error connecting|dial |connection re|timeout|\bEOF\b|something went wrong/i;

/** One page of a GraphQL connection. */
export interface Page<Node> {
  readonly nodes: readonly (Node | null)[];
  readonly pageInfo: { readonly hasNextPage: boolean; readonly endCursor: string | null };
}

/** A connection as part of a query. The query declares `$after` if `paged`. */
export function connection(field: string, nodes: string, filter: string = ""): (paged?: boolean) => string {
  return (paged) =>
    `${field}(first: 100 ${paged ? "after: $after" : ""} ${filter}) { pageInfo { hasNextPage endCursor } nodes { ${nodes} } }`;
}

/** All the nodes of a connection, from its first page on. */
export async function allPages<Node>(
  first: Page<Node> | null | undefined,
  next: (after: string | null) => Promise<Page<Node>>,
): Promise<Node[]> {
  const pages = first ? [first] : [];
  for (let last = first; last?.pageInfo.hasNextPage; pages.push(last)) {
    if (pages.length === MAX_PAGES)
      throw new ForgeError(
        "forge_refused",
        `GitHub has over ${MAX_PAGES} pages of one list, which is more than Correx reads.`,
      );
    last = await next(last.pageInfo.endCursor);
  }
  return pages.flatMap(({ nodes }) => nodes.filter((node) => node !== null));
}

/** GitHub's API through `gh`, which holds the login. It repeats nothing, since a write that failed may have been made. */
export class GhClient {
  readonly #place: Place;
  #lastWriteMs = 0;

  constructor(place: Place) {
    this.#place = place;
  }

  /** What a command of `gh` prints. */
  async run(args: readonly string[], input?: string): Promise<string> {
    const { env, cwd } = this.#place;
    const result = await createProcesses({ env }).start({
      ...{ command: ["gh", ...args], cwd, input, env: PLAIN_OUTPUT },
      ...{ timeoutMs: TIMEOUT_MS, maxOutputChars: MAX_REPLY_CHARS },
    }).result;
    if (result.exitCode !== 0) throw failureOf(result);
    return result.stdout;
  }

  /** The body of a reply. Its headers are asked for too, because only they say how long a limit lasts. */
  async api(host: string, args: readonly string[], input?: string): Promise<string> {
    const reply = await this.run(["api", ...args, `--hostname=${host}`, "--include"], input);
    return reply.slice(reply.search(/(?<=\r?\n\r?\n)/));
  }

  /** The shape of `Data` is the query's, which GitHub checks against its schema. */
  async graphql<Data>(host: string, query: string, variables: object): Promise<Data> {
    const writes = query.startsWith("mutation");
    if (writes) await sleep(Math.max(0, this.#lastWriteMs + WRITE_GAP_MS - Date.now()));
    const reply = await this.api(host, ["graphql", "--input=-"], JSON.stringify({ query, variables }));
    if (writes) this.#lastWriteMs = Date.now();
    return JSON.parse(reply).data;
  }
}

function failureOf({ ending, exitCode, stdout, stderr }: ProcessResult): ForgeError {
  if (ending === "not-started")
    return new ForgeError(
      "forge_refused",
      "This needs GitHub's gh command. Install it from https://cli.github.com.",
    );
  const [head = ""] = stdout.split(/\r?\n\r?\n/, 1);
  const number = (pattern: string): number | undefined => {
    const found = new RegExp(`^${pattern} (\\d+)`, "im").exec(head);
    return found ? Number(found[1]) : undefined;
  };
  const status = number("HTTP/\\S+") ?? (Number(/HTTP (\d{3})/.exec(stderr)?.[1]) || undefined);
  const cause =
    ending === "timeout"
      ? "gh did not answer in time"
      : oneLine(stderr.replace(/^gh: /gm, ""), 500).replace(/\.$/, "");
  if (exitCode === 4 || status === 401)
    return new ForgeError("forge_refused", "gh is not logged in. Run `gh auth login`.", status);
  // GraphQL tells of a limit with the status 200.
  if (status === 429 || /rate limit/i.test(cause)) {
    const seconds = number("retry-after:");
    const reset = number("x-ratelimit-remaining:") === 0 ? number("x-ratelimit-reset:") : undefined;
    const atMs =
      seconds !== undefined ? Date.now() + seconds * 1000 : reset ? reset * 1000 : Date.now() + LIMIT_WAIT_MS;
    const message = `GitHub's rate limit is reached. It lifts at ${formatInstant(new Date(atMs).toISOString())}.`;
    return new ForgeError("forge_unavailable", message, status, atMs);
  }
  return ending === "timeout" || (status ?? 0) >= 500 || PASSING_TROUBLE.test(cause)
    ? new ForgeError("forge_unavailable", `GitHub is out of reach for now: ${cause}.`, status)
    : new ForgeError("forge_refused", `GitHub refused: ${cause}.`, status);
}
