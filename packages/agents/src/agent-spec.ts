import { CorrexError } from "@correx/events";

/** An agent as plain data, fit to store in a run's log. */
export interface AgentSpec {
  readonly driver: "claude" | "codex" | "gemini" | "opencode" | "acp" | "cmd";
  /** The program and its first arguments. `acp` and `cmd` need it; for the others it replaces the program on PATH. */
  readonly command?: readonly string[];
  readonly model?: string;
  /** Further arguments for the program. */
  readonly args?: readonly string[];
  /** The agent's own name for the permission mode or sandbox of calls that may edit. */
  readonly permissions?: string;
}

/** Why an agent's name or description was refused. */
export type AgentSpecErrorCode = "unknown_agent" | "invalid_command" | "not_a_chat_model";

/** An agent was named or described in a way that cannot work. */
export class AgentSpecError extends CorrexError<AgentSpecErrorCode> {
  protected static override readonly kind: string = "AgentSpecError";
}
