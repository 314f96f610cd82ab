import type { AgentContext, AgentOutcome, AgentRequest } from "../../agent.js";
import type { AgentSpec } from "../../agent-spec.js";
import { CallReport } from "../../call/call-report.js";
import { converse } from "../../call/converse.js";
import type { Fields } from "../../call/json-lines.js";
import { commandOf } from "../../programs.js";
import { CodexDialogue } from "./codex-dialogue.js";

/** Drives Codex through its app server. `thread` adds to the settings of its conversation. */
export async function callCodex(
  spec: AgentSpec,
  request: AgentRequest,
  context: AgentContext,
  thread: Fields = {},
): Promise<AgentOutcome> {
  const report = new CallReport(context);
  const settings = {
    cwd: request.cwd,
    model: spec.model,
    // Nobody is there to ask, so what the sandbox forbids stays forbidden.
    approvalPolicy: "never",
    sandbox: request.readOnly ? "read-only" : (spec.permissions ?? "workspace-write"),
    ...(request.sandboxed && { sandbox: "danger-full-access" }),
    ...thread,
  };
  const failure = await converse(
    { command: [...commandOf(spec), "app-server", ...(spec.args ?? [])] },
    request,
    context,
    (wire) => new CodexDialogue({ wire, request, context, report }, settings),
  );
  return report.outcome(failure);
}
