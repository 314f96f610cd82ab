import type { AgentContext, AgentNote, AgentOutcome, AgentRequest } from "../agent.js";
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

/** A note as a message to an agent that is in mid-call. */
export function noteMessage({ id, text, guidance }: AgentNote): string {
  return [
    `The person running this task has added a note (id ${id}). Follow it from now on, and in the work done so far:`,
    text,
    ...(guidance ? [`Put another way: ${guidance}`] : []),
    "Then carry on, and end with your result in the form that was asked for.",
  ].join("\n\n");
}
