import {
  type Answer,
  type AskOptions,
  type Conversation,
  streamAnswer,
  type WordedProposal,
} from "@correx/control";
import { messageOf } from "@correx/events/text";
import type { Call } from "../call.js";
import { PlainStream } from "../terminal/plain-stream.js";
import { printResult } from "../terminal/results.js";
import { commandFor } from "./proposals.js";

/** The flags of `correx chat`. */
export interface ChatFlags {
  readonly steer: boolean;
  readonly plain: boolean;
  readonly yes: boolean;
}

/** What an answer leaves to do. */
export interface Answered {
  /** The proposals to ask the person about. There are none unless a terminal can take the reply. */
  readonly open: readonly WordedProposal[];
  /** Whether `--yes` failed to perform one. */
  readonly failed: boolean;
}

const READ_CODE =
  "--yes does not cover it, because the model had read code or output, which an agent may have written.";

/** Asks a question and prints the answer as it comes. Its proposals are performed with `--yes`, and else shown. */
export async function printAnswer(
  call: Call<ChatFlags>,
  run: string,
  conversation: Conversation,
  question: string,
): Promise<Answered> {
  const { out, err, flags, io } = call;
  const options = { signal: io.interruption(), unattended: flags.yes };
  const answer = await (flags.json
    ? conversation.ask(question, options)
    : printStreamed(call, conversation, question, options));
  if (answer.remark !== null) err.line({ yellow: answer.remark });

  const performed: object[] = [];
  const left = [...answer.proposals];
  // Later proposals may count on earlier ones, so the first that fails ends it.
  while (flags.yes && left[0]) {
    const { operation, input, afterCode, question } = left[0];
    try {
      if (afterCode) throw new Error(READ_CODE);
      const result = await conversation.confirm(left[0], options);
      performed.push({ operation, input, result: result.data });
      if (!flags.json) printResult(call, { ...result, next: undefined });
      left.shift();
    } catch (error) {
      err.line({ yellow: `Not done: ${question} ${messageOf(error)}` });
      break;
    }
  }
  const failed = flags.yes === true && left.length > 0;
  if (flags.json) {
    const proposals = answer.proposals.map(({ operation, input }) => ({ operation, input }));
    const lookUps = answer.lookUps.map(({ operation, input, status }) => ({ operation, input, status }));
    out.jsonLine({
      answer: answer.text,
      noModel: answer.noModel,
      proposals,
      lookUps,
      ...(flags.yes && { performed }),
    });
  } else if (io.stdin.isTTY && err.isTerminal && !flags.yes) return { open: left, failed };
  else
    for (const proposal of left)
      out.line(`${proposal.question} To do it:\n  `, { cyan: commandFor(run, proposal) });
  return { open: [], failed };
}

/** Prints an answer as it comes. */
export async function printStreamed(
  { out, err }: Pick<Call, "out" | "err">,
  conversation: Conversation,
  question: string,
  options?: AskOptions,
): Promise<Answer> {
  let stream: PlainStream | undefined;
  const endLine = (): void => {
    if (stream) out.line(stream.end());
    stream = undefined;
  };
  const onText = (piece: string): void => {
    stream ??= new PlainStream();
    out.write(stream.push(piece));
  };
  const onLookUp = (line: string): void => {
    endLine();
    err.line({ dim: line });
  };
  const answer = await streamAnswer(conversation, question, { onText, onLookUp }, options).finally(endLine);
  if (answer.notice !== null) out.line({ yellow: answer.notice }, "\n");
  if (answer.rest !== "") out.line(answer.rest);
  return answer;
}
