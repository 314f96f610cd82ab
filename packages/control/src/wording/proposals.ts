import type { RunView } from "@correx/pipeline";
import { planEditInWords } from "./plan-edit.js";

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
