import { formatClock } from "@correx/control";
import type { StoredEvent } from "@correx/events";
import { progressLine, type RunView } from "@correx/pipeline";
import { type Style, styled } from "../terminal/channel.js";
import { PlainStream } from "../terminal/plain-stream.js";
import { progressStyle } from "../terminal/progress.js";
import { printable, type Row, type Span, span, widthOf, wrapRows } from "./row.js";

const REPLY_INDENT = span("  ");
/** Past this many rows, lines are no longer held back for an answer. */
const MAX_HELD_ROWS = 200;

/** The finished lines above the frame. While an answer streams in, other lines wait, so that it stays in one piece. */
export class Scrollback {
  readonly #columns: () => number;
  readonly #coloured: boolean;
  readonly #onChange: () => void;
  #finished: string[] = [];
  #reply: { readonly stream: PlainStream; tail: string; readonly held: string[] } | undefined;

  constructor(columns: () => number, coloured: boolean, onChange: () => void) {
    this.#columns = columns;
    this.#coloured = coloured;
    this.#onChange = onChange;
  }

  /** The row of the answer that is still growing. */
  get replyRow(): Row | null {
    return this.#reply ? { left: [REPLY_INDENT, span(this.#reply.tail), span("…", "dim")] } : null;
  }

  /** Hands over, once, the text that is ready to be printed. */
  take(): string {
    return this.#finished
      .splice(0)
      .map((row) => `${row}\n`)
      .join("");
  }

  /** Adds text, wrapped to stand beside its label. */
  say(text: string, style?: Style, label: Span = REPLY_INDENT): void {
    const held = this.#reply?.held;
    const target = held && held.length < MAX_HELD_ROWS ? held : this.#finished;
    for (const row of this.#rows(text, style, label)) target.push(row);
    this.#onChange();
  }

  /** Adds an event's line, if it has one. */
  progress(event: StoredEvent, view: RunView): void {
    const line = progressLine(event, view);
    if (line === undefined) return;
    this.say(line, progressStyle(line), span(`${formatClock(event.metadata.timestamp)}  `, "dim"));
  }

  beginReply(): void {
    this.#reply = { stream: new PlainStream(), tail: "", held: [] };
    this.#onChange();
  }

  /** Adds a piece of the answer. Each row that it fills is finished. */
  stream(piece: string): void {
    const reply = this.#reply;
    if (reply === undefined) return;
    const rows = wrapRows(reply.tail + printable(reply.stream.push(piece)), this.#room(REPLY_INDENT));
    reply.tail = rows.pop() ?? "";
    this.#finished = this.#finished.concat(rows.map((row) => REPLY_INDENT.text + row));
    this.#onChange();
  }

  /** Finishes the answer, with any last words, and lets the lines that waited follow it. */
  endReply(...lastWords: readonly Span[]): void {
    const reply = this.#reply;
    if (reply === undefined) return;
    this.#reply = undefined;
    const tail = reply.tail + reply.stream.end();
    for (const { text, style } of [span(tail), ...lastWords]) if (text.trim() !== "") this.say(text, style);
    this.#finished.push(...reply.held);
    this.#onChange();
  }

  #rows(text: string, style: Style | undefined, label: Span): string[] {
    const paint = (part: Span): string =>
      this.#coloured && part.style ? styled(part.style, part.text) : part.text;
    const indent = " ".repeat(widthOf([label]));
    return wrapRows(printable(text), this.#room(label)).map(
      (row, place) => (place === 0 ? paint(label) : indent) + paint(span(row, style)),
    );
  }

  #room(label: Span): number {
    return Math.max(10, this.#columns() - widthOf([label]) - 1);
  }
}
