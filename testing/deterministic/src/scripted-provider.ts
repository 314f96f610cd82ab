import type {
  FinishReason,
  InferenceProvider,
  InferenceRequest,
  ModelCapability,
  TokenUsage,
} from "@correx/inference";
import { RequestLog } from "./request-log.js";
import { piecesOf, replyTo, roughTokens, type Script, type ScriptedToolCall } from "./script.js";

/** What a scripted provider does with one request: streams `text`, then stalls, fails or finishes. */
export interface ScriptedReply {
  /** A string streams word by word; an array, piece by piece. */
  readonly text?: string | readonly string[];
  /** Called after the text. With `providerExecuted`, a call is reported as one that the provider dealt with itself. */
  readonly toolCalls?: readonly (ScriptedToolCall & { readonly providerExecuted?: boolean })[];
  /** Waits for this promise, or if `true` for ever. The request's signal ends either wait. */
  readonly stall?: true | Promise<unknown>;
  /** Thrown in place of finishing. */
  readonly error?: Error;
  readonly finishReason?: FinishReason;
  readonly usage?: TokenUsage;
}

/** How a scripted provider presents itself to a router. */
export interface ScriptedProviderOptions {
  /** `"scripted"` by default. */
  readonly id?: string;
  /** `["General"]` by default. */
  readonly capabilities?: readonly ModelCapability[];
  readonly contextWindow?: number;
}

/** A provider that follows a script and remembers what it was asked. */
export interface ScriptedProvider extends InferenceProvider {
  readonly requests: readonly InferenceRequest[];
  /** Resolves to the `count`th request, by default the first, once it has come. */
  whenRequested(count?: number): Promise<InferenceRequest>;
}

/** Makes a provider with no model behind it. An `Error` in the script is thrown. */
export function scriptedProvider(
  script: Script<InferenceRequest, ScriptedReply | Error>,
  { id = "scripted", capabilities = ["General"], contextWindow }: ScriptedProviderOptions = {},
): ScriptedProvider {
  const log = new RequestLog<InferenceRequest>();
  return {
    id,
    capabilities,
    contextWindow,
    requests: log.requests,
    whenRequested: (count) => log.whenRequested(count),
    async infer(request, { signal, onText, onToolCall } = {}) {
      signal?.throwIfAborted();
      const index = log.record(request);
      const scripted = await unlessAborted(replyTo(script, request, index), signal);
      if (scripted instanceof Error) throw scripted;
      const reply: ScriptedReply = typeof scripted === "string" ? { text: scripted } : scripted;
      const pieces = piecesOf(reply.text);
      for (const piece of pieces) {
        onText?.(piece);
        signal?.throwIfAborted();
      }
      const toolCalls = reply.toolCalls?.map((call, n) => ({ id: `call_${index}_${n}`, input: {}, ...call }));
      for (const call of toolCalls ?? []) if (call.providerExecuted) onToolCall?.(call);
      if (reply.stall)
        await unlessAborted(reply.stall === true ? new Promise(() => {}) : reply.stall, signal);
      if (reply.error) throw reply.error;
      const text = pieces.join("");
      const usage = reply.usage ?? {
        inputTokens: request.contextPack.totalTokens,
        outputTokens: roughTokens(text),
      };
      return { text, finishReason: reply.finishReason ?? "stop", usage, ...(toolCalls && { toolCalls }) };
    },
  };
}

function unlessAborted<T>(work: Promise<T>, signal: AbortSignal | undefined): Promise<T> {
  if (!signal) return work;
  return new Promise((resolve, reject) => {
    const abort = () => reject(signal.reason);
    if (signal.aborted) abort();
    signal.addEventListener("abort", abort, { once: true });
    work.then(resolve, reject).finally(() => signal.removeEventListener("abort", abort));
  });
}
