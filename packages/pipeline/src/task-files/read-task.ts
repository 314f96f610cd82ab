import { basename, dirname, join } from "node:path";
import { plural } from "@correx/events/text";
import type { PlannedStep } from "../core/contract/results.js";
import type { TaskSource } from "../core/contract/run-spec.js";
import { invalid } from "../errors.js";
import { readIfThere } from "../git/disk.js";
import { grouped, type Item, type TaskFormat, type TaskList, wording } from "./item.js";
import { readBeads, readJson } from "./json-formats.js";
import { type Outline, readOutline } from "./markdown.js";
import {
  isIssue,
  markdownFormat,
  readChecklist,
  readKiro,
  readSpecKit,
  readTaskSections,
} from "./markdown-formats.js";
import { type LeftOut, nameOf, orderSteps } from "./order-steps.js";

const NAMES: Readonly<Record<TaskFormat, string>> = {
  checklist: "a checklist",
  "spec-kit": "spec-kit tasks",
  kiro: "Kiro or OpenSpec tasks",
  "task-sections": "a plan of task sections",
  prd: "a prd.json",
  "task-master": "task-master tasks",
  beads: "beads issues",
};
const MAX_NAMED = 8;
const MAX_REASONS = 8;

/** What a task holds. `steps` is null if an agent is to plan it. */
export interface ReadTask {
  readonly format: TaskFormat | "text";
  readonly steps: PlannedStep[] | null;
  readonly context: string;
  readonly tag?: string;
  /** One line for the person: the format, the number of steps, and what was left out. */
  readonly summary: string;
}

/** Finds a task's format and its steps. Refuses a file that is malformed or has nothing to do. */
export async function readTask(
  text: string,
  {
    plan = "auto",
    fileName = "",
  }: { readonly plan?: "auto" | "items" | "agent"; readonly fileName?: string } = {},
): Promise<ReadTask> {
  const found =
    plan === "agent" ? "An agent will plan the task." : await detect(text, fileName, plan === "items");
  if (typeof found === "string") {
    if (plan !== "items") return { format: "text", steps: null, context: "", summary: found };
    throw invalid(
      "The task has no items in a format that Correx reads. Write each as `- [ ] …`, or leave out --plan items.",
    );
  }
  const { format, items, context } = found;
  const { steps, leftOut } = orderSteps(found);
  const omissions = leftOut.length > 0 ? ` Left out: ${describe(leftOut)}.` : "";
  if (steps.length === 0) {
    throw invalid(
      `Every item is done${omissions && " or left out"}, so there is nothing to do.${omissions} Add an item, or have an agent plan the text with --plan agent.`,
    );
  }
  const done = items.filter(({ state }) => state === "done").length;
  const bare = items.filter(
    ({ state, marks }) => state === "open" && marks.length === 0 && format !== "beads",
  );
  const unmarkable = bare.length > 0 ? ` With no box to mark when done: ${named(bare)}.` : "";
  const loose = items.filter(({ state, unknown = [] }) => state === "open" && unknown.length > 0);
  const unmet =
    loose.length > 0
      ? ` Depending on a number that no item has, which is kept as text: ${named(loose)}.`
      : "";
  const count = `${plural(steps.length, "step")}${done > 0 ? `, and ${done} already done` : ""}`;
  return {
    format,
    steps,
    context,
    tag: found.tag,
    summary: `Found ${NAMES[format]}: ${count}.${omissions}${unmarkable}${unmet}`,
  };
}

/** Reads a file whose format is known. Null if it has that format no longer. */
export async function readAs(
  { format, tag }: Pick<TaskSource, "format" | "tag">,
  text: string,
): Promise<TaskList | null> {
  if (format === "beads") return readBeads(text);
  if (format === "prd" || format === "task-master") return readJson(text, tag);
  return readMarkdown(format, await readOutline(text), true);
}

/** The file's items; or, if it has none to go by, what to tell the person. */
async function detect(text: string, fileName: string, forced: boolean): Promise<TaskList | string> {
  const none = "Found no list of items, so an agent will plan the task.";
  const [first = ""] = text.trimStart().split("\n", 1);
  const isBead = /^\{\s*"/.test(first) && /"issue_type"\s*:/.test(first) && /"title"\s*:/.test(first);
  if (isBead || /\.jsonl$/i.test(fileName)) return readBeads(text);
  const isList = first.startsWith("{") && /"(?:userStories|tasks)"\s*:\s*\[/.test(text);
  if (isList || /\.jsonc?$/i.test(fileName))
    return (await readJson(text, await currentTag(fileName))) ?? none;
  if (!/\[[xX\s-]?\]|^#.*(?:task|iteration)/im.test(text)) return none;

  const outline = await readOutline(text);
  const format = markdownFormat(outline);
  if (format === "checklist" && !forced && isIssue(outline))
    return "Found an issue, so an agent will plan it. Its boxes are not steps, unless you pass --plan items.";
  const list = readMarkdown(format, outline, forced);
  return list ? { ...list, items: [...list.items, ...hiddenItems(outline)] } : none;
}

/** Boxes that a slip has turned into code or a comment, so that the person hears of them. */
function hiddenItems({ unclosed }: Outline): Item[] {
  const { line = 0, hidden = [] } = unclosed ?? {};
  const place = `line ${line + 1}`;
  const state = { leftOut: `in the code or comment from ${place}, which is never closed` };
  return hidden.map((text) => ({ ...wording(text), place, state, marks: [] }));
}

/** task-master keeps the tag that a person works on in state.json, above the folder of tasks.json. */
async function currentTag(fileName: string): Promise<string | undefined> {
  if (basename(fileName) !== "tasks.json") return undefined;
  const state = await readIfThere(join(dirname(fileName), "../state.json"));
  return /"currentTag"\s*:\s*"([^"]*)"/.exec(state ?? "")?.[1];
}

function readMarkdown(format: string | null, outline: Outline, everyBox: boolean): TaskList | null {
  if (format === "spec-kit") return readSpecKit(outline);
  if (format === "kiro") return readKiro(outline);
  if (format === "task-sections") return readTaskSections(outline);
  return format === "checklist" ? readChecklist(outline, everyBox) : null;
}

/** `1.3, 2.2 (optional); 4 (deferred)`. */
function describe(leftOut: readonly LeftOut[]): string {
  const groups = [...grouped(leftOut, ({ reason }) => reason)];
  const others = groups.slice(MAX_REASONS).flatMap(([, group]) => group);
  return [
    ...groups.slice(0, MAX_REASONS),
    ...(others.length > 0 ? [["for other reasons", others] as const] : []),
  ]
    .map(([reason, group]) => `${named(group.map(({ item }) => item))} (${reason})`)
    .join("; ");
}

function named(items: readonly Item[]): string {
  const more = items.length - MAX_NAMED;
  return `${items.slice(0, MAX_NAMED).map(nameOf).join(", ")}${more > 0 ? ` and ${more} more` : ""}`;
}
