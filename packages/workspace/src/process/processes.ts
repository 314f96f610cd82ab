/** A program to start. */
export interface ProcessSpec {
  /** A program and its arguments, or one line for the shell. */
  readonly command: readonly [program: string, ...args: string[]] | { readonly shell: string };
  readonly cwd: string;
  /** Added to the inherited environment; `undefined` removes a variable. */
  readonly env?: Readonly<Record<string, string | undefined>>;
  /** Written to standard input, which is then closed, unless `interactive` is set. */
  readonly input?: string;
  /** Keeps standard input open for `write`. */
  readonly interactive?: boolean;
  readonly signal?: AbortSignal;
  readonly timeoutMs?: number;
  /** Ends the program when it has printed nothing for this long. */
  readonly idleTimeoutMs?: number;
  /** How much of the end of each stream the result keeps. 262,144 by default. */
  readonly maxOutputChars?: number;
  /**
   * A new file that gets what the program is sent and what it prints, up to a cap. Its folder is created.
   * If the file exists, a number is added to the name.
   */
  readonly transcriptPath?: string;
  /**
   * Says that the program starts no daemon. Where listing processes takes a run of `ps`, as on macOS, only its
   * process group is then looked at, unless it runs for over a second.
   */
  readonly startsNoDaemon?: boolean;
  /** If the program exits with 0, what it has left running, such as a server started with `&`, lives until `endServices`. */
  readonly keepsServices?: boolean;
  /** Gets standard output as it comes, decoded, never split inside a character. */
  readonly onStdout?: (text: string) => void;
  /** The same for standard error. */
  readonly onStderr?: (text: string) => void;
}

/** How a program ended. By then, none of the processes that it started is left, unless `leftServices`. */
export interface ProcessResult {
  readonly ending: "exited" | "timeout" | "idle" | "aborted" | "not-started";
  /** Null if a signal ended it, or it never started. */
  readonly exitCode: number | null;
  /** The end of standard output, bounded. */
  readonly stdout: string;
  /** The end of standard error, bounded; for `not-started`, the cause. */
  readonly stderr: string;
  /** The end of both, in the order in which they came. */
  readonly output: string;
  /** True if `stdout` lost its beginning to `maxOutputChars`. */
  readonly stdoutTruncated?: boolean;
  /** True if `output` did. */
  readonly outputTruncated?: boolean;
  /** True if `keepsServices` has kept a process alive. */
  readonly leftServices?: boolean;
  readonly durationMs: number;
}

/** A program that has been started. */
export interface RunningProcess {
  /** Sends text to an interactive program. Does nothing once it has closed its input. */
  write(text: string): void;
  closeInput(): void;
  /** Ends it and all that it started, as an abort does. */
  stop(): void;
  /** Never rejects. */
  readonly result: Promise<ProcessResult>;
}

/** Starts child processes, and sees to it that none outlives its call. */
export interface Processes {
  start(spec: ProcessSpec): RunningProcess;
  /** Ends what programs with `keepsServices` have left running. The exit of this process ends it too. */
  endServices?(): Promise<void>;
}
