import { closeSync, mkdirSync, openSync, writeFileSync } from "node:fs";
import { dirname, join, parse } from "node:path";
import { plainText } from "./plain-text.js";

const HEAD_CHARS = 16 * 1024 * 1024;
const TAIL_CHARS = 1024 * 1024;
/** A line this long is written without waiting for its end. */
const MAX_HELD_CHARS = 1024 * 1024;

type Channel = "stdin" | "stdout" | "stderr";

/** A file of what a program was sent and printed: its beginning, and past the cap only its end. */
export class Transcript {
  readonly #file: number;
  readonly #tail = new TextTail(TAIL_CHARS);
  readonly #hide: ((text: string) => string) | undefined;
  /** Unfinished lines, which may end in half a secret. */
  readonly #held = new Map<Channel, string>();
  #room = HEAD_CHARS;
  #channel: Channel | undefined;
  #atLineStart = true;

  constructor(path: string, hide?: (text: string) => string) {
    this.#hide = hide;
    mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
    this.#file = openNew(path);
  }

  add(channel: Channel, text: string): void {
    const all = (this.#held.get(channel) ?? "") + text;
    const waits = this.#hide && channel !== "stdin" && all.length < MAX_HELD_CHARS;
    const end = waits ? all.lastIndexOf("\n") + 1 : all.length;
    this.#held.set(channel, all.slice(end));
    this.#append(channel, all.slice(0, end));
  }

  #append(channel: Channel, lines: string): void {
    const text = this.#hide ? this.#hide(plainText(lines)) : lines;
    if (text === "") return;
    if (channel !== this.#channel) this.#keep(this.#heading(channel));
    this.#channel = channel;
    this.#keep(text);
    this.#atLineStart = text.endsWith("\n");
  }

  close(ending: string): void {
    for (const [channel, rest] of this.#held) this.#append(channel, rest);
    const { droppedChars, text } = this.#tail;
    if (droppedChars > 0) this.#write(`--- ${droppedChars} characters left out\n`);
    this.#write(text + this.#heading(ending));
    try {
      closeSync(this.#file);
    } catch {
      // As in #write.
    }
  }

  #heading(title: string): string {
    return `${this.#atLineStart ? "" : "\n"}--- ${title}\n`;
  }

  #keep(text: string): void {
    const room = this.#room;
    if (room > 0) {
      this.#write(text.slice(0, room));
      this.#room -= text.length;
      if (this.#room <= 0) this.#write("\n--- transcript capped: only the end of the rest is kept\n");
    }
    if (text.length > room) this.#tail.add(text.slice(Math.max(0, room)));
  }

  #write(text: string): void {
    try {
      writeFileSync(this.#file, plainText(text));
    } catch {
      // A full disk should cost the transcript, not the work that it describes.
    }
  }
}

function openNew(path: string): number {
  const { dir, name, ext } = parse(path);
  for (let copy = 1; ; copy += 1) {
    try {
      return openSync(copy === 1 ? path : join(dir, `${name}.${copy}${ext}`), "wx", 0o600);
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "EEXIST") throw error;
    }
  }
}

/** Keeps the end of a stream of text in bounded memory. */
export class TextTail {
  readonly #maxChars: number;
  readonly #pieces: string[] = [];
  #keptChars = 0;
  #seenChars = 0;

  constructor(maxChars: number) {
    this.#maxChars = maxChars;
  }

  add(text: string): void {
    this.#seenChars += text.length;
    this.#keptChars += text.length;
    this.#pieces.push(text);
    if (this.#keptChars <= 2 * this.#maxChars) return;
    let dropped = 0;
    for (const piece of this.#pieces) {
      if (this.#keptChars - piece.length < this.#maxChars) break;
      this.#keptChars -= piece.length;
      dropped += 1;
    }
    this.#pieces.splice(0, dropped);
  }

  /** How many characters came before the part that is kept. */
  get droppedChars(): number {
    return Math.max(0, this.#seenChars - this.#maxChars);
  }

  get text(): string {
    const kept = this.#pieces.join("");
    if (this.droppedChars === 0) return kept;
    return kept.slice(kept.length - this.#maxChars).replace(/^[\udc00-\udfff]/, "");
  }
}
