import { SecretFilter } from "@correx/events/secrets";
import { shorten } from "@correx/events/text";
import type { Run } from "../runs/open-runs.js";

/** The most of a long text that a result holds. */
export const MAX_RESULT_CHARS = 20_000;
/** Read beyond the cut, so that a secret which lies across it is still recognised. */
export const OVERLAP_CHARS = 10_000;

/** A text with its secrets hidden. */
export function hidden({ env }: Pick<Run, "env">, text: string): string {
  return new SecretFilter(env).hide(text);
}

/** A text with its secrets hidden, cut to the length of a result. */
export function bounded(run: Pick<Run, "env">, whole: string): { text: string; cut: boolean } {
  const safe = hidden(run, whole.slice(0, MAX_RESULT_CHARS + OVERLAP_CHARS));
  const text = shorten(safe, MAX_RESULT_CHARS);
  return { text, cut: text !== safe || whole.length > MAX_RESULT_CHARS + OVERLAP_CHARS };
}

/** How a stream is made safe. */
interface StreamOptions {
  /** Is applied before secrets are looked for. */
  readonly prepare?: (text: string) => string;
  /** A file that is longer than this is given in whole lines, so a secret of several lines can be missed. */
  readonly maxHeldChars?: number;
}

/** An operation's stream with its secrets hidden. It gives whole files, so that no secret lies across two pieces. */
export async function* withoutSecrets(
  { id, pipeline }: Run,
  pieces: AsyncIterable<string> | string[],
  { prepare = (text) => text, maxHeldChars = Infinity }: StreamOptions = {},
): AsyncGenerator<string> {
  const secrets = await pipeline.secrets(id);
  let held = "";
  for await (const piece of pieces) {
    const cut = piece.lastIndexOf(held.length > maxHeldChars ? "\n" : "\ndiff --git ") + 1;
    if (cut > 0) yield secrets.hide(prepare(held + piece.slice(0, cut)));
    held = cut > 0 ? piece.slice(cut) : held + piece;
  }
  if (held !== "") yield secrets.hide(prepare(held));
}
