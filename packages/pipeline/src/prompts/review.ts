import type { Brief, CheckReport } from "../core/contract/effects.js";
import type { RolePrompt } from "./compose.js";
import { fence } from "./fence.js";
import {
  type Changes,
  type Excerpt,
  outlineSection,
  type Part,
  quoteChanges,
  quoteChecks,
  quoteExcerpt,
  quoteRounds,
  section,
} from "./sections.js";

/** What a review is about. */
export interface ReviewSubject {
  readonly brief: Extract<Brief, { role: "review" }>;
  readonly wholeBranch: boolean;
  /** Null if nothing changed. */
  readonly changes: Changes | null;
  /** What the changes do to the tests and checks themselves. */
  readonly checkEdits: readonly string[];
  readonly noteIds: readonly string[];
  /** The open minor issues that this review settles, a line each. */
  readonly minorIssues: Excerpt;
}

/** Asks for a change to be judged, and each note with it. */
export function reviewPrompt({
  brief,
  wholeBranch,
  changes,
  checkEdits,
  noteIds,
  minorIssues,
}: ReviewSubject): RolePrompt {
  const scope = wholeBranch ? "the task" : "this step";
  return {
    job: wholeBranch
      ? "Review the whole branch made for the task below, before the run completes. The worktree holds it. Read what you need, and change nothing."
      : "Review one step of the task below, before it is committed. The worktree holds the change. Read what you need, and change nothing.",
    sections: [
      outlineSection(brief.outline),
      section(
        "The developer's account, unverified",
        brief.developerSummary && fence("summary", brief.developerSummary),
      ),
      brief.earlierRounds &&
        section(
          "Earlier findings, and the fixer's replies",
          "See whether each is settled, by the change or by a sound reply. Raise one that still stands in the same words.",
          ...quoteRounds(brief.earlierRounds),
        ),
      minorIssues.text &&
        section(
          "Open minor issues",
          "Earlier reviews left these open. Put each that still stands among your issues, in the same words: as blocking if it should be fixed now, else as minor. One that you leave out is closed.",
          quoteExcerpt("minor-issues", minorIssues),
        ),
      section(
        "Checks that Correx ran",
        ...quoteChecks(brief.checks, checkStatus),
        brief.checks.length === 0 && "None ran, so nothing has tested this but the developer.",
      ),
      checkEdits.length > 0 &&
        section(
          "This work changes how it is judged",
          "A pass may then mean less than it did. Raise a blocking issue for each of these that the task does not call for. The work:",
          fence("check-edits", checkEdits.join("\n")),
        ),
      section(
        "Changes",
        changes
          ? quoteChanges(changes)
          : `Nothing was changed. Agree only if the worktree shows that ${scope} needs no change; otherwise raise a blocking issue that says what is missing.`,
      ),
    ],
    done: [
      `You have judged whether the work does what ${scope} asks, correctly and completely.`,
      wholeBranch &&
        "You have looked for what no single step shows: parts of the task that none did, and steps that do not fit together.",
      brief.outline.some(({ state }) => state === "dropped") &&
        "You have not asked for dropped steps: they were set aside on purpose.",
      changes &&
        "You have looked for weakened tests: assertions removed or loosened, tests skipped or deleted, expected values hard-coded, checks switched off. Each is blocking unless the person asked for it.",
      noteIds.length > 0 &&
        "Every note has a verdict, judged on the worktree as it is now and not on anybody's word.",
    ],
    format:
      '{"summary": string, "issues": [{"severity": "blocking" | "minor", "description": string, "file"?: string, "line"?: number}], "notes": [{"id": string, "verdict": "followed" | "violated" | "pending", "evidence": string}], "learned"?: [string]}',
    fields: [
      "issues: empty if there are none. blocking is for what is wrong, missing or unsafe, and sends the work back: say what would mend it. Taste and polish are minor.",
      ...noteFields(brief, noteIds),
      "learned: what later calls should know, a line each; mostly there is none.",
    ],
  };
}

function checkStatus({ passed, failedBefore }: CheckReport): string {
  if (passed) return "Passed:";
  return failedBefore
    ? "Failed, as it did before any work; that is a fault here only if this work was to mend it:"
    : "Failed:";
}

function noteFields(
  { dueNoteIds, followedNoteIds }: ReviewSubject["brief"],
  noteIds: readonly string[],
): Part[] {
  if (noteIds.length === 0) return ["notes: empty, as there are none."];
  const among = (ids: readonly string[]) => noteIds.filter((id) => ids.includes(id)).join(", ");
  const [due, followed] = [among(dueNoteIds), among(followedNoteIds)];
  return [
    `notes: one entry for each note id (${noteIds.join(", ")}). The evidence names what you saw, and where.`,
    "A note that forbids something is followed if the work does not do it. pending is only for a note that asks for work in a later step.",
    due && `These cannot wait for later work, so they are followed or violated: ${due}.`,
    followed && `An earlier step followed these; see that this work does not undo that: ${followed}.`,
  ];
}
