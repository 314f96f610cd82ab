import { createHash } from "node:crypto";
import { sessionId } from "@correx/events";
import { shorten } from "@correx/events/text";
import { plainText } from "@correx/workspace";
import type { Runs } from "../runs/open-runs.js";
import type { Comment, Forge, Topic } from "./forge.js";

/** Correx often writes with a person's account, so it knows its comments by how they begin. */
const MARK = "<!-- correx:";

/** Whether a user's words count. */
export type Trust = (user: string) => Promise<boolean>;

/** The trust of a person who has chosen the work, and is there to see it. */
export const ANYONE: Trust = async () => true;

/** Trusts those with write access. It asks once for each user, so make a new one for each decision. */
export function writersOf(forge: Forge, topic: Topic): Trust {
  const known = new Map<string, boolean>();
  return async (user) => {
    const trusted = known.get(user) ?? (await forge.canWrite(topic, user));
    known.set(user, trusted);
    return trusted;
  };
}

/** The comments that may direct work: submitted, by someone trusted, and not Correx's own. */
export async function heeded(comments: readonly Comment[], trust: Trust): Promise<Comment[]> {
  const kept: Comment[] = [];
  for (const comment of comments)
    if (!comment.pending && !comment.body.startsWith(MARK) && (await trust(comment.author)))
      kept.push(comment);
  return kept;
}

/** A comment of Correx's, which `findOwn` finds again by its key. */
export function marked(key: string, text: string): string {
  return `${MARK}${key} -->\n${text}`;
}

/** The comment with this key. A stranger cannot forge one; a colleague's Correx may have written it. */
export async function findOwn(
  comments: readonly Comment[],
  key: string,
  writers: Trust,
): Promise<Comment | undefined> {
  for (const comment of comments)
    if (comment.body.startsWith(marked(key, "").trim()) && (comment.mine || (await writers(comment.author))))
      return comment;
  return undefined;
}

/** Markdown without what the person who approved it could not see: HTML comments, links to nowhere and Unicode's tags. */
export function visible(text: string): string {
  return plainText(text)
    .replace(/[\u{e0000}-\u{e007f}]/gu, "")
    .replace(
      /(^```[\s\S]*?^```|\\.|`[^`\n]+`)|<!--[\s\S]*?-->|^ {0,3}(?:<!--[\s\S]*|\[[^\]\n]+\]: *(?:#|<>) .*)/gm,
      "$1",
    )
    .trim();
}

/** Comments with their authors, for an agent to read. */
export function transcript(comments: readonly Comment[]): string[] {
  return comments.map(({ author, body }) => `${author} wrote:\n${fenced(visible(body))}`);
}

/** Text in a code block, where it is no markup and notifies nobody. */
export function fenced(text: string, maxChars: number = 20_000): string {
  const kept = shorten(text, maxChars);
  const fence = "`".repeat(Math.max(2, ...(kept.match(/`+/g) ?? []).map(({ length }) => length)) + 1);
  return `${fence}\n${kept}\n${fence}`;
}

/** A reason, if there is one, to follow a sentence of a comment. */
export function why(text?: string | null): string {
  return text ? `\n\n${fenced(text, 2000)}` : "";
}

/** A short name that is the same wherever it is worked out. */
export function digest(...parts: readonly string[]): string {
  return createHash("sha256").update(parts.join("\n")).digest("hex").slice(0, 6);
}

/** Does the work unless another process on this store is at it, as looking and then writing must not overlap. */
export async function alone<Result>(
  { store }: Runs,
  name: string,
  work: () => Promise<Result>,
): Promise<Result | undefined> {
  const lease = await store.runLock?.acquire(sessionId(`forge/${digest(name)}`));
  return lease ? work().finally(() => lease.release()) : undefined;
}
