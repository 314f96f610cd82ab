import type { Call } from "../../call/call.js";
import { type Conversation, sinceEarlier } from "../../call/call.js";
import { amount, type Fields, fields, items, text } from "../../call/json-lines.js";
import { mayChange } from "./acp-permission.js";

const MAX_OPEN_TOOLS = 1_000;
const MAX_LINE_CHARS = 2_000;

/** Turns a session's updates into the call's answer, activity and usage. */
export class AcpUpdates {
  readonly #call: Call;
  readonly #earlier: Conversation;
  readonly #tools = new Map<string, { kind: string; shown: string }>();
  #conversation: Conversation;
  #tokens = { inputTokens: 0, outputTokens: 0 };
  /** The start of the message that is coming in pieces. */
  #message = "";

  constructor(call: Call, conversation: Conversation) {
    this.#call = call;
    this.#earlier = conversation;
    this.#conversation = conversation;
    call.report.progress(conversation);
  }

  take(update: Fields): void {
    const kind = update.sessionUpdate;
    if (kind === "agent_message_chunk") {
      const piece = text(fields(update.content).text);
      this.#call.report.say(piece);
      if (this.#message.length < MAX_LINE_CHARS) this.#message += piece.slice(0, MAX_LINE_CHARS);
    } else if (kind === "tool_call" || kind === "tool_call_update") this.#onTool(update);
    else if (kind === "usage_update") this.#onCost(fields(update.cost));
  }

  /** The kind with which a running tool was announced. */
  kindOf(toolCallId: string): string | undefined {
    return this.#tools.get(toolCallId)?.kind;
  }

  /** Takes the tokens of a turn that has ended. */
  endTurn(usage: Fields): void {
    this.#endMessage();
    if (amount(usage.inputTokens) === undefined) return;
    const count = (name: string) => amount(usage[name]) ?? 0;
    const [input, output] = [count("inputTokens"), count("outputTokens")];
    const cached = count("cachedReadTokens") + count("cachedWriteTokens");
    // Gemini CLI counts cached tokens within the input, and opencode beside it. The total shows which.
    const apart = (amount(usage.totalTokens) ?? Infinity) >= input + cached + output;
    this.#tokens = {
      inputTokens: this.#tokens.inputTokens + input + (apart ? cached : 0),
      outputTokens: this.#tokens.outputTokens + output,
    };
    this.#call.report.progress(this.#conversation, this.#tokens);
  }

  #endMessage(): void {
    if (this.#message === "") return;
    this.#call.report.say("\n\n");
    this.#call.report.show("text", this.#message);
    this.#message = "";
  }

  #onTool(update: Fields): void {
    const { report } = this.#call;
    if (update.sessionUpdate === "tool_call") this.#endMessage();
    const id = text(update.toolCallId).slice(0, 200);
    const known = this.#tools.get(id);
    const kind = text(update.kind).slice(0, 20) || known?.kind || "";
    const file = kind !== "execute" && mayChange(kind) ? text(items(update.locations)[0]?.path) : "";
    const ended = update.status === "completed" || update.status === "failed";
    const shown =
      (file || (ended && known ? "" : text(update.title))).slice(0, MAX_LINE_CHARS) || known?.shown || "";
    if (shown !== (known?.shown ?? "")) report.show(file ? "file" : "tool", shown);
    if (update.status === "completed" && mayChange(kind)) report.changeAllowed();
    if (ended) this.#tools.delete(id);
    else if (known || this.#tools.size < MAX_OPEN_TOOLS) this.#tools.set(id, { kind, shown });
  }

  /** The cost is the whole session's. Zero is what an agent reports for a model whose price it does not know. */
  #onCost(cost: Fields): void {
    const total = amount(cost.amount);
    if (!total || cost.currency !== "USD") return;
    this.#conversation = { id: this.#earlier.id, costUsd: total };
    this.#call.report.progress(this.#conversation, { costUsd: sinceEarlier(total, this.#earlier.costUsd) });
  }
}
