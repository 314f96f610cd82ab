import { oneLine } from "../text/plain.js";
import { lookUpLabel } from "../wording/proposals.js";
import type { Answer, AskOptions, Conversation } from "./conversation.js";

/** Shows an answer's pieces, and a line for each look-up between them. */
interface AnswerDisplay {
  onText(piece: string): void;
  onLookUp(line: string): void;
}

/** Asks, and shows the answer as it comes. `rest` is the text if it differs from what was shown: the reply broke off, or began with reasoning. */
export async function streamAnswer(
  conversation: Conversation,
  question: string,
  display: AnswerDisplay,
  options: AskOptions = {},
): Promise<Answer & { readonly rest: string }> {
  let streamed = "";
  let atStart = true;
  const answer = await conversation.ask(question, {
    ...options,
    onText(piece) {
      streamed += piece;
      const shown = atStart ? piece.trimStart() : piece;
      atStart &&= shown === "";
      if (shown !== "") display.onText(shown);
    },
    onLookUp(lookUp) {
      if (lookUp.status !== "running") return;
      atStart = true;
      display.onLookUp(`Looking up: ${oneLine(lookUpLabel(lookUp))}`);
    },
  });
  return { ...answer, rest: streamed.trim() === answer.text.trim() ? "" : answer.text };
}
