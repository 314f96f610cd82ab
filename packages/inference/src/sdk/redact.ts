import { SecretFilter } from "@correx/events/secrets";

const MAX_QUOTE_CHARS = 500;
const MIN_PROMPT_LINE_CHARS = 12;

/** Makes a server's words fit for an error: one short line, with no key, prompt or terminal control. */
export function redact(words: string, secrets: readonly string[], prompt: readonly string[]): string {
  const filter = new SecretFilter();
  for (const secret of secrets) filter.add(secret);
  let text = filter.hide(words, "[key]");
  for (const line of prompt.flatMap((message) => message.split("\n"))) {
    if (line.trim().length < MIN_PROMPT_LINE_CHARS) continue;
    for (const spelling of spellings(line.trim())) text = text.replaceAll(spelling, "[prompt]");
  }
  const characters = [
    ...filter
      .hideInError(text, "[key]")
      .replace(/[\s\p{Cc}\p{Bidi_Control}]+/gu, " ")
      .trim(),
  ];
  return characters.slice(0, MAX_QUOTE_CHARS).join("") + (characters.length > MAX_QUOTE_CHARS ? "…" : "");
}

/** A server may echo text as it is, or as the JSON that it came in. */
function spellings(text: string): string[] {
  return [...new Set([text, JSON.stringify(text).slice(1, -1)])];
}
