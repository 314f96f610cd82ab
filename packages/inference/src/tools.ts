import type { z } from "zod";
import type { InferenceRequest } from "./provider.js";

/** Something that a model may ask to have run. */
export interface ToolDefinition {
  /** Up to 64 letters, digits, `_` or `-`. */
  readonly name: string;
  /** Tells the model what the tool does. */
  readonly summary: string;
  /** The arguments: an object. */
  readonly input: z.ZodType;
  /** The ids of the only providers that are offered the tool or shown its results. Any provider by default. */
  readonly onlyFor?: readonly string[];
}

/** A model's request to run a tool. */
export interface ToolCall {
  readonly id: string;
  readonly name: string;
  /** The arguments as the model sent them: JSON that fits the tool's `input`, unless there is an `error`. */
  readonly input: unknown;
  /** Why the call must not be run: an unknown tool or bad arguments. Send it back as the result, and the model can try again. */
  readonly error?: string;
  /** The provider dealt with the call itself, as an agent program does over MCP. It needs no result. */
  readonly providerExecuted?: boolean;
  /** What the provider needs back with the result, such as signed reasoning. Opaque JSON. */
  readonly providerData?: unknown;
}

/** A reply that called tools, and what came of each call. */
export interface ToolRound {
  /** What the model said beside its calls. */
  readonly text?: string;
  readonly results: readonly { readonly call: ToolCall; readonly output: string }[];
}

/** The parts of a request that concern tools. */
export interface ToolOptions {
  readonly tools?: readonly ToolDefinition[];
  /** `"none"` makes the model answer, and `"required"` makes it call a tool. `"auto"` by default. */
  readonly toolChoice?: "auto" | "none" | "required";
  /** The calls made since the last message, oldest first. */
  readonly toolRounds?: readonly ToolRound[];
}

/** A request without the tools that are only for other providers, and without whatever came of them. */
export function requestFor(providerId: string, request: InferenceRequest): InferenceRequest {
  const { tools = [], toolRounds = [] } = request;
  const hidden = tools.filter(({ onlyFor }) => onlyFor?.includes(providerId) === false);
  if (hidden.length === 0) return request;
  // A later round may quote a hidden result in its text or its arguments, so it goes too.
  const firstHidden = toolRounds.findIndex(({ results }) =>
    results.some(({ call }) => hidden.some(({ name }) => name === call.name)),
  );
  return {
    ...request,
    tools: tools.filter((tool) => !hidden.includes(tool)),
    toolRounds: firstHidden < 0 ? toolRounds : toolRounds.slice(0, firstHidden),
  };
}
