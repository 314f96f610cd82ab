import { once } from "node:events";
import { type Environment, safeJson } from "@correx/control";
import { CorrexError } from "@correx/events";
import { codeOf, messageOf } from "@correx/events/text";
import { plainText } from "@correx/workspace";
import type { OutputStream } from "../call.js";

const STYLES = { bold: 1, dim: 2, red: 31, green: 32, yellow: 33, cyan: 36 } as const;
/** The reader went away, or the terminal was closed. */
const READER_GONE = new Set(["EPIPE", "EIO", "ECONNRESET", "ERR_STREAM_DESTROYED"]);

/** A way to show text on a terminal. */
export type Style = keyof typeof STYLES;
/** Text, bare or in one style, as in `{ bold: "Done" }`. */
export type Part = string | { readonly [S in Style]: { readonly [K in S]: string } }[Style];

/** Text made plain, in a style. */
export function styled(style: Style, text: string): string {
  return `\x1b[${STYLES[style]}m${plainText(text)}\x1b[0m`;
}

/** An output stream that makes all text plain, and goes quiet when its reader leaves. */
export class Channel {
  readonly #stream: OutputStream;
  readonly #coloured: boolean;
  readonly #closed = new AbortController();

  constructor(stream: OutputStream, env: Environment) {
    this.#stream = stream;
    this.#coloured = stream.isTTY === true && !env.NO_COLOR && env.TERM !== "dumb";
    stream.on("error", (error) => this.#closed.abort(error));
  }

  /** Aborts once nothing more can be written. */
  get closed(): AbortSignal {
    return this.#closed.signal;
  }

  get isTerminal(): boolean {
    return this.#stream.isTTY === true;
  }

  /** The terminal's columns, or 80. */
  get width(): number {
    return this.#stream.columns || 80;
  }

  write(...parts: readonly Part[]): void {
    this.verbatim(parts.map((part) => this.#render(part)).join(""));
  }

  line(...parts: readonly Part[]): void {
    this.write(...parts, "\n");
  }

  json(value: unknown): void {
    this.verbatim(`${safeJson(value, 2)}\n`);
  }

  jsonLine(value: unknown): void {
    this.verbatim(`${safeJson(value)}\n`);
  }

  /** Writes text as it is. Only for what is already safe, or is not going to a terminal. */
  verbatim(text: string): void {
    if (this.closed.aborted) return;
    this.#stream.write(text);
    // The error event comes only after a loop that never yields has written everything.
    if (this.#stream.errored) this.#closed.abort(this.#stream.errored);
  }

  /** Waits for a slow reader, so that long output is never piled up. Resolves to whether the reader is still there. */
  async ready(): Promise<boolean> {
    if (this.#stream.writableNeedDrain)
      await once(this.#stream, "drain", { signal: this.closed }).catch(() => {});
    return !this.closed.aborted;
  }

  /** Waits until all is written. Throws if that failed while somebody wanted it, as on a full disk. */
  async flush(): Promise<void> {
    const failure: unknown = this.closed.aborted
      ? this.closed.reason
      : await new Promise((resolve) => this.#stream.write("", resolve));
    if (!failure || READER_GONE.has(codeOf(failure) ?? "")) return;
    throw new CorrexError("failed", `The output could not be written: ${messageOf(failure)}`, {
      cause: failure,
    });
  }

  #render(part: Part): string {
    if (typeof part === "string") return plainText(part);
    const [[style, text]] = Object.entries(part) as [[Style, string]];
    return this.#coloured ? styled(style, text) : plainText(text);
  }
}
