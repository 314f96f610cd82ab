import { invalid, type PipelineError } from "../errors.js";
import { splitHeadline, storedText } from "../parsing/stored-text.js";

/** The kinds of task file that hold their own plan. These names are stored with a run. */
export type TaskFormat =
  "checklist" | "spec-kit" | "kiro" | "task-sections" | "prd" | "task-master" | "beads";

/** Replaces the characters of a file from `start` up to `end`. */
export interface Edit {
  readonly start: number;
  readonly end: number;
  readonly text: string;
}

/** Only an `open` item becomes a step. A `part` is done with the item around it; a `group` stands for what it depends on. */
export type ItemState = "open" | "done" | "part" | "group" | { readonly leftOut: string };

/** One entry of a task file, in any format. */
export interface Item {
  readonly id?: string;
  /** In a list with no ids, what others depend on it by: the number that it is listed with, or else its place. */
  readonly number?: string;
  readonly title: string;
  readonly detail: string;
  readonly heading?: string;
  /** Where it is, for a message: `line 12`. */
  readonly place: string;
  readonly state: ItemState;
  /** The ids that it is stated to depend on. */
  readonly dependsOn?: readonly string[];
  /** Numbers that it is stated to depend on and no item has, such as a ticket's. */
  readonly unknown?: readonly string[];
  /** Lower comes first. */
  readonly priority?: number;
  /** Neighbours with the same value are independent of each other. */
  readonly batch?: number;
  /** What marks it done. */
  readonly marks: readonly Edit[];
  /** What opens it and each of its parts, whatever their state. The first is enough to make it open. */
  readonly unmarks?: readonly Edit[];
}

/** What a reader makes of a file. */
export interface TaskList {
  readonly format: TaskFormat;
  /** The list that was read, in a file that has several. */
  readonly tag?: string;
  /** In the file's order, whatever their state. */
  readonly items: readonly Item[];
  /** The text around the items. */
  readonly context: string;
  /** True if only dependencies and priorities order the items, and not their place in the file. */
  readonly unordered?: boolean;
  /** The groups that have a box of their own, which is checked while all of their parts are done. */
  readonly groups?: ReadonlyMap<Item, readonly Item[]>;
}

/** An item's title and detail, from its own text and that of its group. */
export function wording(text: string, group = ""): Pick<Item, "title" | "detail"> {
  const { headline, rest } = splitHeadline(storedText(text));
  const partOf = group && `Part of: ${group}`;
  return { title: headline, detail: rest && partOf ? `${rest}\n\n${partOf}` : rest || partOf };
}

/** `Map.groupBy`, which Node 20 lacks. */
export function grouped<Value, Key>(
  values: readonly Value[],
  keyOf: (value: Value) => Key,
): Map<Key, Value[]> {
  const groups = new Map<Key, Value[]>();
  for (const value of values) {
    const key = keyOf(value);
    if (!groups.get(key)?.push(value)) groups.set(key, [value]);
  }
  return groups;
}

/** The error for a file that cannot be taken as it is. */
export function malformed(place: string, problem: string): PipelineError {
  return invalid(`The task file cannot be used, at ${place}: ${problem}`);
}
