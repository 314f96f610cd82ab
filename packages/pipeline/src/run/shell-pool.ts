// Node stands still for about 5 ms while it forks, and a step takes dozens of git commands that are over sooner than
// that. With steps in parallel, those forks were most of what a run cost. A small shell forks in a fraction of the time.
import { randomUUID } from "node:crypto";
import { resolve } from "node:path";
import type { Processes, ProcessResult, ProcessSpec, RunningProcess } from "@correx/workspace";
import { shellWord } from "../core/text.js";

/** The shell's exit codes for a program that it could not start. */
const NOT_STARTED = [126, 127];
const CODE_CHARS = 3;

/** Has shells that stay open start git's quick commands. Anything else starts as usual, as does everything after `close`. */
export class ShellPool implements Processes {
  readonly #processes: Processes;
  readonly #shells = new Set<Shell>();
  #closed = false;

  constructor(processes: Processes) {
    this.#processes = processes;
  }

  start(spec: ProcessSpec): RunningProcess {
    const line = this.#closed ? null : lineFor(spec);
    if (line === null) return this.#processes.start(spec);
    const shell = [...this.#shells].find(({ isFree }) => isFree) ?? this.#open();
    const result = shell.run(line, spec).then((ended) =>
      // Only a start of its own tells why it failed.
      NOT_STARTED.includes(ended.exitCode ?? 0) ? this.#processes.start(spec).result : ended,
    );
    return { write() {}, closeInput() {}, stop: () => shell.stop("aborted"), result };
  }

  /** Resolves once the commands that are running have ended, and the shells with them. */
  async close(): Promise<void> {
    this.#closed = true;
    await Promise.all([...this.#shells].map((shell) => shell.close()));
  }

  #open(): Shell {
    const shell = new Shell(this.#processes, () => this.#shells.delete(shell));
    this.#shells.add(shell);
    return shell;
  }
}

/** Null for what needs a process of its own: one that may leave others behind, is slow enough to be aborted, or has a NUL. */
function lineFor({ command, cwd, env = {}, input = "", signal, startsNoDaemon }: ProcessSpec): string | null {
  if (!startsNoDaemon || signal || "shell" in command) return null;
  const settings = Object.entries(env).map(([name, value]) =>
    value === undefined ? `unset ${name}` : `export ${name}=${shellWord(value)}`,
  );
  const start = [
    `cd ${shellWord(resolve(cwd))} || exit 127`,
    ...settings,
    `exec ${command.map(shellWord).join(" ")}`,
  ];
  const program = `(${start.join("; ")})`;
  const line = input ? `printf %s ${shellWord(input)} 2>/dev/null | ${program}` : `${program} </dev/null`;
  return line.includes("\0") ? null : line;
}

/** Runs one line at a time. It ends each of the line's two streams with the exit code and a mark. */
class Shell {
  readonly #mark = randomUUID();
  readonly #process: RunningProcess;
  #take: ((channel: "stdout" | "stderr", text: string) => void) | undefined;
  #finish: ((ending: ProcessResult["ending"]) => void) | undefined;
  #stoppedFor: ProcessResult["ending"] | undefined;

  constructor(processes: Processes, onEnd: () => void) {
    this.#process = processes.start({
      command: ["/bin/sh"],
      cwd: "/",
      interactive: true,
      maxOutputChars: 1,
      onStdout: (text) => this.#take?.("stdout", text),
      onStderr: (text) => this.#take?.("stderr", text),
    });
    void this.#process.result.then(({ ending }) => {
      onEnd();
      this.#finish?.(this.#stoppedFor ?? ending);
    });
  }

  get isFree(): boolean {
    return !this.#finish && !this.#stoppedFor;
  }

  run(line: string, { timeoutMs, maxOutputChars = Infinity }: ProcessSpec): Promise<ProcessResult> {
    const began = performance.now();
    const trailer = CODE_CHARS + this.#mark.length;
    const texts = { stdout: "", stderr: "" };
    const tails = { stdout: "", stderr: "" };
    let truncated = false;
    const timer = timeoutMs === undefined ? undefined : setTimeout(() => this.stop("timeout"), timeoutMs);
    return new Promise((report) => {
      const finish = (ending: ProcessResult["ending"], exitCode: number | null = null): void => {
        clearTimeout(timer);
        this.#take = this.#finish = undefined;
        const end = exitCode === null ? undefined : -trailer;
        const [stdout, stderr] = [texts.stdout.slice(0, end), texts.stderr.slice(0, end)];
        const durationMs = Math.round(performance.now() - began);
        report({
          ending,
          exitCode,
          stdout,
          stderr,
          output: stdout + stderr,
          stdoutTruncated: truncated,
          durationMs,
        });
      };
      this.#finish = finish;
      this.#take = (channel, text) => {
        tails[channel] = (tails[channel] + text).slice(-trailer);
        if (texts[channel].length > maxOutputChars) {
          texts[channel] = "";
          truncated ||= channel === "stdout";
        }
        texts[channel] += text;
        if (tails.stdout.endsWith(this.#mark) && tails.stderr.endsWith(this.#mark))
          finish("exited", Number(tails.stdout.slice(0, CODE_CHARS)));
      };
      const end = `printf %${CODE_CHARS}d${this.#mark} $code`;
      this.#process.write(`${line}; code=$?; ${end}; ${end} >&2\n`);
    });
  }

  stop(ending: ProcessResult["ending"]): void {
    this.#stoppedFor ??= ending;
    this.#process.stop();
  }

  async close(): Promise<void> {
    this.#process.closeInput();
    await this.#process.result;
  }
}
