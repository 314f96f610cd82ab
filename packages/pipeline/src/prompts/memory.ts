import { currentStep } from "../core/state/order.js";
import type { RunState, Step } from "../core/state/state.js";
import { clip } from "../core/text.js";
import { fence } from "./fence.js";
import { issueLine, paragraphs } from "./sections.js";

/** One kind of thing that the run knows. */
interface Topic {
  /** The fence's label. */
  readonly label: string;
  readonly heading: string;
  /** Its share of a prompt. The shares leave 600 of the 8,000 characters for headings and the path. */
  readonly maxChars: number;
  readonly maxEntryChars: number;
  /** Least important first, which is mostly oldest first. */
  entries(state: RunState): readonly string[];
}

const TOPICS: readonly Topic[] = [
  {
    label: "earlier-tasks",
    heading: "This task follows these, whose work is on the branch and belongs there:",
    maxChars: 400,
    maxEntryChars: 400,
    entries: ({ memory }) => memory.earlierTasks ?? [],
  },
  {
    label: "plan-summary",
    heading: "The plan's approach:",
    maxChars: 600,
    maxEntryChars: 600,
    entries: ({ memory }) => (memory.planSummary ? [memory.planSummary] : []),
  },
  {
    label: "finished",
    heading: "Finished steps:",
    maxChars: 900,
    maxEntryChars: 300,
    entries: (state) =>
      relatedLast(state, "committed", "unchanged").map(
        ({ number, title, summary }) => `${number}. ${clip(title, 80)}: ${summary ?? ""}`,
      ),
  },
  {
    label: "answers",
    heading: "What the person answered earlier. It still holds:",
    maxChars: 2_200,
    maxEntryChars: 1_100,
    entries: ({ memory, work }) =>
      memory.answers
        // The current work's own answers have a section of their own.
        .filter(
          ({ step, answer }) => step !== work.step || !work.answers.some((own) => own.answer === answer),
        )
        .map(({ question, answer }) => `Asked: ${clip(question, 300)} Answered: ${answer}`),
  },
  {
    label: "set-aside",
    heading: "Steps that were set aside, so their work is not on the branch:",
    maxChars: 900,
    maxEntryChars: 450,
    entries: (state) =>
      relatedLast(state, "parked", "skipped").map(
        ({ number, title, reason }) => `${number}. ${clip(title, 80)}: ${reason ?? "A person skipped it."}`,
      ),
  },
  {
    label: "minor-issues",
    heading: "Open minor issues:",
    maxChars: 700,
    maxEntryChars: 300,
    entries: ({ memory, work }) =>
      // The finish's review is shown them in full.
      work.step === null ? [] : memory.minorIssues.map((issue) => issueLine(issue)),
  },
  {
    label: "lessons",
    heading: "Lessons from earlier calls:",
    maxChars: 1_700,
    maxEntryChars: 500,
    entries: ({ memory }) => memory.lessons.map(({ text }) => text),
  },
];

/** The run so far, for a prompt. `whole` is the same with nothing left out; null if nothing is. */
export function memoryOf(state: RunState): { readonly text: string; readonly whole: string | null } {
  const topics = TOPICS.map((topic) => {
    const all = topic.entries(state).map((entry) => clip(entry, entry.length));
    return { topic, all, shown: fitted(all, topic) };
  });
  const render = (pick: (each: (typeof topics)[number]) => readonly string[]): string =>
    paragraphs(
      ...topics.map((each) => {
        const lines = pick(each).join("\n");
        return lines && `${each.topic.heading}\n${fence(each.topic.label, lines)}`;
      }),
    );
  const [text, whole] = [render(({ shown }) => shown), render(({ all }) => all)];
  return { text, whole: whole === text ? null : whole };
}

/** The last entries that fit a topic's share. */
function fitted(entries: readonly string[], { maxChars, maxEntryChars }: Topic): readonly string[] {
  const shown: string[] = [];
  let room = maxChars + 1;
  for (const entry of entries.toReversed()) {
    const line = clip(entry, maxEntryChars);
    room -= line.length + 1;
    if (room < 0) break;
    shown.unshift(line);
  }
  return shown;
}

/** The steps in these states, with those that the current step depends on last. */
function relatedLast(run: RunState, ...states: Step["state"][]): readonly Step[] {
  const needed = currentStep(run)?.after ?? [];
  const rank = ({ number }: Step): number => Number(needed.includes(number));
  return run.steps.filter(({ state }) => states.includes(state)).sort((a, b) => rank(a) - rank(b));
}
