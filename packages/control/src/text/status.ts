import { formatDuration, formatMoney, plural, shorten } from "@correx/events/text";
import type { NoteView, RunView, StepView } from "@correx/pipeline";
import { plainText } from "@correx/workspace";
import { formatInstant, shortId } from "../wording/format.js";
import { planProgress, stateOf } from "../wording/run-state.js";
import { queueOf, savedOf, stepsAtOnce, stepWork, workOf } from "../wording/work.js";
import { alignColumns, oneLine } from "./plain.js";

const MAX_STEPS_SHOWN = 30;
const MAX_PARKED_SHOWN = 5;
const MAX_OUTPUT_LINES = 8;
const MAX_TEXT_CHARS = 200;

/** Where a run stands, as lines for a person. */
export function statusLines(view: RunView, now: number = Date.now()): string[] {
  const section = (heading: string, lines: readonly string[]): string[] =>
    lines.length === 0 ? [] : ["", heading, ...lines.map((line) => `  ${line}`)];
  const first = [
    ...section("Needs you:", needs(view)),
    ...section(
      "Warnings:",
      view.warnings.map((warning) => oneLine(warning)),
    ),
  ];
  const { question } = view;
  const rest = facts(view, now).filter(([, text]) => !question || !text.includes(oneLine(question)));
  return [
    `${view.id}: ${oneLine(view.title)}`,
    ...(first.length > 0 ? [...first, ""] : []),
    ...alignColumns([...rest, ["Branch", branchOf(view)], ...placeOf(view)]).map((line) => `  ${line}`),
    ...section(`Plan (${planProgress(view)}):`, planLines(view, MAX_STEPS_SHOWN)),
    ...section("Notes:", alignColumns(view.notes.map((note) => noteRow(note, MAX_TEXT_CHARS)))),
  ];
}

/** What waits for the person: an approval, a question, and each parked step with what failed. */
function needs({ steps, question, reason, awaitingApproval, continuedBy }: RunView): string[] {
  const printed = (output = ""): string[] =>
    plainText(output)
      .split("\n")
      .filter((line) => line.trim() !== "")
      .slice(-MAX_OUTPUT_LINES)
      .map((line) => `  | ${shorten(line, MAX_TEXT_CHARS)}`);
  const parked = continuedBy ? [] : steps.filter(({ state }) => state === "parked");
  return [
    ...(awaitingApproval ? ["The plan waits for your approval."] : []),
    ...(question ? [oneLine(reason?.includes(question) ? reason : question)] : []),
    ...printed(steps.find(({ state }) => state === "stuck")?.output),
    ...parked
      .slice(0, MAX_PARKED_SHOWN)
      .flatMap((step) => [
        `Step ${step.number} is parked: ${oneLine(step.title, MAX_TEXT_CHARS)}`,
        `  ${oneLine(step.reason ?? "", 2 * MAX_TEXT_CHARS)}`,
        ...printed(step.output),
      ]),
    ...(parked.length > MAX_PARKED_SHOWN
      ? [`(${parked.length - MAX_PARKED_SHOWN} more are parked; the report has them all)`]
      : []),
  ];
}

/** The run's state, what it is doing and what it has spent, each with a label. */
export function facts(view: RunView, now: number): [label: string, text: string][] {
  const { reason, question, stage, waitingUntil, runnerAlive, doing, parallel = 1 } = view;
  const wait =
    waitingUntil &&
    `until ${formatInstant(waitingUntil, now)}, ${formatDuration(Date.parse(waitingUntil) - now)} from now`;
  const atOnce = stepsAtOnce(view).map(({ step }): [string, string | null] => [
    `Step ${step}`,
    stepWork(view, step, now),
  ]);
  const work = doing && `${workOf(view)}, for ${formatDuration(now - Date.parse(doing.since))}`;
  const rows: [string, string | null][] = [
    [
      "State",
      stateOf(view) +
        (runnerAlive && view.runner ? ` (process ${view.runner.pid} on ${view.runner.host})` : ""),
    ],
    ["Reason", reason],
    ["Question", question && !reason?.includes(question) ? question : null],
    ["Parallel", parallel > 1 ? `up to ${parallel} steps at once` : null],
    ["Stage", atOnce.length > 0 ? null : stage],
    ["Review", view.held ? "holds the commit back" : null],
    ["Now", runnerAlive && atOnce.length === 0 ? work : null],
    ...atOnce,
    ["To merge", queueOf(view)],
    ["Waiting", wait && [wait, view.waitReason].filter(Boolean).join(": ")],
    ["Outage", view.outage ? "the run keeps trying by itself, and uses up no retries" : null],
    ["Worked", formatDuration(view.workingMs) + limitOf(view.budget.maxTimeMs, formatDuration)],
    [
      "Time left",
      view.estimatedRemainingMs
        ? `about ${formatDuration(view.estimatedRemainingMs)} (an estimate, from the steps so far)`
        : null,
    ],
    ["Pauses", view.pausesAfterStep ? "when the current step is settled" : null],
    ["Saved", savedOf(view)],
    ["Cost", costOf(view) + limitOf(view.budget.maxCostUsd, formatMoney)],
    ["Stops at", view.budget.until && formatInstant(view.budget.until, now)],
    ["PR", view.pullRequestUrl],
    ["Continues", view.continues ?? null],
    ["Continued by", view.continuedBy ?? null],
    ["Landed", view.landed ? `on ${view.landed.baseName}, at ${shortId(view.landed.commit)}` : null],
  ];
  return rows.flatMap(([label, text]) => (text ? [[label, oneLine(text)]] : []));
}

/** The steps around the current one, with a count of those left out. */
export function planLines(view: RunView, most: number, maxChars: number = MAX_TEXT_CHARS): string[] {
  const { steps, step } = view;
  const current = step === null ? steps.length : steps.findIndex(({ number }) => number === step);
  const start = Math.max(0, Math.min(current - Math.floor(most / 2), steps.length - most));
  const shown = steps.slice(start, start + most);
  const later = steps.length - start - shown.length;
  return [
    ...(start > 0 ? [`(${plural(start, "earlier step")})`] : []),
    ...alignColumns(shown.map((each) => stepRow(each, maxChars))),
    ...(later > 0 ? [`(${plural(later, "later step")})`] : []),
  ];
}

/** A note's id, state and words. */
export function noteRow({ id, state, late, step, text, once, lapsed }: NoteView, maxChars: number): string[] {
  return [
    shortId(id),
    late ? "too late" : lapsed && state !== "withdrawn" ? "done" : state,
    (step === null ? "" : `(step ${step}) `) + (once ? "(once) " : "") + oneLine(text, maxChars),
  ];
}

function stepRow({ number, state, title, commit }: StepView, maxChars: number): string[] {
  return [`${number}.`, state, oneLine(title, maxChars) + (commit ? ` (${shortId(commit)})` : "")];
}

/** A queued run's worktree is on whichever worker has it. */
function placeOf({ remote, hosts, worktree, actor }: RunView): string[][] {
  if (remote === null) return [["Worktree", worktree]];
  const rows = [
    ["Remote", remote],
    ["Host", hosts.at(-1) ?? "none yet"],
    ["Queued by", actor ?? ""],
  ];
  return rows.map((row) => row.map((text) => oneLine(text)));
}

function costOf({ costUsd, unpricedAgents }: RunView): string {
  if (costUsd === null)
    return unpricedAgents.length > 0 ? "unknown: no agent has reported one" : "none so far";
  return (
    formatMoney(costUsd) + (unpricedAgents.length > 0 ? `, not counting ${unpricedAgents.join(", ")}` : "")
  );
}

function limitOf(limit: number | null, format: (value: number) => string): string {
  return limit === null ? "" : ` (limit ${format(limit)})`;
}

function branchOf({ branch, commitCount, baseName, baseCommit }: RunView): string {
  return `${branch}, ${plural(commitCount, "commit")}, based on ${baseName ?? shortId(baseCommit)}`;
}
