import {
  fieldOf,
  findRun,
  type Operation,
  operationNamed,
  type Run,
  readField,
  runIds,
  usageError,
} from "@correx/control";
import type { Call, Outcome } from "../call.js";
import { flagsOf } from "../catalog/catalog.js";
import { printResult, printWarnings } from "../terminal/results.js";

/** Any command that has no code of its own: its words and flags are the input of the operation of its name. */
export async function execute(call: Call<Record<string, string | boolean>>): Outcome {
  const { command, flags, runs } = call;
  const operation = operationNamed(command.name);
  const input = { ...flagInput(call, operation), ...(await wordInput(call, operation)) };
  const onProgress = (text: string): void => call.err.line({ dim: text });
  // Only checks need to be stopped in good order; any other command just ends.
  const signal = command.name === "land" ? call.io.interruption() : undefined;
  const result = await operation.perform(await runs(), input, { onProgress, signal });
  if (!flags.json) return printResult(call, result);
  call.out.json(result.data);
  if (result.notice && result.text) printWarnings(call.err, [result.notice]);
}

/** The fields of an operation that a command's flags give. */
export function flagInput({ command, flags }: Call, operation: Operation): Record<string, unknown> {
  const input: Record<string, unknown> = {};
  for (const { flag, value, help, name, field } of flagsOf(command)) {
    if (!(field in operation.fields.shape)) continue;
    const typed: unknown = Reflect.get(flags, name);
    if (typed !== undefined)
      input[field] = typeof typed === "string" ? readField(operation, field, typed, flag) : typed;
    else if (fieldOf(operation, field).required)
      throw usageError(`Give ${flag} ${value.toUpperCase()}. ${help}.`);
  }
  return input;
}

/** The fields that a command's words give: `[run]`, and a text or a number after it. */
export async function wordInput(
  call: Call,
  operation: Operation,
): Promise<{ readonly run?: string; readonly [field: string]: unknown }> {
  const { name, args, examples } = call.command;
  const [first, second] = call.args;
  const field = args[1]?.slice(1, -1);
  if (field === undefined) return first === undefined ? {} : { run: first };
  const { type, required } = fieldOf(operation, field);
  if (type === "string") {
    const { run, text } = await runAndText(call, examples[0] ?? "");
    return { run, [field]: text };
  }
  const onlyNumber = second === undefined && /^\d{1,4}$/.test(first ?? "");
  if (onlyNumber && (await namesRun(call, first ?? "")))
    throw usageError(
      `"${first}" could be a run or a ${field}. Give both, as in: correx ${name} RUN ${first}`,
    );
  const [run, typed] = onlyNumber ? [undefined, first] : [first, second];
  if (typed !== undefined) return { run, [field]: readField(operation, field, typed, `The ${field}`) };
  if (required) throw usageError(`The ${field} is missing. Give it as in: ${examples[0]}`);
  return { run };
}

/** The run that a command's first word names, or else the person's latest in this repository. */
export async function chooseRun(call: Call): Promise<Run> {
  return findRun(await call.runs(), call.args[0]);
}

/**
 * For `[run] <text>`: a single word is the text. One that names a run is refused, because it more likely
 * means that the text was forgotten.
 */
export async function runAndText(
  call: Call,
  example: string,
): Promise<{ readonly run: string | undefined; readonly text: string }> {
  const [first, second] = call.args;
  const text = second ?? first;
  if (!text?.trim() || (second === undefined && (await namesRun(call, text))))
    throw usageError(`The text is missing. Put it in quotes, as in: ${example}`);
  return { run: second === undefined ? undefined : first, text };
}

async function namesRun(call: Call, word: string): Promise<boolean> {
  return (await runIds(await call.runs())).some((id) => id.startsWith(word));
}
