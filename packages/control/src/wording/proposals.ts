import type { RunView, StepView } from "@correx/pipeline";
import { UNFINISHED } from "./run-state.js";

/** The thread that keeps the turns which no model answered. Their answers are plain text. */
export const NO_MODEL_THREAD = "correx.no-model";

/** An operation with its input, as a chat model called it. */
interface Call {
  readonly operation: string;
  readonly input: unknown;
}

/** Takes a field of the input in words. The fields that no sentence takes are listed after it. */
type Take = (field: string) => string | undefined;

const REQUESTS: Readonly<Record<string, (take: Take) => string>> = {
  steer: (take) => {
    const [kind, step] = [take("once") ? "one-time request" : "note", take("step")];
    return `Add the ${kind} ${take("text")}${step ? ` for ${step}` : ""}`;
  },
  withdraw: (take) => `Withdraw the note ${take("note")}`,
  add: (take) => {
    const after = take("after");
    return `Add the step ${take("title")}${after === "0" ? " before all others" : after ? ` after ${after}` : ""}`;
  },
  skip: (take) => `Skip ${take("step") ?? "the current step"}`,
  retry: (take) => `Retry ${take("step") ?? "the parked steps"}${withAnswer(take)}`,
  undo: (take) => `Undo ${take("step") ?? "the last step"}`,
  approve: () => "Approve the plan",
  pause: (take) => (take("afterStep") ? "Pause after the current step" : "Pause the run now"),
  resume: (take) => `Resume the run${withAnswer(take)}`,
  continue: (take) => ["Go on from this run", take("task")].filter(Boolean).join(" with the task "),
  cancel: () => "Cancel the run for good",
  fork: (take) => `Fork the run at event ${take("atSequence")}`,
  land: (take) => `Land the run's commits${take("rebase") ? ", rebasing first if need be" : ""}`,
  edit_plan: (take) => `Change the plan: ${take("text")}`,
  pr: () => "Push the branch and open a pull request",
};

function withAnswer(take: Take): string {
  const answer = take("answer");
  return answer ? `, with the answer ${answer}` : "";
}

/** What a person is asked before a proposal is performed: "Skip step 29, Write the docs?". It leaves out nothing of the input. */
export function proposalQuestion({ operation, input }: Call, view: RunView): string {
  const fields = new Map(Object.entries(input ?? {}).filter(([, value]) => value !== undefined));
  const take: Take = (field) => {
    const value = fields.get(field);
    fields.delete(field);
    if (operation === "edit_plan" && field === "text") return planEditInWords(String(value), view.steps);
    return value === undefined || value === false ? undefined : inWords(field, value, view);
  };
  const request = REQUESTS[operation]?.(take) ?? `Perform ${operation}`;
  const rest = [...fields.keys()].map((field) => `${spaced(field)}: ${take(field) ?? "no"}`);
  return `${request}${rest.length > 0 ? ` (${rest.join("; ")})` : ""}?`;
}

function inWords(field: string, value: unknown, { steps, notes }: RunView): string {
  const step = ["step", "after"].includes(field) && steps.find(({ number }) => number === value);
  if (step) return `step ${step.number}, ${step.title}`;
  const note =
    field === "note" && notes.find(({ id, state }) => state !== "withdrawn" && id.startsWith(String(value)));
  // As JSON, so that no line break or quote in a text can pass for the end of the question.
  return value === true ? "yes" : JSON.stringify(note ? note.text : value);
}

const spaced = (field: string): string => field.replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`);

/** A look-up in a few words: `output, step 7, kind "check"`. */
export function lookUpLabel({ operation, input }: Call): string {
  const fields = Object.entries(typeof input === "object" && input !== null ? input : {});
  const words = fields.map(([field, value]) =>
    value === true ? field : `${field} ${JSON.stringify(value)}`,
  );
  return [operation, ...words].join(", ").slice(0, 200);
}

const ITEM = /^- \[.\] (\d+)\. (.*)$/;

/** What an edited plan changes, in words. A line that is not exactly as the plan has it is quoted. */
function planEditInWords(text: string, steps: readonly StepView[]): string {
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
