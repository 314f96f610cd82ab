import type { ContextPack } from "@correx/inference";
import { endOf, type RouterNote, type RouterState } from "../state.js";

const MAX_NAMED_TASKS = 8;
const MAX_TASK_KEY_LENGTH = 40;

// Made on first use, since it is slow to make.
let graphemes: Intl.Segmenter | undefined;

/** Keeps at most `maxLength` UTF-16 units of a text, never part of a character, and marks the cut. */
export function clip(text: string, maxLength: number): string {
  if (text.length <= maxLength) return text;
  graphemes ??= new Intl.Segmenter("en");
  const end = graphemes.segment(text.slice(0, maxLength + 2)).containing(maxLength)?.index ?? 0;
  return `${text.slice(0, end)}… [cut short]`;
}

/** Marks text from the workflow as data. It is on one line and holds no tag, so it cannot end its marking. */
export function asData(text: string, timestamp?: string): string {
  const at = timestamp ? ` at="${timestamp.replace(/\.\d+|[^\w:+-]/g, "")}"` : "";
  return `<data${at}>${withoutTags(text).replace(/[\s\p{Cc}]+/gu, " ")}</data>`;
}

/** Marks a tool's result as data, in at most `maxBytes` and a notice. Its lines stay, but it holds no tag. */
export function asResult(text: string, maxBytes: number): string {
  const escaped = withoutTags(text.slice(0, maxBytes + 1));
  const { read } = new TextEncoder().encodeInto(escaped, new Uint8Array(maxBytes));
  const notice =
    read < escaped.length ? `\nCut short: the whole has ${text.length} characters. Ask for less.` : "";
  return `<data>\n${escaped.slice(0, read)}\n</data>${notice}`;
}

/** Where the workflow stands. */
export function statusText(state: RouterState): string {
  const remark =
    state.workflowStatus === "IDLE" ? "not started" : endOf(state) === "cancelled" ? "cancelled" : "";
  const stage = state.currentStageId === null ? "none" : asData(state.currentStageId);
  return `Workflow status: ${state.workflowStatus}${remark && ` (${remark})`}. Current stage: ${stage}.${tasksText(state)}`;
}

/** Only a few keys are named, since the status is never cut to fit. */
function tasksText({ runningTasks = [] }: RouterState): string {
  if (runningTasks.length === 0) return "";
  const named = runningTasks.slice(0, MAX_NAMED_TASKS).map((key) => clip(key, MAX_TASK_KEY_LENGTH));
  const more = runningTasks.length - named.length;
  return ` Running tasks: ${asData(named.join(", "))}${more > 0 ? ` and ${more} more` : ""}.`;
}

/** A note in full, since any word of it may be a constraint. */
export function noteText({ content, original, step, late }: RouterNote): string {
  const attributes = `${step === undefined ? "" : ` step="${step}"`}${late ? ' added="after the workflow ended"' : ""}`;
  const ownWords =
    original === undefined || original === content ? "" : `\nIn the person's own words: ${original}`;
  return `<note${attributes}>${withoutTags(content + ownWords)}</note>`;
}

/** Tells the model what it has not been shown, so that it does not take a part for the whole. */
export function omissionText({ notes, stages, conversation }: ContextPack["omitted"]): string {
  const counts = Object.entries({ notes, reports: stages, messages: conversation }).filter(
    ([, count]) => count,
  );
  return `Left out for lack of room: ${counts.map(([kind, count]) => `${kind}: ${count}`).join(", ")}.`;
}

function withoutTags(text: string): string {
  return text.replace(/[<＜﹤]/g, "&lt;");
}
