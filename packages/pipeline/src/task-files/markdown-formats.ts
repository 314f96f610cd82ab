import { splitHeadline, storedText } from "../parsing/stored-text.js";
import { type Edit, type Item, type ItemState, type TaskFormat, type TaskList, wording } from "./item.js";
import { type Entry, lineage, type Outline, type Section } from "./markdown.js";

const SPEC_KIT_ID = /^\**(T\d{3,}[a-z]?)\b[*:.]*\s*/;
const SPEC_KIT_DEPENDENCY = /\bdepends\s+on:?\s+((?:T\d+[a-z]?\b(?:[\s,&+–-]|and\b|through\b|to\b)*)+)/gi;
const MAX_RANGE = 200;
const KIRO_ID = /^\**(\d+(?:\.\d+){1,5}|\d+(?=\.))\.?\**\s+/;
/** Kiro marks a task that is in progress `[-]`, and one that waits its turn `[~]`. */
const KIRO_OPEN_MARKS = "-~";
/** The id is a number, such as `2.5` or `2a`; before a colon it may also be `1-2`, `B2` or `N-1`. */
const TASK_HEADING =
  /^[^\p{L}\d]*(?:Task|Iteration)\s+((?:[a-z]\d*|\d+)(?:[.-]\d+)*(?=\**:)|\d+(?:\.\d+)*[a-z]?)\**(?:\s*[:.–—-](?!\d)|$)\**\s*/iu;
/** A line of an item's own, as `correx plan` prints it. */
const DEPENDS_ON =
  /^(?:[-*+] +)?\*{0,2}depends on\*{0,2}:\*{0,2} *((?:\d[\d.]*(?:[, ]+(?:and +)?|$))+)$\n?/gim;
const STRUCK_OUT = /^~~.+~~(?:\s*[(:–—-].*)?$/;
const FOR_LATER =
  /^(?:[^:]*: *)?(?:optional|future|nice.to.haves?)(?: *$| *(?:[(:/&–—]|-(?![a-z]))| (?:work|tasks|items|steps|ideas|extras|plans|features|enhancements|improvements|considerations)\b)|\((?:optional|future|nice.to.have)\)/i;
const CRITERIA = /^(?:(?:acceptance|success) criteria|definition of done|done when)\b/i;
const FORM =
  /^(?:before (?:you )?(?:fil|submit|open|post)|pre-?(?:flight|submission) check|code of conduct|is there an existing issue)/i;
const FORM_ANSWER =
  /^I(?:['’]ve| have| had| searched| checked| read| agree| confirm| understand| am|['’]m)\b/;
const REPORT =
  /^(?:what happened|describe the (?:bug|solution|problem)|(?:steps |how )?to reproduce|reproduction steps|(?:expected|actual) (?:behaviou?r|results?)|bug description|is your feature request)\b/i;

/** Which format a Markdown file has, or null if it has no items. */
export function markdownFormat({ boxes, sections }: Outline): TaskFormat | null {
  const outer = boxes.filter((box) => enclosingBoxes(box).length === 0);
  const mostly = (id: RegExp) => outer.filter(({ text }) => id.test(text)).length * 2 > outer.length;
  if (mostly(SPEC_KIT_ID)) return "spec-kit";
  if (sections.some(({ title }) => TASK_HEADING.test(title))) return "task-sections";
  if (mostly(KIRO_ID)) return "kiro";
  return boxes.some(({ mark }) => mark === " " || mark === "x") ? "checklist" : null;
}

/** Whether a file's boxes are an issue's form answers and acceptance criteria, rather than work. */
export function isIssue({ boxes, sections }: Outline): boolean {
  const names = [...sections.map(({ title }) => title), ...boxes.map(({ label }) => label ?? "")];
  return (
    names.some((name) => REPORT.test(bare(name))) ||
    boxes.some((box) => isUnder(box, FORM) && FORM_ANSWER.test(box.text)) ||
    boxes.every((box) => isUnder(box, CRITERIA) || isUnder(box, FORM) || FORM_ANSWER.test(box.text))
  );
}

/** A plain checklist. With `everyBox`, acceptance criteria are steps too. */
export function readChecklist(outline: Outline, everyBox: boolean): TaskList {
  const isCriterion = (box: Entry) => !everyBox && isUnder(box, CRITERIA);
  const outer = outline.boxes.filter((box) => enclosingBoxes(box).length === 0);
  const numbers = new Map(outer.map((box, at) => [box, box.number ?? `${at + 1}`]));
  const known = new Set(numbers.values());
  const items = boxItems(outline, (box, read) => {
    const item = { ...withDependencies(read, known), number: numbers.get(box) };
    const batch = box.section?.from ?? -1;
    if (item.state !== "open") return { ...item, batch };
    if (isCriterion(box)) return { ...item, state: { leftOut: "a criterion, not a step" } };
    return isUnder(box, FOR_LATER) ? { ...item, state: { leftOut: "optional" } } : { ...item, batch };
  });
  return {
    format: "checklist",
    items,
    context: outline.without(outline.boxes.filter((b) => !isCriterion(b))),
  };
}

/** spec-kit's tasks.md: `- [ ] T012 [P] [US1] Do this (depends on T003)`. */
export function readSpecKit(outline: Outline): TaskList {
  const items = boxItems(outline, (box, item) => {
    const [prefix = "", id] = SPEC_KIT_ID.exec(box.text) ?? [];
    const rest = box.text.slice(prefix.length);
    const tags = /^(?:\[\w+\]\s*)*/.exec(rest)?.[0] ?? "";
    const text = tags.replace(/\[P\]\s*/, "") + rest.slice(tags.length) || box.text;
    const whole = `${text}\n${below(outline, box)}`;
    const phases = lineage(box.section).filter(({ depth }) => depth > 1);
    return {
      ...item,
      ...wording(whole, parentTitle(box)),
      id,
      heading: phases
        .map(({ title }) => title)
        .reduceRight((all, next) => (all ? `${all} > ${next}` : next), ""),
      dependsOn: specKitIds(Array.from(whole.matchAll(SPEC_KIT_DEPENDENCY), ([, list]) => list).join()),
      batch: tags.includes("[P]") ? (box.section?.from ?? -1) : undefined,
    };
  });
  return { format: "spec-kit", items, context: outline.without(outline.boxes) };
}

/** The tasks.md of Kiro and OpenSpec: `1.` groups `1.1` and `1.2`, which are nested in it or follow it. */
export function readKiro(outline: Outline): TaskList {
  const numbered = new Map<Entry, { id: string; group: Entry | undefined; parts: Entry[] }>();
  const latest = new Map<string, Entry>();
  for (const box of outline.boxes) {
    const id = KIRO_ID.exec(box.text)?.[1];
    const group = id?.includes(".") ? latest.get(id.replace(/\.\d+$/, "")) : undefined;
    if (id === undefined || (!group && enclosingBoxes(box).length > 0)) continue;
    numbered.set(box, { id, group, parts: [] });
    latest.set(id, box);
    if (group) numbered.get(group)?.parts.push(box);
  }
  const texts = new Map<Entry | undefined, string>();
  const optional = new Set<Entry | undefined>();
  const byBox = new Map<Entry, Item>();
  const amend = (box: Entry, item: Item): Item => {
    const found = numbered.get(box);
    if (!found) return item;
    const { id, group, parts } = found;
    const own = outline.text({ from: box.line + 1, to: Math.min(box.to, parts[0]?.from ?? box.to) });
    const above = group ? `${texts.get(group)}\n` : "";
    if (parts.length > 0) texts.set(box, above + storedText(`${box.text}\n${own}`));
    if (box.starred || optional.has(group)) optional.add(box);
    let state = stateOf(box, KIRO_OPEN_MARKS);
    if (state === "open" && optional.has(box)) state = { leftOut: "optional" };
    // A task whose parts are all optional is itself the work.
    if (parts.some(({ starred }) => !starred)) state = "group";
    const title = box.text.replace(KIRO_ID, "");
    const worded = { ...item, ...wording(`${title}\n${own}`, texts.get(group)), id, state };
    const marks = state === "group" && box.mark !== "x" ? [outline.check(box)] : item.marks;
    const made = withDependencies({ ...worded, marks }, latest);
    byBox.set(box, made);
    return made;
  };
  const items = boxItems(outline, amend, KIRO_OPEN_MARKS, (box) => numbered.has(box));
  const leaves = (box: Entry): Item[] => {
    const item = byBox.get(box);
    if (item?.state === "group") return numbered.get(box)?.parts.flatMap(leaves) ?? [];
    return item && !optional.has(box) ? [item] : [];
  };
  const groups = new Map<Item, Item[]>();
  for (const [box, item] of byBox) if (item.state === "group") groups.set(item, leaves(box));
  return { format: "kiro", items, groups, context: outline.without(outline.boxes) };
}

/** The plans of ralphex and superpowers: each `### Task N:` section is one step, and its boxes are its detail. */
export function readTaskSections(outline: Outline): TaskList {
  const isTask = ({ title }: Section) => TASK_HEADING.test(title);
  const holders = new Set(outline.sections.filter(isTask).flatMap(({ parent }) => lineage(parent)));
  const tasks = new Map<Section | undefined, Entry[]>();
  for (const section of outline.sections)
    if (isTask(section) && !holders.has(section)) tasks.set(section, []);
  const strays: Item[] = [];
  for (const box of outline.boxes) {
    const boxes = tasks.get(lineage(box.section).find((section) => tasks.has(section)));
    if (boxes) boxes.push(box);
    else if (box.mark !== "x")
      strays.push({
        ...wording(box.text),
        ...placeOf(box.line),
        state: { leftOut: "in no task" },
        marks: [],
      });
  }
  const sections = outline.sections.filter((section) => tasks.has(section));
  const items = sections.map((section): Item => {
    const boxes = tasks.get(section) ?? [];
    const open = boxes.filter(({ mark }) => mark !== "x");
    const [prefix = "", id] = TASK_HEADING.exec(section.title) ?? [];
    const title = section.title.slice(prefix.length).replace(/\*\*$/, "") || section.title;
    const body = outline.text({ from: section.from + 1, to: section.to });
    const state = boxes.length > 0 && open.length === 0 ? "done" : "open";
    return {
      ...wording(`${title}\n${body}`),
      ...placeOf(section.from),
      id,
      heading: section.parent?.title,
      state: state === "open" && section.title.startsWith("~~") ? { leftOut: "struck out" } : state,
      marks: open.map(outline.check),
      unmarks: boxes.map(outline.uncheck),
    };
  });
  return { format: "task-sections", items: [...items, ...strays], context: outline.without(sections) };
}

/**
 * An item for each box, as `amend` leaves it. A box in an unchecked one is part of that, and is checked with it,
 * unless it `standsAlone`. A box in a checked or a plain item is work of its own, and is told what it belongs to.
 */
function boxItems(
  outline: Outline,
  amend: (box: Entry, item: Item) => Item,
  openMarks = "",
  standsAlone: (box: Entry) => boolean = () => false,
): Item[] {
  const marksOf = new Map<Entry, { marks: Edit[]; unmarks: Edit[] }>();
  return outline.boxes.map((box) => {
    const state = stateOf(box, openMarks);
    const around = standsAlone(box) ? [] : enclosingBoxes(box);
    const holders = around.slice(0, around.findIndex(standsAlone) + 1 || undefined);
    const owners = holders.filter(({ mark }) => mark !== "x");
    const edits = { marks: state === "open" ? [outline.check(box)] : [], unmarks: [outline.uncheck(box)] };
    marksOf.set(box, edits);
    for (const owner of owners) marksOf.get(owner)?.marks.push(...edits.marks);
    for (const holder of holders) marksOf.get(holder)?.unmarks.push(...edits.unmarks);
    return amend(box, {
      ...wording(`${box.text}\n${below(outline, box)}`, parentTitle(box)),
      ...placeOf(box.line),
      heading: box.section?.title,
      state: owners.length > 0 ? "part" : state,
      ...edits,
    });
  });
}

/** Reads the lines such as `Depends on: 1, 2`, and takes them out of the detail if they name only `known` numbers. */
function withDependencies(item: Item, known: { has(number: string): boolean }): Item {
  const stated = Array.from(item.detail.matchAll(DEPENDS_ON), ([, list]) => list).join();
  const numbers = stated.match(/\d+(?:\.\d+)*/g);
  if (!numbers) return item;
  const dependsOn = numbers.filter((number) => known.has(number));
  const unknown = numbers.filter((number) => !known.has(number));
  const detail = unknown.length > 0 ? item.detail : item.detail.replace(DEPENDS_ON, "").trim();
  return { ...item, dependsOn, unknown, detail };
}

function stateOf({ mark, text, starred }: Entry, openMarks: string): ItemState {
  if (mark === "x") return "done";
  if (mark !== " " && !(mark && openMarks.includes(mark))) return { leftOut: `marked [${mark}]` };
  if (STRUCK_OUT.test(text.slice(0, 2_000))) return { leftOut: "struck out" };
  return starred ? { leftOut: "optional" } : "open";
}

/** The ids in `T001, T004-T006`. */
function specKitIds(list: string): string[] {
  const ids = new Set<string>();
  for (const [, first = "", letter, last] of list.matchAll(
    /T(\d+)([a-z]?)\b(?:\s*(?:[–-]|through|to)\s*T(\d+))?/gi,
  )) {
    ids.add(`T${first}${letter}`);
    if (last === undefined) continue;
    ids.add(`T${last}`);
    for (
      let next = Number(first) + 1;
      next < Math.min(Number(last), Number(first) + MAX_RANGE, 1e9);
      next += 1
    ) {
      ids.add(`T${String(next).padStart(first.length, "0")}`);
    }
  }
  return [...ids];
}

function isUnder({ section, label }: Entry, name: RegExp): boolean {
  return [label ?? "", ...lineage(section).map(({ title }) => title)].some((title) => name.test(bare(title)));
}

/** A heading without the number, emoji and emphasis around its words. */
function bare(title: string): string {
  return title.replace(/^\P{L}+/u, "").replace(/[^\p{L})]+$/u, "");
}

function enclosingBoxes({ parent }: Entry): Entry[] {
  return lineage(parent).filter(({ mark }) => mark !== null);
}

function below(outline: Outline, { line, to }: Entry): string {
  return outline.text({ from: line + 1, to });
}

function parentTitle({ parent }: Entry): string {
  return splitHeadline(storedText(parent?.text.slice(0, 1_000) ?? "")).headline;
}

function placeOf(line: number): Pick<Item, "place"> {
  return { place: `line ${line + 1}` };
}
