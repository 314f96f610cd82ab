import { shorten } from "@correx/events/text";

/** The longest title that a person may give a step. */
export const MAX_TITLE_LENGTH = 2000;

/** Text on one line of at most `max` characters, never cut inside one. */
export function clip(text: string, max: number): string {
  // Bounds the work on a huge text; no grapheme that matters is longer than this allows.
  const line = text
    .trimStart()
    .slice(0, max * 8)
    .replace(/[\s\p{Cc}]+/gu, " ")
    .trim();
  return shorten(line, max).replace(/ …$/, "…");
}

/** A commit id as people read it. */
export function shortHash(commit: string): string {
  return commit.slice(0, 7);
}

/** A task's first line, without its front matter and Markdown marks. For JSON, its first title or description. */
export function titleOf(task: string): string {
  const text = task.trimStart();
  const field =
    /^\{\s*"/.test(text) && /"(?:title|description)"\s*:\s*"((?:[^"\\]|\\.){1,200})/.exec(text)?.[1];
  if (field) return clip(field.replace(/\\[nrt]/g, " ").replace(/\\(["\\/])/g, "$1"), 72);
  const [line = ""] = text.replace(/^---\n\w+:.{0,2000}?\n---\n+(?=\S)/s, "").split("\n", 1);
  return clip(line.replace(/^(#{1,6}\s+|([-*+]|\d+[.)])\s+\[[ xX]\]\s*)/, ""), 72);
}

/** The last few lines of a program's output, on one line. */
export function lastLines(output: string, count = 3): string {
  const lines = output
    .split("\n")
    .filter((line) => line.trim() !== "")
    .slice(-count);
  return clip(lines.join(" / "), count * 100) || "it printed nothing.";
}

/** Quotes a name, where it needs that, for a command that a person is told to paste. */
export function shellWord(text: string): string {
  return /^[\w@%+=:,./-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;
}
