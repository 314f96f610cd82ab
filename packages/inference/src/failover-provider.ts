import type { Clock } from "@correx/events";
import { InferenceError } from "./errors.js";
import { afterFailure, afterSuccess, type CoolDown, NO_COOL_DOWN, nextToTry } from "./failover-policy.js";
import type {
  InferenceProvider,
  InferenceRequest,
  InferenceResponse,
  InferOptions,
  ModelCapability,
} from "./provider.js";
import { requestFor } from "./tools.js";

/** Tries each provider at most once, and moves on only while the caller has been given no text. */
export class FailoverProvider implements InferenceProvider {
  readonly id: string;
  /** What every wrapped provider can do. */
  readonly capabilities: readonly ModelCapability[];
  /** The smallest window that is known, since any of the providers may answer. */
  readonly contextWindow: number | undefined;
  readonly #providers: readonly InferenceProvider[];
  readonly #coolDowns: Map<InferenceProvider, CoolDown>;
  readonly #clock: Pick<Clock, "now">;

  constructor(
    providers: readonly InferenceProvider[],
    coolDowns: Map<InferenceProvider, CoolDown>,
    clock: Pick<Clock, "now">,
  ) {
    const windows = providers.flatMap(({ contextWindow }) => contextWindow ?? []);
    this.id = providers.map(({ id }) => id).join(", ");
    this.capabilities = (providers[0]?.capabilities ?? []).filter((capability) =>
      providers.every(({ capabilities }) => capabilities.includes(capability)),
    );
    this.contextWindow = windows.length > 0 ? Math.min(...windows) : undefined;
    this.#providers = providers;
    this.#coolDowns = coolDowns;
    this.#clock = clock;
  }

  async infer(request: InferenceRequest, options: InferOptions = {}): Promise<InferenceResponse> {
    const { signal, onText } = options;
    const failures: InferenceError[] = [];
    let untried = this.#providers;
    let textGiven = false;
    const follow = (text: string) => {
      textGiven ||= text !== "";
      onText?.(text);
    };
    for (;;) {
      signal?.throwIfAborted();
      const provider = nextToTry(untried, this.#coolDownOf, this.#clock.now());
      if (!provider) throw allFailed([...failures, ...untried.map(this.#stillBlocked)]);
      untried = untried.filter((other) => other !== provider);
      try {
        const response = await provider.infer(
          requestFor(provider.id, request),
          onText ? { ...options, onText: follow } : options,
        );
        this.#coolDowns.set(provider, afterSuccess(this.#coolDownOf(provider)));
        return response;
      } catch (error) {
        if (signal?.aborted || !(error instanceof InferenceError)) throw error;
        this.#coolDowns.set(provider, afterFailure(this.#coolDownOf(provider), error, this.#clock.now()));
        if (textGiven || this.#providers.length === 1) throw error;
        failures.push(attributed(error, provider.id));
      }
    }
  }

  readonly #coolDownOf = (provider: InferenceProvider): CoolDown =>
    this.#coolDowns.get(provider) ?? NO_COOL_DOWN;

  readonly #stillBlocked = (provider: InferenceProvider): InferenceError => {
    const retryAfterMs = Math.max(0, this.#coolDownOf(provider).blockedUntil - this.#clock.now());
    return new InferenceError(
      "rate_limited",
      `${provider.id} is rate limited. Try again in ${Math.ceil(retryAfterMs / 1000)} s.`,
      { providerId: provider.id, retryAfterMs },
    );
  };
}

/** A provider of the user's own need not name itself, but in a list of failures it must be named. */
function attributed(error: InferenceError, providerId: string): InferenceError {
  if (error.message.startsWith(providerId)) return error;
  const { code, message, retryAfterMs } = error;
  return new InferenceError(code, `${providerId}: ${message}`, { providerId, retryAfterMs, cause: error });
}

function allFailed(failures: readonly InferenceError[]): InferenceError {
  const [first] = failures;
  if (first && failures.length === 1) return first;
  const code = first && failures.every((failure) => failure.code === first.code) ? first.code : "unavailable";
  const waits = failures.flatMap(({ retryAfterMs }) => retryAfterMs ?? []);
  return new InferenceError(
    code,
    `All ${failures.length} providers failed:\n${failures.map(({ message }) => `- ${message}`).join("\n")}`,
    {
      cause: new AggregateError(failures, "Each provider's failure is in `errors`."),
      retryAfterMs: waits.length > 0 ? Math.min(...waits) : undefined,
    },
  );
}
