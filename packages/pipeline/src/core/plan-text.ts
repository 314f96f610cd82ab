import { invalid, type PipelineError } from "../errors.js";
import type { EditedStep, PlanEdit } from "./contract/plan-events.js";
import { inOrder } from "./state/order.js";
import type { RunState } from "./state/state.js";
import { clip, MAX_TITLE_LENGTH, titleOf } from "./text.js";
import { stepViews } from "./view.js";
import type { StepView } from "./view-types.js";

const MAX_PLAN_LENGTH = 4 * 1024 * 1024;
const MAX_NEW_STEPS = 1000;

const ITEM = /^(?=[-*+]\s|\d+[.)]\s)(?:[-*+]\s+)?(?:\[(.?)\](?:\s+|$))?(?:(\d+)[.)](?:\s+|$))?(.*)$/;
const DEPENDS = /^depends on:(.*)$/i;
/** Tells a step that was added since the text was printed from one that the person has removed. */
const KNOWN = /^<!-- Steps so far: (\d+)\./;
const BOXES: Partial<Record<StepView["state"], string>> = {
  committed: "x",
  unchanged: "x",
  parked: "-",
  skipped: "-",
};

/** One item of an edited plan. */
interface Item {
  readonly line: number;
  readonly label: number | null;
  readonly ticked: boolean;
  readonly title: string;
  readonly body: string[];
}

/** A run's plan in Markdown, in the form that `readPlanEdit` takes back. */
export function renderPlan(state: RunState): string {
  const items = stepViews(state).map(({ number, title, detail, state: reached }) => {
    const { after = [] } = state.steps[number - 1] ?? {};
    const body = [...(after.length > 0 ? [`Depends on: ${after.join(", ")}`] : []), ...linesOf(detail ?? "")];
    return [
      `- [${BOXES[reached] ?? " "}] ${number}. ${oneLine(title)}`,
      ...body.map((line) => line && `  ${line}`),
    ].join("\n");
  });
  const help = `<!-- Steps so far: ${state.steps.length}. [x] is done, [-] is parked or skipped.
Reword, move or delete a [ ] step, or add one as "- [ ] Its title". Numbers never change.
Indent a step's details under it, and a line such as "Depends on: 1, 2". -->`;
  return `# Plan: ${titleOf(state.spec.task)}\n\n${items.join("\n")}\n\n${help}\n`;
}

/** What an edited copy of the plan changes; null if nothing. Refuses whatever it cannot carry out. */
export function readPlanEdit(state: RunState, text: string): PlanEdit | null {
  const { items, known = state.steps.length } = itemsOf(text);
  const views = new Map(stepViews(state).map((view) => [view.number, view]));
  const isOpen = (number: number): boolean => BOXES[views.get(number)?.state ?? "pending"] === undefined;
  const numbered = withNumbers(items, Math.min(known, views.size), views.size);
  const byLabel = new Map(numbered.map(({ label, number }) => [label, number]));
  const listed = new Map(numbered.map(({ number }, index) => [number, index]));

  const missing = [...views.values()].filter(({ number }) => !listed.has(number) && number <= known);
  const done = missing.find(({ state: reached }) => BOXES[reached] === "x");
  if (done)
    throw refusal(
      `Step ${done.number} is done, so it cannot be removed. Put its line back; \`correx undo\` reverts a step.`,
    );
  const removed = missing.map(({ number }) => number).filter(isOpen);

  const steps = numbered.flatMap(({ line, number, ticked, title, body }, index): EditedStep[] => {
    const old = state.steps[number - 1];
    const oldLines = linesOf(old?.detail ?? "");
    const states = (row: string): boolean => DEPENDS.test(row) && !oldLines.includes(row);
    const detail = linesOf(body.filter((row) => !states(row)).join("\n")).join("\n");
    const after = body
      .filter(states)
      .flatMap((row) => referencesIn(row, line))
      .map((label) => {
        const needed = byLabel.get(label) ?? views.get(label)?.number;
        if (needed === undefined || needed === number)
          throw refusal(`The step cannot depend on ${label}, which is no other step of the plan.`, line);
        if (isOpen(number) && isOpen(needed) && (listed.get(needed) ?? -1) > index)
          throw refusal(
            `The step depends on step ${label}, which comes after it. Move one, or change "Depends on".`,
            line,
          );
        return needed;
      });
    if (ticked && isOpen(number))
      throw refusal("The step is not done, and only the run can tick it. To leave it out, delete it.", line);
    if (
      old &&
      title === oneLine(old.title) &&
      detail === oldLines.join("\n") &&
      `${after}` === `${old.after ?? []}`
    )
      return [];
    if (!isOpen(number))
      throw refusal(
        `Step ${number} is already ${views.get(number)?.state}, so its text cannot change. Add a new step.`,
        line,
      );
    if (title === "" || title.length > MAX_TITLE_LENGTH)
      throw refusal(`A step's title must have 1 to ${MAX_TITLE_LENGTH} characters.`, line);
    // A stated list with nothing in it lets a step start at once, which deleting a line does not ask for.
    const stated = after.length > 0 || old?.after?.length === 0;
    return [{ number, title, ...(detail && { detail }), ...(stated && { after }) }];
  });

  const before = inOrder(state.steps).map(({ number }) => number);
  const order = withUnlisted([...listed.keys()], before);
  return steps.length + removed.length > 0 || `${order}` !== `${before}` ? { steps, removed, order } : null;
}

function itemsOf(text: string): { items: Item[]; known: number | undefined } {
  if (text.length > MAX_PLAN_LENGTH) throw refusal(`A plan may have ${MAX_PLAN_LENGTH} characters.`);
  const items: Item[] = [];
  let known: number | undefined;
  let inComment = false;
  for (const [index, row] of cleaned(text).split("\n").entries()) {
    const [, box, label, title] = ITEM.exec(row) ?? [];
    const last = items.at(-1);
    if (inComment || row.startsWith("<!--")) {
      known = Number(KNOWN.exec(row)?.[1] ?? Number.NaN) || known;
      inComment = !row.includes("-->");
    } else if (title !== undefined) {
      const ticked = box?.toLowerCase() === "x";
      items.push({
        line: index + 1,
        label: label ? Number(label) : null,
        ticked,
        title: oneLine(title),
        body: [],
      });
    } else if (last && /^(\s|$)/.test(row)) last.body.push(row.replace(/^(\t| {1,2})/, "").trimEnd());
    else if (row.trim() !== "" && (last || !row.startsWith("# ")))
      throw refusal(
        `"${clip(row, 60)}" belongs to no step. Begin a step with "- [ ] ", or indent the line under one.`,
        index + 1,
      );
  }
  if (items.length === 0)
    throw refusal('It has no steps. Each begins with "- [ ] ". To drop them all, cancel the run.');
  return { items, known };
}

/** Gives each item its step's number. One with no label, or with a label that the plan did not have, is new. */
function withNumbers(items: readonly Item[], known: number, count: number): (Item & { number: number })[] {
  const labels = new Set<number | null>();
  let last = count;
  return items.map((item) => {
    const { label, line } = item;
    if (label !== null && labels.has(label))
      throw refusal(`Two steps have the number ${label}. Give a new step no number.`, line);
    labels.add(label);
    const number = label !== null && label >= 1 && label <= known ? label : ++last;
    if (last - count > MAX_NEW_STEPS) throw refusal(`One edit may add ${MAX_NEW_STEPS} steps.`, line);
    return { ...item, number };
  });
}

/** Steps that the text does not have keep their places behind the step that they followed. */
function withUnlisted(listed: readonly number[], before: readonly number[]): number[] {
  const behind = new Map<number, number[]>([0, ...listed].map((number) => [number, []]));
  let group = behind.get(0);
  for (const number of before) {
    if (behind.has(number)) group = behind.get(number);
    else group?.push(number);
  }
  return [...behind].flat(2).slice(1);
}

function referencesIn(row: string, line: number): number[] {
  const words = row
    .replace(DEPENDS, "$1")
    .split(/[\s,.]+|\b(?:steps?|and|none)\b/i)
    .filter(Boolean);
  if (words.every((word) => /^\d+$/.test(word))) return [...new Set(words.map(Number))];
  throw refusal('"Depends on:" takes the numbers of steps, as in "Depends on: 1, 2".', line);
}

/** Text with plain line ends, and nothing that a terminal would obey. */
function cleaned(text: string): string {
  return text
    .replace(/\r\n?|[\u2028\u2029]/g, "\n")
    .replace(/(?![\n\t])[\p{Cc}\uFEFF\u202a-\u202e\u2066-\u2069]/gu, "");
}

function linesOf(text: string): string[] {
  const whole = cleaned(text).trim();
  return whole === "" ? [] : whole.split("\n").map((line) => line.trimEnd());
}

function oneLine(text: string): string {
  return cleaned(text).replace(/\s+/g, " ").trim();
}

function refusal(why: string, line?: number): PipelineError {
  return invalid(`The plan was not changed. ${line ? `Line ${line}: ` : ""}${why}`);
}
