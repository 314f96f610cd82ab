import { emitKeypressEvents, type Interface, type Key } from "node:readline";
import { MAX_LINE_CHARS } from "./line-editor.js";
import type { Terminal } from "./terminal.js";

/** How long after Esc more of a key's sequence may come. */
const ESCAPE_TIMEOUT_MS = 50;
const BRACKETED_PASTE = { on: "\x1b[?2004h", off: "\x1b[?2004l" };

/** What the keyboard reports. */
export interface KeyListener {
  /** A typed character, or a whole paste with its line breaks. */
  onText(text: string): void;
  /** Any other key, named as in `return`, `ctrl-c` or `alt-left`. */
  onKey(name: string): void;
  /** The terminal has gone away. */
  onEnd(): void;
}

/** Reads keys until the returned function gives the terminal back. */
export function readKeys({ stdin, stdout }: Terminal, listener: KeyListener): () => void {
  let pasted: string | undefined;
  const onKeypress = (_: unknown, { name, ctrl, meta, sequence = "" }: Key): void => {
    // A paste that never ends must not take Ctrl-C with it.
    if (sequence === "\x03") pasted = undefined;
    if (name === "paste-start") pasted = "";
    else if (name === "paste-end") {
      listener.onText(pasted ?? "");
      pasted = undefined;
    } else if (pasted !== undefined) pasted += pasted.length > 2 * MAX_LINE_CHARS ? "" : sequence;
    else if (!/\p{Cc}/u.test(sequence)) listener.onText(sequence);
    else if (name !== undefined)
      listener.onKey(name === "escape" ? name : `${ctrl ? "ctrl-" : meta ? "alt-" : ""}${name}`);
  };
  const onEnd = (): void => listener.onEnd();

  emitKeypressEvents(stdin, { escapeCodeTimeout: ESCAPE_TIMEOUT_MS } as unknown as Interface);
  // The error listener stays: giving back a terminal that has closed raises one too.
  stdin.on("error", onEnd).on("end", onEnd).on("keypress", onKeypress);
  stdin.setRawMode(true);
  stdin.resume();
  stdout.write(BRACKETED_PASTE.on);
  return () => {
    stdout.write(BRACKETED_PASTE.off);
    stdin.off("end", onEnd).off("keypress", onKeypress);
    stdin.setRawMode(false);
    stdin.pause();
  };
}
