import { plainText } from "../process/plain-text.js";
import type { Processes, ProcessResult, ProcessSpec } from "../process/processes.js";
import type { Git, GitOptions, GitResult } from "./git.js";
import { GitError } from "./git.js";
import { CONFIG, CONFIG_WITHOUT_HOOKS, DIFF_COMMANDS, ENVIRONMENT } from "./git-settings.js";

const DEFAULT_TIMEOUT_MS = 30 * 60_000;
const MAX_ANSWER_CHARS = 128 * 1024 * 1024;
const MAX_OUTPUT_CHARS = 64 * 1024;
const MAX_MESSAGE_CHARS = 2_000;
/** Git gives no cause when it has created a ref's lock file and cannot write the ref into it. */
const DISK_FULL =
  /^(?:fatal|error): .*(?:No space left on device|Disk quota exceeded|Out of diskspace|couldn't write '.*\.lock'$)/im;

/** Makes a `Git` that runs its commands in a folder. */
export function createGit(processes: Processes, defaults: GitOptions & { readonly cwd: string }): Git {
  const start = async (args: readonly string[], given?: GitOptions): Promise<ProcessResult> => {
    const options = merge(defaults, given);
    const result = await processes.start(specFor(args, options)).result;
    assertAnswered(args, options, result);
    return result;
  };
  return {
    with: (options) => createGit(processes, merge(defaults, options)),
    attempt: async (args, options) => toResult(await start(args, options)),
    async run(args, options) {
      const { ending, exitCode, stdout, stderr } = await start(args, options);
      if (ending === "timeout") throw new GitError("git_timeout", `git ${args[0]} did not finish in time.`);
      if (exitCode === 0) return stdout.endsWith("\n") ? stdout.slice(0, -1) : stdout;
      const said = readable(stderr || stdout).slice(-MAX_MESSAGE_CHARS);
      throw new GitError("git_failed", `git ${args[0]} failed: ${said || `exit code ${exitCode}`}`);
    },
  };
}

type Located = GitOptions & { readonly cwd: string };

function merge(defaults: Located, options: GitOptions = {}): Located {
  return {
    ...defaults,
    ...options,
    cwd: options.cwd ?? defaults.cwd,
    env: { ...defaults.env, ...options.env },
    config: { ...defaults.config, ...options.config },
  };
}

function specFor([command = "", ...rest]: readonly string[], options: Located): ProcessSpec {
  const { cwd, env, input, signal, hooks, timeoutMs = DEFAULT_TIMEOUT_MS } = options;
  const config = { ...CONFIG, ...(hooks ? {} : CONFIG_WITHOUT_HOOKS), ...options.config };
  const settings = Object.entries(config).flatMap(([key, value]) => ["-c", `${key}=${value}`]);
  const flags = DIFF_COMMANDS.has(command) ? ["--no-ext-diff", "--no-textconv"] : [];
  return {
    command: ["git", "--no-pager", ...settings, command, ...flags, ...rest],
    cwd,
    // A hook keeps the person's locale, which its tools may need in order to read files.
    env: { ...ENVIRONMENT, ...(hooks ? { LANGUAGE: "en" } : { LC_ALL: "C" }), ...env },
    input,
    signal,
    timeoutMs,
    // `config` is asked with hooks on only to learn where they are, and runs none.
    startsNoDaemon: !hooks || command === "config",
    maxOutputChars: hooks ? MAX_OUTPUT_CHARS : MAX_ANSWER_CHARS,
  };
}

function assertAnswered([command]: readonly string[], options: Located, result: ProcessResult): void {
  if (result.ending === "not-started") {
    const advice = result.stderr.includes("was not found") ? " Install git and put it on PATH." : "";
    throw new GitError("git_not_started", result.stderr + advice);
  }
  if (result.ending === "aborted") {
    throw new GitError("git_aborted", `git ${command} was stopped.`, { cause: options.signal?.reason });
  }
  if (result.exitCode !== 0 && DISK_FULL.test(result.stderr)) {
    const message = `git ${command} found the disk full, in ${options.cwd} or its repository. Free some space and try again.`;
    throw new GitError("disk_full", message);
  }
  if (result.stdoutTruncated && !options.hooks) {
    throw new GitError("git_output_too_large", `git ${command} printed more than 128 MB.`);
  }
}

function toResult({ ending, exitCode, stdout, output }: ProcessResult): GitResult {
  const timedOut = ending === "timeout";
  return { exitCode: timedOut ? null : exitCode, timedOut, stdout, output: readable(output) };
}

function readable(text: string): string {
  return plainText(text.slice(-MAX_OUTPUT_CHARS))
    .replace(/:\/\/[^\s/@]+@/g, "://")
    .trim();
}
