import stringWidth from "string-width";
import { styled } from "../terminal/channel.js";
import { characters, type Frame, type Row, type Span, span, widthOf } from "./row.js";
import type { Terminal } from "./terminal.js";

/** While a frame is drawn the cursor is hidden, and rows do not wrap, so a character that is wider than expected cannot shift them. */
const DRAWING = { begin: "\x1b[?25l\x1b[?7l", end: "\x1b[?7h\x1b[?25h" };
const ERASE_ROW = "\r\x1b[K";
/** Erasing down from the top corner makes tmux copy the screen to its history, so that starts a column in. */
const ERASE_DOWN = `${ERASE_ROW}\x1b[C\x1b[J\r`;
/** On a wider terminal, the two ends of a row would be too far apart to read together. */
const MAX_COLUMNS = 100;

/** A terminal's size. */
export interface Size {
  readonly columns: number;
  readonly rows: number;
}

/** Keeps a frame under a terminal's scrollback, and redraws only the rows that change. */
export class Screen {
  readonly #terminal: Terminal;
  #shown: { readonly lines: readonly string[]; readonly cursor: Frame["cursor"] } | undefined;

  constructor(terminal: Terminal) {
    this.#terminal = terminal;
  }

  /** The room that the view uses. */
  get size(): Size {
    const { columns, rows } = this.#terminal.stdout;
    return { columns: Math.min(columns || 80, MAX_COLUMNS), rows: rows || 24 };
  }

  /** Adds finished lines to the scrollback, and shows a frame under them. It must have fewer rows than the terminal. */
  show({ rows, cursor }: Frame, finished: string): void {
    const lines = rows.map((row) => paintRow(row, this.size.columns, this.#terminal.coloured));
    if (finished === "" && JSON.stringify({ lines, cursor }) === JSON.stringify(this.#shown)) return;
    const start = this.#toTop() + (finished === "" ? "" : ERASE_DOWN + finished);
    const before = finished === "" ? (this.#shown?.lines ?? []) : [];
    const changes = Array.from({ length: Math.max(lines.length, before.length) }, (_, y) =>
      lines[y] === before[y] ? "" : ERASE_ROW + (lines[y] ?? ""),
    );
    const toCursor = `\r${move(changes.length - 1 - cursor.y, "A")}${move(cursor.x, "C")}`;
    this.#terminal.stdout.write(start + DRAWING.begin + changes.join("\n") + toCursor + DRAWING.end);
    this.#shown = { lines, cursor };
  }

  /** Takes the frame away, and prints finished lines in its place. */
  erase(finished: string = ""): void {
    this.#terminal.stdout.write((this.#shown ? this.#toTop() + ERASE_DOWN : "") + finished);
    this.#shown = undefined;
  }

  /** Moves to the frame's first row, also after a resize has made the terminal wrap its rows anew. */
  #toTop(): string {
    if (this.#shown === undefined) return "";
    const { lines, cursor } = this.#shown;
    const { columns } = this.size;
    const heights = lines
      .slice(0, cursor.y)
      .map((line) => Math.max(1, Math.ceil(stringWidth(line) / columns)));
    return `\r${move(
      heights.reduce((sum, height) => sum + height, Math.floor(cursor.x / columns)),
      "A",
    )}`;
  }
}

/** Moves the cursor up (`A`) or right (`C`). A terminal would take 0 for 1. */
function move(cells: number, direction: "A" | "C"): string {
  return cells > 0 ? `\x1b[${cells}${direction}` : "";
}

/** A row as one line of at most `columns`, with its right part at the right edge. */
export function paintRow(row: Row, columns: number, coloured: boolean): string {
  const right = fit(row.right ?? [], columns);
  const left = fit(row.left, columns - widthOf(right));
  const room = columns - widthOf([...left, ...right]);
  const gap = row.ruled ? span("─".repeat(room), "dim") : span(right.length > 0 ? " ".repeat(room) : "");
  return [...left, gap, ...right]
    .map(({ text, style }) => (coloured && style && text ? styled(style, text) : text))
    .join("");
}

/** The start of `spans` in at most `columns`, with an ellipsis if they were cut. */
function fit(spans: readonly Span[], columns: number): readonly Span[] {
  if (widthOf(spans) <= columns) return spans;
  const kept: Span[] = [];
  let room = columns - 1;
  for (const { text, style } of columns > 0 ? spans : []) {
    let start = "";
    for (const character of characters(text)) {
      room -= stringWidth(character);
      if (room < 0) return [...kept, span(`${start}…`, style)];
      start += character;
    }
    kept.push(span(text, style));
  }
  return kept;
}
