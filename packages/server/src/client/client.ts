import type { ChatLookUp, ChatReply, ChatRequest, NoteRequest, Problem } from "../protocol/messages.js";
import type { EventPage, Note, RunEvent, RunState, RunSummary } from "../protocol/runs.js";

/** What every subscription takes. It resumes by itself after a reconnect. */
export interface FollowOptions {
  /** The subscription has ended: the server refused it, or it failed there. */
  readonly onError: (error: ClientError) => void;
}

/** What a view takes. */
export interface ViewOptions {
  readonly query?: Readonly<Record<string, string>>;
  readonly signal?: AbortSignal;
}

/** A server's API. Failures are `ClientError`s. Each `follow…` returns the function that stops it. */
export interface Client {
  listRuns<Detail = unknown>(): Promise<RunSummary<Detail>[]>;
  getRun(run: string): Promise<RunState>;
  getEvents(
    run: string,
    options?: { readonly afterSequence?: number; readonly limit?: number },
  ): Promise<EventPage>;
  /** With `onText` or `onLookUp`, the answer streams over the socket. Aborting stops the model. */
  chat(
    run: string,
    text: string,
    options?: Omit<ChatRequest, "text"> & {
      readonly onText?: (text: string) => void;
      /** Called as each look-up begins, and again as it ends. */
      readonly onLookUp?: (lookUp: ChatLookUp) => void;
      readonly signal?: AbortSignal;
    },
  ): Promise<ChatReply>;
  addNote(run: string, text: string, options?: Omit<NoteRequest, "text">): Promise<Note>;
  withdrawNote(run: string, noteId: string): Promise<void>;
  pause(run: string, options?: { readonly reason?: string }): Promise<RunState>;
  cancel(run: string, options?: { readonly reason?: string }): Promise<RunState>;
  resume(run: string): Promise<RunState>;
  /** One of the workflow's views that is JSON. */
  view<Value = unknown>(run: string, name: string, options?: ViewOptions): Promise<Value>;
  /** One of the workflow's views that is text, in pieces as they come. */
  viewText(run: string, name: string, options?: ViewOptions): AsyncIterable<string>;
  /** Performs one of the workflow's actions. */
  act<Result = unknown>(run: string, name: string, input?: object): Promise<Result>;
  /** The list of runs, now and after each change. */
  followRuns<Detail = unknown>(
    options: FollowOptions & { readonly onRuns: (runs: readonly RunSummary<Detail>[]) => void },
  ): () => void;
  /** A run's history and then its live events, with no gap or repeat. */
  followEvents(
    run: string,
    options: FollowOptions & {
      readonly afterSequence?: number;
      readonly onEvents: (events: readonly RunEvent[]) => void;
    },
  ): () => void;
  /** One of the workflow's feeds. `first` is true whenever it has started from its beginning. */
  followFeed<Item = unknown>(
    run: string,
    name: string,
    options: FollowOptions & { readonly onItems: (items: readonly Item[], first: boolean) => void },
  ): () => void;
  /** Closes the socket and ends its subscriptions. */
  close(): void;
}

/** The part of the API that a server has if its workflow can start runs. */
export interface RunStarter {
  /** `notice` is something to tell the person, such as a warning. */
  startRun(input: object): Promise<RunState & { readonly notice: string | null }>;
  /** What a new run may choose from. */
  startOptions<Options = unknown>(): Promise<Options>;
}

const BRAND = Symbol.for("correx.ClientError");

/** A request failed. `code` is the server's, or `unreachable` or `disconnected` if no answer came. */
export class ClientError extends Error {
  readonly code: string;
  readonly retryAfterMs: number | undefined;

  constructor(code: string, message: string, options?: ErrorOptions & { readonly retryAfterMs?: number }) {
    super(message, options);
    this.name = "ClientError";
    this.code = code;
    this.retryAfterMs = options?.retryAfterMs;
    Object.defineProperty(this, BRAND, { value: true });
  }

  /** Also holds for an error from a second copy of the package. */
  static override [Symbol.hasInstance](value: unknown): boolean {
    return BRAND in Object(value);
  }
}

/** The error for a problem as the protocol words it. */
export function errorOf({ code, message, retryAfterMs }: Problem): ClientError {
  return new ClientError(code, message, { retryAfterMs });
}
