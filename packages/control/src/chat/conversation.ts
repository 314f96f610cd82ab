import { CorrexError, sessionId } from "@correx/events";
import {
  createInferenceRouter,
  InferenceError,
  type InferenceRouter,
  type InferOptions,
} from "@correx/inference";
import { describeEvent, type NoteView, type RunView } from "@correx/pipeline";
import { type ChatOptions, createRouter, type RouterResponse } from "@correx/router";
import { z } from "zod";
import { isUsageError } from "../errors.js";
import type { OperationContext, OperationResult } from "../operations/operation.js";
import { operationNamed } from "../operations/table.js";
import { addNote, assertSteerable, noteResult, storedNote } from "../runs/notes.js";
import type { Run } from "../runs/open-runs.js";
import { oneLine } from "../text/plain.js";
import { statusLines } from "../text/status.js";
import { formatClock } from "../wording/format.js";
import { briefing } from "./briefing.js";
import { type SlashCommand, slashInput } from "./chat-line.js";
import { type ChatModels, chatModels, modelFailure } from "./chat-models.js";

/** With a short question and the reply, this fits a window of 4,096 tokens. */
const CONTEXT_TOKENS = 3400;
/** A note must not wait long for a model while the run goes on without it. */
const GUIDANCE_TIMEOUT_MS = 30_000;
const STAGES_SHOWN = 8;

const firstPayload = z.object({ spec: z.object({ task: z.string() }) });

/** The reply to a question. */
export interface Answer {
  /** A model's words, or with none the status and recent stages. Not yet plain. */
  readonly text: string;
  /** Why no model answered; null if one did. */
  readonly noModel: string | null;
  /** The same as a sentence, to show before the text. */
  readonly notice: string | null;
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
  readonly #findModels: (view: RunView) => Promise<ChatModels>;
  /** Kept between turns, since it remembers which models are cooling down. */
  #models: { readonly router: InferenceRouter; readonly problems: readonly string[] } | undefined;

  constructor(
    run: Run,
    findModels: (view: RunView) => Promise<ChatModels> = (view) => chatModels(view, run.env),
  ) {
    this.#run = run;
    this.#findModels = findModels;
  }

  /** Answers from a model if one will, and from the log if not. */
  async ask(question: string, options: InferOptions = {}): Promise<Answer> {
    try {
      return { text: (await this.#handle(question, options)).content, noModel: null, notice: null };
    } catch (error) {
      const isPersonsMistake = !(error instanceof InferenceError) && isUsageError(error);
      if (isPersonsMistake || options.signal?.aborted) throw error;
      const noModel = this.#explain(error);
      return {
        text: await this.#summary(),
        noModel,
        notice: `This is from the log, because no model answered. ${noModel}`,
      };
    }
  }

  /** Has a model turn a wish into a note. If none does, for any reason, the note is stored as typed. */
  async guide(text: string, { signal }: Pick<InferOptions, "signal"> = {}): Promise<Guidance> {
    await assertSteerable(this.#run, text, undefined);
    const patience = AbortSignal.timeout(GUIDANCE_TIMEOUT_MS);
    const stop = AbortSignal.any(signal ? [signal, patience] : [patience]);
    let noteId: string | undefined;
    let noModel = "";
    try {
      ({ noteId } = await this.#handle(text, { mode: "STEERING", actor: this.#run.actor, signal: stop }));
    } catch (error) {
      noModel = patience.aborted
        ? `None replied within ${GUIDANCE_TIMEOUT_MS / 1000} seconds.`
        : this.#explain(error);
    }
    if (noteId !== undefined) return { note: await storedNote(this.#run, noteId), notice: null };
    const notice = `The note is stored as typed, because no model answered. ${noModel}`;
    return { note: await addNote(this.#run, text), notice };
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

  async #handle(text: string, options: ChatOptions): Promise<RouterResponse> {
    const { store, pipeline } = this.#run;
    const id = sessionId(this.#run.id);
    const [view, [first]] = await Promise.all([pipeline.view(id), store.read(id, { limit: 1 })]);
    const task = firstPayload.safeParse(first?.payload).data?.spec.task ?? view.title;
    const router = createRouter({
      store,
      inferenceRouter: await this.#inferenceRouter(view),
      rememberChat: true,
      describe: describeEvent,
      instructions: briefing(view, task),
      tokenBudget: CONTEXT_TOKENS + text.length,
    });
    return router.handleChat(id, text, options);
  }

  async #inferenceRouter(view: RunView): Promise<InferenceRouter> {
    if (this.#models === undefined) {
      const { providers, problems } = await this.#findModels(view);
      if (providers.length === 0) throw new CorrexError("failed", problems.join("\n"));
      this.#models = { router: createInferenceRouter({ providers }), problems };
    }
    return this.#models.router;
  }

  #explain(error: unknown): string {
    return [modelFailure(error), ...(this.#models?.problems ?? [])].join("\n");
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
