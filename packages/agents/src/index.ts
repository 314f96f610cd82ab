export type {
  Agent,
  AgentAccount,
  AgentActivity,
  AgentContext,
  AgentFailure,
  AgentFailureKind,
  AgentNote,
  AgentOutcome,
  AgentProgress,
  AgentRequest,
  AgentUsage,
} from "./agent.js";
export type { AgentSpec } from "./agent-spec.js";
export { AgentSpecError, type AgentSpecErrorCode } from "./agent-spec.js";
export { type AgentChatOptions, agentChatProvider } from "./chat-provider.js";
export type { ToolServer } from "./chat-tools.js";
export { createAgent } from "./create-agent.js";
export { parseAgentSpec } from "./parse-agent-spec.js";
export {
  type AgentProbe,
  type FindAgentOptions,
  findAgentProgram,
  type ProbeAgentOptions,
  probeAgent,
} from "./probe-agent.js";
