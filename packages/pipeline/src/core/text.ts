import { shorten } from "@correx/events/text";

export { formatDuration as duration, formatMoney as dollars, plural as counted } from "@correx/events/text";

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

/** A task's first line, without its Markdown marks. */
export function titleOf(task: string): string {
  const [line = ""] = task.trimStart().split("\n", 1);
  return clip(line.replace(/^(#{1,6}\s+|([-*+]|\d+[.)])\s+\[[ xX]\]\s*)/, ""), 72);
}
