import type { ChatMessage } from "../inference-request.js";
import type { Quirks } from "./quirks.js";

/**
 * Puts messages in the one shape that every chat template accepts: at most one system message, first,
 * then turns that alternate and that begin and end with the user. Empty if there is no text at all.
 */
export function alternating(
  messages: readonly ChatMessage[],
  instructionsRole: Quirks["instructionsRole"],
): ChatMessage[] {
  const said = messages
    .filter(({ text }) => text.trim() !== "")
    .map(({ role, text }) => ({ role, text: wellFormed(text) }));
  const turns = said.filter(({ role }) => role !== "system");
  if (turns[0]?.role === "assistant") turns.unshift({ role: "user", text: "(Earlier turns are left out.)" });
  if (turns.at(-1)?.role === "assistant") turns.push({ role: "user", text: "Continue." });
  const instructions = said
    .filter(({ role }) => role === "system")
    .map(({ text }): ChatMessage => ({ role: turns.length > 0 ? instructionsRole : "user", text }));

  const merged: ChatMessage[] = [];
  for (const { role, text } of [...instructions, ...turns]) {
    const previous = merged.at(-1)?.role === role ? merged.pop() : undefined;
    merged.push({ role, text: previous ? `${previous.text}\n\n${text}` : text });
  }
  return merged;
}

/** Replaces half of a surrogate pair, which makes a request's JSON invalid to strict servers. */
export function wellFormed(text: string): string {
  return text.replace(/\p{Cs}/gu, "\ufffd");
}
