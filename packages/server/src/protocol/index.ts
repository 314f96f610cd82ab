export { type ClientFrame, clientFrameSchema, type ServerFrame, serverFrameSchema } from "./frames.js";
export {
  type ChatLookUp,
  type ChatProposal,
  type ChatReply,
  type ChatRequest,
  chatReplySchema,
  chatRequestSchema,
  type NoteRequest,
  noteRequestSchema,
  type Problem,
  problemSchema,
} from "./messages.js";
export {
  type EventPage,
  eventPageSchema,
  type Note,
  noteSchema,
  type RunEvent,
  type RunState,
  type RunStatus,
  type RunSummary,
  runEventSchema,
  runStateSchema,
  runSummarySchema,
} from "./runs.js";
export { PROTOCOL_VERSION } from "./version.js";
