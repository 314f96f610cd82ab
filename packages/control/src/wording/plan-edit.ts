import type { StepView } from "@correx/pipeline";
import { UNFINISHED } from "./run-state.js";

const ITEM = /^- \[.\] (\d+)\. (.*)$/;

/** What an edited plan changes, in words. A line that is not exactly as the plan has it is quoted. */
export function planEditInWords(text: string, steps: readonly StepView[]): string {
  const open = steps.filter(({ state }) => UNFINISHED.includes(state));
  const linesOf = ({ detail }: StepView): string[] =>
    (detail ?? "")
      .split("\n")
      .map((line) => line.trim())
      .filter(Boolean);
  const rows = text
    .replace(/\r\n?|[\u2028\u2029]/g, "\n")
    .replace(/^(?=<!--)[\s\S]*?(?:-->.*|$(?![\s\S]))/gm, "")
    .split("\n");
  /** The listed steps in order, each with the lines of its detail that have not come yet. */
  const listed = new Map<StepView, string[]>();
  const written: string[] = [];
  let step: StepView | undefined;
  let place = "at the top";
  for (const row of rows.filter((each) => each.trim() !== "" && !each.startsWith("# "))) {
    const [, number, title] = ITEM.exec(row) ?? [];
    if (!/^\s/.test(row)) step = steps.find((each) => each.number === Number(number));
    const expected = step && listed.get(step);
    if (step && title !== undefined) {
      listed.set(step, linesOf(step));
      place = `after step ${step.number}`;
      if (title !== step.title) written.push(`retitle step ${step.number} as ${JSON.stringify(title)}`);
    } else if (expected?.[0] === row.trim()) expected.shift();
    else if (row.trim() !== `Depends on: ${step?.after?.join(", ")}`)
      written.push(`write ${JSON.stringify(row.trim())} ${place}`);
  }
  const order = [...listed.keys()].filter((each) => open.includes(each));
  const changes = [
    ...open.filter((each) => !listed.has(each)).map(({ number, title }) => `remove step ${number}, ${title}`),
    ...order.filter((each) => listed.get(each)?.length).map(({ number }) => `drop details of step ${number}`),
    ...written,
    ...orderInWords(
      order,
      open.filter((each) => listed.has(each)),
    ),
  ];
  return changes.join("; ") || "no step's text or place";
}

/** Steps that stay together are named as one range. */
function orderInWords(order: readonly StepView[], before: readonly StepView[]): string[] {
  const ranges: [first: StepView, last: StepView][] = [];
  for (const step of order) {
    const range = ranges.at(-1);
    if (range && before[before.indexOf(range[1]) + 1] === step) range[1] = step;
    else ranges.push([step, step]);
  }
  const words = ranges.map(([first, last]) =>
    first === last ? `step ${first.number}, ${first.title}` : `steps ${first.number} to ${last.number}`,
  );
  return ranges.length > 1 ? [`do ${words.join(", then ")}`] : [];
}
