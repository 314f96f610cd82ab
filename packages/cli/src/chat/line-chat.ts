import { createInterface } from "node:readline";
import {
  ALREADY_DRIVING,
  type ChatLine,
  Conversation,
  chatHelp,
  parseChatLine,
  type Run,
  type RunChanges,
  stateOf,
  usageError,
} from "@correx/control";
import { codeOf, messageOf } from "@correx/events/text";
import type { Call } from "../call.js";
import { driveRun } from "../commands/drive.js";
import { ExitCode } from "../exit-code.js";
import { PlainStream } from "../terminal/plain-stream.js";
import { printReply } from "../terminal/results.js";

/** Asks a question and prints the answer as it comes. */
export async function printAnswer(call: Call, conversation: Conversation, question: string): Promise<void> {
  const { out, flags } = call;
  const signal = call.io.interruption();
  if (flags.json) {
    const { text, noModel } = await conversation.ask(question, { signal });
    return out.jsonLine({ answer: text, noModel });
  }
  const stream = new PlainStream();
  let streamed = "";
  const onText = (piece: string): void => {
    streamed += piece;
    out.write(stream.push(piece));
  };
  const { text, notice } = await conversation.ask(question, { signal, onText }).finally(() => {
    if (streamed !== "") out.line(stream.end());
  });
  if (notice !== null) out.line({ yellow: notice }, "\n");
  // What was streamed differs if the reply broke off, or turned out to begin with reasoning.
  if (streamed.trim() !== text.trim()) out.line(text);
}

/** A conversation in plain lines, on a terminal or a pipe. */
export class LineChat {
  readonly #call: Call;
  readonly #run: Run;
  readonly #conversation: Conversation;
  /** Set while `/resume` drives the run in this process. */
  #driving: { readonly stop: AbortController; readonly done: Promise<unknown> } | undefined;
  #leaving = false;
  #exitCode: ExitCode = ExitCode.done;

  constructor(call: Call, run: Run) {
    this.#call = call;
    this.#run = run;
    this.#conversation = new Conversation(run);
  }

  /** Goes on until `/quit`, Ctrl-C or the end of the input. In the last case, a run resumed here is seen to its end. */
  async hold(): Promise<ExitCode> {
    const { io, err } = this.#call;
    const signal = io.interruption();
    const view = await this.#run.pipeline.view(this.#run.id);
    const prompt = (): void => err.write(io.stdin.isTTY ? { bold: "> " } : "");
    if (io.stdin.isTTY) err.line(`${view.id}: ${stateOf(view)}. Type a question, or:\n${chatHelp(view)}`);
    const lines = createInterface({ input: io.stdin, crlfDelay: Number.POSITIVE_INFINITY, signal });
    prompt();
    for await (const line of lines) {
      if (line.trim() !== "") await this.#act(parseChatLine(line)).catch((error) => this.#report(error));
      if (signal.aborted || this.#leaving) break;
      prompt();
    }
    lines.close();
    await this.#driving?.done;
    return signal.aborted ? ExitCode.interrupted : this.#exitCode;
  }

  async #act(line: ChatLine): Promise<void> {
    const [call, { id, pipeline }] = [this.#call, this.#run];
    switch (line.kind) {
      case "ask":
        return printAnswer(call, this.#conversation, line.text);
      case "command": {
        const wasDriving = this.#driving;
        const result = await this.#conversation.perform(line, {
          signal: call.io.interruption(),
          drive: async (_, changes) => this.#drive(changes),
        });
        // A runner that the command stopped prints its closing report before the next line is read.
        if (wasDriving && !(await pipeline.view(id)).runnerAlive && ["pause", "cancel"].includes(line.name))
          await wasDriving.done;
        return printReply(call, result);
      }
      case "help":
        return call.err.line(`Type a question, or:\n${chatHelp(await pipeline.view(id))}`);
      case "quit":
        this.#leaving = true;
        return this.#driving?.stop.abort("The conversation that drove it was closed.");
      case "mistake":
        throw usageError(line.text);
    }
  }

  #drive(changes: RunChanges): void {
    if (this.#driving) throw usageError(ALREADY_DRIVING);
    const { io, err } = this.#call;
    const stop = new AbortController();
    const signal = AbortSignal.any([io.interruption(), stop.signal]);
    const call = { ...this.#call, io: { ...io, interruption: () => signal } };
    err.line(`Resuming ${this.#run.id} here. /quit pauses it again.`);
    const done = driveRun(call, this.#run, changes)
      .catch((error) => this.#report(error))
      .finally(() => {
        this.#driving = undefined;
      });
    this.#driving = { stop, done };
  }

  #report(error: unknown): void {
    if (this.#call.io.interruption().aborted) return;
    if (codeOf(error) === "too_late") this.#exitCode = ExitCode.failed;
    this.#call.err.line(messageOf(error));
  }
}
