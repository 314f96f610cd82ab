import type { ModelCapability } from "./provider.js";

/** Settings that every built-in provider takes. A quirk's default follows from the model's name. */
export interface ProviderOptions {
  /** Names the provider in errors and stage preferences. The model's name by default. */
  readonly id?: string;
  /** What the model is good for. `["General"]` by default. */
  readonly capabilities?: readonly ModelCapability[];
  /** The tokens that the model can hold. If set, a request that leaves no room for its reply is not sent. */
  readonly contextWindow?: number;
  /** The longest that a whole request may take. 600,000 by default. */
  readonly timeoutMs?: number;
  /** The longest that the model may be silent, before or within its reply. 120,000 by default. */
  readonly idleTimeoutMs?: number;
  /** Which of temperature and topP the model accepts. */
  readonly sampling?: "both" | "temperature" | "none";
  /** `"user"` suits a chat template that has no system role. */
  readonly instructionsRole?: "system" | "user";
  /**
   * How `<think>` reasoning is kept out of the text.
   * - `"auto"`, the default, removes it, and goes by the model's name and last reply to decide whether to
   *   hold text back. The first reply of an unknown model that omits the opening tag can show reasoning to `onText`.
   * - `"unopened"` is for such a model: nothing is streamed before `</think>` or the end of the reply.
   * - `"none"` treats the tags as ordinary text.
   */
  readonly reasoning?: "auto" | "unopened" | "none";
  /** Puts the prompt and the reply on the OpenTelemetry span. Off by default. */
  readonly recordContent?: boolean;
}
