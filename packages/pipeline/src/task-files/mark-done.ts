import type { RunSpec } from "../core/contract/run-spec.js";
import { type Edit, grouped, type Item } from "./item.js";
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
 * A task file's text with the items of some steps marked done, and nothing else changed. The file may have been
 * edited since the run read it. `count` is how many of those steps' items it now has as done.
 */
export async function markDone(
  text: string,
  run: MarkedRun,
  steps: readonly number[],
): Promise<{ text: string; count: number }> {
  const source = run.source ?? { format: "text" };
  const [before, now] = await Promise.all([readAs(source, run.task), readAs(source, text)]);
  if (!before || !now) return { text, count: 0 };
  const original = itemsOfSteps(before.items, run);
  const find = matcher(before.items, now.items);
  const found = new Set(steps.flatMap((number) => find(original[number - 1]) ?? []));
  const isDone = (item: Item) => found.has(item) || item.state === "done";
  const groups = (now.groups ?? []).filter(
    ({ parts }) => parts.some((part) => found.has(part)) && parts.every(isDone),
  );
  const edits = [...[...found].filter(({ state }) => state !== "done"), ...groups].flatMap(
    ({ marks }) => marks,
  );
  const count = [...found].filter(({ state, marks }) => state === "done" || marks.length > 0).length;
  return { text: edited(text, edits), count };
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

function edited(text: string, edits: readonly Edit[]): string {
  const distinct = new Map(edits.map((edit) => [edit.start, edit]));
  let [result, from] = ["", 0];
  for (const edit of [...distinct.values()].sort((a, b) => a.start - b.start)) {
    result += text.slice(from, edit.start) + edit.text;
    from = edit.end;
  }
  return result + text.slice(from);
}
