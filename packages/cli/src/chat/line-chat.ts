import { createInterface } from "node:readline";
import {
  ALREADY_DRIVING,
  type ChatLine,
  Conversation,
  chatHelp,
  OpenProposals,
  type OperationContext,
  type OperationResult,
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
import { printReply } from "../terminal/results.js";
import { type ChatFlags, printAnswer } from "./print-answer.js";

/** A conversation in plain lines, on a terminal or a pipe. */
export class LineChat {
  readonly #call: Call<ChatFlags>;
  readonly #run: Run;
  readonly #conversation: Conversation;
  readonly #proposals = new OpenProposals();
  /** Set while `/resume` drives the run in this process. */
  #driving: { readonly stop: AbortController; readonly done: Promise<unknown> } | undefined;
  #leaving = false;
  #exitCode: ExitCode = ExitCode.done;

  constructor(call: Call<ChatFlags>, run: Run) {
    this.#call = call;
    this.#run = run;
    this.#conversation = new Conversation(run);
  }

  /** Goes on until `/quit`, Ctrl-C or the end of the input. In the last case, a run resumed here is seen to its end. */
  async hold(): Promise<ExitCode> {
    const { io, err } = this.#call;
    const signal = io.interruption();
    const view = await this.#run.pipeline.view(this.#run.id);
    const prompt = (): void =>
      err.write(io.stdin.isTTY ? { bold: `${this.#proposals.question ?? ">"} ` } : "");
    if (io.stdin.isTTY) err.line(`${view.id}: ${stateOf(view)}. Type a question, or:\n${chatHelp(view)}`);
    const lines = createInterface({ input: io.stdin, crlfDelay: Number.POSITIVE_INFINITY, signal });
    prompt();
    for await (const line of lines) {
      await this.#take(line).catch((error) => this.#report(error));
      if (signal.aborted || this.#leaving) break;
      prompt();
    }
    lines.close();
    await this.#driving?.done;
    return signal.aborted ? ExitCode.interrupted : this.#exitCode;
  }

  async #take(line: string): Promise<void> {
    const reply = this.#proposals.reply(line);
    if (reply === "declined") return this.#call.err.line("Not done.");
    if (reply) return this.#perform(reply.operation, (context) => this.#conversation.confirm(reply, context));
    if (line.trim() !== "") await this.#act(parseChatLine(line));
  }

  async #perform(
    name: string,
    perform: (context: OperationContext) => Promise<OperationResult>,
  ): Promise<void> {
    const [call, { id, pipeline }] = [this.#call, this.#run];
    const wasDriving = this.#driving;
    const result = await perform({
      signal: call.io.interruption(),
      drive: async (run, changes) => this.#drive(run, changes),
    });
    // A runner that the command stopped prints its closing report before the next line is read.
    if (wasDriving && !(await pipeline.view(id)).runnerAlive && ["pause", "cancel"].includes(name))
      await wasDriving.done;
    printReply(call, result);
  }

  async #act(line: ChatLine): Promise<void> {
    const [call, { id, pipeline }] = [this.#call, this.#run];
    switch (line.kind) {
      case "ask": {
        const { open, failed } = await printAnswer(call, id, this.#conversation, line.text);
        if (failed) this.#exitCode = ExitCode.failed;
        return this.#proposals.offer(open);
      }
      case "command":
        return this.#perform(line.name, (context) => this.#conversation.perform(line, context));
      case "help":
        return call.err.line(`Type a question, or:\n${chatHelp(await pipeline.view(id))}`);
      case "quit":
        this.#leaving = true;
        return this.#driving?.stop.abort("The conversation that drove it was closed.");
      case "mistake":
        throw usageError(line.text);
    }
  }

  #drive(run: Run, changes: RunChanges): void {
    if (this.#driving) throw usageError(ALREADY_DRIVING);
    const { io, err } = this.#call;
    const stop = new AbortController();
    const signal = AbortSignal.any([io.interruption(), stop.signal]);
    const call = { ...this.#call, io: { ...io, interruption: () => signal } };
    err.line(`Resuming ${run.id} here. /quit pauses it again.`);
    const done = driveRun(call, run, changes)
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
