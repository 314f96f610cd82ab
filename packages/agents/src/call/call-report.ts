import { SecretFilter } from "@correx/events/secrets";
import { plainText } from "@correx/workspace";
import type { AgentActivity, AgentContext, AgentFailure, AgentOutcome, AgentUsage } from "../agent.js";
import { classify } from "../failure/classify.js";
import { AnswerBuffer } from "./answer-buffer.js";
import { type Conversation, encodeConversation } from "./call.js";

const MAX_ACTIVITY_PER_SECOND = 50;
const MAX_ACTIVITY_CHARS = 200;

/** Gathers a call's outcome as a driver learns it, and tells the caller along the way. */
export class CallReport {
  readonly #secrets = new SecretFilter(process.env);
  readonly #context: AgentContext;
  readonly #answer = new AnswerBuffer();
  #second = { began: Number.NEGATIVE_INFINITY, shown: 0 };
  #usage: AgentUsage = { inputTokens: null, outputTokens: null, costUsd: null };
  #conversation: string | undefined;
  #changeAllowed = false;
  #changeDenied: string | undefined;

  constructor(context: AgentContext) {
    this.#context = context;
  }

  /** Adds to the answer. */
  say(text: string): void {
    this.#answer.add(text);
  }

  /** Shows the first line of `text` as activity, unless there is more of that than anyone could read. */
  show(kind: AgentActivity["kind"], text: string): void {
    const now = performance.now();
    if (now - this.#second.began >= 1000) this.#second = { began: now, shown: 0 };
    if (++this.#second.shown > MAX_ACTIVITY_PER_SECOND) return;
    const [line] = plainText(text.slice(0, 2_000)).trim().split("\n", 1);
    if (line)
      this.#context.onActivity({ kind, text: this.#secrets.hideInError(line).slice(0, MAX_ACTIVITY_CHARS) });
  }

  /** Reports usage and the conversation's totals together, so that a resumed call counts nothing twice. */
  progress(conversation: Conversation, usage: Partial<AgentUsage> = {}): void {
    this.#conversation = encodeConversation(conversation);
    this.#usage = { ...this.#usage, ...usage };
    this.#context.onProgress({ conversation: this.#conversation, usage: this.#usage });
  }

  /** Notes that a tool which can change files was let run. */
  changeAllowed(): void {
    this.#changeAllowed = true;
  }

  /** Notes that one was refused. */
  changeDenied(what: string): void {
    this.#changeDenied ??= what;
  }

  /** A failure if the agent tried to change files and was refused every time. Agents report that as success. */
  get denial(): AgentFailure | undefined {
    if (this.#changeDenied === undefined || this.#changeAllowed) return undefined;
    const message = `The agent was refused every change that it tried (${this.#changeDenied}). Check its permissions.`;
    return classify(message, "denied");
  }

  outcome(failure: AgentFailure | undefined): AgentOutcome {
    return {
      answer: plainText(this.#answer.text).trim(),
      usage: this.#usage,
      ...(this.#conversation !== undefined && { conversation: this.#conversation }),
      ...(failure && { failure }),
    };
  }
}
