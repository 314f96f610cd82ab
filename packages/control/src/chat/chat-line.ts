import type { RunView } from "@correx/pipeline";
import { fieldOf, type Operation, readField, takesRun } from "../operations/operation.js";
import { OPERATIONS } from "../operations/table.js";
import { alignColumns } from "../text/plain.js";
import { suggestion } from "../values/values.js";
import type { WordedProposal } from "./conversation.js";

/** What a line typed in a conversation asks for. */
export type ChatLine =
  | { readonly kind: "ask" | "mistake"; readonly text: string }
  | { readonly kind: "help" | "quit" }
  | SlashCommand;

/** An operation, with the text that was typed after its name. */
export interface SlashCommand {
  readonly kind: "command";
  readonly name: string;
  readonly text: string;
}

const COMMANDS = OPERATIONS.filter(takesRun);

/** Reads one line of a conversation. A line that starts with a path, such as /src/a.ts, is a question. */
export function parseChatLine(line: string): ChatLine {
  const [, typed, text = ""] = /^\/([a-z_]+)(?:\s+(.*))?$/is.exec(line.trim()) ?? [];
  if (typed === undefined) return { kind: "ask", text: line.trim() };
  const name = typed.toLowerCase().replace(/^exit$/, "quit");
  if (name === "help" || name === "quit") return { kind: name };
  const operation = COMMANDS.find((command) => command.name === name);
  if (operation === undefined) {
    const known = [...COMMANDS.map((command) => `/${command.name}`), "/help", "/quit"];
    return {
      kind: "mistake",
      text: `There is no /${name}.${suggestion(`/${name}`, known)} /help lists the commands.`,
    };
  }
  const field = textField(operation);
  if (field === undefined ? text !== "" : text === "" && fieldOf(operation, field).required)
    return { kind: "mistake", text: `Type it as: ${usageOf(operation)}` };
  return { kind: "command", name, text };
}

/** The input that a slash command gives to its operation. */
export function slashInput(operation: Operation, text: string): object {
  const field = textField(operation);
  if (field === undefined || text === "") return {};
  // A number may have a text after it, as in "/retry 3 Use port 8080".
  const [, second] = Object.keys(operation.fields.shape);
  const [, word = text, rest] = (second === "answer" && /^(\S+)\s+(.+)$/s.exec(text)) || [];
  return {
    [field]: readField(operation, field, word, `The word after /${operation.name}`),
    ...(rest && { answer: rest }),
  };
}

/** The commands that make sense for a run now, one to a line. */
export function chatHelp(view: RunView): string {
  const rows = COMMANDS.filter((command) => command.allowed(view)).map((command) => [
    usageOf(command),
    command.summary,
  ]);
  return alignColumns([...rows, ["/quit", "Leave"]]).join("\n");
}

/** The field that takes the text after a command: the first, unless that is a switch. */
function textField(operation: Operation): string | undefined {
  const [first] = Object.keys(operation.fields.shape);
  return first === undefined || fieldOf(operation, first).type === "boolean" ? undefined : first;
}

function usageOf(operation: Operation): string {
  const field = textField(operation);
  if (field === undefined) return `/${operation.name}`;
  const word = field.replace(/^[a-z]+(?=[A-Z])/, "").toUpperCase();
  return `/${operation.name} ${fieldOf(operation, field).required ? word : `[${word}]`}`;
}

/** The refusal of `/resume` in a chat whose own process is driving the run. */
export const ALREADY_DRIVING = "The run is already going on here. /pause stops it.";

/** The proposals of the last answer, which the person takes one at a time. */
export class OpenProposals {
  #waiting: WordedProposal[] = [];

  /** What the person is being asked, if anything. */
  get question(): string | undefined {
    return this.#waiting[0] && `${this.#waiting[0].question} (y/n)`;
  }

  offer(proposals: readonly WordedProposal[]): void {
    this.#waiting = [...proposals];
  }

  /** Reads a line as the reply. Any but a yes or a no drops every proposal, and is left to the caller. */
  reply(line: string): WordedProposal | "declined" | undefined {
    const proposal = this.#waiting.shift();
    if (proposal && /^y(es)?$/i.test(line.trim())) return proposal;
    if (proposal && /^(no?)?$/i.test(line.trim())) return "declined";
    this.#waiting = [];
    return undefined;
  }
}
