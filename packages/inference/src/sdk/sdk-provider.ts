import type { LanguageModelV3CallOptions } from "@ai-sdk/provider";
import { InferenceError, type InferenceErrorCode } from "../errors.js";
import type {
  FinishReason,
  InferenceProvider,
  InferenceRequest,
  InferenceResponse,
  InferOptions,
  ModelCapability,
} from "../provider.js";
import type { ProviderOptions } from "../provider-options.js";
import { requestFor } from "../tools.js";
import { Answer } from "./answer.js";
import { type PreparedCall, prepareCall } from "./call-options.js";
import { inChatSpan } from "./chat-span.js";
import type { Connection } from "./connection.js";
import { diagnose, redact } from "./diagnose.js";
import { readJson } from "./json-reply.js";
import { type Quirks, quirksOf, type ReasoningHabit } from "./quirks.js";
import { type Finish, readStream, type StreamPart } from "./read-stream.js";
import { checkSettings } from "./settings.js";
import { ToolCallReader } from "./tool-calls.js";
import { Watchdog } from "./watchdog.js";

/** Starts one request to an AI SDK model. */
export type StartStream = (
  options: LanguageModelV3CallOptions,
) => PromiseLike<{ stream: ReadableStream<StreamPart> }>;

/** What sets one kind of provider apart. */
export interface Backend {
  readonly model: string;
  /** The span's `gen_ai.provider.name`. */
  readonly providerName: string;
  readonly connection?: Connection;
  /** Loads the SDK. Called once, for the first request. */
  load(): Promise<StartStream>;
}

/**
 * The mechanism behind every built-in provider. It calls the model's own `doStream`, below the SDK's
 * `streamText`, where nothing retries, logs or swallows an error.
 */
export class SdkProvider implements InferenceProvider {
  readonly id: string;
  readonly capabilities: readonly ModelCapability[];
  readonly contextWindow: number | undefined;
  readonly #backend: Backend;
  readonly #options: ProviderOptions;
  readonly #quirks: Quirks;
  #habit: ReasoningHabit;
  #loading: Promise<StartStream> | undefined;

  constructor(backend: Backend, options: ProviderOptions) {
    checkSettings({ ...options, model: backend.model });
    const known = quirksOf(backend.model);
    this.id = options.id ?? backend.model;
    this.capabilities = options.capabilities ?? ["General"];
    this.contextWindow = options.contextWindow;
    this.#backend = backend;
    this.#options = options;
    this.#quirks = {
      ...known,
      sampling: options.sampling ?? known.sampling,
      instructionsRole: options.instructionsRole ?? known.instructionsRole,
    };
    this.#habit = known.habit;
  }

  async infer(given: InferenceRequest, { signal, onText }: InferOptions = {}): Promise<InferenceResponse> {
    signal?.throwIfAborted();
    const request = requestFor(this.id, given);
    const call = prepareCall(request, this, this.#quirks);
    const { model, providerName, connection } = this.#backend;
    const described = {
      providerId: this.id,
      providerName,
      model,
      baseUrl: connection?.baseUrl,
      request,
      sent: call,
      recordContent: this.#options.recordContent ?? false,
    };
    return inChatSpan(described, async (finished) => {
      const problem = problemWithRequest(request, call, this.contextWindow);
      if (problem) throw this.#error(problem);
      const { responseFormat, tools = [] } = request;
      // JSON is given whole once it is valid, so that failover can still replace a bad reply.
      const reply = await this.#stream(call, signal, responseFormat.type === "text" ? onText : undefined);
      finished(reply);
      const { text, raw, finishReason, usage } = reply;
      const toolCalls = tools.length > 0 ? await reply.calls.checked(tools, this.id) : [];
      if (toolCalls.length > 0) {
        return { text, finishReason: finishReason === "other" ? "stop" : finishReason, usage, toolCalls };
      }
      if (text.trim() === "") throw this.#error(emptyReply(call, finishReason));
      if (responseFormat.type === "text") return { text, finishReason, usage };

      const result = await readJson([raw, text], responseFormat.schema);
      if ("flaw" in result) throw this.#error(badJson(call, finishReason, this.#redact(result.flaw, call)));
      onText?.(result.text);
      return { ...result, finishReason, usage };
    });
  }

  async #stream(
    call: PreparedCall,
    signal: AbortSignal | undefined,
    onText: InferOptions["onText"],
  ): Promise<Finish & { text: string; raw: string; calls: ToolCallReader }> {
    this.#loading ??= this.#backend.load();
    const start = await this.#loading;
    signal?.throwIfAborted();
    const watchdog = this.#watchdog(signal);
    const answer = new Answer(this.#habitToAssume(), (piece) => {
      try {
        if (!watchdog.signal.aborted) onText?.(piece);
      } catch (error) {
        watchdog.abort(error);
      }
    });
    let streaming = false;
    try {
      const { stream } = await watchdog.watch(start({ ...call.options, abortSignal: watchdog.signal }));
      streaming = true;
      const calls = new ToolCallReader();
      const finish = await readStream(stream, answer, calls, watchdog);
      const text = answer.end(finish.finishReason !== "stop");
      watchdog.signal.throwIfAborted();
      if (finish.finishReason === "stop" && text !== "" && !call.options.responseFormat) {
        this.#habit = answer.habitShown ?? this.#habit;
      }
      return { ...finish, text, raw: answer.raw, calls };
    } catch (error) {
      answer.breakOff();
      watchdog.signal.throwIfAborted();
      const { baseUrl } = this.#backend.connection ?? {};
      throw diagnose(error, {
        providerId: this.id,
        baseUrl,
        streaming,
        redact: (words) => this.#redact(words, call),
      });
    } finally {
      watchdog.close();
    }
  }

  #habitToAssume(): ReasoningHabit | "ignore-tags" {
    const { reasoning = "auto" } = this.#options;
    return ({ auto: this.#habit, unopened: "unopened", none: "ignore-tags" } as const)[reasoning];
  }

  #watchdog(signal: AbortSignal | undefined): Watchdog {
    const { timeoutMs = 600_000, idleTimeoutMs = 120_000 } = this.#options;
    return new Watchdog({ timeoutMs, idleTimeoutMs }, signal, (limit) => {
      const what =
        limit === "timeoutMs"
          ? `did not finish in ${timeoutMs / 1000} s`
          : `was silent for ${idleTimeoutMs / 1000} s`;
      return this.#error({ code: "timeout", says: `${what}. Check the server, or raise \`${limit}\`.` });
    });
  }

  #redact(words: string, { messages, results }: PreparedCall): string {
    const prompt = [...messages.map(({ text }) => text), ...results];
    return redact(words, this.#backend.connection?.secrets ?? [], prompt);
  }

  #error({ code, says }: Problem): InferenceError {
    return new InferenceError(code, `${this.id} ${says}`, { providerId: this.id });
  }
}

/** A failure that the provider finds by itself. `says` continues a sentence that begins with the provider's id. */
export interface Problem {
  readonly code: InferenceErrorCode;
  readonly says: string;
}

/** Why a request should not be sent, if there is a reason. */
function problemWithRequest(
  { contextPack: { entries }, generationConfig: { maxTokens } }: InferenceRequest,
  { promptTokens, options: { tools = [] } }: PreparedCall,
  contextWindow: number | undefined,
): Problem | undefined {
  if (entries.every(({ text }) => text.trim() === "")) {
    return { code: "invalid_request", says: "was given an empty prompt. Put some text in the request." };
  }
  if (!Number.isSafeInteger(maxTokens) || maxTokens < 1) {
    return { code: "invalid_request", says: `needs a whole \`maxTokens\` of at least 1, not ${maxTokens}.` };
  }
  for (const [index, tool] of tools.entries()) {
    const isRepeat = tools.findIndex(({ name }) => name === tool.name) < index;
    if (isRepeat || !/^[\w-]{1,64}$/.test(tool.name)) {
      const says = `cannot offer "${tool.name}". Give each tool a name of its own, of up to 64 letters, digits, _ or -.`;
      return { code: "invalid_request", says };
    }
    if (tool.type === "function" && tool.inputSchema.type !== "object") {
      return { code: "invalid_request", says: `cannot offer "${tool.name}". Make its \`input\` a z.object.` };
    }
  }
  // Some servers, such as Ollama, drop the start of a long prompt without a word, so this is not left to them.
  if (contextWindow !== undefined && promptTokens + maxTokens > contextWindow) {
    return {
      code: "context_overflow",
      says: `holds ${contextWindow} tokens, but the prompt has ${promptTokens} and the reply may take ${maxTokens}. Send less, or lower \`maxTokens\`.`,
    };
  }
  return undefined;
}

/** A reply with no text once its reasoning is gone. */
function emptyReply(call: PreparedCall, finishReason: FinishReason): Problem {
  const what =
    finishReason === "length" ? "ran out of tokens before it began to answer" : "sent an empty reply";
  return { code: "empty_reply", says: `${what}. ${adviceAfter(call, finishReason)}` };
}

/** A reply that is not the JSON that was asked for. */
function badJson(call: PreparedCall, finishReason: FinishReason, flaw: string): Problem {
  return { code: "broken_reply", says: `sent a reply that ${flaw}. ${adviceAfter(call, finishReason)}` };
}

function adviceAfter({ options }: PreparedCall, finishReason: FinishReason): string {
  if (finishReason === "length") {
    return `Raise \`maxTokens\` above ${options.maxOutputTokens}; a model's reasoning counts against it.`;
  }
  return finishReason === "content-filter"
    ? "A content filter stopped it, so reword the request."
    : "Try again, or use another model.";
}
