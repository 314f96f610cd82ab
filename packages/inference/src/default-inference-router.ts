import { type Clock, CorrexError, type StageId, systemClock } from "@correx/events";
import { InferenceError } from "./errors.js";
import type { CoolDown } from "./failover-policy.js";
import { FailoverProvider } from "./failover-provider.js";
import type { InferenceRouter } from "./inference-router.js";
import type { InferenceProvider, ModelCapability } from "./provider.js";

/** What a router chooses from. */
export interface InferenceRouterOptions {
  /** In order of preference. */
  readonly providers: readonly InferenceProvider[];
  /** By stage id, the ids of the providers to try first there. The others remain as fallbacks. */
  readonly stagePreferences?: Readonly<Record<string, readonly string[]>>;
  /** Times the cool-downs. The machine's own by default. */
  readonly clock?: Pick<Clock, "now">;
}

/** Routes to all the providers that qualify, behind failover. Every route shares the same cool-downs. */
export class DefaultInferenceRouter implements InferenceRouter {
  readonly #providers: readonly InferenceProvider[];
  readonly #preferred = new Map<string, readonly InferenceProvider[]>();
  readonly #coolDowns = new Map<InferenceProvider, CoolDown>();
  readonly #clock: Pick<Clock, "now">;

  constructor({ providers, stagePreferences = {}, clock = systemClock }: InferenceRouterOptions) {
    if (!Array.isArray(providers) || !providers.every(isProvider)) {
      throw new CorrexError(
        "invalid_argument",
        "`providers` must be an array of providers, each with id, capabilities (an array) and infer. Wrap an AI SDK model with aiSdkProvider.",
      );
    }
    this.#providers = [...providers];
    this.#clock = clock;
    for (const [stage, ids] of Object.entries(stagePreferences)) {
      this.#preferred.set(
        stage,
        ids.flatMap((id) => this.#named(id, stage)),
      );
    }
  }

  async route(
    stageId: StageId,
    requiredCapabilities: readonly ModelCapability[],
  ): Promise<InferenceProvider> {
    const lacking = (provider: InferenceProvider) =>
      requiredCapabilities.filter((capability) => !provider.capabilities.includes(capability));
    const ordered = [...new Set([...(this.#preferred.get(stageId) ?? []), ...this.#providers])];
    if (ordered.length === 0) {
      throw new InferenceError("no_provider", "No model is configured. Add at least one provider.");
    }
    const qualified = ordered.filter((provider) => lacking(provider).length === 0);
    if (qualified.length === 0) {
      const gaps = ordered.map((provider) => `${provider.id} lacks ${lacking(provider).join(", ")}`);
      throw new InferenceError(
        "no_provider",
        `No provider suits stage ${stageId}: ${gaps.join("; ")}. Add one that does, or declare what a model can do in its \`capabilities\`.`,
      );
    }
    return new FailoverProvider(qualified, this.#coolDowns, this.#clock);
  }

  #named(id: string, stage: string): InferenceProvider[] {
    const named = this.#providers.filter((provider) => provider.id === id);
    if (named.length > 0) return named;
    const known = this.#providers.map((provider) => `"${provider.id}"`).join(", ");
    throw new CorrexError(
      "invalid_argument",
      `Stage ${stage} prefers "${id}", but no provider has that id. The ids are: ${known || "none"}.`,
    );
  }
}

function isProvider(provider: InferenceProvider | undefined): boolean {
  return (
    typeof provider?.id === "string" &&
    Array.isArray(provider.capabilities) &&
    typeof provider.infer === "function"
  );
}

/** Makes a router that chooses by capability and stage, with failover and cool-downs. */
export function createInferenceRouter(options: InferenceRouterOptions): InferenceRouter {
  return new DefaultInferenceRouter(options);
}
