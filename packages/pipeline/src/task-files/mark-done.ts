import type { RunSpec, TaskSource } from "../core/contract/run-spec.js";
import { type Edit, grouped, type Item, type TaskList } from "./item.js";
import { readAs } from "./read-task.js";

/** What marking needs of a run. */
export type MarkedRun = Pick<RunSpec, "task" | "checklist" | "source">;

/** Of the items to mark, how many a file now has as done; and how many others it has as open again. */
export interface Marked {
  readonly count: number;
  readonly reopened: number;
}

type Key = (item: Item) => string;

/** Ways to know an item again beyond doubt. Marks in its text do not count, as they change. */
const SURE_KEYS: readonly Key[] = [
  ({ id, title, heading, detail }) =>
    JSON.stringify([id, title, heading, detail.slice(0, 2_000).replace(/\[.?\]/g, "")]),
  ({ id, title, heading }) => JSON.stringify([id, title, heading]),
];
const BY_ID: Key = ({ id }) => id ?? "";
/** These also know one that has moved, or has been reworded. */
const KEYS: readonly Key[] = [...SURE_KEYS, ({ title }) => title, BY_ID];

/**
 * A task file's text with the items of some steps marked done, those of `undone` open again, and nothing else
 * changed. The file may have been edited since the run read it.
 */
export async function markDone(
  text: string,
  run: MarkedRun,
  steps: readonly number[],
  undone: readonly number[] = [],
): Promise<Marked & { text: string }> {
  const source = run.source ?? { format: "text" };
  const [before, now] = await Promise.all([readAs(source, run.task), readAs(source, text)]);
  if (!before || !now) return { text, count: 0, reopened: 0 };
  const original = itemsOfSteps(before.items, run);
  const itemsOf = (numbers: readonly number[]) => numbers.flatMap((number) => original[number - 1] ?? []);
  const reopen = new Map(itemsOf(undone).map((item) => [item, item]));
  return withMarks(text, now, matcher(before.items, now.items, KEYS), itemsOf(steps), reopen);
}

/** `edited`, with the marks that `marked` has changed in `base`. Null if that is not all it changed, and false if one of those items is now another. */
export async function carryMarks(
  source: Pick<TaskSource, "format" | "tag">,
  [base, marked, edited]: readonly [string, string, string],
): Promise<string | false | null> {
  const [before, after, now] = await Promise.all(
    [base, marked, edited].map((text) => readAs(source, text).catch(() => null)),
  );
  if (!before || !after || !now) return null;
  const isDone = (item?: Item) => item?.state === "done";
  const done = before.items.filter((item, at) => !isDone(item) && isDone(after.items[at]));
  const undone = new Map<Item, Item>();
  for (const [at, item] of before.items.entries()) {
    const open = after.items[at];
    if (open && isDone(item) && !isDone(open)) undone.set(item, open);
  }
  const find = matcher(before.items, now.items, SURE_KEYS);
  if (withMarks(base, before, (item) => item, done, undone).text !== marked) return null;
  return [...done, ...undone.keys()].every(find) && withMarks(edited, now, find, done, undone).text;
}

/**
 * Marks some items and opens others, each as `find` finds it in `now`, which was read from `text`.
 * `undone` gives each of the others as it reads when it is open.
 */
function withMarks(
  text: string,
  now: TaskList,
  find: (item: Item) => Item | undefined,
  done: readonly Item[],
  undone: ReadonlyMap<Item, Item>,
): Marked & { text: string } {
  const found = new Set(done.flatMap((item) => find(item) ?? []));
  const edits = [...found].flatMap(({ state, marks }) => (state === "done" ? [] : marks));
  const reopened = new Set<Item>();
  for (const [item, open] of undone) {
    const present = find(item);
    if (present?.state !== "done" || found.has(present)) continue;
    reopened.add(present);
    edits.push(...reopening(present, open));
  }
  const isDone = (item: Item) => found.has(item) || item.state === "done";
  for (const [group, parts] of now.groups ?? []) {
    if (parts.some((part) => reopened.has(part))) edits.push(...(group.unmarks ?? []).slice(0, 1));
    else if (parts.some((part) => found.has(part)) && parts.every(isDone)) edits.push(...group.marks);
  }
  const count = [...found].filter(({ state, marks }) => state === "done" || marks.length > 0).length;
  return { text: applied(text, edits), count, reopened: reopened.size };
}

/** Opens those parts of a done item that are open in `open`. If its parts are no longer as many, only the item itself. */
function reopening({ unmarks = [] }: Item, open: Item): Edit[] {
  if (unmarks.length !== open.unmarks?.length) return unmarks.slice(0, 1);
  const marked = new Set(open.marks.map(({ start }) => start));
  return unmarks.filter((_, at) => marked.has(open.unmarks?.[at]?.start ?? -1));
}

/** The item that each step was made of. Steps that read alike are in the order of their items. */
function itemsOfSteps(items: readonly Item[], { checklist }: MarkedRun): (Item | undefined)[] {
  const key = (id: string | undefined, title: string, heading = "") =>
    JSON.stringify([id || "", title, heading]);
  const open = grouped(items.filter(({ state }) => state === "open").reverse(), (item) =>
    key(item.id, item.title, item.heading),
  );
  return (checklist ?? []).map((step) => open.get(key(step.sourceId, step.title, step.heading))?.pop());
}

/** Finds an item in the file as it is now. Among items that read alike it goes by order, if they are still as many. */
function matcher(
  before: readonly Item[],
  now: readonly Item[],
  keys: readonly Key[],
): (item: Item) => Item | undefined {
  const matches = new Map<Item | undefined, Item>();
  const taken = new Set<Item>();
  const match = (key: Key) => {
    const candidates = grouped(
      now.filter((item) => !taken.has(item)),
      key,
    );
    for (const [name, alike] of grouped(
      before.filter((item) => !matches.has(item)),
      key,
    )) {
      const found = candidates.get(name) ?? [];
      if (name === "" || found.length !== alike.length) continue;
      for (const [nth, item] of found.entries()) {
        matches.set(alike[nth], item);
        taken.add(item);
      }
    }
  };
  // A file with no title in common is another plan that uses the same ids.
  for (const key of keys) if (key !== BY_ID || matches.size > 0) match(key);
  return (item) => matches.get(item);
}

function applied(text: string, edits: readonly Edit[]): string {
  const distinct = new Map(edits.map((edit) => [edit.start, edit]));
  let [result, from] = ["", 0];
  for (const edit of [...distinct.values()].sort((a, b) => a.start - b.start)) {
    result += text.slice(from, edit.start) + edit.text;
    from = edit.end;
  }
  return result + text.slice(from);
}
