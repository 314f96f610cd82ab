import { isDeepStrictEqual } from "node:util";
import { messageOf } from "@correx/events/text";
import {
  InferenceError,
  type InferenceResponse,
  type InferOptions,
  type ToolCall,
  type ToolOptions,
  type ToolRound,
} from "@correx/inference";
import { z } from "zod";
import { asResult } from "./context/wording.js";
import type { RouterResponse } from "./facade.js";
import type { LookUp, Proposal, Tool, ToolContext } from "./tools.js";

const MAX_CALLS_PER_ROUND = 8;
/** With less room than this a result would say nothing, so the model is made to answer. */
const MIN_RESULT_BYTES = 300;
const PROPOSED = "Not done. The person will be asked to confirm it. Tell them what you propose.";
const TOO_MANY = `Not run: at most ${MAX_CALLS_PER_ROUND} calls are taken at once.`;

/** A model's answer, and what it did on the way. */
export interface Answer extends Pick<InferenceResponse, "text" | "finishReason" | "usage"> {
  /** What the response says of tools, if there were any. */
  readonly toolUse?: Pick<RouterResponse, "lookUps" | "proposals" | "toolsUnavailable">;
  /** Whether the model was shown anything that a tool returned or threw. */
  readonly sawResults?: boolean;
}

/** What one turn with tools works with. */
export interface ToolTurn extends Omit<ToolContext, "signal">, Pick<InferOptions, "signal" | "onText"> {
  readonly tools: readonly Tool[];
  readonly maxToolRounds: number;
  readonly toolTimeoutMs: number;
  /** The room for all of the turn's calls and results. */
  readonly roomBytes: number;
  readonly onLookUp?: (lookUp: LookUp) => void;
  infer(tools: ToolOptions, options: InferOptions): Promise<InferenceResponse>;
}

/** Asks a model until it answers, running the reading tools that it calls. Results end with this object. */
export class ToolLoop {
  readonly #turn: ToolTurn;
  readonly #rounds: ToolRound[] = [];
  readonly #lookUps = new Map<string, LookUp>();
  readonly #proposals: Proposal[] = [];
  readonly #paragraphs: string[] = [];
  readonly #usage = { inputTokens: 0, outputTokens: 0 };
  #roomBytes: number;

  constructor(turn: ToolTurn) {
    this.#turn = turn;
    this.#roomBytes = turn.roomBytes;
  }

  async run(): Promise<Answer> {
    for (;;) {
      const isLast = this.#rounds.length === this.#turn.maxToolRounds || this.#roomBytes < MIN_RESULT_BYTES;
      const { text, toolCalls = [], finishReason } = await this.#ask(isLast);
      for (const call of toolCalls) if (call.providerExecuted) await this.#record(call);
      const calls = toolCalls.filter((call) => !call.providerExecuted);
      if (calls.length === 0 || isLast) {
        return {
          text: this.#paragraphs.join("\n\n"),
          finishReason: calls.length === 0 ? finishReason : "other",
          usage: this.#usage,
          toolUse: { lookUps: [...this.#lookUps.values()], proposals: this.#proposals },
          sawResults: this.#rounds.length > 0 || toolCalls.length > 0,
        };
      }
      await this.#answer(text, calls);
    }
  }

  async #ask(isLast: boolean): Promise<Omit<InferenceResponse, "usage">> {
    const { tools, signal, onText } = this.#turn;
    let gap = this.#paragraphs.length > 0 ? "\n\n" : "";
    try {
      const reply = await this.#turn.infer(
        { tools, toolChoice: isLast ? "none" : "auto", toolRounds: [...this.#rounds] },
        {
          signal,
          onText:
            onText &&
            ((piece) => {
              onText(gap + piece);
              gap = "";
            }),
          onToolCall: (call) => this.#show(call, "running"),
        },
      );
      this.#usage.inputTokens += reply.usage.inputTokens;
      this.#usage.outputTokens += reply.usage.outputTokens;
      if (reply.text.trim() !== "") this.#paragraphs.push(reply.text);
      return reply;
    } catch (error) {
      // A model may have nothing to add to a proposal.
      const isSilent = error instanceof InferenceError && error.code === "empty_reply";
      if (isSilent && this.#proposals.length > 0) return { text: "", finishReason: "stop" };
      throw error;
    }
  }

  async #answer(text: string, calls: readonly ToolCall[]): Promise<void> {
    this.#roomBytes -= Buffer.byteLength(JSON.stringify([text, calls]));
    // Half is kept back, so that one long result does not end the search.
    const share = Math.floor(this.#roomBytes / 2 / Math.min(calls.length, MAX_CALLS_PER_ROUND));
    const results = await Promise.all(
      calls.map(async (call, index) => ({
        call,
        output: index < MAX_CALLS_PER_ROUND ? await this.#resultOf(call, Math.max(0, share)) : TOO_MANY,
      })),
    );
    this.#turn.signal?.throwIfAborted();
    for (const { output } of results) this.#roomBytes -= Buffer.byteLength(output);
    this.#rounds.push({ text, results });
  }

  async #resultOf(call: ToolCall, maxBytes: number): Promise<string> {
    this.#show(call, "running");
    let result: string;
    let status: LookUp["status"] = "done";
    try {
      const { tool, input } = await this.#parse(call);
      if (tool.kind === "change") return await this.#propose(tool, input);
      const value = await this.#inTime((context) => tool.perform(input, context));
      result = asResult(typeof value === "string" ? value : JSON.stringify(value ?? null), maxBytes);
    } catch (error) {
      status = "failed";
      result = `Failed: ${asResult(messageOf(error), maxBytes)}`;
    }
    if (!this.#turn.signal?.aborted) this.#show(call, status);
    return result;
  }

  /** Takes in a call that the provider dealt with. Its proposals are checked like any other. */
  async #record(call: ToolCall): Promise<void> {
    this.#show(call, call.error === undefined ? "done" : "failed");
    // The model has finished, so there is nobody to tell of a refusal.
    await this.#parse(call)
      .then(({ tool, input }) => (tool.kind === "change" ? this.#propose(tool, input) : undefined))
      .catch(() => {});
  }

  /** A provider of the user's own may have checked nothing. */
  async #parse({ name, input, error }: ToolCall): Promise<{ tool: Tool; input: unknown }> {
    if (error !== undefined) throw new Error(error);
    const tool = this.#toolNamed(name);
    if (!tool) throw new Error(`There is no tool named ${name}.`);
    const parsed = await tool.input.safeParseAsync(input);
    if (parsed.success) return { tool, input: parsed.data };
    throw new Error(`The input of ${name} does not fit the schema: ${z.prettifyError(parsed.error)}`);
  }

  async #propose(tool: Extract<Tool, { kind: "change" }>, input: unknown): Promise<string> {
    const proposal = { operation: tool.name, input };
    if (this.#proposals.some((other) => isDeepStrictEqual(other, proposal))) return PROPOSED;
    // Listed before its check, so that proposals keep the model's order however long a check takes.
    this.#proposals.push(proposal);
    try {
      await this.#inTime((context) => tool.check?.(input, context));
      return PROPOSED;
    } catch (error) {
      this.#proposals.splice(this.#proposals.indexOf(proposal), 1);
      throw error;
    }
  }

  /** Stops waiting on time, even for a tool that ignores its signal. */
  async #inTime(work: (context: ToolContext) => unknown): Promise<unknown> {
    const { sessionId, actor, signal: caller, toolTimeoutMs } = this.#turn;
    const timeout = new AbortController();
    const signal = caller ? AbortSignal.any([caller, timeout.signal]) : timeout.signal;
    signal.throwIfAborted();
    const late = () => timeout.abort(new Error(`The tool took more than ${toolTimeoutMs / 1000} s.`));
    const timer = setTimeout(late, toolTimeoutMs);
    try {
      return await new Promise((resolve, reject) => {
        signal.addEventListener("abort", () => reject(signal.reason), { once: true });
        Promise.resolve(work({ sessionId, actor, signal })).then(resolve, reject);
      });
    } finally {
      clearTimeout(timer);
    }
  }

  #show({ id: callId, name, input }: ToolCall, status: LookUp["status"]): void {
    if (this.#toolNamed(name)?.kind !== "read") return;
    // Some servers number their calls afresh in each reply.
    const lookUp = { id: `${this.#rounds.length}:${callId}`, operation: name, input, status };
    this.#lookUps.set(lookUp.id, lookUp);
    this.#turn.onLookUp?.(lookUp);
  }

  #toolNamed(name: string): Tool | undefined {
    return this.#turn.tools.find((tool) => tool.name === name);
  }
}
