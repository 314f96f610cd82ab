import { plainText } from "@correx/workspace";
import stringWidth from "string-width";
import type { Style } from "../terminal/channel.js";

/** Plain text in one style. */
export interface Span {
  readonly text: string;
  readonly style?: Style | undefined;
}

/** One row of the screen. Where it is too long, `left` gives way. */
export interface Row {
  readonly left: readonly Span[];
  readonly right?: readonly Span[];
  /** A line fills the room between the two. */
  readonly ruled?: boolean;
}

/** What the view shows under the scrollback, and where the cursor is in it. */
export interface Frame {
  readonly rows: readonly Row[];
  readonly cursor: { readonly x: number; readonly y: number };
}

/** Makes a span. */
export function span(text: string, style?: Style): Span {
  return { text, style };
}

/** The columns that spans take up. */
export function widthOf(spans: readonly Span[]): number {
  return spans.reduce((sum, { text }) => sum + stringWidth(text), 0);
}

const segmenter = new Intl.Segmenter();
/** A row is looked for in this many code units a column, which is room for the longest emoji. */
const UNITS_PER_COLUMN = 8;

/** A text's characters as a reader counts them. Slow on a long text, so pass only the part that is wanted. */
export function characters(text: string): string[] {
  return Array.from(segmenter.segment(text), ({ segment }) => segment);
}

/** Plain text whose width is known: a tab's is not. */
export function printable(text: string): string {
  return plainText(text).replaceAll("\t", "  ");
}

/** Breaks printable text into rows of at most `width` columns, at spaces where it can. The last row keeps a final space. */
export function wrapRows(text: string, width: number): string[] {
  return text.split("\n").flatMap((line) => {
    const rows: string[] = [];
    let rest = line;
    do {
      const end = rowEnd(rest, Math.max(1, width));
      rows.push(end < rest.length ? rest.slice(0, end).trimEnd() : rest);
      rest = rest.slice(end);
    } while (rest !== "");
    return rows;
  });
}

function rowEnd(text: string, width: number): number {
  let [columns, end, afterSpace] = [0, 0, 0];
  for (const { segment } of segmenter.segment(text.slice(0, (width + 2) * UNITS_PER_COLUMN))) {
    columns += stringWidth(segment);
    if (columns > width && end > 0 && segment !== " ") return afterSpace || end;
    end += segment.length;
    if (segment === " ") afterSpace = end;
  }
  return end;
}
