export type { ChatLookUp, ChatProposal, ChatReply, ChatRequest, NoteRequest } from "../protocol/messages.js";
export type { EventPage, Note, RunEvent, RunState, RunStatus, RunSummary } from "../protocol/runs.js";
export type { Client, FollowOptions, RunStarter, ViewOptions } from "./client.js";
export { ClientError } from "./client.js";
export { type ClientOptions, createClient } from "./create-client.js";
export type { ConnectionStatus } from "./live-socket.js";
