import type { CheckReport, FixRound, OutlineItem } from "../core/contract/effects.js";
import type { ReviewIssue } from "../core/contract/results.js";
import { fence } from "./fence.js";

/** A piece of a prompt, or nothing. */
export type Part = string | false | null | undefined;

/** Text for a prompt. If it had to be cut, `path` names a file with all of it. */
export interface Excerpt {
  readonly text: string;
  readonly path?: string;
}

/** A diff for a prompt. */
export interface Changes {
  /** One line for each file. */
  readonly files: Excerpt;
  readonly patch: Excerpt;
}

/** Joins the parts that are there. */
export function paragraphs(...parts: readonly Part[]): string {
  return parts.filter(Boolean).join("\n\n");
}

/** A heading with its parts; nothing if it has none. */
export function section(heading: string, ...parts: readonly Part[]): string {
  return parts.some(Boolean) ? paragraphs(`## ${heading}`, ...parts) : "";
}

/** Fences an excerpt, and says where the whole is. */
export function quoteExcerpt(label: string, { text, path }: Excerpt): string {
  return paragraphs(
    path && `This is too long to show in full. Read the whole in ${path}`,
    fence(label, text),
  );
}

/** The steps around this one, if there are any. */
export function outlineSection(outline: readonly OutlineItem[]): Part {
  const lines = outline.map(({ number, title, state }) => `${number}. [${state}] ${title}`);
  return (
    outline.some(({ state }) => state !== "current") &&
    section("The plan", fence("outline", lines.join("\n")))
  );
}

/** Each check under the words that `status` has for it, with the output of one that failed. */
export function quoteChecks(
  checks: readonly CheckReport[],
  status: (check: CheckReport) => string,
): string[] {
  return checks.map((check) => `${status(check)}\n${quoteCommand(check.command, check.output)}`);
}

/** An issue with its place in front. */
export function issueLine({ description, file, line }: ReviewIssue): string {
  return `${file ? `${file}${line ? `:${line}` : ""}: ` : ""}${description}`;
}

/** What each round of fixing was about, and what the fixer said of it. */
export function quoteRounds(rounds: readonly FixRound[]): string[] {
  return rounds.map(({ problems, reply, changedFiles }) =>
    fence(
      "round",
      `Found: ${problems.join("; ")}\nThe fixer ${changedFiles ? "changed files" : "changed no file"}, and said: ${reply}`,
    ),
  );
}

/** A command and an excerpt of what it printed. */
export function quoteCommand(command: string, output: string | undefined): string {
  return fence("check", output ? `$ ${command}\n${output}` : `$ ${command}`);
}

/** The list of changed files and the patch. */
export function quoteChanges({ files, patch }: Changes): string {
  return paragraphs(
    quoteExcerpt("files", files),
    patch.path &&
      `The patch is too large to show in full. Below is what fits, source before lock and generated files. Read the rest in ${patch.path}`,
    fence("diff", patch.text),
  );
}

/** The form of a `develop` or `fix` result. */
export const WORK_FORMAT =
  '{"status": "completed" | "partial" | "blocked", "summary": string, "commit"?: {"subject": string, "body"?: string}, "learned"?: [string]}';

/** What each status means, for every role that edits files. */
export const STATUS_FIELDS: readonly string[] = [
  "completed: it is done. The summary says what you changed, in a few sentences.",
  "partial: you made progress and more is left. The summary says what is done and what is next; you will be called again.",
  "blocked: only a person can get this further, as with a missing credential or demands that contradict each other. The summary is your question. Nobody is watching, so settle all else yourself and say what you chose.",
];

/** What a lesson is, for every role that may report one. */
export const LEARNED_FIELD =
  "learned: what later calls should know and cannot easily see, such as a command or a trap. A line each; mostly there is none.";

/** The rule about tests, for every role that edits files. */
export const HONEST_TESTS =
  "No test or check is weakened, skipped, deleted or special-cased to make it pass.";

/** The rule about git, for the roles that work on a step. */
export const UNCOMMITTED =
  "Your changes are left in the worktree. Do not commit, stash, push or switch branch: Correx commits.";
