import { formatDuration, plural } from "@correx/events/text";
import type { RunActivity, RunReport, RunView, StepHistory } from "@correx/pipeline";
import { oneLine } from "../text/plain.js";
import { facts, noteRow, planLines } from "../text/status.js";
import { formatClock, formatInstant } from "../wording/format.js";
import { activeNotes, planProgress, stateOf } from "../wording/run-state.js";
import { activityText } from "../wording/work.js";

const TERMS = `The workflow is a Correx run: coding agents work through a plan on a git branch. Each step is developed, checked and reviewed, fixed if need be, and only then committed. A parked step was given up on, and waits for the person.
A note is queued, then delivered to an agent, then found followed or violated by a review. A violated note holds the commit back. One that is done no longer applies.
The person can steer with "correx steer", or /steer in a conversation, and go on with a stopped run by "correx resume".
The run at this moment:`;

/** The longest that an item is, from the roomiest briefing to the tightest. A step's title gets a third of it. */
const ITEM_CHARS = [900, 450, 240, 150, 105, 75];
const ITEMS_SHOWN = 10;

/** What a briefing is written from. */
export interface RunFacts {
  readonly view: RunView;
  readonly task: string;
  readonly report: RunReport;
  readonly histories: readonly StepHistory[];
  /** The latest last. */
  readonly activity: readonly RunActivity[];
  readonly now: number;
}

/** What a model needs to answer well and the router does not keep, in about `maxChars`. Items are shortened before any is left out. */
export function briefing(run: RunFacts, maxChars: number): string {
  const tries = [
    ...ITEM_CHARS.map((chars) => ({
      chars,
      most: Math.max(4, Math.min(30, Math.round(chars / 15))),
      steps: Infinity,
    })),
    ...[200, 100, 50, 30, 12].map((steps) => ({ chars: 75, most: 4, steps })),
  ];
  let text = "";
  for (const size of tries) {
    // Agents wrote much of this, and must not be able to close the tag.
    text = linesOf(run, size).join("\n").replaceAll("<", "&lt;");
    if (text.length <= maxChars) break;
  }
  return `${TERMS}\n<data>\n${text}\n</data>`;
}

function linesOf(
  run: RunFacts,
  { chars, most, steps }: { chars: number; most: number; steps: number },
): string[] {
  const { view, report, now } = run;
  /** The latest items under a heading, with a count of the others. */
  const section = (heading: string, items: readonly string[], room = chars, count = most): string[] =>
    items.length === 0
      ? []
      : [
          `${heading}${items.length > count ? ` (the last ${count} of ${items.length})` : ""}:`,
          ...items.slice(-count).map((item) => `- ${oneLine(item, room)}`),
        ];
  const needs = needsOf(view);
  const notes = activeNotes(view);
  const times = [
    `it is now ${formatInstant(new Date(now).toISOString(), 0)}`,
    `the run began at ${formatInstant(view.createdAt, now)}`,
    `its last result came ${formatDuration(Math.max(0, now - lastEntryOf(run)))} ago`,
    report.limitWaitMs > 0 && `it has waited ${formatDuration(report.limitWaitMs)} for usage limits`,
  ];
  return [
    `Task: ${oneLine(run.task, chars * 3)}`,
    ...facts(view, now).map(([label, text]) => `${label}: ${oneLine(text, Math.max(300, chars))}`),
    `Time: ${times.filter(Boolean).join("; ")}`,
    `Branch: ${view.branch}, ${plural(view.commitCount, "commit")}${view.baseName ? `, to land on ${view.baseName}` : ""}`,
    `Checks: ${oneLine(view.checks.join("; "), chars) || "none"}`,
    `Agents: ${Object.keys(view.team.agents).join(", ")}`,
    ...(needs.length > 0
      ? section("Needs the person", needs, Math.max(240, chars), Math.max(most, ITEMS_SHOWN))
      : ["Nothing needs the person."]),
    `Plan: ${planProgress(view)}`,
    ...planLines(view, steps, chars / 3).map((line) => oneLine(line)),
    ...notes.slice(-Math.max(most, 8)).map((note) => `Note ${noteRow(note, chars).join(", ")}`),
    ...section("Open issues", issuesOf(run), Math.max(150, chars)),
    ...section("Warnings", view.warnings),
    ...section(
      "Latest activity",
      run.activity.map((line) => `${formatClock(line.timestamp)} ${activityText(line, view)}`),
      Math.min(chars, 240),
    ),
  ];
}

function lastEntryOf({ view, histories }: RunFacts): number {
  const times = histories.map(({ entries }) => entries.at(-1)?.timestamp ?? view.createdAt);
  return Math.max(...[view.createdAt, ...times].map(Date.parse));
}

/** The most urgent comes last, where a cut spares it. */
function needsOf(view: RunView): string[] {
  const state = stateOf(view);
  const stopped = ["paused", "failed", "runner died", "not started"].includes(state);
  return [
    ...view.steps.flatMap(({ number, state, reason }) =>
      state === "parked" ? [`Step ${number} is parked: ${reason}`] : [],
    ),
    view.allowed?.includes("land") && "The run has ended, and its commits can be landed.",
    view.allowed?.includes("approve") && "The plan waits for approval.",
    stopped && `The run does nothing until it is resumed (${state}).`,
    view.question !== null && `It asks: ${view.question}`,
  ].filter((need) => typeof need === "string");
}

function issuesOf({ view, report, histories }: RunFacts): string[] {
  const where = (step: number | null): string => (step === null ? "the branch" : `step ${step}`);
  const open = histories.filter(({ step }) =>
    step === null
      ? view.held && view.step === null
      : view.steps.some(({ number, state }) => number === step && ["active", "stuck"].includes(state)),
  );
  return [
    ...report.flakyChecks.map(
      ({ command, times }) => `\`${command}\` is flaky: it failed and then passed ${plural(times, "time")}`,
    ),
    ...report.minorIssues.map(
      ({ step, file, description }) => `Minor, ${where(step)}${file ? `, ${file}` : ""}: ${description}`,
    ),
    ...open.flatMap(({ step, entries }) => {
      const lastReview = entries.findLastIndex(({ kind }) => kind === "review");
      const findings = entries.slice(lastReview + 1).filter(({ kind }) => kind === "finding");
      const check = entries.findLast(({ kind }) => kind === "check");
      return [...findings, ...(check?.output ? [check] : [])].map(
        ({ text }) => `Now, ${where(step)}: ${text}`,
      );
    }),
  ];
}
