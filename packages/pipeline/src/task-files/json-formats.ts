import type { ValueNode } from "@humanwhocodes/momoa";
import { z } from "zod";
import { clip } from "../core/text.js";
import { storedText } from "../parsing/stored-text.js";
import { type Edit, grouped, type Item, type ItemState, malformed, type TaskList, wording } from "./item.js";

type Path = readonly PropertyKey[];
type Fields = Readonly<Record<string, unknown>>;

/** A parsed file, which knows where each value stands. */
interface Json {
  readonly value: unknown;
  place(path: Path): string;
  /** The edit that gives an object's member a value. */
  set(path: Path, name: string, value: unknown): Edit;
}

const PRIORITIES = ["critical", "high", "medium", "low"];
/** Statuses of task-master and beads. Any other, such as `deferred`, leaves an item out. */
const OPEN = /^(?:pending|open|in[-_ ]progress)$/i;
const CLOSED = /^(?:done|completed|cancell?ed|closed|tombstone)$/i;
const BEADS_TEXT = ["description", "design", "acceptance_criteria", "notes"];
const MAX_EPIC_DEPTH = 10;

const id = z
  .union([z.string(), z.number()], "expected a string or a number")
  .transform((value) => storedText(`${value}`));
const title = z.string().refine((text) => storedText(text) !== "", "it is empty");
const priority = z.union([z.number(), z.string()], "expected a number or a word").nullish();
const status = z.string().trim().nullish();
const story = z.looseObject({
  id: id.optional(),
  title,
  priority,
  passes: z.boolean().nullish(),
  dependsOn: z.array(id).nullish(),
});
const task = z.looseObject({
  id,
  title,
  priority,
  status,
  dependencies: z.array(id).nullish(),
  subtasks: z.array(z.looseObject({ status })).nullish(),
});
const bead = z.looseObject({
  id,
  title,
  priority,
  status,
  dependencies: z.array(z.object({ depends_on_id: id, type: z.string().default("blocks") })).nullish(),
});

/** A prd.json or task-master's tasks.json. Null for JSON of another shape. Of tags, `current` is read, or else `master`. */
export async function readJson(source: string, current?: string): Promise<TaskList | null> {
  const json = await parseJson(source);
  const top = json.value;
  if (!isObject(top)) return null;
  if ("userStories" in top) return readPrd(json, top);
  if ("tasks" in top) return readTaskMaster(json, [[]], top);
  const tags = Object.keys(top).filter((tag) => isObject(top[tag]) && "tasks" in top[tag]);
  const rankOf = (tag: string) => {
    if (!(top[tag] as { tasks?: unknown[] }).tasks?.length) return 2;
    return tag === current ? -1 : Number(tag !== "master");
  };
  const paths = tags.toSorted((a, b) => rankOf(a) - rankOf(b)).map((tag) => [tag]);
  return tags.length > 0 ? readTaskMaster(json, paths, top) : null;
}

/** beads' issues.jsonl. An epic stands for its issues, which get its text and wait for what blocks it. */
export function readBeads(source: string): TaskList {
  const issues = source.split("\n").flatMap((line, index) => {
    const place = `line ${index + 1}`;
    if (line.trim() === "") return [];
    let value: unknown;
    try {
      value = JSON.parse(line.trim());
    } catch (error) {
      throw malformed(place, `it is not valid JSON (${clip((error as Error).message, 120)}).`);
    }
    const issue = checked(bead, value, (path) => (path.length > 0 ? `${pathText(path)} (${place})` : place));
    const linked = (type: string) =>
      (issue.dependencies ?? []).filter((link) => link.type === type).map((link) => link.depends_on_id);
    const text = storedText(
      `${issue.title}\n${prose(Object.fromEntries(BEADS_TEXT.map((key) => [key, issue[key]])))}`,
    );
    return [{ issue, place, text, blockers: linked("blocks"), parent: linked("parent-child")[0] }];
  });
  const byId = new Map(issues.map((each) => [each.issue.id, each]));
  const children = grouped(issues, ({ parent }) => parent);

  const items = issues.map(({ issue, place, text, blockers, parent }): Item => {
    const above: typeof issues = [];
    for (let up = byId.get(parent ?? ""); up && above.length < MAX_EPIC_DEPTH; up = byId.get(up.parent ?? ""))
      above.push(up);
    const parts = children.get(issue.id)?.map((child) => child.issue.id) ?? [];
    let state = stateOf(issue.status, blockers.length > 0);
    const inherited = above.flatMap((up) => up.blockers).filter((other) => other !== issue.id);
    let dependsOn = [...blockers, ...inherited.filter((other) => byId.get(other)?.parent !== parent)];
    if (state === "open" && above.some((up) => up.issue.status === "deferred"))
      state = { leftOut: "deferred" };
    else if (state === "open" && dependsOn.some((other) => other.startsWith("external:")))
      state = { leftOut: "waits for another project" };
    else if (state === "open" && issue.issue_type === "epic") {
      state = parts.length > 0 ? "group" : { leftOut: "an epic with no issues" };
      dependsOn = parts;
    }
    const common = { id: issue.id, place, state, dependsOn, priority: rank(issue.priority, 2), marks: [] };
    return { ...wording(text, above[0]?.text), ...common };
  });
  return { format: "beads", items, context: "", unordered: true };
}

function readPrd(json: Json, { userStories, ...around }: Fields): TaskList {
  const stories = checked(z.array(story), userStories, (path) => json.place(["userStories", ...path]));
  const items = stories.map(({ id, title, priority, passes, dependsOn, ...rest }, index): Item => {
    const path = ["userStories", index];
    return {
      ...wording(`${title}\n${prose(rest)}`),
      id,
      place: json.place(path),
      state: passes ? "done" : "open",
      dependsOn: dependsOn ?? [],
      priority: rank(priority, Number.MAX_SAFE_INTEGER),
      batch:
        priority === null || priority === undefined ? undefined : rank(priority, Number.MAX_SAFE_INTEGER),
      marks: [json.set(path, "passes", true)],
      unmarks: [json.set(path, "passes", false)],
    };
  });
  // Stories that state no dependency at all are written to be done one priority after another.
  const unordered = stories.some(({ dependsOn }) => dependsOn);
  return { format: "prd", items, context: storedText(prose(around)), unordered };
}

/** Takes the first tag's tasks, and names the other tags that have work. A file from before tags has one, at its top. */
function readTaskMaster(json: Json, [path = [], ...others]: readonly string[][], top: Fields): TaskList {
  const tagAt = ([name]: readonly string[]) => (name === undefined ? top : top[name]) as Fields;
  const tasks = checked(z.array(task), tagAt(path).tasks, (inner) =>
    json.place([...path, "tasks", ...inner]),
  );
  const ids = new Set(tasks.map(({ id }) => id));
  const items = tasks.map(({ id, title, priority, status, dependencies, subtasks, ...rest }, index): Item => {
    const at = [...path, "tasks", index];
    const parts = (subtasks ?? []).map(({ dependencies: _, ...part }) => part);
    // `3.2` is a subtask, which is done with task 3.
    const owners = (dependencies ?? []).map((other) =>
      ids.has(other) ? other : other.replace(/\.\d+$/, ""),
    );
    return {
      ...wording(`${title}\n${prose({ ...rest, subtasks: parts })}`),
      id,
      place: json.place(at),
      state: stateOf(status, owners.length > 0),
      dependsOn: owners.filter((other, nth) => other !== id || dependencies?.[nth] === id),
      priority: rank(priority, 2),
      marks: [
        json.set(at, "status", "done"),
        ...parts.flatMap((part, nth) =>
          stateOf(part.status, true) === "open" ? [json.set([...at, "subtasks", nth], "status", "done")] : [],
        ),
      ],
      unmarks: [at, ...parts.map((_, nth) => [...at, "subtasks", nth])].map((each) =>
        json.set(each, "status", "pending"),
      ),
    };
  });
  for (const other of others) {
    const { tasks } = tagAt(other);
    if (!Array.isArray(tasks) || tasks.every((each) => CLOSED.test(each?.status))) continue;
    const state = { leftOut: `only ${clip(path.join(), 40)} is read` };
    items.push({ ...wording(`the tag ${other.join()}`), place: json.place(other), state, marks: [] });
  }
  const { metadata } = tagAt(path);
  const context = isObject(metadata) ? storedText(prose(metadata.description)) : "";
  return { format: "task-master", tag: path[0], items, context, unordered: true };
}

/** A blocked item is open if the file says what it waits for. */
function stateOf(status: string | null | undefined, hasDependencies: boolean): ItemState {
  if (!status || OPEN.test(status) || (status === "blocked" && hasDependencies)) return "open";
  if (CLOSED.test(status)) return "done";
  return { leftOut: /^(?:deferred|blocked)$/.test(status) ? status : `status "${clip(status, 30)}"` };
}

function rank(given: string | number | null | undefined, usual: number): number {
  if (typeof given !== "string") return given ?? usual;
  const word = PRIORITIES.indexOf(given.toLowerCase());
  return word === -1 ? Number(/\d+/.exec(given)?.[0] ?? usual) : word;
}

/** A value as text for an agent: fields under their names, and lists with bullets. Empty fields are left out. */
function prose(value: unknown, between = "\n\n"): string {
  if (Array.isArray(value))
    return value.map((each) => `- ${prose(each, "\n").replaceAll("\n", "\n  ")}`).join("\n");
  if (!isObject(value)) return String(value ?? "");
  return Object.entries(value)
    .flatMap(([key, field]) => {
      const text = prose(field, "\n");
      if (text === "" || key === "description") return text || [];
      const name = key.replace(/_|(?<=[a-z])(?=[A-Z])/g, " ").toLowerCase();
      return `${name.charAt(0).toUpperCase()}${name.slice(1)}:${typeof field === "object" ? "\n" : " "}${text}`;
    })
    .join(between);
}

/** Comments and trailing commas are taken, as editors allow them. */
async function parseJson(source: string): Promise<Json> {
  const { parse, evaluate } = await import("@humanwhocodes/momoa");
  let root: ValueNode;
  let value: unknown;
  try {
    const text = source.replace(/^\ufeff+/, (marks) => " ".repeat(marks.length));
    root = parse(text, { mode: "jsonc", allowTrailingCommas: true }).body;
    value = evaluate(root);
  } catch (error) {
    const { line = 1, message } = error as Error & { line?: number };
    throw malformed(
      `line ${line}`,
      `it is not valid JSON (${clip(message.replace(/\.? \(\d+:\d+\)$/, ""), 120)}).`,
    );
  }
  const members = new Map<ValueNode, Map<unknown, ValueNode>>();
  const child = (node: ValueNode, key: PropertyKey): ValueNode | undefined => {
    if (node.type === "Array") return node.elements[Number(key)]?.value;
    if (node.type !== "Object") return undefined;
    if (!members.has(node))
      members.set(
        node,
        new Map(node.members.map(({ name, value }) => [name.type === "String" && name.value, value])),
      );
    return members.get(node)?.get(key);
  };
  const nearest = (path: Path) => path.reduce<ValueNode>((node, key) => child(node, key) ?? node, root);
  return {
    value,
    place: (path) => `${pathText(path)} (line ${nearest(path).loc.start.line})`,
    set(path, name, given) {
      const object = nearest(path);
      const old = child(object, name)?.loc;
      if (old) return { start: old.start.offset, end: old.end.offset, text: JSON.stringify(given) };
      const start = object.loc.start.offset + 1;
      const first = object.type === "Object" ? object.members[0]?.loc.start.offset : undefined;
      const gap = /^\s*/.exec(source.slice(start, first ?? start))?.[0];
      return { start, end: start, text: `${gap}"${name}": ${JSON.stringify(given)}${first ? "," : ""}` };
    },
  };
}

function checked<T>(schema: z.ZodType<T>, value: unknown, place: (path: Path) => string): T {
  const { data, error } = schema.safeParse(value);
  const issue = error?.issues[0];
  if (!issue) return data as T;
  const problem = issue.message
    .replace(/^Invalid input: /, "")
    .replace("received undefined", "but it is missing");
  throw malformed(place(issue.path), `${problem}.`);
}

function pathText(path: Path): string {
  return clip(z.core.toDotPath([...path]), 120);
}

function isObject(value: unknown): value is Fields {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}
