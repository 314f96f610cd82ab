import {
  type ChatTurnRecordedEvent,
  type Clock,
  type EventId,
  type EventStore,
  type IdSource,
  newEvent,
  randomIds,
  type SessionId,
  systemClock,
} from "@correx/events";
import type {
  FinishReason,
  InferenceRouter,
  InferOptions,
  ModelCapability,
  TokenUsage,
} from "@correx/inference";
import { type RouterConfig, settingsOf } from "./config.js";
import type { RouterContextBuilder } from "./context/context-builder.js";
import { type ChatMode, checkChatOptions, checkText, type NoteOptions } from "./input.js";
import { noteEvent } from "./note-desk.js";
import { type AskParts, Question } from "./question.js";
import type { RouterRepository } from "./repository.js";
import { endOf, type TurnReceipt } from "./state.js";
import { checkRepeat, inThread, keyedEventId, receiptFor, withoutLookUps } from "./threads.js";
import type { Answer } from "./tool-loop.js";
import type { LookUp, Proposal, Tool } from "./tools.js";

/** How one message is handled. `stageId` also chooses the provider; `step` and `actor` go on a steering note. */
export interface ChatOptions extends NoteOptions, Pick<InferOptions, "signal" | "onText"> {
  /** `CHAT` by default. */
  readonly mode?: ChatMode;
  /** `["General"]` by default. */
  readonly requiredCapabilities?: readonly ModelCapability[];
  /** Names a conversation of its own. By default a session has one, which everyone shares. */
  readonly thread?: string;
  /** Answers a keyed message of a thread afresh. The new turn takes the place of that one and any after it. */
  readonly regenerate?: boolean;
  /** The tools for this message, in place of the router's. */
  readonly tools?: readonly Tool[];
  /** Called as each look-up begins, and again as it ends. */
  readonly onLookUp?: (lookUp: LookUp) => void;
}

/** The router's reply to one message. */
export interface RouterResponse {
  /** The answer, or in `STEERING` mode the note as it was stored. Empty only if there are `proposals`. */
  readonly content: string;
  /** Whether a note was appended. */
  readonly steeringEmitted: boolean;
  readonly noteId?: EventId;
  /** Set if the note landed after the workflow had completed or been cancelled, so that nothing will act on it. */
  readonly late?: true;
  readonly usage: TokenUsage;
  readonly finishReason: FinishReason;
  /** The changes that the model suggests, none of which has been made. Present if it was offered tools. */
  readonly proposals?: readonly Proposal[];
  /** What the model looked up, in order. */
  readonly lookUps?: readonly LookUp[];
  /** Why the model had to answer without the tools. */
  readonly toolsUnavailable?: string;
}

/** A person's way to talk to a workflow. */
export interface RouterFacade {
  /** Answers a question, or in `STEERING` mode turns a wish into a note. On an error, nothing is appended. */
  handleChat(sessionId: SessionId, text: string, options?: ChatOptions): Promise<RouterResponse>;
}

/** What a facade is made of. */
export interface RouterFacadeOptions {
  readonly repository: RouterRepository;
  readonly contextBuilder: RouterContextBuilder;
  readonly inferenceRouter: InferenceRouter;
  readonly eventStore: Pick<EventStore, "append">;
  readonly config?: RouterConfig;
  readonly clock?: Clock;
  readonly ids?: IdSource;
}

/** Loads the state, asks a model, and appends what came of it. */
export class DefaultRouterFacade implements RouterFacade {
  readonly #parts: RouterFacadeOptions & AskParts & { readonly clock: Clock };

  constructor(options: RouterFacadeOptions) {
    const { config = {}, clock = systemClock, ids = randomIds } = options;
    this.#parts = { ...options, settings: settingsOf(config), clock, ids };
  }

  async handleChat(sessionId: SessionId, text: string, options: ChatOptions = {}): Promise<RouterResponse> {
    checkChatOptions(options);
    const { mode, signal, thread } = options;
    checkText("message", text);
    signal?.throwIfAborted();

    const state = await this.#parts.repository.getRouterState(sessionId);
    const isSteering = mode === "STEERING";
    const type = isSteering ? "SteeringNoteAdded" : "ChatTurnRecorded";
    const keyedId = keyedEventId(sessionId, options);
    const first = receiptFor(state, keyedId, thread);
    const again = options.regenerate && !isSteering && first?.payload.type === type;
    const replaces = again ? keyedId : undefined;
    if (first && !replaces) {
      checkRepeat(first.payload, type, text);
      const response = responseOf(first, { inputTokens: 0, outputTokens: 0 });
      options.onText?.(response.content);
      return response;
    }

    const seen = inThread(state, thread, replaces);
    const answer = await new Question(
      this.#parts,
      isSteering ? withoutLookUps(seen) : seen,
      text,
      options,
    ).ask();
    signal?.throwIfAborted();
    const { text: content, usage, finishReason, toolUse } = answer;
    const response = { content, steeringEmitted: false, usage, finishReason, ...toolUse };
    if (!isSteering && !this.#parts.settings.rememberChat) return response;

    const { clock, ids } = this.#parts;
    const stamp = { clock, ids: keyedId && !replaces ? { next: () => keyedId } : ids };
    const event = isSteering
      ? noteEvent(sessionId, { content: guidanceOf(answer, text), original: text }, options, stamp)
      : newEvent(sessionId, turnOf(text, answer, options, replaces), stamp);
    const stored = await this.#parts.eventStore.append(event);
    if (!isSteering && !keyedId) return response;
    // A repeat that was sent at the same time may have been stored first, and then its result stands.
    const payload = (keyedId ? stored[0]?.payload : event.payload) as TurnReceipt["payload"];
    checkRepeat(payload, type, text);
    return {
      ...response,
      ...responseOf({ id: event.metadata.eventId, payload }, usage),
      finishReason,
      ...(isSteering && endOf(state) && { late: true }),
    };
  }
}

/** Guidance that was cut off may have lost a constraint, or the "except" that reverses one. */
function guidanceOf({ text, finishReason }: Answer, original: string): string {
  return finishReason === "length" || finishReason === "content-filter" ? original : text;
}

function turnOf(
  question: string,
  { text, finishReason, sawResults, toolUse }: Answer,
  { thread, idempotencyKey }: ChatOptions,
  replaces: EventId | undefined,
): ChatTurnRecordedEvent {
  return {
    type: "ChatTurnRecorded",
    question,
    answer: text,
    ...(thread !== undefined && { thread }),
    ...(sawResults && { lookedUp: true }),
    ...(idempotencyKey !== undefined && {
      idempotencyKey,
      ...(replaces && { replaces }),
      ...(finishReason !== "stop" && { finishReason }),
      ...(toolUse?.proposals && { proposals: JSON.parse(JSON.stringify(toolUse.proposals)) }),
    }),
  };
}

function responseOf({ id, payload }: TurnReceipt, usage: TokenUsage): RouterResponse {
  if (payload.type === "SteeringNoteAdded") {
    return { content: payload.content, steeringEmitted: true, noteId: id, usage, finishReason: "stop" };
  }
  const { answer: content, finishReason = "stop", proposals } = payload;
  return { content, steeringEmitted: false, usage, finishReason, ...(proposals && { proposals }) };
}
