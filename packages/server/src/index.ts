export { createServer, type Listening, type Server, type ServerOptions } from "./create-server.js";
export { ServerError, type ServerErrorCode } from "./errors.js";
export type { ServerLimits } from "./limits.js";
export type { ChatLookUp, ChatProposal, ChatReply, ChatRequest, NoteRequest } from "./protocol/messages.js";
export type { RunSummary } from "./protocol/runs.js";
export {
  type Action,
  type ChatContext,
  defineAction,
  type RequestContext,
  type Start,
  type View,
  type WorkflowAdapter,
} from "./workflow-adapter.js";
