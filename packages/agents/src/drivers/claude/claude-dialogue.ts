import { randomUUID } from "node:crypto";
import type { AgentFailure, AgentFailureKind, AgentNote } from "../../agent.js";
import { type Call, type Conversation, noteMessage, sinceEarlier } from "../../call/call.js";
import type { Dialogue } from "../../call/converse.js";
import { amount, type Fields, fields, items, text } from "../../call/json-lines.js";
import { classify, kindOfStatus } from "../../failure/classify.js";

const EDIT_TOOLS = new Set(["Write", "Edit", "MultiEdit", "NotebookEdit"]);
/** How often a call with a budget asks what it has cost. With a subscription, each asking is a request to Anthropic. */
const COST_INTERVAL_MS = 30_000;
const COST_BEFORE = "cost-before";

/** One start of Claude Code: a prompt, any notes and subagents, and a `result` for each turn that they make. */
export class ClaudeDialogue implements Dialogue {
  readonly #call: Call;
  /** The notes that it has not taken up yet, by the id of their message. */
  readonly #waiting = new Map<unknown, string>();
  #earlierCostUsd: number;
  #conversation: Conversation | undefined;
  #finishedTurns = { inputTokens: 0, outputTokens: 0 };
  #tokens = this.#finishedTurns;
  #lastMessageId: unknown;
  #saidInTurn = "";
  #apiError: unknown;
  #resetsAtSeconds: number | undefined;
  #costAskedAt = Number.NEGATIVE_INFINITY;
  #hadBackgroundAgent = false;

  constructor(call: Call, earlier: Conversation | undefined) {
    this.#call = call;
    this.#earlierCostUsd = earlier?.costUsd ?? 0;
  }

  begin(): void {
    // A call that was killed may have reported more than Claude Code went on to save.
    if (this.#earlierCostUsd > 0) this.#askCost(COST_BEFORE, false);
    this.#send(this.#call.request.prompt);
  }

  onNote(note: AgentNote): void {
    this.#waiting.set(this.#send(noteMessage(note)), note.id);
  }

  onMessage(message: Fields): void {
    if (message.type === "system") this.#onSystem(message);
    else if (message.type === "control_response") this.#onCost(fields(message.response));
    else if (message.type === "rate_limit_event") {
      const limit = fields(message.rate_limit_info);
      this.#resetsAtSeconds = limit.status === "rejected" ? amount(limit.resetsAt) : undefined;
    } else if (message.type === "command_lifecycle") this.#onReceipt(message);
    else if (message.type === "assistant") this.#onAssistant(message);
    else if (message.type === "result") this.#onResult(message);
  }

  #onSystem({ subtype, session_id, tasks, state }: Fields): void {
    const { wire, report } = this.#call;
    if (subtype === "init") {
      this.#conversation ??= { id: text(session_id), costUsd: this.#earlierCostUsd };
      report.progress(this.#conversation);
    } else if (subtype === "background_tasks_changed") {
      // A command in the background, such as a server, may never end, and is not waited for.
      this.#hadBackgroundAgent ||= items(tasks).some(({ task_type }) =>
        /agent|workflow|teammate/.test(text(task_type)),
      );
    } else if (subtype === "session_state_changed" && state === "idle") {
      if (this.#hadBackgroundAgent && this.#waiting.size === 0) wire.finish(report.denial);
    }
  }

  /** A `result` has the cost, but a call that is killed has no `result`, and its budget must still see it. */
  #askCost(request_id: string, detached: boolean): void {
    if (this.#call.request.maxCostUsd === undefined) return;
    const request = { subtype: "get_usage", skip_behaviors: true, detached };
    this.#call.wire.send({ type: "control_request", request_id, request });
  }

  #onCost({ request_id, response }: Fields): void {
    const total = amount(fields(fields(response).session).total_cost_usd);
    if (total === undefined) return;
    if (request_id === COST_BEFORE) this.#earlierCostUsd = Math.min(this.#earlierCostUsd, total);
    else if (total > (this.#conversation?.costUsd ?? 0)) this.#count(total);
  }

  #send(content: string): string {
    const uuid = randomUUID();
    this.#call.wire.send({ type: "user", uuid, message: { role: "user", content } });
    return uuid;
  }

  #onReceipt({ command_uuid, state }: Fields): void {
    const noteId = this.#waiting.get(command_uuid);
    if (noteId === undefined || state === "queued") return;
    this.#waiting.delete(command_uuid);
    if (state === "started") this.#call.context.onNoteReceived(noteId);
  }

  #onAssistant(event: Fields): void {
    const { report } = this.#call;
    const ownTurn = !event.parent_tool_use_id;
    if (ownTurn) this.#apiError = event.error;
    if (event.error) return;
    const message = fields(event.message);
    for (const block of items(message.content)) {
      if (block.type === "tool_use") this.#showTool(text(block.name), fields(block.input));
      if (block.type !== "text") continue;
      report.show("text", text(block.text));
      if (!ownTurn) continue;
      this.#saidInTurn = text(block.text);
      report.say(`${this.#saidInTurn}\n\n`);
    }
    // Each block of a message comes by itself, with the whole message's usage.
    if (message.id === this.#lastMessageId || this.#conversation === undefined) return;
    this.#lastMessageId = message.id;
    this.#tokens = plus(this.#tokens, fields(message.usage));
    report.progress(this.#conversation, this.#tokens);
    if (performance.now() - this.#costAskedAt < COST_INTERVAL_MS) return;
    this.#costAskedAt = performance.now();
    this.#askCost(randomUUID(), true);
  }

  #showTool(name: string, input: Fields): void {
    const subject = text(
      input.command ?? input.file_path ?? input.notebook_path ?? input.pattern ?? input.description,
    );
    if (EDIT_TOOLS.has(name)) this.#call.report.show("file", subject);
    else this.#call.report.show("tool", `${name} ${subject}`);
  }

  #onResult(result: Fields): void {
    const { wire, report, request } = this.#call;
    // A result's tokens are its turn's, but its cost is the whole conversation's.
    this.#finishedTurns = plus(this.#finishedTurns, fields(result.usage));
    this.#tokens = this.#finishedTurns;
    this.#count(amount(result.total_cost_usd));
    const failure = claudeFailure(result, this.#apiError, this.#resetsAtSeconds);
    if (!failure && !text(result.result).endsWith(this.#saidInTurn || "\0"))
      report.say(`${text(result.result)}\n\n`);
    this.#saidInTurn = "";
    const { refused, not_refused } = fields(result.tool_calls);
    if (amount(fields(not_refused).may_change)) report.changeAllowed();
    if (amount(fields(refused).may_change) && !request.readOnly) {
      report.changeDenied(
        [...new Set(items(result.permission_denials).map((each) => text(each.tool_name)))].join(", "),
      );
    }
    // A note that came during the final answer makes another turn, with a result of its own. So does a
    // subagent in the background when it reports, and then only the session's going idle ends the call.
    if (failure || (this.#waiting.size === 0 && !this.#hadBackgroundAgent))
      wire.finish(failure ?? report.denial);
  }

  /** Reports the usage so far, given what the whole conversation has cost. */
  #count(total: number | undefined): void {
    if (this.#conversation === undefined) return;
    const costUsd = total === undefined ? null : sinceEarlier(total, this.#earlierCostUsd);
    this.#conversation = { id: this.#conversation.id, costUsd: total ?? this.#earlierCostUsd };
    this.#call.report.progress(this.#conversation, { ...this.#tokens, costUsd });
  }
}

type Tokens = { inputTokens: number; outputTokens: number };

function plus(tokens: Tokens, usage: Fields): Tokens {
  const input = [usage.input_tokens, usage.cache_creation_input_tokens, usage.cache_read_input_tokens];
  return {
    inputTokens: input.reduce<number>((sum, count) => sum + (amount(count) ?? 0), tokens.inputTokens),
    outputTokens: tokens.outputTokens + (amount(usage.output_tokens) ?? 0),
  };
}

/** The values of `subtype`, `terminal_reason`, `api_error` and `error` that settle the kind. */
const KINDS = new Map<unknown, AgentFailureKind>([
  ["error_max_budget_usd", "budget"],
  ["prompt_too_long", "context_overflow"],
  ["usage_limit_reached", "usage_limit"],
  ["rate_limit", "usage_limit"],
  ["no_credential", "auth"],
  ["authentication_failed", "auth"],
  ["billing_error", "auth"],
  ["server_error", "server"],
]);

/** The failure in a `result` message, if any. A failed request has the subtype "success", so `is_error` decides. */
function claudeFailure(
  result: Fields,
  apiError: unknown,
  resetsAtSeconds?: number,
): AgentFailure | undefined {
  if (result.is_error !== true && result.subtype === "success") return undefined;
  const kind = [result.subtype, result.terminal_reason, result.api_error, apiError]
    .map((code) => KINDS.get(code))
    .find(Boolean);
  const errors = Array.isArray(result.errors) ? result.errors.map(text).join("\n") : "";
  const message =
    errors || text(result.result) || `Claude Code ended with ${text(result.subtype) || "an error"}.`;
  return classify(message, kind ?? kindOfStatus(result.api_error_status), resetsAtSeconds);
}
