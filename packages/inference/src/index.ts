export type { ContextEntry, ContextLayer, ContextPack } from "./context-pack.js";
export {
  createInferenceRouter,
  DefaultInferenceRouter,
  type InferenceRouterOptions,
} from "./default-inference-router.js";
export { InferenceError, type InferenceErrorCode, type InferenceErrorOptions } from "./errors.js";
export { type ChatMessage, type InferenceRequestOptions, inferenceRequest } from "./inference-request.js";
export type { InferenceRouter } from "./inference-router.js";
export {
  type FinishReason,
  type GenerationConfig,
  type InferenceProvider,
  type InferenceRequest,
  type InferenceRequestId,
  type InferenceResponse,
  type InferOptions,
  inferenceRequestId,
  ModelCapability,
  type ResponseFormat,
  type TokenUsage,
} from "./provider.js";
export type { ProviderOptions } from "./provider-options.js";
export type { ToolCall, ToolDefinition, ToolOptions, ToolRound } from "./tools.js";
