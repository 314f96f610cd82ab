import { plainText } from "@correx/workspace";
import type { MarkdownIt, StateBlock, Token } from "markdown-it";
import { splitHeadline, storedText } from "../parsing/stored-text.js";
import type { Edit } from "./item.js";

/** A box, and Kiro's star after it. `[x](…)` and `[x][…]` are links, and `[1]` is a footnote. */
const BOX = /^\[([^\]\d\n]?)\ufe0f?\](?![([:])(\\?\*(?=\s))?/u;
const BOX_IN_LINE = /\[([^\]\d]?)\]/;
const OPEN_BOX = /^\s*(?:[-*+]|\d+[.)])\s+\[ ?\]\s*(\S.*)/;
/** A line that serves as a heading: all bold, or a few words and a colon. */
const LABEL = /^(?:\*\*([^*]{1,80})\*\*:?|([\p{L} ]{1,40}):)$/u;

/** A run of lines, counted from 0, up to but without `to`. */
export interface Lines {
  readonly from: number;
  readonly to: number;
}

/** A heading, with the lines that it rules. */
export interface Section extends Lines {
  readonly title: string;
  readonly depth: number;
  readonly parent: Section | undefined;
}

/** A list item, with the lines of all that is nested in it. */
export interface Entry extends Lines {
  /** Its first line, without the box. */
  readonly text: string;
  /** The number of that line. */
  readonly line: number;
  /** What is in its box: a space if nothing, `x` if checked. Null if it has no box. */
  readonly mark: string | null;
  readonly starred: boolean;
  /** The number that it is listed with, if any. */
  readonly number: string | undefined;
  readonly parent: Entry | undefined;
  readonly section: Section | undefined;
  /** The line, such as `**Notes**`, that introduces its list. */
  readonly label: string | undefined;
}

/** The headings and list items of a Markdown file, outside code and comments. */
export interface Outline {
  readonly sections: readonly Section[];
  /** The list items that have a box and some text. */
  readonly boxes: readonly Entry[];
  /** The line of a code fence or a comment that is never closed, and the boxes that it hides. */
  readonly unclosed?: { readonly line: number; readonly hidden: readonly string[] };
  /** Some lines, less the indentation that they share. */
  text(lines: Lines): string;
  /** The file without these lines. */
  without(taken: readonly Lines[]): string;
  /** The edit that checks a box. */
  check(box: Entry): Edit;
  uncheck(box: Entry): Edit;
}

/** Reads a file's outline. Edits count in `source` as it is, with any byte-order mark and line endings. */
export async function readOutline(source: string): Promise<Outline> {
  const raw = source.split(/\r\r?\n|\r|\n/);
  const starts = [0, ...Array.from(source.matchAll(/\r\r?\n|\r|\n/g), (end) => end.index + end[0].length)];
  const lines = dedent(
    raw.map((line) => spaced(plainText(line).replace(/^\ufeff+/, ""))),
    (line) => !line.startsWith("#"),
  );
  const setBox = ({ line }: Entry, mark: string): Edit => {
    const box = BOX_IN_LINE.exec(raw[line] ?? "");
    const start = (starts[line] ?? 0) + (box ? box.index + 1 : 0);
    return { start, end: start + (box?.[1]?.length ?? 0), text: box ? mark : "" };
  };
  const tokens = (await blockParser()).parse(lines.join("\n"), {});
  return {
    ...structure(tokens, lines),
    unclosed: unclosedIn(tokens, lines),
    text: ({ from, to }) => dedent(lines.slice(from, to)).join("\n"),
    without(taken) {
      const gone = new Uint8Array(lines.length);
      for (const { from, to } of taken) gone.fill(1, from, to);
      return storedText(lines.filter((_, at) => !gone[at]).join("\n")).replace(/\n{3,}/g, "\n\n");
    },
    check: (box) => setBox(box, "x"),
    uncheck: (box) => setBox(box, " "),
  };
}

/** A section or a list item, and those around it, innermost first. */
export function lineage<T extends { readonly parent: T | undefined }>(inner: T | undefined): T[] {
  return inner ? [inner, ...lineage(inner.parent)] : [];
}

function structure(tokens: readonly Token[], lines: readonly string[]): Pick<Outline, "sections" | "boxes"> {
  const sections: (Section & { to: number })[] = [];
  const openSections: typeof sections = [];
  const openEntries: Entry[] = [];
  const boxes: Entry[] = [];
  let label: string | undefined;
  for (const [index, { type, map, level, tag, info }] of tokens.entries()) {
    if (type === "list_item_close") openEntries.pop();
    if (map === null) continue;
    const [from, to] = map;
    if (type === "heading_open" && level === 0) {
      const depth = Number(tag.slice(1));
      for (let last = openSections.at(-1); last && last.depth >= depth; last = openSections.at(-1)) {
        last.to = from;
        openSections.pop();
      }
      const title = splitHeadline(storedText(tokens[index + 1]?.content ?? "")).headline;
      const section = { title, depth, from, to: lines.length, parent: openSections.at(-1) };
      sections.push(section);
      openSections.push(section);
      label = undefined;
    } else if (type === "paragraph_open" && level === 0) {
      const found = LABEL.exec(lines[to - 1]?.trim() ?? "");
      label = found?.[1] ?? found?.[2];
    } else if (type === "list_item_open") {
      const opening = tokens[index + 2]?.type === "inline" ? tokens[index + 2] : undefined;
      const [first = ""] = (opening?.content ?? "").split("\n", 1);
      const box = BOX.exec(first);
      const entry = {
        from,
        to,
        line: opening?.map?.[0] ?? from,
        text: first.slice(box?.[0].length).trim(),
        mark: box && (box[1]?.trim().replace("X", "x") || " "),
        starred: box?.[2] !== undefined,
        number: info || undefined,
        parent: openEntries.at(-1),
        section: openSections.at(-1),
        label,
      };
      openEntries.push(entry);
      if (box && (entry.text !== "" || (lines[entry.line + 1]?.trim() && entry.line + 1 < to)))
        boxes.push(entry);
    }
  }
  return { sections, boxes };
}

function unclosedIn(tokens: readonly Token[], lines: readonly string[]): Outline["unclosed"] {
  const last = tokens.findLast(({ type }) => type === "fence" || type === "comment");
  const [line = 0, to = 0] = last?.map ?? [];
  const end = lines[to - 1] ?? "";
  const closed = last?.type === "comment" ? end.includes("-->") : end.trim().startsWith(last?.markup ?? "");
  if (closed || lines.slice(to).join("").trim() !== "") return undefined;
  return { line, hidden: lines.slice(line, to).flatMap((each) => OPEN_BOX.exec(each)?.[1] ?? []) };
}

/** Only the rules that say where lists and sections begin and end, none of which looks ahead more than once. */
async function blockParser(): Promise<MarkdownIt> {
  const { default: Parser } = await import("markdown-it");
  const rules = ["list", "fence", "code", "heading", "lheading", "hr"];
  const parser = new Parser("zero", { maxNesting: 40 }).enable(rules);
  parser.core.ruler.enableOnly(["block"]);
  parser.block.ruler.before("list", "comment", skipComment, { alt: ["paragraph"] });
  return parser;
}

/** Hides what is commented out. Markdown's own rule for HTML would also hide a list under `<details>`. */
function skipComment(state: StateBlock, first: number, end: number, silent: boolean): boolean {
  const line = (number: number) => state.getLines(number, number + 1, state.blkIndent, false);
  if (!line(first).trimStart().startsWith("<!--")) return false;
  if (silent) return true;
  let last = first;
  while (last + 1 < end && !line(last).includes("-->")) last += 1;
  state.line = last + 1;
  state.push("comment", "", 0).map = [first, state.line];
  return true;
}

/** Text pasted from a page has no-break spaces around its bullets, where Markdown takes only plain ones. */
function spaced(line: string): string {
  return line.replace(/^[\s#*+\d.)-]+/, (start) => start.replace(/[\u00a0\u202f]/g, " "));
}

/** Removes the indentation that the lines share. Lines that do not count are left as they are. */
function dedent(lines: readonly string[], counts: (line: string) => boolean = () => true): string[] {
  let shared = Infinity;
  for (const line of lines) {
    const indent = line.search(/[^ \t]/);
    if (indent !== -1 && counts(line)) shared = Math.min(shared, indent);
  }
  return lines.map((line) => (counts(line) ? line.slice(shared) : line));
}
