import type { AgentContext, AgentOutcome, AgentRequest } from "../../agent.js";
import type { AgentSpec } from "../../agent-spec.js";
import type { Driver } from "../../call/call.js";
import { type Conversation, decodeConversation } from "../../call/call.js";
import { CallReport } from "../../call/call-report.js";
import { converse } from "../../call/converse.js";
import { commandOf, tooOld } from "../../programs.js";
import { ClaudeDialogue } from "./claude-dialogue.js";

const STREAM_JSON = ["-p", "--input-format", "stream-json", "--output-format", "stream-json", "--verbose"];
/** `--tools` names only the built-in ones, so the person's MCP servers are switched off as well. */
const READ_ONLY = ["--permission-mode", "dontAsk", "--tools", "Read,Grep,Glob", "--strict-mcp-config"];
const MAY_EDIT = ["--permission-mode", "acceptEdits", "--allowedTools", "Bash"];
/** Enough to ride out a blip or renew a login. Its own ten take three minutes, even for a bad key. */
const MAX_RETRIES = "3";

/** Drives Claude Code over stream-json. */
export const callClaude: Driver = async (spec, request, context) => {
  const mayEdit = spec.permissions ? ["--permission-mode", spec.permissions] : MAY_EDIT;
  const args = [
    ...(request.readOnly ? READ_ONLY : mayEdit),
    ...["--permission-prompts", "none", "--add-dir", request.inputDir],
    ...(request.worktree === undefined ? [] : ["--add-dir", request.worktree]),
    ...(request.maxCostUsd === undefined ? [] : ["--max-budget-usd", String(request.maxCostUsd)]),
  ];
  const earlier = decodeConversation(request.conversation);
  if (earlier !== undefined) {
    const resumed = await runClaude(spec, request, context, {
      args: [...args, "--resume", earlier.id],
      earlier,
    });
    if (!resumed.refused) return resumed.outcome;
  }
  return (await runClaude(spec, request, context, { args })).outcome;
};

/** How one start of Claude Code differs from another. */
export interface ClaudeStart {
  readonly args: readonly string[];
  readonly env?: Readonly<Record<string, string>>;
  readonly earlier?: Conversation;
}

/** Starts Claude Code once. `refused` means that it gave up before it had opened a conversation. */
export async function runClaude(
  spec: AgentSpec,
  request: AgentRequest,
  context: AgentContext,
  { args, env, earlier }: ClaudeStart,
): Promise<{ outcome: AgentOutcome; refused: boolean }> {
  const report = new CallReport(context);
  const model = spec.model ? ["--model", spec.model] : [];
  const failure = await converse(
    {
      command: [...commandOf(spec), ...(spec.args ?? []), ...STREAM_JSON, ...model, ...args],
      env: { CLAUDE_CODE_MAX_RETRIES: MAX_RETRIES, CLAUDE_CODE_EMIT_SESSION_STATE_EVENTS: "1", ...env },
    },
    request,
    context,
    (wire) => new ClaudeDialogue({ wire, request, context, report }, earlier),
  );
  const isOld =
    failure?.kind === "crash" && failure.message.includes("unknown option '--permission-prompts'");
  const outcome = report.outcome(isOld ? { kind: "missing", message: tooOld(spec) } : failure);
  return { outcome, refused: outcome.failure?.kind === "crash" && outcome.conversation === undefined };
}
