import type { Readable, Writable } from "node:stream";
import type { Place, Runs } from "@correx/control";
import type { CommandSpec } from "./catalog/catalog.js";
import type { ExitCode } from "./exit-code.js";
import type { Channel } from "./terminal/channel.js";

/** One use of one command. */
export interface Call<Flags = unknown> {
  readonly command: CommandSpec;
  /** The words that are no flags, in order. */
  readonly args: readonly string[];
  /** Flags by their camel-cased names. One that was not given is absent. */
  readonly flags: Readonly<Partial<Flags>> & { readonly json?: boolean };
  readonly io: Io;
  /** For results. */
  readonly out: Channel;
  /** For progress, warnings and errors. */
  readonly err: Channel;
  /** Opens the store on first use. It is closed when the command ends. */
  runs(): Promise<Runs>;
}

/** What a command resolves to. Nothing means that it did its job. */
// biome-ignore lint/suspicious/noConfusingVoidType: most commands have no exit code to choose.
export type Outcome = Promise<ExitCode | void>;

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
