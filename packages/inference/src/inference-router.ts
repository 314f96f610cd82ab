import type { StageId } from "@correx/events";
import type { InferenceProvider, ModelCapability } from "./provider.js";

/** Chooses the provider for a request. */
export interface InferenceRouter {
  /** Resolves to a provider that has every capability, or throws an error that lists what each one lacks. */
  route(stageId: StageId, requiredCapabilities: readonly ModelCapability[]): Promise<InferenceProvider>;
}
