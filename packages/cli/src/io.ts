import type { Readable, Writable } from "node:stream";
import type { Place } from "@correx/control";

/** Standard output or standard error. */
export type OutputStream = Writable & { readonly isTTY?: boolean; readonly columns?: number };

/** All that a command takes from its process. */
export interface Io extends Place {
  readonly stdin: Readable & { readonly isTTY?: boolean };
  readonly stdout: OutputStream;
  readonly stderr: OutputStream;
  /** From the first call on, Ctrl-C, SIGTERM and SIGHUP abort this signal instead of ending the process. */
  interruption(): AbortSignal;
}
