import { shorten } from "@correx/events/text";
import { plainText } from "@correx/workspace";

const MAX_HEADLINE_CHARS = 200;

/** Text fit for the log: trimmed, well formed, bounded, and free of control characters. */
export function storedText(text: string, maxChars: number = Infinity): string {
  return shorten(
    plainText(text)
      .replace(/\p{Cs}/gu, "\ufffd")
      .trim(),
    maxChars,
  );
}

/** Splits text into one short line and the rest. A first line that is too long stays whole in the rest. */
export function splitHeadline(text: string): { readonly headline: string; readonly rest: string } {
  const [first = ""] = text.split(/[\n\u2028\u2029]/, 1);
  const line = first.replace(/\s+/g, " ").trim();
  const headline = shorten(line, MAX_HEADLINE_CHARS);
  return { headline, rest: headline === line ? text.slice(first.length + 1).replace(/^\n+/, "") : text };
}
