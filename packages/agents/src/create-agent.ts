import type { Agent } from "./agent.js";
import type { AgentSpec } from "./agent-spec.js";
import type { Driver } from "./call/call.js";
import { commandOf, installHint } from "./programs.js";

const acp = async (): Promise<Driver> => (await import("./drivers/acp/acp.js")).callAcp;

/** A driver's code loads on its first call. */
const DRIVERS: Readonly<Record<AgentSpec["driver"], () => Promise<Driver>>> = {
  claude: async () => (await import("./drivers/claude/claude.js")).callClaude,
  codex: async () => (await import("./drivers/codex/codex.js")).callCodex,
  gemini: acp,
  opencode: acp,
  acp,
  cmd: async () => (await import("./drivers/command.js")).callCommand,
};

/** The agent that a spec describes. Throws an `AgentSpecError` for a spec that names no program. */
export function createAgent(spec: AgentSpec): Agent {
  commandOf(spec);
  return {
    async call(request, context) {
      const driver = await DRIVERS[spec.driver]();
      context.signal.throwIfAborted();
      const outcome = await driver(spec, request, context);
      if (outcome.failure?.kind !== "missing") return outcome;
      return {
        ...outcome,
        failure: { kind: "missing", message: `${outcome.failure.message} ${installHint(spec)}` },
      };
    },
  };
}
