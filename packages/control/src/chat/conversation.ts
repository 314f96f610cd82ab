import { createHash, randomUUID } from "node:crypto";
import { ChatTurnRecordedEvent, eventId, newEvent, sessionId } from "@correx/events";
import { codeOf } from "@correx/events/text";
import { InferenceError } from "@correx/inference";
import type { NoteView, RunView } from "@correx/pipeline";
import { type ChatOptions, createRouter, type LookUp, type Proposal } from "@correx/router";
import { isUsageError } from "../errors.js";
import type { OperationContext, OperationResult } from "../operations/operation.js";
import { operationNamed } from "../operations/table.js";
import { addNote, assertSteerable, noteResult, storedNote } from "../runs/notes.js";
import type { Run } from "../runs/open-runs.js";
import { oneLine } from "../text/plain.js";
import { statusLines } from "../text/status.js";
import { formatClock } from "../wording/format.js";
import { NO_MODEL_THREAD, proposalQuestion } from "../wording/proposals.js";
import { type SlashCommand, slashInput } from "./chat-line.js";
import type { ChatModels } from "./chat-models.js";
import { assertPossible, SHOWS_CODE, settled } from "./chat-tools.js";
import { RunRouter } from "./run-router.js";

/** A note must not wait long for a model while the run goes on without it. */
const GUIDANCE_TIMEOUT_MS = 30_000;
const STAGES_SHOWN = 8;
const REQUEST_FAULTS = ["key_reused", "invalid_argument"];

/** The reply to a question. */
export interface Answer {
  /** A model's words, or with none the status and recent stages. Not yet plain. */
  readonly text: string;
  /** Why no model answered; null if one did. */
  readonly noModel: string | null;
  /** The same as a sentence, to show before the text. */
  readonly notice: string | null;
  /** Something to say after a model's answer, such as that it could not see the code. */
  readonly remark: string | null;
  readonly lookUps: readonly LookUp[];
  /** Nothing has been done about these: `confirm` performs one. */
  readonly proposals: readonly WordedProposal[];
}

/** A change that a model suggests. */
export interface WordedProposal extends Proposal {
  /** What to ask the person. It is plain text on one line. */
  readonly question: string;
  /** The model had read code or output, which an agent may have written. Only a person's own yes may perform it. */
  readonly afterCode: boolean;
}

/** How to ask a question. */
export interface AskOptions
  extends Pick<ChatOptions, "signal" | "onText" | "onLookUp" | "thread" | "idempotencyKey" | "regenerate"> {
  /** Proposals will be performed unseen. So the model gets no agent's activity, nor earlier answers that may quote code. */
  readonly unattended?: boolean;
}

/** A note that went through a model, or was meant to. */
export interface Guidance {
  readonly note: NoteView;
  /** Says why it was stored as typed; null if a model restated it. */
  readonly notice: string | null;
}

/** Chat with one run. It prints nothing, so any front end can use it. */
export class Conversation {
  readonly #run: Run;
  readonly #router: RunRouter;

  constructor(run: Run, findModels?: (view: RunView) => Promise<ChatModels>) {
    this.#run = run;
    this.#router = new RunRouter(run, findModels);
  }

  /** Answers from a model if one will, and from the log if not. */
  async ask(question: string, { unattended, ...options }: AskOptions = {}): Promise<Answer> {
    try {
      const thread = unattended ? randomUUID() : options.thread;
      const response = await this.#router.handle(question, { ...options, thread }, !unattended);
      const { content: text, lookUps = [], proposals = [] } = response;
      const view = await this.#run.pipeline.view(this.#run.id);
      const afterCode = lookUps.some(({ operation }) => SHOWS_CODE.includes(operation));
      const worded = proposals
        .map((proposal) => settled(proposal, view))
        .map((proposal) => ({ ...proposal, question: oneLine(proposalQuestion(proposal, view)), afterCode }));
      return {
        text,
        noModel: null,
        notice: null,
        remark: this.#router.remarkOn(response),
        lookUps,
        proposals: worded,
      };
    } catch (error) {
      const isPersonsMistake =
        (!(error instanceof InferenceError) && isUsageError(error)) ||
        REQUEST_FAULTS.includes(codeOf(error) ?? "");
      if (isPersonsMistake || options.signal?.aborted) throw error;
      const noModel = this.#router.explain(error);
      return {
        text: await this.#summary(),
        noModel,
        notice: `This is from the log, because no model answered. ${noModel}`,
        ...{ remark: null, lookUps: [], proposals: [] },
      };
    }
  }

  /** Keeps a turn that no model answered, for a page that reloads. It quotes output, so it is in a thread that no model reads. */
  async keepUnanswered(
    question: string,
    answer: string,
    { thread, idempotencyKey }: AskOptions,
  ): Promise<void> {
    if (thread !== undefined || idempotencyKey === undefined) return;
    const { id, store } = this.#run;
    // The store keeps one event for each id, so a repeat adds nothing.
    const name = createHash("sha256").update(JSON.stringify([id, NO_MODEL_THREAD, idempotencyKey]));
    const ids = { next: () => eventId(name.digest("hex").slice(0, 32)) };
    const turn = ChatTurnRecordedEvent.create({ question, answer, thread: NO_MODEL_THREAD, idempotencyKey });
    await store.append(newEvent(sessionId(id), turn, { ids }));
  }

  /** Has a model turn a wish into a note. If none does, for any reason, the note is stored as typed. */
  async guide(text: string, { signal, thread, idempotencyKey }: AskOptions = {}): Promise<Guidance> {
    await assertSteerable(this.#run, text, undefined);
    const patience = AbortSignal.timeout(GUIDANCE_TIMEOUT_MS);
    const stop = AbortSignal.any(signal ? [signal, patience] : [patience]);
    let noteId: string | undefined;
    let noModel = "";
    try {
      ({ noteId } = await this.#router.handle(
        text,
        { mode: "STEERING", actor: this.#run.actor, signal: stop, thread, idempotencyKey },
        false,
      ));
    } catch (error) {
      if (codeOf(error) === "key_reused") throw error;
      noModel = patience.aborted
        ? `None replied within ${GUIDANCE_TIMEOUT_MS / 1000} seconds.`
        : this.#router.explain(error);
    }
    if (noteId !== undefined) return { note: await storedNote(this.#run, noteId), notice: null };
    const notice = `The note is stored as typed, because no model answered. ${noModel}`;
    return { note: await this.note(text, { idempotencyKey }), notice };
  }

  /** Stores a note as typed. With a key, a repeat stores nothing more. */
  async note(
    text: string,
    { step, idempotencyKey }: Pick<ChatOptions, "step" | "idempotencyKey">,
  ): Promise<NoteView> {
    const { store, id, actor } = this.#run;
    if (idempotencyKey === undefined) return addNote(this.#run, text, step);
    await assertSteerable(this.#run, text, step);
    const note = await createRouter({ store }).addNote(sessionId(id), text, { step, actor, idempotencyKey });
    return storedNote(this.#run, note.id);
  }

  /** Performs a slash command. Unlike `correx steer`, `/steer` has a model restate the note. */
  async perform(
    { name, text }: Omit<SlashCommand, "kind">,
    context: OperationContext = {},
  ): Promise<OperationResult> {
    const operation = operationNamed(name);
    if (name !== "steer") return operation.perform(this.#run, slashInput(operation, text), context);
    const { note, notice } = await this.guide(text, context);
    return { ...(await noteResult(this.#run, note)), notice: notice ?? undefined };
  }

  /** Performs a proposal that the person has said yes to, if the run still allows it. */
  async confirm({ operation, input }: Proposal, context: OperationContext = {}): Promise<OperationResult> {
    assertPossible({ operation, input }, await this.#run.pipeline.view(this.#run.id));
    return operationNamed(operation).perform(this.#run, Object(input), context);
  }

  async #summary(): Promise<string> {
    const { store, pipeline, id } = this.#run;
    const [view, { l2Memory }] = await Promise.all([
      pipeline.view(id),
      createRouter({ store }).getState(sessionId(id)),
    ]);
    const stages = l2Memory
      .slice(-STAGES_SHOWN)
      .map(({ timestamp, summary }) => `  ${formatClock(timestamp)}  ${oneLine(summary, 300)}`);
    return [...statusLines(view), ...(stages.length > 0 ? ["", "Recent stages:", ...stages] : [])].join("\n");
  }
}
