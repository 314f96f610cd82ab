import type { RunView } from "@correx/pipeline";
import { oneLine } from "../text/plain.js";
import { facts, noteRow, planLines } from "../text/status.js";
import { planProgress } from "../wording/run-state.js";

// These keep the briefing to about a third of what a model is shown.
const TASK_CHARS = 800;
const FACT_CHARS = 300;
const ITEM_CHARS = 70;
const STEPS_SHOWN = 12;
const NOTES_SHOWN = 8;

const TERMS = `The workflow is a Correx run: coding agents work through a plan on a git branch. Each step is developed, checked and reviewed, fixed if need be, and only then committed.
A note is queued, then delivered to an agent, then found followed or violated by a review. A violated note holds the commit back.
The person can steer with "correx steer", or /steer in a conversation, and go on with a stopped run by "correx resume".
The run at this moment:`;

/** What a model needs to answer well and the router does not keep: the task, the plan, the notes' states and the cost. */
export function briefing(view: RunView, task: string, now: number = Date.now()): string {
  const notes = view.notes.filter(({ state }) => state !== "withdrawn").slice(-NOTES_SHOWN);
  const lines = [
    `Task: ${oneLine(task, TASK_CHARS)}`,
    ...facts(view, now).map(([label, text]) => `${label}: ${oneLine(text, FACT_CHARS)}`),
    `Plan: ${planProgress(view)}`,
    ...planLines(view, STEPS_SHOWN, ITEM_CHARS),
    ...notes.map((note) => `Note ${noteRow(note, ITEM_CHARS).join(", ")}`),
  ];
  // Agents wrote much of this, and must not be able to close the tag.
  return `${TERMS}\n<data>\n${lines.join("\n").replaceAll("<", "&lt;")}\n</data>`;
}
