import { CorrexError } from "@correx/events";

/** One reply for every request, a list with one for each in turn, or a function of the request. */
export type Script<Request, Reply> =
  | string
  | readonly (Reply | string)[]
  | ((request: Request, index: number) => Reply | string | Promise<Reply | string>);

/** A tool that a scripted model calls. */
export interface ScriptedToolCall {
  readonly name: string;
  /** `{}` by default. A model server sends a string as it is, so that it can be broken JSON. */
  readonly input?: unknown;
}

/** The script's reply to the request with this index, from 0. */
export async function replyTo<Request, Reply>(
  script: Script<Request, Reply>,
  request: Request,
  index: number,
): Promise<Reply | string> {
  if (typeof script === "string") return script;
  if (typeof script === "function") return script(request, index);
  const reply = script[index];
  if (reply !== undefined) return reply;
  throw new CorrexError(
    "script_exhausted",
    `The script has no reply for request ${index + 1}: it holds ${script.length}. Add one, or give a function.`,
  );
}

/** The pieces that a text streams in: those given, or else its words. */
export function piecesOf(text: string | readonly string[] = []): readonly string[] {
  return typeof text === "string" ? (text.match(/\S+\s*|\s+/g) ?? []) : text;
}

/** A repeatable stand-in for a server's count: four characters to a token. */
export function roughTokens(text: string): number {
  return Math.ceil(text.length / 4);
}
