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

/** An agent's own conversation, with the running totals that earlier calls have already counted. */
export interface Conversation {
  readonly id: string;
  readonly inputTokens?: number;
  readonly outputTokens?: number;
  readonly costUsd?: number;
}

/** An id goes on a command line, so it must not look like a flag. */
const TOKEN = /^(\w\S{0,199}) ([\d.e+-]+) ([\d.e+-]+) ([\d.e+-]+)$/;

/** The opaque token that callers keep. */
export function encodeConversation({ id, inputTokens, outputTokens, costUsd }: Conversation): string {
  return [id, inputTokens ?? 0, outputTokens ?? 0, costUsd ?? 0].join(" ");
}

/** Undefined for anything that `encodeConversation` did not make, which starts the call afresh. */
export function decodeConversation(token: string | undefined): Conversation | undefined {
  const [, id, ...totals] = TOKEN.exec(token ?? "") ?? [];
  const [inputTokens, outputTokens, costUsd] = totals.map((total) => Number(total) || 0);
  return id === undefined ? undefined : { id, inputTokens, outputTokens, costUsd };
}

/** The part of a running total that is new. A total that has fallen was started again from zero. */
export function sinceEarlier(total: number, earlier = 0): number {
  return Math.round((total >= earlier ? total - earlier : total) * 1e9) / 1e9;
}
