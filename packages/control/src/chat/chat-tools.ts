import type { RunView } from "@correx/pipeline";
import type { Proposal, Tool } from "@correx/router";
import { z } from "zod";
import { usageError } from "../errors.js";
import type { Operation } from "../operations/operation.js";
import { bounded } from "../operations/safe-text.js";
import { OPERATIONS, operationNamed } from "../operations/table.js";
import type { Run } from "../runs/open-runs.js";
import { allows } from "../wording/controls.js";
import { activeNotes, stateOf } from "../wording/run-state.js";

/** The operations whose results hold code, or what a program printed. */
export const SHOWS_CODE: readonly string[] = ["diff", "file", "output"];

/** What a model that may not see code calls in place of those. */
export const ASKS_FOR_CODE = "need_code";

/** A conversation is about a run that exists, and an answer must not wait for it. */
const NOT_IN_CHAT = ["start", "wait"];

/** Which models may see code and output, by their ids. */
export interface CodeAccess {
  readonly granted: readonly string[];
  readonly denied: readonly string[];
}

/** The operations that a chat model is offered now, as the router's tools. */
export function chatTools(run: Run, view: RunView, access?: CodeAccess): Tool[] {
  const tools = OPERATIONS.filter(
    (operation) => !NOT_IN_CHAT.includes(operation.name) && operation.allowed(view),
  ).map((operation) =>
    toolOf(
      operation,
      access?.denied.length ? withoutOutput(run) : run,
      SHOWS_CODE.includes(operation.name) ? access?.granted : undefined,
    ),
  );
  if (!access?.denied.length) return tools;
  const standIn: Tool = {
    name: ASKS_FOR_CODE,
    summary: "Call this if the answer needs a diff, a file, or what a check or an agent printed",
    kind: "read",
    input: z.object({}),
    onlyFor: access.denied,
    perform: () =>
      "The settings keep these from you, and the person is told how to allow them. Answer with what you have.",
  };
  return [...tools, standIn];
}

/** The run with no step's failing output, which its status and report would quote. */
function withoutOutput(run: Run): Run {
  const { pipeline } = run;
  const strip = <Whole extends Pick<RunView, "steps">>(whole: Whole): Whole => ({
    ...whole,
    steps: whole.steps.map(({ output: _, ...step }) => step),
  });
  return {
    ...run,
    pipeline: {
      ...pipeline,
      view: (id) => pipeline.view(id).then(strip),
      report: (id) => pipeline.report(id).then(strip),
    },
  };
}

function toolOf(operation: Operation, run: Run, onlyFor: readonly string[] | undefined): Tool {
  const { name, summary, fields: input } = operation;
  if (operation.kind === "change") {
    const check = async (fields: unknown): Promise<void> =>
      assertPossible({ operation: name, input: fields }, await run.pipeline.view(run.id));
    return { name, summary, input, kind: "change", check };
  }
  return {
    ...{ name, summary, input, onlyFor, kind: "read" },
    async perform(fields, { signal }) {
      const result = await operation.perform(run, Object(fields), { signal });
      const { text, cut } = bounded(run, result.text);
      // A remark goes first, where a small window does not lose it.
      return [result.notice ?? (cut && "This is cut short."), text].filter(Boolean).join("\n");
    },
  };
}

/** Refuses a proposal that the run does not allow now, or that names a step or a note which it does not have. */
export function assertPossible({ operation, input }: Proposal, view: RunView): void {
  const row = operationNamed(operation);
  if (row.kind !== "change" || !row.allowed(view))
    throw usageError(`${operation} is not possible now: ${view.id} is ${stateOf(view)}.`);
  const { step, note }: { step?: unknown; note?: unknown } = Object(input);
  const found = view.steps.find(({ number }) => number === step);
  if (typeof step === "number" && !found) throw usageError(`The plan has no step ${step}.`);
  if (found && !allows(view, operation, found))
    throw usageError(`${operation} is not possible for step ${step}: it is ${found.state}.`);
  const named = activeNotes(view).filter(({ id }) => id.startsWith(String(note)));
  if (note !== undefined && (note === "" || named.length !== 1))
    throw usageError("No one active note has that id.");
}

/** A proposal as the person is asked about it, and as it is performed. */
export function settled({ operation, input }: Proposal, { step }: RunView): Proposal {
  const fields: { text?: unknown } = Object(input);
  // Another step may be the current one by the time of a yes.
  if (operation === "skip" && step !== null) return { operation, input: { step, ...fields } };
  // The model copies the plan from a result, in which the router has escaped each "<".
  if (operation === "edit_plan")
    return { operation, input: { text: String(fields.text).replaceAll("&lt;", "<") } };
  return { operation, input };
}
