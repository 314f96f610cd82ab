import { plainText } from "@correx/workspace";
import { characters } from "./row.js";

/** The most that a question or a note can hold. */
export const MAX_LINE_CHARS = 65_536;
const MAX_HISTORY = 100;
const LONGEST_CHARACTER = 64;

/** A line being typed, with the keys of a shell and a history. */
export class LineEditor {
  #before = "";
  #after = "";
  #cut = "";
  #history: string[] = [];
  /** How many lines back in the history, and what was being typed before going there. */
  #recall = { back: 0, draft: "" };

  /** The text on each side of the cursor. */
  get sides(): readonly [before: string, after: string] {
    return [this.#before, this.#after];
  }

  get text(): string {
    return this.#before + this.#after;
  }

  /** Adds text at the cursor. Returns false, and adds none of it, if the line would grow too long. */
  insert(text: string): boolean {
    const plain = plainText(text);
    if (this.text.length + plain.length > MAX_LINE_CHARS) return false;
    this.#before += plain;
    return true;
  }

  /** Acts on a key, named as in `ctrl-a`. Any other than an editing key is ignored. */
  press(key: string): void {
    EDITS[key]?.(this);
  }

  /** Empties the line into the history, and returns it. */
  take(): string {
    const line = this.text;
    if (line !== this.#history.at(-1)) this.#history = [...this.#history, line].slice(-MAX_HISTORY);
    this.#recall = { back: 0, draft: "" };
    this.#put("", 0);
    return line;
  }

  move(reach: Reach): void {
    this.#put(this.text, this.#before.length + reach(this.#before, this.#after));
  }

  /** Removes text. With `keep`, `paste` brings it back. */
  remove(reach: Reach, keep = false): void {
    const { text } = this;
    const at = this.#before.length;
    const other = at + reach(this.#before, this.#after);
    const [from, to] = [Math.min(at, other), Math.max(at, other)];
    if (keep && from < to) this.#cut = text.slice(from, to);
    this.#put(text.slice(0, from) + text.slice(to), from);
  }

  paste(): void {
    this.insert(this.#cut);
  }

  /** Goes one line back in the history, or one forward. */
  recall(step: 1 | -1): void {
    const back = this.#recall.back + step;
    if (back < 0 || back > this.#history.length) return;
    const draft = this.#recall.back === 0 ? this.text : this.#recall.draft;
    const line = back === 0 ? draft : (this.#history.at(-back) ?? "");
    this.#recall = { back, draft };
    this.#put(line, line.length);
  }

  #put(text: string, cursor: number): void {
    [this.#before, this.#after] = [text.slice(0, cursor), text.slice(cursor)];
  }
}

/** How far a key reaches from the cursor, in code units. To the left is negative. */
type Reach = (before: string, after: string) => number;

const characterLeft: Reach = (before) => -(characters(before.slice(-LONGEST_CHARACTER)).at(-1)?.length ?? 0);
const characterRight: Reach = (_, after) => characters(after.slice(0, LONGEST_CHARACTER))[0]?.length ?? 0;
const wordLeft: Reach = (before) => {
  const words = before.trimEnd();
  return Math.max(words.lastIndexOf(" "), words.lastIndexOf("\n")) + 1 - before.length;
};
const wordRight: Reach = (_, after) => /^\s*\S*/.exec(after)?.[0].length ?? 0;
const start: Reach = (before) => -before.length;
const end: Reach = (_, after) => after.length;

const BINDINGS: [keys: string, edit: (editor: LineEditor) => void][] = [
  ["left ctrl-b", (editor) => editor.move(characterLeft)],
  ["right ctrl-f", (editor) => editor.move(characterRight)],
  ["ctrl-left alt-left alt-b", (editor) => editor.move(wordLeft)],
  ["ctrl-right alt-right alt-f", (editor) => editor.move(wordRight)],
  ["home ctrl-a", (editor) => editor.move(start)],
  ["end ctrl-e", (editor) => editor.move(end)],
  ["backspace", (editor) => editor.remove(characterLeft)],
  ["delete ctrl-d", (editor) => editor.remove(characterRight)],
  ["ctrl-w alt-backspace", (editor) => editor.remove(wordLeft, true)],
  ["alt-d", (editor) => editor.remove(wordRight, true)],
  ["ctrl-u", (editor) => editor.remove(start, true)],
  ["ctrl-k", (editor) => editor.remove(end, true)],
  ["ctrl-y", (editor) => editor.paste()],
  ["alt-return", (editor) => editor.insert("\n")],
  ["up ctrl-p", (editor) => editor.recall(1)],
  ["down ctrl-n", (editor) => editor.recall(-1)],
];
const EDITS = Object.fromEntries(
  BINDINGS.flatMap(([keys, edit]) => keys.split(" ").map((key) => [key, edit])),
);
