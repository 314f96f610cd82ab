import { agentChatProvider } from "@correx/agents";
import { CorrexError } from "@correx/events";
import { messageOf } from "@correx/events/text";
import type { InferenceProvider } from "@correx/inference";
import type { RunView } from "@correx/pipeline";
import { createProcesses } from "@correx/workspace";
import type { Environment } from "../runs/places.js";
import { ANTHROPIC_KEY, type ModelSettings } from "../settings/model-settings.js";
import { loadSettings } from "../settings/settings.js";

/** The reply that the router leaves room for, unless a model's settings say otherwise. */
const REPLY_TOKENS = 512;

/** The models to chat with, most preferred first, and why any others cannot be used. */
export interface ChatModels {
  readonly providers: readonly InferenceProvider[];
  readonly problems: readonly string[];
}

/** The models in the settings; without any, the run's own Claude Code or Codex. */
export async function chatModels({ repository, team }: RunView, env: Environment): Promise<ChatModels> {
  const { models = [] } = await loadSettings(repository, env);
  if (models.length > 0) {
    const made = await Promise.allSettled(models.map((model) => providerOf(model, env)));
    return {
      providers: made.flatMap((result) => (result.status === "fulfilled" ? [result.value] : [])),
      problems: made.flatMap((result) => (result.status === "rejected" ? [modelFailure(result.reason)] : [])),
    };
  }
  const processes = createProcesses({ env });
  const providers = Object.entries(team.agents)
    .filter(([, { driver }]) => driver === "claude" || driver === "codex")
    .map(([id, spec]) => agentChatProvider(spec, { processes, id }));
  const none =
    "There is no chat model. Add one under [[models]] in correx.toml, or run with Claude Code or Codex.";
  return { providers, problems: providers.length === 0 ? [none] : [] };
}

/** Makes the provider for one `[[models]]` entry. Throws if a variable that it names is not set. */
export async function providerOf(model: ModelSettings, env: Environment): Promise<InferenceProvider> {
  const variable = (name: string): string => {
    const usual = name === ANTHROPIC_KEY && !model.options.baseUrl ? env.ANTHROPIC_API_KEY : undefined;
    const value = (env[name] || usual)?.trim();
    if (value) return value;
    throw new CorrexError(
      "invalid_settings",
      `${model.options.model} needs a key in ${name}, which is not set. Export it.`,
    );
  };
  const secretHeaders = Object.entries(model.headersEnv ?? {}).map(([header, name]) => [
    header,
    variable(name),
  ]);
  const options = {
    ...model.options,
    apiKey: model.apiKeyEnv === undefined ? undefined : variable(model.apiKeyEnv),
    headers: { ...model.options.headers, ...Object.fromEntries(secretHeaders) },
  };
  const provider =
    model.provider === "anthropic"
      ? (await import("@correx/inference/anthropic")).anthropicProvider(options)
      : (await import("@correx/inference/openai-compatible")).openAICompatibleProvider({
          ...options,
          baseUrl: options.baseUrl ?? "",
        });
  return model.maxTokens === undefined ? provider : withReplyLimit(provider, model.maxTokens);
}

/** A provider's error, with its options named as they are in `[[models]]`. */
export function modelFailure(error: unknown): string {
  return messageOf(error).replace(/`([a-z]+(?:[A-Z][a-z]+)+)`/g, (_, option: string) => {
    const key = option.replace(/Ms$/, "").replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);
    return `\`${key === "api_key" ? "api_key_env" : key}\``;
  });
}

/** The router has one reply limit for all models, and keeps that much of the window free. */
function withReplyLimit(provider: InferenceProvider, maxTokens: number): InferenceProvider {
  const { id, capabilities, contextWindow } = provider;
  return {
    id,
    capabilities,
    contextWindow: contextWindow && Math.max(1, contextWindow - (maxTokens - REPLY_TOKENS)),
    infer: (request, options) =>
      provider.infer(
        { ...request, generationConfig: { ...request.generationConfig, maxTokens }, reasoningTokens: 0 },
        options,
      ),
  };
}
