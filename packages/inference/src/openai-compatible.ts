import type { LanguageModelV3Message } from "@ai-sdk/provider";
import type { InferenceProvider } from "./provider.js";
import type { ProviderOptions } from "./provider-options.js";
import { connectionOf } from "./sdk/connection.js";
import { eventStreamFetch } from "./sdk/event-stream-fetch.js";
import { quirksOf } from "./sdk/quirks.js";
import { SdkProvider, type StartStream } from "./sdk/sdk-provider.js";

/** A model behind the Chat Completions API. */
export interface OpenAICompatibleOptions extends ProviderOptions {
  /** Such as `http://127.0.0.1:11434/v1`. A URL with no path gets `/v1`. */
  readonly baseUrl: string;
  /** The model's name on that server. */
  readonly model: string;
  /** Sent as a bearer token. Local servers need none. */
  readonly apiKey?: string;
  /** Sent with every request. */
  readonly headers?: Readonly<Record<string, string>>;
  /** Fields laid over each request's body, such as `reasoning_effort`. `undefined` removes one. */
  readonly extraBody?: Readonly<Record<string, unknown>>;
  /** The field that carries `maxTokens`. */
  readonly maxTokensField?: "max_tokens" | "max_completion_tokens";
  /** How JSON is asked for: by `json_schema`, by `json_object`, or in the prompt alone. It is validated in any case. */
  readonly jsonMode?: "schema" | "object" | "prompt";
}

/** A provider for OpenAI, Ollama, llama.cpp, vLLM, OpenRouter and any other server with their API. */
export function openAICompatibleProvider(options: OpenAICompatibleOptions): InferenceProvider {
  const { model, extraBody } = options;
  const connection = connectionOf(options, (path) => (path || "/v1").replace(/\/chat\/completions$/, ""));
  const known = quirksOf(model);
  const { maxTokensField = known.maxTokensField, jsonMode = known.jsonMode } = options;

  async function load(): Promise<StartStream> {
    const { createOpenAICompatible } = await import("@ai-sdk/openai-compatible");
    const chat = createOpenAICompatible({
      name: "correx",
      baseURL: connection.baseUrl,
      queryParams: connection.query,
      apiKey: connection.apiKey,
      headers: connection.headers,
      fetch: eventStreamFetch,
      includeUsage: true,
      supportsStructuredOutputs: jsonMode === "schema",
      transformRequestBody: ({ max_tokens, ...body }) => ({
        ...body,
        [maxTokensField]: max_tokens,
        ...extraBody,
      }),
    }).chatModel(model);
    return (call) =>
      chat.doStream({
        ...call,
        prompt: call.prompt.map(withThoughtSignatures),
        responseFormat: jsonMode === "prompt" ? undefined : call.responseFormat,
        // OpenAI's strict mode refuses a schema with an optional field.
        providerOptions: { correx: { strictJsonSchema: false } },
      });
  }

  return new SdkProvider({ model, providerName: "openai", connection, load }, options);
}

/** The SDK reports Gemini's signature of a tool call under our name, but sends back only one under Google's. */
function withThoughtSignatures(message: LanguageModelV3Message): LanguageModelV3Message {
  if (message.role !== "assistant") return message;
  const content = message.content.map((part) => {
    const google = part.providerOptions?.correx;
    return google ? { ...part, providerOptions: { google } } : part;
  });
  return { ...message, content };
}
