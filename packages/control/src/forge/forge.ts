import { CorrexError } from "@correx/events";

/** What somebody wrote on an issue, a pull request or a line of its diff. */
export interface Comment {
  readonly id: string;
  readonly author: string;
  readonly body: string;
  /** It is from the account that Correx uses, which may be a person's own. */
  readonly mine: boolean;
  /** It is part of a review that its author has not yet submitted. */
  readonly pending: boolean;
}

/** An issue or a pull request. */
export interface Topic {
  readonly id: string;
  readonly url: string;
  readonly number: number;
  readonly comments: readonly Comment[];
}

/** Who did something, and when, in ISO 8601. */
export interface Act {
  readonly by: string;
  readonly at: string;
}

export interface Issue extends Topic {
  readonly open: boolean;
  readonly title: string;
  readonly body: string;
  /** Each time that it was given a label, oldest first. */
  readonly labellings: readonly (Act & { readonly id: string; readonly label: string })[];
  /** The changes to its title and body. */
  readonly edits: readonly Act[];
}

/** A conversation about some lines, or, with no `place`, the text of a review that requests changes. */
export interface Thread {
  readonly id: string;
  readonly place: { readonly path: string; readonly line: number | null; readonly hunk: string } | null;
  readonly resolved: boolean;
  readonly comments: readonly Comment[];
}

export interface Check {
  readonly name: string;
  readonly state: "running" | "failed" | "other";
  /** Its log up to the failure, or else what it says of itself. */
  log(): Promise<string>;
}

export interface PullRequest extends Topic {
  /** One whose branch was deleted is closed. */
  readonly state: "open" | "merged" | "closed";
  readonly head: string;
  /** The ids of its latest commits, `head` among them. */
  readonly commits: readonly string[];
  readonly threads: readonly Thread[];
  /** Those of `head`. */
  readonly checks: readonly Check[];
}

export interface Repository {
  readonly url: string;
  /** Such as `acme/shop`. */
  readonly path: string;
  readonly defaultBranch: string;
  /** The account that Correx uses is known to lack write access. */
  readonly readOnly: boolean;
}

/** Where issues and reviews are kept. Every list is whole, and every failure is a `ForgeError`. */
export interface Forge {
  /** The one that the checkout's issues and pull requests belong to. */
  repository(): Promise<Repository>;
  /** By its URL, or its number in that repository. */
  issue(reference: string): Promise<Issue>;
  /** The open ones, oldest first. */
  labelledIssues(label: string): Promise<readonly { readonly url: string; readonly updatedAt: string }[]>;
  pullRequest(url: string): Promise<PullRequest>;
  /** Whether a user may push to the repository that a topic is in. */
  canWrite(topic: Topic, user: string): Promise<boolean>;
  /** Comments on a topic, or in one of its threads. */
  post(topic: Topic, body: string, thread?: Thread): Promise<void>;
  edit(topic: Topic, comment: Comment, body: string): Promise<void>;
}

/** The forge refused a request, or, as `forge_unavailable`, may take it later. */
export class ForgeError extends CorrexError<"forge_refused" | "forge_unavailable"> {
  /** The HTTP status, if there was an answer. */
  readonly status: number | undefined;
  /** The time before which nothing should be asked again. */
  readonly retryAtMs: number | undefined;

  constructor(code: ForgeError["code"], message: string, status?: number, retryAtMs?: number) {
    super(code, message);
    this.status = status;
    this.retryAtMs = retryAtMs;
  }
}
