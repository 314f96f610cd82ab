import {
  type ChatLine,
  Conversation,
  chatHelp,
  OpenProposals,
  type OperationContext,
  type OperationResult,
  operationNamed,
  type Run,
  type SlashCommand,
  streamAnswer,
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
  readonly #proposals = new OpenProposals();
  #asking: AbortController | undefined;
  #confirming = Promise.resolve();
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
    return this.isAnswering ? "Answering. Esc stops it." : (this.#proposals.question ?? null);
  }

  /** Acts on a line, and never rejects. Several can be under way, so that a slow answer never holds up a note. */
  send(line: ChatLine): Promise<void> {
    return this.#track(this.#act(line));
  }

  /** Takes a line as the reply to an open proposal. Returns nothing if it is no such reply. */
  reply(line: string): Promise<void> | undefined {
    const reply = this.#proposals.reply(line);
    if (reply === undefined) return undefined;
    if (reply === "declined") this.#scrollback.say("Not done.", "dim");
    this.#askAboutProposal();
    if (reply === "declined") return Promise.resolve();
    // One after another, since a later proposal may count on an earlier one.
    this.#confirming = this.#track(
      this.#confirming.then(async () =>
        this.#show(await this.#conversation.confirm(reply, this.#context), "dim"),
      ),
    );
    return this.#confirming;
  }

  get #context(): OperationContext {
    return { signal: this.#closing.signal, drive: this.#view.drive };
  }

  #askAboutProposal(): void {
    const { question } = this.#proposals;
    if (question !== undefined) this.#scrollback.say(question, "yellow");
  }

  #show({ text, notice }: OperationResult, style: "dim" | undefined): void {
    if (text !== "") this.#scrollback.say(text, style);
    if (notice !== undefined) this.#scrollback.say(notice, "yellow");
  }

  #track(work: Promise<void>): Promise<void> {
    const acting = work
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
    const onText = (piece: string): void => scrollback.stream(piece);
    const onLookUp = (line: string): void => {
      scrollback.endReply(span(line, "dim"));
      scrollback.beginReply();
    };
    scrollback.beginReply();
    try {
      const { rest, notice, remark, proposals } = await streamAnswer(
        this.#conversation,
        question,
        { onText, onLookUp },
        { signal },
      );
      scrollback.endReply(span(notice ?? "", "yellow"), span(rest), span(remark ?? "", "yellow"));
      this.#proposals.offer(proposals);
      this.#askAboutProposal();
    } catch (error) {
      scrollback.endReply(signal.aborted ? span("(stopped)", "dim") : span(messageOf(error), "red"));
    } finally {
      this.#asking = undefined;
    }
  }

  async #perform(command: SlashCommand): Promise<void> {
    const restating = Number(command.name === "steer");
    this.#notesRestating += restating;
    const result = await this.#conversation.perform(command, this.#context).finally(() => {
      this.#notesRestating -= restating;
    });
    this.#show(result, operationNamed(command.name).kind === "change" ? "dim" : undefined);
  }
}
