import { withoutLoosePassword } from "@correx/control";
import type { Io } from "./call.js";
import { ExitCode } from "./exit-code.js";

/** npm passes on a Ctrl-C that the terminal has also sent, so one key press can arrive twice. */
const SAME_KEY_PRESS_MS = 100;

/** This process's streams, environment and signals. */
export function processIo(): Io {
  let interruption: AbortSignal | undefined;
  return {
    // Opening standard input costs time, and most commands never read it.
    get stdin() {
      return process.stdin;
    },
    stdout: process.stdout,
    stderr: process.stderr,
    env: withoutLoosePassword(process.env),
    cwd: workingDirectory(),
    interruption: () => (interruption ??= trapSignals()),
  };
}

function workingDirectory(): string {
  try {
    return process.cwd();
  } catch {
    // The folder was deleted, as a run's worktree is by `clean`.
    return process.env.PWD ?? "/";
  }
}

function trapSignals(): AbortSignal {
  const controller = new AbortController();
  let firstAt: number | undefined;
  const interrupt = (signal: NodeJS.Signals): void => {
    firstAt ??= performance.now();
    if (signal === "SIGINT" && performance.now() - firstAt > SAME_KEY_PRESS_MS) {
      process.exit(ExitCode.interrupted);
    }
    controller.abort(`Interrupted by ${signal === "SIGINT" ? "Ctrl-C" : signal}.`);
  };
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"] as const) process.on(signal, interrupt);
  return controller.signal;
}
