import type { SessionId } from "@correx/events";
import type { z } from "zod";
import type { ChatLookUp, ChatReply, ChatRequest, NoteRequest } from "./protocol/messages.js";
import type { RunSummary } from "./protocol/runs.js";

/** What every call from a client comes with. */
export interface RequestContext {
  /** Aborts when the client leaves or the server closes. */
  readonly signal: AbortSignal;
}

/** What a chat comes with. */
export interface ChatContext extends RequestContext {
  /** Takes the answer piece by piece. Absent if the client wants it whole. */
  readonly onText?: (text: string) => void;
  /** Takes each look-up as it begins and as it ends. Absent unless the client asked for them. */
  readonly onLookUp?: (lookUp: ChatLookUp) => void;
}

/** Something to read about a run: a value, sent as JSON, or pieces of plain text, sent as they come. */
export type View = (
  run: SessionId,
  context: RequestContext & { readonly query: Readonly<Record<string, string>> },
) => Promise<unknown> | AsyncIterable<string>;

/** Something to do to a run. */
export interface Action<Input = unknown> {
  /** For the OpenAPI document. */
  readonly summary: string;
  /** The request's body. An empty body is `{}`. */
  readonly input: z.ZodType<Input>;
  /** What it resolves to is the response's `result`. */
  perform(run: SessionId, input: Input, context: RequestContext): Promise<unknown>;
}

/** Gives `perform` the type of `input`. */
export function defineAction<Input>(action: Action<Input>): Action<Input> {
  return action;
}

/** How clients start a run. */
export interface Start<Input = unknown> {
  /** The request's body. */
  readonly input: z.ZodType<Input>;
  /** Logs a run and sets it going, without waiting for its end. `notice` is something to tell the person. */
  perform(input: Input, context: RequestContext): Promise<{ readonly id: string; readonly notice?: string }>;
  /** What a client may choose from, served at `GET /api/start-options`. */
  options?(): Promise<unknown>;
}

/** What a server cannot know of a workflow from its log. All of it is optional, and is called only for runs that exist. */
export interface WorkflowAdapter {
  /** By default, every session in the store that is no other's child, newest first. */
  list?(): Promise<readonly RunSummary[]>;
  /** Served at `POST /api/runs`. */
  readonly start?: Start;
  /** By default, `PauseRequested` is logged for the run's owner to act on. */
  pause?(run: SessionId, options: RequestContext & { readonly reason?: string }): Promise<unknown>;
  /** By default, `CancelRequested` is logged for the run's owner to act on. */
  cancel?(run: SessionId, options: RequestContext & { readonly reason?: string }): Promise<unknown>;
  /** Starts the run again, and resolves without waiting for its end. There is no default. */
  resume?(run: SessionId, context: RequestContext): Promise<unknown>;
  /** By default, the router's `handleChat`. */
  chat?(run: SessionId, request: ChatRequest, context: ChatContext): Promise<ChatReply>;
  /** Throws to refuse a note before the router stores it, such as one for a step that is over. */
  checkNote?(run: SessionId, request: NoteRequest): Promise<unknown>;
  /** Served at `GET /api/runs/{run}/views/{name}`. */
  readonly views?: Readonly<Record<string, View>>;
  /** Served at `POST /api/runs/{run}/actions/{name}`. */
  readonly actions?: Readonly<Record<string, Action>>;
  /** Live values for a socket. Each must end when its signal aborts, and starts again after a reconnect. */
  readonly feeds?: Readonly<
    Record<string, (run: SessionId, context: RequestContext) => AsyncIterable<unknown>>
  >;
}
