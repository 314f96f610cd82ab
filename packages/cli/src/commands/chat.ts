import { createInterface } from "node:readline";
import { Conversation, findRun, OpenProposals, type WordedProposal } from "@correx/control";
import type { Call, Outcome } from "../call.js";
import { LineChat } from "../chat/line-chat.js";
import { type ChatFlags, printAnswer } from "../chat/print-answer.js";
import { ExitCode } from "../exit-code.js";
import { liveTerminal } from "../live/terminal.js";
import { printReply } from "../terminal/results.js";
import { chooseRun, runAndText } from "./perform.js";

/** `correx chat`: one answer, one piece of guidance, or a conversation. */
export async function execute(call: Call<ChatFlags>): Outcome {
  const { args, flags, io } = call;
  // A single word that could be an id is one; anything else is a question.
  const hasText = flags.steer || args.length > 1 || /[^\w./-]/.test(args[0]?.trim() ?? "");
  if (!hasText) {
    const [run, terminal] = [await chooseRun(call), liveTerminal(call)];
    if (terminal && !flags.yes) return (await import("../live/open-view.js")).watchLive(call, terminal, run);
    return new LineChat(call, run).hold();
  }
  const example = flags.steer
    ? 'correx chat --steer "Leave the public API alone"'
    : 'correx chat "What is happening?"';
  const { run, text } = await runAndText(call, example);
  const found = await findRun(await call.runs(), run);
  const conversation = new Conversation(found);
  try {
    if (flags.steer)
      printReply(call, await conversation.perform({ name: "steer", text }, { signal: io.interruption() }));
    else {
      const { open, failed } = await printAnswer(call, found.id, conversation, text);
      if (failed) return ExitCode.failed;
      if (open.length > 0) await askAbout(call, conversation, open);
    }
  } catch (error) {
    if (!io.interruption().aborted) throw error;
  }
  return io.interruption().aborted ? ExitCode.interrupted : ExitCode.done;
}

async function askAbout(
  call: Call,
  conversation: Conversation,
  open: readonly WordedProposal[],
): Promise<void> {
  const { io, err } = call;
  const signal = io.interruption();
  const proposals = new OpenProposals();
  proposals.offer(open);
  const lines = createInterface({ input: io.stdin, signal });
  try {
    err.write({ bold: `${proposals.question} ` });
    for await (const line of lines) {
      const reply = proposals.reply(line);
      if (typeof reply === "object") printReply(call, await conversation.confirm(reply, { signal }));
      else err.line("Not done.");
      if (proposals.question === undefined) return;
      err.write({ bold: `${proposals.question} ` });
    }
  } finally {
    lines.close();
  }
}
