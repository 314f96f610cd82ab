import { agentChatProvider } from "@correx/agents";
import { CorrexError } from "@correx/events";
import { messageOf } from "@correx/events/text";
import type { InferenceProvider } from "@correx/inference";
import type { RunView } from "@correx/pipeline";
import { createProcesses } from "@correx/workspace";
import type { Run } from "../runs/open-runs.js";
import type { Environment } from "../runs/places.js";
import { ANTHROPIC_KEY, type ModelSettings } from "../settings/model-settings.js";
import { loadSettings } from "../settings/settings.js";

/** The reply that the router leaves room for, unless a model's settings say otherwise. */
const REPLY_TOKENS = 512;
/** The least of any model that Anthropic serves. */
const ANTHROPIC_WINDOW = 200_000;

/** The models to chat with, most preferred first, and why any others cannot be used. */
export interface ChatModels {
  readonly providers: readonly InferenceProvider[];
  readonly problems: readonly string[];
  /** The ids of those that may look up code and output. */
  readonly seeCode?: readonly string[];
  /** The settings that they were made from, as text. */
  readonly source?: string;
}

/** The models in the settings; without any, the run's own Claude Code or Codex. */
export async function chatModels(run: Run, { repository, team }: RunView): Promise<ChatModels> {
  const { env } = run;
  const { models = [] } = await loadSettings(repository, env);
  if (models.length > 0) {
    const made = await Promise.allSettled(models.map((model) => providerOf(model, env)));
    const ids = (granted: boolean): string[] =>
      made.flatMap((result, index) =>
        result.status === "fulfilled" && maySeeCode(models[index]) === granted ? [result.value.id] : [],
      );
    return {
      source: JSON.stringify(models),
      providers: made.flatMap((result) => (result.status === "fulfilled" ? [result.value] : [])),
      // Two entries may share an id, and then both must be allowed.
      seeCode: ids(true).filter((id) => !ids(false).includes(id)),
      problems: made.flatMap((result) => (result.status === "rejected" ? [modelFailure(result.reason)] : [])),
    };
  }
  const processes = createProcesses({ env: { ...env, CORREX_HOME: run.home } });
  const toolServer = {
    command: [process.execPath, run.program, "mcp", "--chat", run.id, "--repo", run.cwd],
    variables: [...Object.keys(env), "CORREX_HOME"],
  };
  const providers = Object.entries(team.agents)
    .filter(([, { driver }]) => driver === "claude" || driver === "codex")
    .map(([id, spec]) => agentChatProvider(spec, { processes, id, toolServer }));
  const none =
    "There is no chat model. Add one under [[models]] in correx.toml, or run with Claude Code or Codex.";
  return {
    source: JSON.stringify(team.agents),
    providers,
    seeCode: providers.map(({ id }) => id),
    problems: providers.length === 0 ? [none] : [],
  };
}

/** Code leaves this machine only if the person says so. */
function maySeeCode(model: ModelSettings | undefined): boolean {
  const { hostname } = new URL(model?.options.baseUrl ?? "https://elsewhere");
  return model?.lookUp ?? /^(localhost|127(\.\d+){3}|\[::1\])$/.test(hostname);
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
    capabilities: ["General", "ToolCalling"] as const,
    contextWindow: model.options.contextWindow ?? (model.options.baseUrl ? undefined : ANTHROPIC_WINDOW),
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
