import { randomUUID } from "node:crypto";
import type { AgentFailure, AgentFailureKind, AgentNote, AgentRequest } from "../../agent.js";
import {
  type Call,
  type Conversation,
  decodeConversation,
  noteMessage,
  sinceEarlier,
} from "../../call/call.js";
import type { CallReport } from "../../call/call-report.js";
import type { Dialogue } from "../../call/converse.js";
import { amount, type Fields, fields, items, text } from "../../call/json-lines.js";
import { classify, kindOfStatus, kindOfText } from "../../failure/classify.js";
import { CodexRpc } from "./codex-rpc.js";

/** One more than Codex makes before it falls back from a WebSocket. */
const MAX_RETRIES = 6;
/** It waits for a dead network for ever: 5 seconds at first, then twice as long each time. */
const MAX_NETWORK_RETRIES = 2;
/** The first retry may be with a renewed login. */
const MAX_AUTH_RETRIES = 1;

const GIT_IS_READ_ONLY =
  "In your sandbox git's index and history are read-only, so git add, mv, rm, restore and stash fail. Change the files themselves.";
const NO_NETWORK =
  "It has no network, not even to localhost, so installs and tests that open a socket fail there. Do not change code to get round that; say what you could not run.";

/** One turn of a Codex thread, over JSON-RPC. */
export class CodexDialogue implements Dialogue {
  readonly #call: Call;
  readonly #settings: Fields;
  readonly #rpc: CodexRpc;
  /** The notes that it has not taken up yet, by the id of their message. */
  readonly #waiting = new Map<unknown, string>();
  readonly #turnId: Promise<string>;
  #onTurnStarted: (id: string) => void = () => {};
  #thread: Conversation | undefined;
  #retries = 0;
  #resetsAtSeconds: number | undefined;

  constructor(call: Call, settings: Fields) {
    this.#call = call;
    this.#settings = settings;
    this.#rpc = new CodexRpc(call.wire);
    this.#turnId = new Promise((started) => (this.#onTurnStarted = started));
  }

  async begin(): Promise<void> {
    const { wire, request, report } = this.#call;
    await this.#rpc.ask("initialize", { clientInfo: { name: "correx", version: "1" } });
    wire.send({ method: "initialized" });
    const { thread, sandbox } = await this.#openThread();
    // Codex does not report what its sandbox refuses, so such a call would look like a success.
    if (!request.readOnly && fields(sandbox).type === "readOnly") {
      const message =
        "Codex's sandbox is read-only, so it cannot edit. Set its permissions to workspace-write.";
      return wire.finish({ kind: "denied", message });
    }
    this.#thread = thread;
    report.progress(this.#thread);
    await this.#rpc.ask("turn/start", { threadId: this.#thread.id, ...turnIn(fields(sandbox), request) });
  }

  async onNote(note: AgentNote): Promise<void> {
    const expectedTurnId = await this.#turnId;
    const clientUserMessageId = randomUUID();
    this.#waiting.set(clientUserMessageId, note.id);
    const input = [{ type: "text", text: noteMessage(note) }];
    // A turn that has just ended refuses the note. With no receipt, a later prompt carries it.
    await this.#rpc
      .ask("turn/steer", {
        threadId: this.#thread?.id,
        expectedTurnId,
        clientUserMessageId,
        input,
      })
      .catch(() => {});
  }

  onMessage(message: Fields): void {
    const { id, method } = message;
    const params = fields(message.params);
    if (id !== undefined) this.#rpc.take(message);
    else if (method === "account/rateLimits/updated") this.#onLimits(fields(params.rateLimits));
    // Its subagents' threads report here too.
    else if (this.#thread !== undefined && params.threadId === this.#thread.id) {
      this.#onThreadEvent(method, params, this.#thread);
    }
  }

  #onThreadEvent(method: unknown, params: Fields, thread: Conversation): void {
    if (method === "turn/started") this.#onTurnStarted(text(fields(params.turn).id));
    else if (method === "item/started") this.#onItemStarted(fields(params.item));
    else if (method === "item/completed") takeItem(fields(params.item), this.#call);
    else if (method === "thread/tokenUsage/updated")
      this.#count(fields(fields(params.tokenUsage).total), thread);
    else if (method === "error" && params.willRetry === true) this.#onRetry(fields(params.error));
    else if (method === "turn/completed") {
      const { status, error } = fields(params.turn);
      const { wire, report } = this.#call;
      wire.finish(
        status === "completed" ? report.denial : codexFailure(fields(error), this.#resetsAtSeconds),
      );
    }
  }

  async #openThread(): Promise<{ thread: Conversation; sandbox: unknown }> {
    const earlier = decodeConversation(this.#call.request.conversation);
    if (earlier !== undefined) {
      const params = { ...this.#settings, threadId: earlier.id, excludeTurns: true };
      const resumed = await this.#rpc.ask("thread/resume", params).catch(() => {});
      if (resumed) return { thread: earlier, sandbox: resumed.sandbox };
    }
    const { thread, sandbox } = await this.#rpc.ask("thread/start", this.#settings);
    return { thread: { id: text(fields(thread).id) }, sandbox };
  }

  #onItemStarted(item: Fields): void {
    showItem(item, this.#call.report);
    const noteId = this.#waiting.get(item.clientId);
    if (noteId !== undefined && this.#waiting.delete(item.clientId))
      this.#call.context.onNoteReceived(noteId);
  }

  /** Its totals are the whole thread's. */
  #count(total: Fields, thread: Conversation): void {
    const [inputTokens = 0, outputTokens = 0] = [amount(total.inputTokens), amount(total.outputTokens)];
    this.#retries = 0;
    this.#call.report.progress(
      { id: thread.id, inputTokens, outputTokens },
      {
        inputTokens: sinceEarlier(inputTokens, thread.inputTokens),
        outputTokens: sinceEarlier(outputTokens, thread.outputTokens),
      },
    );
  }

  #onLimits({ primary, secondary }: Fields): void {
    const spent = [primary, secondary]
      .map(fields)
      .filter(({ usedPercent }) => (amount(usedPercent) ?? 0) >= 100);
    this.#resetsAtSeconds = Math.max(0, ...spent.map(({ resetsAt }) => amount(resetsAt) ?? 0)) || undefined;
  }

  #onRetry(error: Fields): void {
    const failure = codexFailure(error, this.#resetsAtSeconds);
    this.#retries += 1;
    const most = text(error.message).includes("waiting for network") ? MAX_NETWORK_RETRIES : MAX_RETRIES;
    if (this.#retries > (failure.kind === "auth" ? MAX_AUTH_RETRIES : most)) this.#call.wire.finish(failure);
  }
}

/** A turn's input and sandbox. The model is told what the sandbox forbids, or it spends the call on finding a way round. */
function turnIn(sandbox: Fields, { prompt, worktree, sandboxed }: AgentRequest): Fields {
  const input = (...texts: string[]) => texts.map((text) => ({ type: "text", text }));
  if (sandboxed)
    return { input: input(prompt), sandboxPolicy: { type: "externalSandbox", networkAccess: "enabled" } };
  if (sandbox.type !== "workspaceWrite") return { input: input(prompt) };
  const roots = Array.isArray(sandbox.writableRoots) ? sandbox.writableRoots : [];
  return {
    input: input(prompt, sandbox.networkAccess ? GIT_IS_READ_ONLY : `${GIT_IS_READ_ONLY} ${NO_NETWORK}`),
    ...(worktree !== undefined && { sandboxPolicy: { ...sandbox, writableRoots: [...roots, worktree] } }),
  };
}

const KINDS = new Map<unknown, AgentFailureKind>([
  ["contextWindowExceeded", "context_overflow"],
  ["sessionBudgetExceeded", "budget"],
  ["usageLimitExceeded", "usage_limit"],
  ["rateLimitExceeded", "usage_limit"],
  ["unauthorized", "auth"],
  ["apiKeySpendLimitExceeded", "auth"],
  ["projectSpendLimitExceeded", "auth"],
  ["organizationSpendLimitExceeded", "auth"],
  ["serverOverloaded", "server"],
  ["internalServerError", "server"],
  ["flexUnavailable", "server"],
  ["sandboxError", "denied"],
  ["tooManyDenials", "denied"],
]);

/** Classifies a turn's error by its `codexErrorInfo`: a name, or an object that holds an HTTP status. */
function codexFailure(error: Fields, resetsAtSeconds?: number): AgentFailure {
  const info = error.codexErrorInfo;
  const status = fields(Object.values(fields(info))[0]).httpStatusCode;
  const kind = KINDS.get(info) ?? (status === null ? "server" : kindOfStatus(status));
  const message = [error.message, error.additionalDetails]
    .map(text)
    .filter((part) => part !== "" && !/^Reconnecting\.\.\. \d/.test(part));
  const words = message.join(" ") || "Codex ended its turn without finishing it.";
  // Codex also calls an empty account a usage limit, though it never lifts.
  const noCredit = kind === "usage_limit" && resetsAtSeconds === undefined && kindOfText(words) === "auth";
  return classify(words, noCredit ? "auth" : kind, resetsAtSeconds);
}

const SANDBOX_REFUSAL = /Read-only file system|^bwrap: /m;
const LOOKING: readonly unknown[] = ["read", "listFiles", "search"];

/** Shows an item that has started as activity. */
function showItem(item: Fields, report: CallReport): void {
  if (item.type === "commandExecution") report.show("tool", text(item.command));
  else if (item.type === "mcpToolCall") report.show("tool", text(item.tool));
  else if (item.type === "webSearch") report.show("tool", `search ${text(item.query)}`);
  else if (item.type === "fileChange")
    for (const { path } of items(item.changes)) report.show("file", text(path));
}

/** Takes what a completed item adds to the outcome. */
function takeItem(item: Fields, { report, request }: Call): void {
  if (item.type === "agentMessage") {
    report.say(`${text(item.text)}\n\n`);
    report.show("text", text(item.text));
  }
  if (request.readOnly || (item.type !== "fileChange" && item.type !== "commandExecution")) return;
  const onlyLooked =
    item.type === "commandExecution" &&
    items(item.commandActions).every(({ type }) => LOOKING.includes(type));
  const blocked = item.status === "failed" && SANDBOX_REFUSAL.test(text(item.aggregatedOutput));
  if (item.status === "declined" || blocked) report.changeDenied("by its sandbox");
  else if (!onlyLooked) report.changeAllowed();
}
