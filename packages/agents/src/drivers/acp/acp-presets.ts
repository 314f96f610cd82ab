import type { AgentRequest } from "../../agent.js";
import type { AgentSpec } from "../../agent-spec.js";

import { fields } from "../../call/json-lines.js";

/** How to start and set up one ACP program for one call. */
export interface AcpPreset {
  readonly args: readonly string[];
  readonly env?: Readonly<Record<string, string>>;
  /** A model to choose through the protocol. */
  readonly model?: string;
  /** A mode that the agent must offer. */
  readonly mode?: string;
  /** Modes for a read-only call, best first, used if the agent offers one. */
  readonly readOnlyModes: readonly string[];
  /** ACP has no word for a retry. This finds one in a line of its log: its `error`, and its `attempt` if told. */
  readonly failedRequest?: RegExp;
}

/** Each program's quirks, with their reasons. */
export function presetOf(
  { driver, model, permissions }: AgentSpec,
  { readOnly, inputDir, worktree }: AgentRequest,
): AcpPreset {
  const mode = readOnly ? undefined : permissions;
  if (driver === "gemini") {
    // Its plan mode writes a plan and asks to carry it out. In the default mode it asks before each change, and is refused.
    const folders = [inputDir, ...(worktree ? [worktree] : [])].flatMap((path) => [
      "--include-directories",
      path,
    ]);
    const args = ["--acp", ...folders, ...(model ? ["--model", model] : [])];
    const failedRequest = /\[WARN\] (?<error>Attempt (?<attempt>\d+) failed.*)/;
    return { args, mode, readOnlyModes: ["default"], failedRequest };
  }
  if (driver === "opencode") {
    // Its plan agent may still run any command, so the tools themselves are taken away.
    const env = readOnly
      ? { OPENCODE_PERMISSION: withoutChanges(process.env.OPENCODE_PERMISSION) }
      : undefined;
    // It sleeps through any Retry-After, however long, and only its log says why.
    const args = ["acp", "--print-logs", "--log-level", "ERROR"];
    const failedRequest = /message="stream error".* small=false .*error\.error="(?<error>.*?)"?$/;
    return { args, env, model, mode, readOnlyModes: [], failedRequest };
  }
  return { args: [], model, mode, readOnlyModes: ["read-only", "ask", "plan"] };
}

/** Adds to the person's own rules, so that nothing which they forbid becomes allowed. */
function withoutChanges(rules = "{}"): string {
  let own: unknown;
  try {
    own = JSON.parse(rules);
  } catch {
    // Rules that cannot be read forbid nothing.
  }
  const {
    edit: _edit,
    bash: _bash,
    task: _task,
    ...others
  } = fields(typeof own === "string" ? { "*": own } : own);
  // The last rule that matches wins.
  return JSON.stringify({ ...others, edit: "deny", bash: "deny", task: "deny" });
}
