import type { AgentContext, AgentOutcome, AgentRequest } from "../agent.js";
import type { AgentSpec } from "../agent-spec.js";
import type { CallReport } from "./call-report.js";
import type { Wire } from "./converse.js";

/** All that a driver's dialogue works with. */
export interface Call {
  readonly wire: Wire;
  readonly request: AgentRequest;
  readonly context: AgentContext;
  readonly report: CallReport;
}

/** Makes one call to the program that a spec describes. */
export type Driver = (spec: AgentSpec, request: AgentRequest, context: AgentContext) => Promise<AgentOutcome>;
