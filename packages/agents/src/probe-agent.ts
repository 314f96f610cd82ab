import { accessSync, constants, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, resolve } from "node:path";
import { type Processes, plainText } from "@correx/workspace";
import type { AgentAccount } from "./agent.js";
import type { AgentSpec } from "./agent-spec.js";
import { claudeAccount } from "./drivers/claude/claude-account.js";
import { classify } from "./failure/classify.js";
import { commandOf, installHint, PROGRAMS, tooOld } from "./programs.js";

const VERSION_TIMEOUT_MS = 30_000;

/** Where to look for a program. */
export interface FindAgentOptions {
  /** The environment that agents will inherit, for its PATH. By default `process.env`. */
  readonly env?: Readonly<Record<string, string | undefined>>;
}

/** How to ask a program for its version. */
export interface ProbeAgentOptions extends FindAgentOptions {
  readonly processes: Processes;
  /** Where to ask, since a project's settings may choose the account. By default the temporary folder. */
  readonly cwd?: string;
  readonly signal?: AbortSignal;
}

/** What can be learned about an agent without giving it work. */
export interface AgentProbe {
  readonly found: boolean;
  /** The program's full path, if it was found. */
  readonly path: string | null;
  /** Null if the program did not say, and for `acp` and `cmd`, which are not run. */
  readonly version: string | null;
  /** The version that the driver is tested against. */
  readonly testedVersion: string | null;
  /** Why a program that was found could not tell its version, or will not do. */
  readonly problem: string | null;
  /** True if the problem is that its version lacks something that the driver uses. */
  readonly tooOld?: boolean;
  /** Who pays for its calls. Only Claude Code is asked. */
  readonly account?: AgentAccount;
  /** Sentences on what a person would not expect of this agent. */
  readonly caveat?: string;
  /** A sentence on how to get the program. */
  readonly installHint: string;
  /** Whether calls report their cost. Null where only a call will tell. */
  readonly reportsCost: boolean | null;
}

/** The full path of an agent's program, or undefined if it is not installed. Starts no process. */
export function findAgentProgram(
  spec: AgentSpec,
  { env = process.env }: FindAgentOptions = {},
): string | undefined {
  const [program] = commandOf(spec);
  const folders = program.includes("/")
    ? ["."]
    : (env.PATH ?? "/usr/bin:/bin").split(delimiter).filter(Boolean);
  return folders.map((folder) => resolve(folder, program)).find(isExecutable);
}

/** Looks for an agent's program and, if it is a known one, asks for its version and its account. */
export async function probeAgent(spec: AgentSpec, options: ProbeAgentOptions): Promise<AgentProbe> {
  const path = findAgentProgram(spec, options) ?? null;
  const { release, minVersion, caveat, reportsCost } = PROGRAMS[spec.driver];
  const probe: AgentProbe = {
    found: path !== null,
    path,
    version: null,
    testedVersion: release?.testedVersion ?? null,
    problem: null,
    installHint: installHint(spec),
    reportsCost,
    ...(caveat !== undefined && { caveat }),
  };
  if (path === null || release === undefined) return probe;
  const ask = async (...args: string[]) => {
    const result = await options.processes.start({
      command: [path, ...commandOf(spec).slice(1), ...args],
      cwd: options.cwd ?? tmpdir(),
      timeoutMs: VERSION_TIMEOUT_MS,
      maxOutputChars: 4_000,
      signal: options.signal,
    }).result;
    options.signal?.throwIfAborted();
    return result;
  };
  const { exitCode, ending, stdout, output } = await ask("--version");
  if (exitCode !== 0) {
    return {
      ...probe,
      problem: classify(`${path} --version failed (${exitCode ?? ending}). ${output}`).message,
    };
  }
  const version = /\d+\.\d+\.\d+[\w.+-]*/.exec(plainText(stdout))?.[0];
  if (version === undefined) return probe;
  if (minVersion !== undefined && version.localeCompare(minVersion, "en", { numeric: true }) < 0) {
    return { ...probe, version, tooOld: true, problem: tooOld(spec, `version ${version}`) };
  }
  // Only now: an old Claude Code would take these words for a prompt.
  const account = spec.driver === "claude" ? claudeAccount((await ask("auth", "status")).stdout) : undefined;
  return { ...probe, version, ...(account && { account }) };
}

function isExecutable(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}
