import type { PlannedStep } from "../core/contract/results.js";
import { clip } from "../core/text.js";
import { grouped, type Item, malformed, type TaskList } from "./item.js";

/** Steps repeat their group's text and dependencies, so a small file could make a plan too large to store. */
const MAX_PLAN_SIZE = 16_000_000;
const SIZE_OF_LINK = 8;
/** After a wider batch, one step waits for all of it and the others for that step, so that links stay few. */
const MAX_FOLLOWED = 32;

/** An item that is not done and is no step, with why. */
export interface LeftOut {
  readonly item: Item;
  readonly reason: string;
}

/** The open items as steps, dependencies first. Refuses an unknown dependency and a cycle. */
export function orderSteps({ items, unordered, groups }: TaskList): {
  steps: PlannedStep[];
  leftOut: LeftOut[];
} {
  const needs = dependencies(items, groups);
  const steps: PlannedStep[] = [];
  const reasons = new Map<Item, string>();
  for (const item of items) if (typeof item.state === "object") reasons.set(item, item.state.leftOut);
  const numbers = new Map<Item, readonly number[]>();
  const follow = batches();
  let size = items.reduce((sum, { detail }) => sum + detail.length, 0);
  for (const item of sorted(needs)) {
    const needed = needs.get(item) ?? [];
    const missing = needed.find((other) => reasons.has(other));
    if (missing) {
      reasons.set(item, `needs ${nameOf(missing)}`);
      continue;
    }
    const after = [...new Set(needed.flatMap((other) => numbers.get(other) ?? []))].sort((a, b) => a - b);
    size += after.length * SIZE_OF_LINK;
    if (size > MAX_PLAN_SIZE)
      throw malformed(item.place, "its steps, each with its group's text, are over 16 MB. Split the file.");
    if (item.state === "group") {
      numbers.set(item, after);
      continue;
    }
    const number = steps.length + 1;
    numbers.set(item, [number]);
    const follows = unordered ? [] : follow(item, number).filter((other) => !after.includes(other));
    const usual = after.length === 0 && (number === 1 || (follows.length === 1 && follows[0] === number - 1));
    steps.push({
      title: item.title,
      ...(item.detail && { detail: item.detail }),
      ...(item.id && { sourceId: item.id }),
      ...(item.heading && { heading: item.heading }),
      ...(!usual && (after.length > 0 || follows.length === 0) && { after }),
      ...(!usual && follows.length > 0 && { follows }),
    });
  }
  const leftOut = items.flatMap((item) => {
    const reason = reasons.get(item);
    return reason && item.state !== "group" ? [{ item, reason }] : [];
  });
  return { steps, leftOut };
}

/** An item as a message names it. */
export function nameOf({ id, title }: Item): string {
  return id ? clip(id, 40) : `"${clip(title.replaceAll("~~", ""), 40)}"`;
}

/** Each item that is still to do, with those that it depends on. */
function dependencies(items: readonly Item[], groups: TaskList["groups"]): Map<Item, readonly Item[]> {
  const byId = grouped(items, ({ id, number }) => id ?? number);
  // A list's numbers may start again under each heading.
  const near = grouped(items, ({ heading, number }) => `${number} ${heading}`);
  const find = (item: Item, id: string): Item => {
    const [found, twin] = near.get(`${id} ${item.heading}`) ?? byId.get(id) ?? [];
    const stated = `${nameOf(item)} depends on ${clip(id, 40)}`;
    if (!found) throw malformed(item.place, `${stated}, which is not in the file.`);
    if (twin)
      throw malformed(item.place, `${stated}, which is the id at both ${found.place} and ${twin.place}.`);
    return found;
  };
  return new Map(
    items
      .filter(({ state }) => state === "open" || state === "group")
      .map((item) => [item, groups?.get(item) ?? (item.dependsOn ?? []).map((id) => find(item, id))]),
  );
}

/** Always takes the most urgent item that waits for nothing, and the earliest of equals. */
function sorted(needs: ReadonlyMap<Item, readonly Item[]>): Item[] {
  const urgency = ({ state, priority = 0 }: Item) => (state === "group" ? Number.MIN_SAFE_INTEGER : priority);
  const nodes = [...needs.keys()]
    .sort((a, b) => urgency(a) - urgency(b))
    .map((item, rank) => ({ item, rank, waiting: 0, dependents: [] as number[] }));
  const nodeOf = new Map(nodes.map((node) => [node.item, node]));
  for (const node of nodes) {
    for (const other of needs.get(node.item) ?? []) {
      if (nodeOf.get(other)?.dependents.push(node.rank)) node.waiting += 1;
    }
  }
  // Ranks, highest first, so that the next is at the end.
  const ready = nodes.flatMap(({ waiting, rank }) => (waiting === 0 ? [rank] : [])).reverse();
  const order: Item[] = [];
  for (let node = nodes[ready.pop() ?? -1]; node; node = nodes[ready.pop() ?? -1]) {
    order.push(node.item);
    for (const rank of node.dependents) {
      const dependent = nodes[rank];
      if (dependent && --dependent.waiting === 0) ready.splice(placeIn(ready, rank), 0, rank);
    }
  }
  const isStuck = (item: Item) => Boolean(nodeOf.get(item)?.waiting);
  const path = new Set<Item>();
  for (let item = [...needs.keys()].find(isStuck); item; item = needs.get(item)?.find(isStuck)) {
    if (path.has(item)) {
      const cycle = [...[...path].slice([...path].indexOf(item)), item].map(nameOf).join(" → ");
      throw malformed(item.place, `these depend on each other: ${clip(cycle, 300)}. Remove one dependency.`);
    }
    path.add(item);
  }
  return order;
}

function placeIn(descending: readonly number[], value: number): number {
  let [low, high] = [0, descending.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((descending[middle] ?? 0) > value) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Gives each step in turn the steps that come before its batch. */
function batches(): (item: Item, number: number) => readonly number[] {
  let before: number[] = [];
  let current: number[] = [];
  let batch: number | undefined;
  return (item, number) => {
    if (item.batch === undefined || item.batch !== batch) [before, current] = [current, []];
    else if (before.length > MAX_FOLLOWED) before = current.slice(0, 1);
    batch = item.batch;
    current.push(number);
    return before;
  };
}
