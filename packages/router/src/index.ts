export type { RouterConfig } from "./config.js";
export {
  type ContextInput,
  DefaultRouterContextBuilder,
  type RouterContextBuilder,
  type RouterContextBuilderOptions,
} from "./context/context-builder.js";
export type { TokenCounter } from "./context/token-counter.js";
export { createRouter, type Router, type RouterOptions } from "./create-router.js";
export { BudgetTooSmallError, RouterError, type RouterErrorCode } from "./errors.js";
export {
  type ChatOptions,
  DefaultRouterFacade,
  type RouterFacade,
  type RouterFacadeOptions,
  type RouterResponse,
} from "./facade.js";
export { ChatMode, type NoteOptions } from "./input.js";
export { DefaultRouterReducer, type RouterReducer, type RouterReducerOptions } from "./reducer.js";
export {
  DefaultRouterRepository,
  type RouterRepository,
  type RouterRepositoryOptions,
} from "./repository.js";
export {
  initialRouterState,
  type RouterL2Entry,
  type RouterMemory,
  type RouterNote,
  type RouterState,
  type RouterTurn,
  StageOutcomeKind,
  TurnRole,
} from "./state.js";
export {
  type ChangeTool,
  defineTool,
  type LookUp,
  type Proposal,
  type ReadTool,
  type Tool,
  type ToolContext,
} from "./tools.js";
