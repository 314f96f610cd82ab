import { Conversation, findRun } from "@correx/control";
import type { Call, Outcome } from "../call.js";
import { LineChat, printAnswer } from "../chat/line-chat.js";
import { ExitCode } from "../exit-code.js";
import { liveTerminal } from "../live/terminal.js";
import { printReply } from "../terminal/results.js";
import { chooseRun, runAndText } from "./perform.js";

/** `correx chat`: one answer, one piece of guidance, or a conversation. */
export async function execute(call: Call<{ readonly steer: boolean; readonly plain: boolean }>): Outcome {
  const { args, flags, io } = call;
  // A single word that could be an id is one; anything else is a question.
  const hasText = flags.steer || args.length > 1 || /[^\w./-]/.test(args[0]?.trim() ?? "");
  if (!hasText) {
    const [run, terminal] = [await chooseRun(call), liveTerminal(call)];
    if (terminal) return (await import("../live/open-view.js")).watchLive(call, terminal, run);
    return new LineChat(call, run).hold();
  }
  const example = flags.steer
    ? 'correx chat --steer "Leave the public API alone"'
    : 'correx chat "What is happening?"';
  const { run, text } = await runAndText(call, example);
  const conversation = new Conversation(await findRun(await call.runs(), run));
  try {
    if (flags.steer)
      printReply(call, await conversation.perform({ name: "steer", text }, { signal: io.interruption() }));
    else await printAnswer(call, conversation, text);
  } catch (error) {
    if (!io.interruption().aborted) throw error;
  }
  return io.interruption().aborted ? ExitCode.interrupted : ExitCode.done;
}
