import type { AgentSpec } from "./agent-spec.js";
import { AgentSpecError } from "./agent-spec.js";

/** What is known about a kind of agent without running it. */
export interface Program {
  /** Present for the agents that are known by name, which is also their program's name. */
  readonly release?: { readonly npmPackage: string; readonly testedVersion: string };
  /** The oldest version that has all that the driver uses. */
  readonly minVersion?: string;
  /** What a person would not expect of it. */
  readonly caveat?: string;
  readonly reportsCost: boolean | null;
}

/** Every kind of agent. */
export const PROGRAMS: Readonly<Record<AgentSpec["driver"], Program>> = {
  claude: {
    release: { npmPackage: "@anthropic-ai/claude-code", testedVersion: "2.1.358" },
    // The first with --permission-prompts.
    minVersion: "2.1.259",
    reportsCost: true,
  },
  codex: {
    release: { npmPackage: "@openai/codex", testedVersion: "0.177.3" },
    caveat:
      'Its workspace-write sandbox cannot write to git, and has no network unless its args hold "-c", "sandbox_workspace_write.network_access=true". It marks the repository as trusted in its config.toml.',
    reportsCost: false,
  },
  gemini: {
    release: { npmPackage: "@google/gemini-cli", testedVersion: "0.72.0" },
    reportsCost: false,
  },
  opencode: { release: { npmPackage: "opencode-ai", testedVersion: "1.19.5" }, reportsCost: true },
  acp: { reportsCost: null },
  cmd: { reportsCost: false },
};

/** The error for a name that is no agent's. */
export function unknownAgent(name: string): AgentSpecError {
  return new AgentSpecError(
    "unknown_agent",
    `${JSON.stringify(name.slice(0, 80))} is not an agent. Use claude, codex, gemini, opencode, acp:COMMAND or cmd:COMMAND.`,
  );
}

/** The program and first arguments that a spec starts. Throws if it names none. */
export function commandOf({ driver, command = [] }: AgentSpec): [program: string, ...args: string[]] {
  if (!Object.hasOwn(PROGRAMS, driver)) throw unknownAgent(String(driver));
  const [program = PROGRAMS[driver].release && driver, ...args] = command;
  if (program) return [program, ...args];
  throw new AgentSpecError(
    "invalid_command",
    `This agent needs a command, as in "${driver}:node my-agent.mjs".`,
  );
}

/** Says that a program is too old, and which version is needed. */
export function tooOld({ driver }: AgentSpec, version = "This version"): string {
  return `${version} is too old: Correx needs ${driver} ${PROGRAMS[driver].minVersion} or later.`;
}

/** Says how to get a spec's program. */
export function installHint(spec: AgentSpec): string {
  const release = PROGRAMS[spec.driver].release;
  return release && !spec.command?.length
    ? `Install it with: npm install -g ${release.npmPackage}`
    : "Check the agent's command, and that its program is executable.";
}
