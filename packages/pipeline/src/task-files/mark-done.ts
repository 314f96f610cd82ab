import type { RunSpec, TaskSource } from "../core/contract/run-spec.js";
import { type Edit, grouped, type Item, type TaskList } from "./item.js";
import { readAs } from "./read-task.js";

/** What marking needs of a run. */
export type MarkedRun = Pick<RunSpec, "task" | "checklist" | "source">;

type Key = (item: Item) => string;

/** Ways to know an item again, from the surest. Marks in its text do not count, as they change. */
const KEYS: readonly Key[] = [
  ({ id, title, heading, detail }) =>
    JSON.stringify([id, title, heading, detail.slice(0, 2_000).replace(/\[.?\]/g, "")]),
  ({ id, title, heading }) => JSON.stringify([id, title, heading]),
  ({ title }) => title,
];

/**
 * A task file's text with the items of some steps marked done, those of `undone` open again, and nothing else
 * changed. The file may have been edited since the run read it. `count` is how many of the first it now has as done.
 */
export async function markDone(
  text: string,
  run: MarkedRun,
  steps: readonly number[],
  undone: readonly number[] = [],
): Promise<{ text: string; count: number }> {
  const source = run.source ?? { format: "text" };
  const [before, now] = await Promise.all([readAs(source, run.task), readAs(source, text)]);
  if (!before || !now) return { text, count: 0 };
  const original = itemsOfSteps(before.items, run);
  const itemsOf = (numbers: readonly number[]) => numbers.map((number) => original[number - 1]);
  return withMarks(text, now, matcher(before.items, now.items), itemsOf(steps), itemsOf(undone));
}

/** `edited`, with the marks that `marked` has changed in `base`. Null if that is not all it changed, or if one of those items is gone. */
export async function carryMarks(
  source: Pick<TaskSource, "format" | "tag">,
  [base, marked, edited]: readonly [string, string, string],
): Promise<string | null> {
  const [before, after, now] = await Promise.all(
    [base, marked, edited].map((text) => readAs(source, text).catch(() => null)),
  );
  if (!before || !after || !now) return null;
  const isDone = (item?: Item) => item?.state === "done";
  const done = before.items.filter((item, at) => !isDone(item) && isDone(after.items[at]));
  const undone = before.items.filter((item, at) => isDone(item) && !isDone(after.items[at]));
  const find = matcher(before.items, now.items);
  const onlyMarks = withMarks(base, before, (item) => item, done, undone).text === marked;
  return onlyMarks && [...done, ...undone].every(find)
    ? withMarks(edited, now, find, done, undone).text
    : null;
}

/** Marks some items and opens others, each as `find` finds it in `now`, which was read from `text`. */
function withMarks(
  text: string,
  now: TaskList,
  find: (item: Item | undefined) => Item | undefined,
  done: readonly (Item | undefined)[],
  undone: readonly (Item | undefined)[],
): { text: string; count: number } {
  const found = new Set(done.flatMap((item) => find(item) ?? []));
  const isDone = (item: Item) => found.has(item) || item.state === "done";
  const groups = (now.groups ?? []).filter(
    ({ parts }) => parts.some((part) => found.has(part)) && parts.every(isDone),
  );
  const edits = [...[...found].filter(({ state }) => state !== "done"), ...groups].flatMap(
    ({ marks }) => marks,
  );
  const reopened = undone.flatMap((item) => find(item) ?? []);
  edits.push(...reopened.flatMap(({ state, unmarks = [] }) => (state === "done" ? unmarks : [])));
  const count = [...found].filter(({ state, marks }) => state === "done" || marks.length > 0).length;
  return { text: applied(text, edits), count };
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
): (item: Item | undefined) => Item | undefined {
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
  KEYS.forEach(match);
  // A reworded item is known by its id; but a file with no title in common is another plan that uses the same ids.
  if (matches.size > 0) match(({ id }) => id ?? "");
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
