import type { RunView } from "@correx/pipeline";
import { z } from "zod";
import { usageError } from "../errors.js";
import type { RunChanges } from "../runner/detach.js";
import { findRun } from "../runs/find-run.js";
import type { Decided } from "../runs/go-on.js";
import { type LazyRuns, opened, type Run, type Runs } from "../runs/open-runs.js";
import type { ResumeOptions, StartOptions } from "../runs/start-run.js";
import type { Hint } from "../text/next-steps.js";
import { oneLine } from "../text/plain.js";
import { parseWholeNumber, readFlag } from "../values/values.js";

/** What an operation did or found, in the two forms that front ends need. */
export interface OperationResult {
  /** For programs: `--json` and the server. */
  readonly data: object;
  /** For a person. Empty if there is nothing to show. */
  readonly text: string;
  /** A remark beside the result, such as a warning, or that the text was cut. */
  readonly notice?: string;
  /** The commands that a person would type next. */
  readonly next?: readonly Hint[];
}

/** What a front end may lend to an operation. */
export interface OperationContext {
  /** Ends a wait, such as that for a runner to stop. */
  readonly signal?: AbortSignal;
  /** Is told of long work as it begins, such as a check. */
  readonly onProgress?: (text: string) => void;
  /** Drives a run in the front end's own process and shows it there. By default, a detached runner drives it. */
  readonly drive?: (run: Run, changes: RunChanges) => Promise<unknown>;
  readonly commandLine?: CommandLine;
}

/** The command's part in an operation that sets a run going. */
export interface CommandLine {
  /** They override the input. They can name programs and files, so no request or model may give them. */
  readonly flags: Partial<StartOptions & ResumeOptions>;
  /** Is called once nothing is left to refuse, before anything is logged. */
  onAccepted(): void;
  /** Shows what was logged, before the run is driven or queued. The result then leaves it out. */
  announce(decided: Decided): void;
}

/** One thing that a person can do. Every front end offers it from this description alone. */
export interface Operation {
  readonly name: string;
  readonly summary: string;
  readonly kind: "read" | "change";
  /** All that it takes. Each operation but `list` and `start` has a field `run`. */
  readonly input: z.ZodObject;
  /** `input` less `run`, for a front end that knows the run. A slash command's text goes to the first field. */
  readonly fields: z.ZodObject;
  /** Whether to offer it for this run now. `perform` makes its own checks, and says why it refuses. */
  allowed(view: RunView): boolean;
  /** Checks the input and acts. With no `run` in it, the run is `target` if that is one, else the person's latest. */
  perform(target: Runs | Run | LazyRuns, input: object, context?: OperationContext): Promise<OperationResult>;
  /** The whole of a text that `perform` would cut, in pieces. */
  stream?(run: Run, input: object): AsyncIterable<string>;
}

/** A row of the table as it is written, with its input typed. */
interface Row<Target, Shape extends z.ZodRawShape> extends Pick<Operation, "name" | "summary" | "kind"> {
  readonly input: Shape;
  perform(
    target: Target,
    input: z.output<z.ZodObject<Shape>>,
    context: OperationContext,
  ): Promise<OperationResult>;
  stream?(target: Target, input: z.output<z.ZodObject<Shape>>): AsyncIterable<string>;
}

const runField = z.string().optional().describe("The run's id, or a unique prefix of it");

/** Makes an operation on one run. A change is allowed when the run's view lists its name. */
export function runOperation<Shape extends z.ZodRawShape>(row: Row<Run, Shape>): Operation {
  const { name, summary, kind, stream } = row;
  const fields = (): z.ZodObject<Shape> => z.strictObject(row.input);
  return {
    ...{ name, summary, kind },
    // Schemas are made on use, so that a command pays at its start for no row but its own.
    get fields() {
      return fields();
    },
    get input() {
      return z.strictObject({ run: runField, ...row.input });
    },
    allowed: (view) => kind === "read" || view.allowed?.includes(name) === true,
    async perform(target, input, context = {}) {
      const { run: typed, ...rest }: { run?: unknown } = input;
      const [id, checked] = [parseInput(name, runField, typed), parseInput(name, fields(), rest)];
      const run = id === undefined && "id" in target ? target : await findRun(await opened(target), id);
      return row.perform(run, checked, context);
    },
    stream: stream && ((run, input) => stream(run, parseInput(name, fields(), input))),
  };
}

/** Makes an operation that is about no one run. */
export function storeOperation<Shape extends z.ZodRawShape>(row: Row<Runs | LazyRuns, Shape>): Operation {
  const { name, summary, kind } = row;
  const fields = z.strictObject(row.input);
  return {
    ...{ name, summary, kind, fields, input: fields },
    allowed: () => true,
    perform: async (runs, input, context = {}) => row.perform(runs, parseInput(name, fields, input), context),
  };
}

/** Whether an operation is about one run. */
export function takesRun({ input }: Operation): boolean {
  return "run" in input.shape;
}

/** What one of an operation's fields holds, such as `string` or `number`, and whether it must be given. */
export function fieldOf(
  { fields }: Operation,
  name: string,
): { readonly type: string; readonly required: boolean } {
  const field = fields.shape[name];
  const required = !(field instanceof z.ZodOptional);
  return { type: (required ? field : field.unwrap()).def.type, required };
}

/** A field's value from text that was typed for it, in a command, a chat or a URL. `label` names it in an error. */
export function readField(operation: Operation, name: string, typed: string, label: string = name): unknown {
  const { type } = fieldOf(operation, name);
  if (type === "number") return readFlag(label, typed, parseWholeNumber);
  return type === "boolean" ? !["false", "0"].includes(typed) : typed;
}

function parseInput<Value>(name: string, schema: z.ZodType<Value>, input: unknown): Value {
  const result = schema.safeParse(input);
  if (result.success) return result.data;
  const faults = result.error.issues.slice(0, 3).map(({ path, message }) => [...path, message].join(": "));
  throw usageError(`The input of ${name} is not valid. ${oneLine(faults.join("; "), 500)}`);
}
