import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { existsSync } from "node:fs";
import { resolve } from "node:path";
import type { ProcessesOptions } from "./create-processes.js";
import { markVariable, ProcessFamily } from "./process-family.js";
import { ProcessRecord } from "./process-records.js";
import { processTable } from "./process-table.js";
import type { ProcessResult, ProcessSpec } from "./processes.js";
import { TextTail, Transcript } from "./transcript.js";

const DEFAULT_OUTPUT_CHARS = 256 * 1024;
const DRAIN_MS = 2_000;
/** Services hold the pipes open, so the last output of the program that started them is only given a moment. */
const SERVICE_DRAIN_MS = 200;
const RECENT_MS = 1_000;
const MAX_TIMER_MS = 2 ** 31 - 1;

type Ending = ProcessResult["ending"];

/** One program, from before it starts until none of its processes is left. */
export class Child {
  readonly #spec: ProcessSpec;
  readonly #inherited: NodeJS.ProcessEnv;
  readonly #recordDir: string | undefined;
  readonly #hideSecrets: ProcessesOptions["hideSecrets"];
  readonly #mark = randomUUID().replaceAll("-", "").toUpperCase();
  readonly #family = new ProcessFamily(this.#mark);
  readonly #began = performance.now();
  readonly #tails: Record<"stdout" | "stderr" | "output", TextTail>;
  #process: ChildProcessWithoutNullStreams | undefined;
  #record: ProcessRecord | undefined;
  #transcript: Transcript | undefined;
  #hasServices = false;
  #end: (ending: Ending) => void = () => {};

  constructor(
    spec: ProcessSpec,
    inherited: NodeJS.ProcessEnv,
    recordDir: string | undefined,
    hideSecrets?: ProcessesOptions["hideSecrets"],
  ) {
    this.#hideSecrets = hideSecrets;
    this.#spec = spec;
    this.#inherited = inherited;
    this.#recordDir = recordDir;
    const tail = () => new TextTail(spec.maxOutputChars ?? DEFAULT_OUTPUT_CHARS);
    this.#tails = { stdout: tail(), stderr: tail(), output: tail() };
  }

  /** Starts the program before it returns. Never rejects. */
  async run(): Promise<ProcessResult> {
    if (this.#spec.signal?.aborted) return this.#finish("aborted", null);
    let child: ChildProcessWithoutNullStreams;
    try {
      child = this.#spawn();
      if (child.pid === undefined) throw await new Promise((report) => child.once("error", report));
    } catch (error) {
      this.#take("stderr", this.#whyNotStarted(error as NodeJS.ErrnoException));
      return this.#finish("not-started", null);
    }
    const ending = await this.#supervise(child, child.pid);
    return this.#finish(ending, child.exitCode);
  }

  write(text: string): void {
    if (!this.#process?.stdin.writable) return;
    this.#transcript?.add("stdin", text);
    this.#process.stdin.write(text);
  }

  closeInput(): void {
    this.#process?.stdin.end();
  }

  stop(ending: Ending): void {
    this.#end(ending);
  }

  /** Whether the program has exited, and left processes that are kept alive. */
  get hasServices(): boolean {
    return this.#hasServices;
  }

  async endServices(): Promise<void> {
    await this.#family.end();
    for (const stream of this.#process?.stdio ?? []) stream?.destroy();
    if (this.#hasServices) this.#close("exited", 0);
    this.#hasServices = false;
  }

  kill(): void {
    const child = this.#process;
    this.#family.kill(child?.exitCode === null && child.signalCode === null ? { group: child.pid } : {});
  }

  #spawn(): ChildProcessWithoutNullStreams {
    const { command, cwd, env, transcriptPath } = this.#spec;
    if (transcriptPath !== undefined) this.#transcript = new Transcript(transcriptPath, this.#hideSecrets);
    if (this.#recordDir !== undefined) this.#record = new ProcessRecord(this.#recordDir, this.#mark);
    const [program, ...args] = "shell" in command ? ["/bin/sh", "-c", command.shell] : command;
    const added = { PWD: resolve(cwd), ...env, [markVariable(this.#mark)]: "1" };
    return spawn(program, args, { cwd, env: childEnvironment(this.#inherited, added), detached: true });
  }

  async #supervise(child: ChildProcessWithoutNullStreams, pid: number): Promise<Ending> {
    const { input, interactive, signal, timeoutMs, idleTimeoutMs, onStdout, onStderr } = this.#spec;
    this.#process = child;
    const spareTable = processTable.slow && this.#spec.startsNoDaemon === true;
    const identifyLater = spareTable ? setTimeout(() => this.#identify(pid), RECENT_MS) : undefined;
    if (!spareTable) this.#identify(pid);
    const ended = new Promise<Ending>((end) => (this.#end = end));
    const closed = new Promise((close) => child.once("close", close));
    const abort = () => this.stop("aborted");
    const overall = this.#stopAfter(timeoutMs, "timeout");
    let idle = this.#stopAfter(idleTimeoutMs, "idle");
    signal?.addEventListener("abort", abort);
    child.once("exit", () => this.stop("exited"));
    for (const [channel, listener] of [["stdout", onStdout] as const, ["stderr", onStderr] as const]) {
      child[channel].setEncoding("utf8").on("data", (text: string) => {
        idle?.refresh();
        this.#take(channel, text);
        listener?.(text);
      });
    }
    // A program need not read its input, and a broken pipe shows in how it ends.
    for (const stream of child.stdio) stream?.on("error", () => {});
    if (input) this.write(input);
    if (!interactive) this.closeInput();

    const ending = await ended;
    clearTimeout(identifyLater);
    clearTimeout(overall);
    clearTimeout(idle);
    idle = undefined;
    signal?.removeEventListener("abort", abort);
    const recent = performance.now() - this.#began < RECENT_MS;
    const hints = { group: pid, since: recent ? pid : 0, groupOnly: recent && spareTable };
    if (this.#spec.keepsServices && ending === "exited" && child.exitCode === 0) {
      await drain(closed, SERVICE_DRAIN_MS);
      this.#hasServices = this.#family.hasKnownMembers(hints);
      if (this.#hasServices) return ending;
    }
    await this.#family.end(hints);
    await drain(closed, DRAIN_MS);
    for (const stream of child.stdio) stream?.destroy();
    return ending;
  }

  #identify(pid: number): void {
    const started = processTable.startOf(pid);
    if (started === undefined) return;
    this.#family.add(pid, started);
    this.#record?.identify(pid, started);
  }

  #stopAfter(ms: number | undefined, ending: Ending): NodeJS.Timeout | undefined {
    return ms === undefined ? undefined : setTimeout(() => this.stop(ending), Math.min(ms, MAX_TIMER_MS));
  }

  #take(channel: "stdout" | "stderr", text: string): void {
    this.#tails[channel].add(text);
    this.#tails.output.add(text);
    this.#transcript?.add(channel, text);
  }

  #whyNotStarted(error: NodeJS.ErrnoException): string {
    const { command, cwd } = this.#spec;
    const program = "shell" in command ? "The shell" : command[0];
    if (!existsSync(cwd)) return `${program} could not start: the folder ${cwd} does not exist.`;
    if (error.syscall?.startsWith("spawn")) {
      if (error.code === "ENOENT") return `${program} was not found.`;
      if (error.code === "EACCES") return `${program} is not executable.`;
    }
    return `${program} could not start: ${error.message}`;
  }

  #close(ending: Ending, exitCode: number | null): void {
    this.#record?.remove();
    this.#transcript?.close(exitCode === null ? ending : `${ending}, code ${exitCode}`);
  }

  #finish(ending: Ending, exitCode: number | null): ProcessResult {
    if (!this.#hasServices) this.#close(ending, exitCode);
    const { stdout, stderr, output } = this.#tails;
    return {
      ending,
      exitCode,
      stdout: stdout.text,
      stderr: stderr.text,
      output: output.text,
      stdoutTruncated: stdout.droppedChars > 0,
      outputTruncated: output.droppedChars > 0,
      ...(this.#hasServices && { leftServices: true }),
      durationMs: Math.round(performance.now() - this.#began),
    };
  }
}

/** Waits for the last output, but not for a process that escaped with the pipe. */
function drain(closed: Promise<unknown>, ms: number): Promise<void> {
  return new Promise((done) => {
    // After a stall timers run before reads, so give the pipes one more turn.
    const timer = setTimeout(() => setImmediate(done), ms);
    void closed.then(() => {
      clearTimeout(timer);
      done();
    });
  });
}

type Environment = Readonly<Record<string, string | undefined>>;

const WITHHELD = [
  // It holds a password, and would let a child write to the log.
  "CORREX_DATABASE_URL",
  // The chat's key is for no agent or check.
  "CORREX_ANTHROPIC_API_KEY",
  // Claude Code refuses to start inside itself.
  "CLAUDECODE",
  // Git sets these for its hooks. They would point a child at the wrong repository.
  "GIT_ALTERNATE_OBJECT_DIRECTORIES",
  "GIT_COMMON_DIR",
  "GIT_CONFIG",
  "GIT_DIR",
  "GIT_GRAFT_FILE",
  "GIT_IMPLICIT_WORK_TREE",
  "GIT_INDEX_FILE",
  "GIT_INTERNAL_SUPER_PREFIX",
  "GIT_NAMESPACE",
  "GIT_NO_REPLACE_OBJECTS",
  "GIT_OBJECT_DIRECTORY",
  "GIT_PREFIX",
  "GIT_QUARANTINE_PATH",
  "GIT_REPLACE_REF_BASE",
  "GIT_SHALLOW_FILE",
  "GIT_WORK_TREE",
];

/** What a child inherits, with its own additions. Spawning leaves out the values that are `undefined`. */
function childEnvironment(inherited: Environment, added: Environment): NodeJS.ProcessEnv {
  const environment = { ...inherited };
  for (const name of WITHHELD) delete environment[name];
  return Object.assign(environment, added);
}
