import type { Candidate } from "./parse-result.js";

type Fields = Record<string, unknown>;
type Expected = "key" | "colon" | "value" | "comma";
type Frame = { readonly start: number; readonly value: Fields | unknown[]; key: string };

const OBJECT_START = /\{\s*"/g;
/** A key just before an object. On the line above it may be a false start, unless it is a result's own. */
const FIELD_NAME = /[{,]\s*(?:"\w+"\s*: *|"commit"\s*:\s*)$/;
const LITERAL = /true|false|null|-?\d+(?:\.\d+)?(?:[eE][+-]?\d+)?/y;
const ESCAPES: Record<string, string> = {
  n: "\n",
  t: "\t",
  r: "\r",
  '"': '"',
  "'": "'",
  "\\": "\\",
  "/": "/",
};
const EXPECTATIONS: Record<Expected, string> = {
  key: "a key in double quotes",
  colon: "a colon",
  value: "a value",
  comma: 'a comma or a closing bracket (inside a string, write a double quote as \\")',
};

/**
 * The outermost JSON objects in prose. Raw newlines in strings, unknown escapes, trailing commas and `//`
 * comments are let pass. There is no recursion, and no character is read more than a few times.
 */
export function* jsonObjects(text: string): Generator<Candidate> {
  let from = 0;
  for (;;) {
    OBJECT_START.lastIndex = from;
    const start = OBJECT_START.exec(text)?.index;
    if (start === undefined) return;
    const reader = new ObjectReader(text, start);
    const found = reader.read();
    from = reader.resumeAt;
    // What is left of a broken object may hold a whole one, which is a field of it and no result.
    if (!FIELD_NAME.test(text.slice(Math.max(0, start - 80), start))) yield found;
  }
}

class ObjectReader {
  readonly #text: string;
  readonly #root: Fields = Object.create(null);
  readonly #open: Frame[];
  #at: number;
  #expected: Expected = "key";
  /** Where another object may begin inside the last thing read, should that have been the start of one. */
  #suspect: number | undefined;

  constructor(text: string, start: number) {
    this.#text = text;
    this.#open = [{ start, value: this.#root, key: "" }];
    this.#at = start + 1;
  }

  /** Where the search goes on, so that a fragment in prose does not swallow the result after it. */
  get resumeAt(): number {
    return this.#open.length === 0 ? this.#at : (this.#suspect ?? this.#at);
  }

  read(): Candidate {
    for (let frame = this.#open.at(-1); frame; frame = this.#open.at(-1)) {
      this.#skipSpace();
      if (this.#step(frame)) continue;
      const before = this.#text.slice(Math.max(0, this.#at - 40), this.#at);
      const syntaxError = `expected ${EXPECTATIONS[this.#expected]} after ${JSON.stringify(before)}`;
      return { end: this.#at, value: this.#root, syntaxError };
    }
    return { end: this.#at, value: this.#root };
  }

  /** Reads one token, if it is one that may come next. */
  #step(frame: Frame): boolean {
    const char = this.#text[this.#at];
    const inList = Array.isArray(frame.value);
    const first = inList ? "value" : "key";
    if (char === (inList ? "]" : "}") && [first, "comma"].includes(this.#expected)) {
      this.#open.pop();
      this.#pass("comma");
      if (!inList && this.#text[frame.start - 1] === "\n") this.#suspect = frame.start;
      return true;
    }
    if (this.#expected === "comma") return char === "," && this.#pass(first);
    if (this.#expected === "colon") return char === ":" && this.#pass("value");
    if (this.#expected === "value") return this.#value(frame, char);
    if (char !== '"') return false;
    frame.key = this.#string();
    this.#expected = "colon";
    return true;
  }

  #value(frame: Frame, char: string | undefined): boolean {
    let value: unknown;
    if (char === "{" || char === "[") {
      const inner = char === "{" ? Object.create(null) : [];
      this.#open.push({ start: this.#at, value: inner, key: "" });
      this.#pass(char === "{" ? "key" : "value");
      value = inner;
    } else {
      value = char === '"' ? this.#string() : this.#literal();
      if (value === undefined) return false;
      this.#expected = "comma";
    }
    if (Array.isArray(frame.value)) frame.value.push(value);
    else frame.value[frame.key] = value;
    return true;
  }

  #pass(next: Expected): true {
    this.#at += 1;
    this.#expected = next;
    this.#suspect = undefined;
    return true;
  }

  #literal(): unknown {
    LITERAL.lastIndex = this.#at;
    const [word] = LITERAL.exec(this.#text) ?? [];
    if (word === undefined) return undefined;
    this.#at += word.length;
    return /\d/.test(word) ? Number(word) : JSON.parse(word);
  }

  #string(): string {
    const start = this.#at + 1;
    let end = start;
    while (end < this.#text.length && this.#text[end] !== '"') end += this.#text[end] === "\\" ? 2 : 1;
    this.#at = end + 1;
    const raw = this.#text.slice(start, end);
    this.#suspect = raw.trimEnd().endsWith("{") ? start + raw.lastIndexOf("{") : undefined;
    return raw.replace(/\\(?:u([\da-fA-F]{4})|(.))/g, (whole, code, char) =>
      code ? String.fromCharCode(Number.parseInt(code, 16)) : (ESCAPES[char] ?? whole),
    );
  }

  #skipSpace(): void {
    for (;;) {
      while (/\s/.test(this.#text[this.#at] ?? "")) this.#at += 1;
      if (!this.#text.startsWith("//", this.#at)) return;
      this.#at = this.#text.indexOf("\n", this.#at) + 1 || this.#text.length;
    }
  }
}
