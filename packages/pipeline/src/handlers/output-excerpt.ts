import { shorten, tail } from "@correx/events/text";
import { plainText } from "@correx/workspace";
import { storedText } from "../parsing/stored-text.js";

const MAX_CHARS = 8_000;
const HEAD_CHARS = 800;
const FAILURE_CHARS = 5_000;
const MAX_LINE_CHARS = 400;
/** What a mark of a cut may take. */
const MARK_CHARS = 40;
const LINES_BEFORE = 2;
const LINES_AFTER = 25;
const MAX_FRAMES = 3;

/** Lines of tests that passed, whatever their names say, and warnings. They end a failure's report. */
const HARMLESS =
  /^\s*(?:ok\b|[✓✔√○]|PASS\b|--- PASS|# Subtest|\d+:\d+\s+warning\s)|\.\.\. (?:ok|ignored)$|\sPASSED\b/;
/** How test runners, linters and compilers begin to report a failure. */
const FAILURE =
  /^\s*(?:not ok\b|[✖✕✗×✘]|● (?!Console)|(?:--- )?FAIL|\d+:\d+\s+error\s|---- .+ ----$|error(?:\[\w+\])?:|E {3})|\bFAILED\b|\bpanicked at\b|\bAssertionError\b|: error\b|\berror TS\d/;
/** Words that a passing test may log too, so these lines get little room beside failures. `#` begins a name in TAP. */
const SUSPECT = /^(?!# ).*(?:error|exception|\bfail(?:ed|ure)?|\bfatal|\bpanic|\btraceback)\b/i;
const FRAME = /^\s+(?:at |\d+: \S)|\(node:[\w/]+:\d+:\d+\)$/;
/** A linter names a file once, above its findings. */
const FILE_NAME = /^\S.*\.\w+$/;
const FINDING = /^\s+\d+:\d+\s/;

interface Line {
  readonly number: number;
  readonly text: string;
}

/** Lines by their numbers, within a budget that also pays for the marks between them. */
class Selection {
  readonly lines: Map<number, string> = new Map();
  size = 0;

  add({ number, text }: Line, budget: number): boolean {
    if (this.lines.has(number)) return true;
    const size =
      this.size +
      text.length +
      1 +
      (this.lines.has(number - 1) || this.lines.has(number + 1) ? 0 : MARK_CHARS);
    if (size > budget) return false;
    this.lines.set(number, text);
    this.size = size;
    return true;
  }
}

/** The first lines that match a pattern, each with a few lines before it and the report that follows it. */
class Reports {
  readonly #found: Line[][] = [];
  readonly #start: RegExp;
  #size = 0;
  #remaining = 0;
  #frames = 0;

  constructor(start: RegExp) {
    this.#start = start;
  }

  see(line: Line, before: readonly Line[]): void {
    if (this.#size > FAILURE_CHARS * 10) return;
    if (HARMLESS.test(line.text)) this.#remaining = 0;
    else if (FRAME.test(line.text)) {
      if (this.#remaining > 0 && ++this.#frames <= MAX_FRAMES) this.#keep(line);
    } else if (this.#start.test(line.text)) {
      this.#found.push([]);
      for (const each of [line, ...before]) this.#keep(each);
      [this.#remaining, this.#frames] = [LINES_AFTER, 0];
    } else if (this.#remaining-- > 0) this.#keep(line);
  }

  /** The first reports whole, in most of the room; then the first lines of the others; then whatever still fits. */
  addTo(selection: Selection, budget: number): void {
    const lines = this.#found.flat();
    lines.every((line) => selection.add(line, budget - FAILURE_CHARS / 4));
    this.#found.every(([first]) => first && selection.add(first, budget));
    lines.every((line) => selection.add(line, budget));
  }

  #keep(line: Line): void {
    this.#found.at(-1)?.push(line);
    this.#size += line.text.length + 1;
  }
}

/**
 * Collects a program's output, of any length, in bounded memory. Of a long one it keeps the head, the lines that
 * report failures, and the tail, and marks each cut.
 */
export class OutputExcerpt {
  /** All of it, for as long as it is short. */
  #whole: string | null = "";
  #unfinished = "";
  #count = 0;
  #fileName: Line | undefined;
  #last: Line[] = [];
  readonly #head = new Selection();
  readonly #failures = new Reports(FAILURE);
  readonly #suspects = new Reports(SUSPECT);

  /** Takes the next piece, which may end anywhere in a line. */
  add(text: string): void {
    const lines = (this.#unfinished + text).split("\n");
    const rest = lines.pop() ?? "";
    // An endless line keeps its two ends, which are too long together to pass for a short output.
    this.#unfinished =
      rest.length > MAX_CHARS * 8 ? rest.slice(0, MAX_CHARS * 4) + rest.slice(-MAX_CHARS * 4) : rest;
    for (const line of lines) this.#addLines(line);
  }

  /** Ends the output, and gives it as plain text of at most 8,000 characters. */
  text(): string {
    if (this.#unfinished !== "") this.add("\n");
    if (this.#whole !== null) return storedText(this.#whole);
    const kept = new Selection();
    for (const [number, text] of this.#head.lines) kept.add({ number, text }, Infinity);
    this.#failures.addTo(kept, HEAD_CHARS + FAILURE_CHARS);
    const left = kept.size > this.#head.size ? kept.size + FAILURE_CHARS / 4 : Infinity;
    this.#suspects.addTo(kept, Math.min(left, HEAD_CHARS + FAILURE_CHARS));
    const room = Math.min(MAX_CHARS - MARK_CHARS, Math.max(kept.size + 2_000, MAX_CHARS * 0.75));
    this.#last.toReversed().every((line) => kept.add(line, room));
    const lines = [...kept.lines].sort(([a], [b]) => a - b);
    const marked = lines.flatMap(([number, text], at) => {
      const gap = number - (lines[at - 1]?.[0] ?? 0) - 1;
      return gap > 0
        ? [`[… ${gap.toLocaleString("en-US")} line${gap === 1 ? "" : "s"} left out …]`, text]
        : text;
    });
    return storedText(marked.join("\n"));
  }

  /** A progress bar's carriage returns make several lines of one. */
  #addLines(printed: string): void {
    for (const whole of plainText(printed.replace(/\r$/, "")).split("\n")) {
      if (this.#whole !== null)
        this.#whole = this.#whole.length + whole.length > MAX_CHARS ? null : `${this.#whole}${whole}\n`;
      const line = { number: ++this.#count, text: shortened(whole) };
      if (this.#head.lines.size === line.number - 1) this.#head.add(line, HEAD_CHARS);
      const finding = FINDING.test(line.text) && this.#fileName;
      const before = finding ? [finding] : this.#last.slice(-LINES_BEFORE).reverse();
      this.#failures.see(line, before);
      this.#suspects.see(line, before);
      if (FILE_NAME.test(line.text)) this.#fileName = line;
      if (this.#last.push(line) > 400) this.#last = this.#last.slice(-200);
    }
  }
}

/** The excerpt of an output that is already at hand. */
export function excerptOf(output: string): string {
  const excerpt = new OutputExcerpt();
  excerpt.add(output);
  return excerpt.text();
}

function shortened(line: string): string {
  if (line.length <= MAX_LINE_CHARS) return line;
  return `${shorten(line, MAX_LINE_CHARS - 130).slice(0, -1)}[… part of the line left out …]${tail(line, 100)}`;
}
