import { setTimeout } from "node:timers/promises";
import { type EventStore, EventStoreError, newEvent, type SessionId, sessionId } from "@correx/events";
import type { Router } from "@correx/router";
import { ServerError } from "./errors.js";
import type { ChatReply, ChatRequest, NoteRequest } from "./protocol/messages.js";
import type { EventPage, Note, RunEvent, RunState, RunSummary } from "./protocol/runs.js";
import { listFollower, sessionLister } from "./run-list.js";
import { toEvent, toNote, toReply, toState } from "./to-protocol.js";
import type { ChatContext, RequestContext, WorkflowAdapter } from "./workflow-adapter.js";

/** A page ends after the event that takes it past this much JSON. */
const MAX_PAGE_CHARS = 4 * 1024 * 1024;

/** History is read in small pieces: events may be large, and after a restart every client asks at once. */
const READ_EVENTS = 32;

/** A store may try again for long, and a health check must not wait for that. */
const HEALTH_TIMEOUT_MS = 3_000;

/** What `Runs` works on. */
export interface RunsParts {
  readonly store: EventStore;
  readonly router: Router;
  readonly workflow: WorkflowAdapter;
  readonly maxChats: number;
  readonly actor: string | undefined;
}

/** All that a client can do, whether over HTTP or a socket. */
export class Runs {
  readonly list: () => Promise<readonly RunSummary[]>;
  /** The list as JSON, now and after each change. */
  readonly followList: (signal: AbortSignal) => AsyncIterable<string>;
  readonly #parts: RunsParts;
  #chats = 0;

  constructor(parts: RunsParts) {
    const { store, router, workflow } = parts;
    this.#parts = parts;
    this.list = workflow.list?.bind(workflow) ?? sessionLister(store, router);
    this.followList = listFollower(this.list);
  }

  /** Throws unless the store answers a read promptly. */
  async checkStore(): Promise<void> {
    const read = this.#parts.store.read(sessionId("health"), { limit: 1 });
    if (await Promise.race([read, setTimeout(HEALTH_TIMEOUT_MS, null, { ref: false })])) return;
    throw new EventStoreError(
      "store_unavailable",
      "The store does not answer. Check that its database is up.",
    );
  }

  /** Refuses a run with no log, so that a mistyped id never starts one. */
  async find(name: string): Promise<SessionId> {
    const id = sessionId(name);
    if ((await this.#parts.store.read(id, { limit: 1 })).length === 0) throw unknownRun(id);
    return id;
  }

  async state(id: SessionId): Promise<RunState> {
    const session = (await this.#parts.store.listSessions()).find((found) => found.sessionId === id);
    if (!session) throw unknownRun(id);
    return toState(session, await this.#parts.router.getState(id));
  }

  async page(id: SessionId, afterSequence: number, limit: number): Promise<EventPage> {
    const events: RunEvent[] = [];
    for (let size = 0, after = afterSequence; ; ) {
      const some = await this.#parts.store.read(id, { afterSequence: after, limit: READ_EVENTS });
      if (some.length === 0) return { events, next: null };
      for (const event of some) {
        if (events.length === limit || size > MAX_PAGE_CHARS) return { events, next: after };
        events.push(toEvent(event));
        size += JSON.stringify(event.payload).length;
        after = event.sequence;
      }
    }
  }

  async *events(id: SessionId, afterSequence: number, signal: AbortSignal): AsyncGenerator<RunEvent> {
    const { store } = this.#parts;
    if (
      afterSequence > 0 &&
      (await store.read(id, { afterSequence: afterSequence - 1, limit: 1 })).length === 0
    ) {
      throw new ServerError("invalid_request", `Run ${id} has no event ${afterSequence}. Follow it from 0.`);
    }
    let after = afterSequence;
    for (let more = true; more && !signal.aborted; ) {
      const some = await store.read(id, { afterSequence: after, limit: READ_EVENTS });
      after = some.at(-1)?.sequence ?? after;
      more = some.length === READ_EVENTS;
      yield* some.map(toEvent);
    }
    for await (const event of store.subscribe({ sessionId: id, afterSequence: after, signal }))
      yield toEvent(event);
  }

  async *feed(id: SessionId, name: string, signal: AbortSignal): AsyncGenerator<unknown> {
    const { feeds = {} } = this.#parts.workflow;
    const feed = Object.hasOwn(feeds, name) ? feeds[name] : undefined;
    if (!feed) {
      throw new ServerError(
        "not_found",
        `There is no such feed. This server has: ${Object.keys(feeds).join(", ") || "none"}.`,
      );
    }
    yield* feed(id, { signal });
  }

  async chat(id: SessionId, request: ChatRequest, context: ChatContext): Promise<ChatReply> {
    const { text, mode, step, thread, idempotencyKey, regenerate } = request;
    const options = { mode, step, thread, idempotencyKey, regenerate };
    const { router, workflow, maxChats, actor } = this.#parts;
    if (this.#chats >= maxChats) {
      throw new ServerError(
        "too_many_requests",
        `The limit of ${maxChats} chats at once is reached. Wait for one to end.`,
        { retryAfterMs: 1000 },
      );
    }
    this.#chats++;
    try {
      if (mode === "STEERING") await workflow.checkNote?.(id, { text, step });
      if (workflow.chat) return await workflow.chat(id, { text, ...options }, context);
      return toReply(await router.handleChat(id, text, { ...options, actor, ...context }));
    } finally {
      this.#chats--;
    }
  }

  async addNote(id: SessionId, request: NoteRequest): Promise<Note> {
    const { router, workflow, actor } = this.#parts;
    await workflow.checkNote?.(id, request);
    const { text, ...options } = request;
    return toNote(await router.addNote(id, text, { ...options, actor }));
  }

  withdrawNote(id: SessionId, noteId: string): Promise<void> {
    return this.#parts.router.withdrawNote(id, noteId);
  }

  async stop(
    id: SessionId,
    how: "pause" | "cancel",
    options: RequestContext & { reason?: string },
  ): Promise<RunState> {
    const { store, workflow } = this.#parts;
    const state = await this.#unfinished(id);
    if (workflow[how]) await workflow[how](id, options);
    else if (how === "cancel" || state.status === "RUNNING" || state.status === "IDLE") {
      const type = how === "pause" ? "PauseRequested" : "CancelRequested";
      await store.append(newEvent(id, { type, reason: options.reason }));
    }
    return this.state(id);
  }

  async resume(id: SessionId, context: RequestContext): Promise<RunState> {
    const { workflow } = this.#parts;
    if (!workflow.resume) {
      throw new ServerError(
        "not_supported",
        "This server cannot start a run. Give createServer a `workflow.resume`, or start the workflow yourself.",
      );
    }
    await this.#unfinished(id);
    await workflow.resume(id, context);
    return this.state(id);
  }

  async #unfinished(id: SessionId): Promise<RunState> {
    const state = await this.state(id);
    if (state.status !== "COMPLETED" && !state.cancelled) return state;
    throw new ServerError(
      "refused",
      `Run ${id} ${state.cancelled ? "was cancelled" : "has completed"}, and a finished run stays finished.`,
    );
  }
}

function unknownRun(id: string): ServerError {
  return new ServerError("unknown_run", `There is no run named ${id}. Look for it in the list of runs.`);
}
