import {
  type ChatLine,
  Conversation,
  chatHelp,
  type OperationContext,
  operationNamed,
  type Run,
  type SlashCommand,
} from "@correx/control";
import { codeOf, messageOf } from "@correx/events/text";
import type { Leaving } from "./leaving.js";
import { span } from "./row.js";
import type { Scrollback } from "./scrollback.js";

const KEYS = `Tab chooses what Enter does with a line: ask about the run, or steer it.
Esc stops an answer. Up and Down recall lines. Alt-Enter starts a new line.`;

/** What a line can ask of the view itself. */
export interface ViewActions {
  readonly drive: OperationContext["drive"];
  readonly leaving: Leaving;
}

/** Acts on the lines that a person sends from the view, and puts the replies in its scrollback. */
export class LiveChat {
  /** Whether a note came after the run's end. */
  wasTooLate = false;
  readonly #run: Run;
  readonly #scrollback: Scrollback;
  readonly #view: ViewActions;
  readonly #conversation: Conversation;
  readonly #acting = new Set<Promise<void>>();
  readonly #closing = new AbortController();
  #asking: AbortController | undefined;
  #notesRestating = 0;

  constructor(run: Run, scrollback: Scrollback, view: ViewActions) {
    this.#run = run;
    this.#scrollback = scrollback;
    this.#view = view;
    this.#conversation = new Conversation(run);
  }

  get isAnswering(): boolean {
    return this.#asking !== undefined;
  }

  /** What the person is waiting for, if anything. */
  get waitingFor(): string | null {
    if (this.#notesRestating > 0)
      return "A model is restating your note. If it does not, it is stored as typed.";
    return this.isAnswering ? "Answering. Esc stops it." : null;
  }

  /** Acts on a line, and never rejects. Several can be under way, so that a slow answer never holds up a note. */
  send(line: ChatLine): Promise<void> {
    const acting = this.#act(line)
      .catch((error) => {
        this.wasTooLate ||= codeOf(error) === "too_late";
        if (error !== this.#closing.signal.reason && codeOf(error) !== "ABORT_ERR")
          this.#scrollback.say(messageOf(error), "red");
      })
      .finally(() => this.#acting.delete(acting));
    this.#acting.add(acting);
    return acting;
  }

  stopAnswer(): void {
    this.#asking?.abort();
  }

  /** Waits for what is under way. A note that still waits for a model is stored as typed. */
  async close(): Promise<void> {
    this.#closing.abort();
    while (this.#acting.size > 0) await Promise.all(this.#acting);
  }

  async #act(line: ChatLine): Promise<void> {
    const { id, pipeline } = this.#run;
    switch (line.kind) {
      case "ask":
        return this.#ask(line.text);
      case "command":
        return this.#perform(line);
      case "help":
        return this.#scrollback.say(`${chatHelp(await pipeline.view(id))}\n${KEYS}`);
      case "quit":
        return this.#view.leaving.quit();
      case "mistake":
        return this.#scrollback.say(line.text, "red");
    }
  }

  async #ask(question: string): Promise<void> {
    const scrollback = this.#scrollback;
    this.#asking = new AbortController();
    const { signal } = this.#asking;
    let streamed = "";
    const onText = (piece: string): void => {
      streamed += piece;
      scrollback.stream(piece);
    };
    scrollback.beginReply();
    try {
      const { text, notice } = await this.#conversation.ask(question, { signal, onText });
      scrollback.endReply(
        span(notice ?? "", "yellow"),
        // What was streamed differs if the reply broke off, or turned out to begin with reasoning.
        span(streamed.trim() === text.trim() ? "" : text),
      );
    } catch (error) {
      scrollback.endReply(signal.aborted ? span("(stopped)", "dim") : span(messageOf(error), "red"));
    } finally {
      this.#asking = undefined;
    }
  }

  async #perform(command: SlashCommand): Promise<void> {
    const restating = Number(command.name === "steer");
    this.#notesRestating += restating;
    const { text, notice } = await this.#conversation
      .perform(command, { signal: this.#closing.signal, drive: this.#view.drive })
      .finally(() => {
        this.#notesRestating -= restating;
      });
    if (text !== "")
      this.#scrollback.say(text, operationNamed(command.name).kind === "change" ? "dim" : undefined);
    if (notice !== undefined) this.#scrollback.say(notice, "yellow");
  }
}
