import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { type Environment, type Hint, nextSteps, type OperationResult, shellWord } from "@correx/control";
import type { RunView } from "@correx/pipeline";
import type { Call } from "../call.js";
import { PROGRAM } from "../own-files.js";
import type { Channel } from "./channel.js";

/** Prints an operation's result for a person, with what to type next. */
export function printResult(
  { out, err }: Pick<Call, "out" | "err">,
  { text, notice, next }: OperationResult,
): void {
  if (text !== "") out.line(text);
  if (notice !== undefined) err.line({ yellow: notice });
  if (next === undefined) return;
  out.line();
  printHints(out, "Next:", next);
}

/** Prints a result as one reply of a conversation: with `--json` on one line, and with no commands to type next. */
export function printReply(call: Call, { data, text, notice }: OperationResult): void {
  const { json } = call.flags;
  if (json && text !== "") call.out.jsonLine(data);
  printResult(call, { data, text: json ? "" : text, notice });
}

/** Prints each warning on a line. */
export function printWarnings(channel: Channel, warnings: readonly string[]): void {
  for (const warning of warnings) channel.line({ yellow: "Warning: " }, warning);
}

/** Prints commands under a heading. The purposes are shell comments, so a whole line can be pasted. */
export function printHints(channel: Channel, heading: string, hints: readonly Hint[]): void {
  const width = Math.max(...hints.map(([command]) => command.length));
  channel.line({ bold: heading });
  for (const [command, purpose] of hints) {
    const comment = purpose && `${" ".repeat(width - command.length)}  # ${purpose}`;
    channel.line("  ", { cyan: command }, { dim: comment });
  }
}

/** Prints what a person would type next, given where the run stands. */
export function printNextSteps(channel: Channel, view: RunView): void {
  channel.line();
  printHints(channel, "Next:", nextSteps(view));
}

/** What makes `correx` work in a shell where it is not on PATH, as after `npm start`; else nothing. */
export function aliasHints(env: Environment): Hint[] {
  if ((env.PATH ?? "").split(delimiter).some((folder) => folder && existsSync(join(folder, "correx"))))
    return [];
  return [[`alias correx=${shellWord(`node ${shellWord(PROGRAM)}`)}`, ""]];
}
