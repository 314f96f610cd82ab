import { formatDuration, formatMoney, plural } from "@correx/events/text";
import { clip, shortHash } from "../text.js";
import type { NoteView, StepView } from "../view-types.js";
import type { CommitReport, RunReport, SpendReport } from "./run-report.js";

const MAX_SHORT_COMMITS = 15;
const MAX_OUTPUT_LINES = 20;

/** A report in Markdown or, with `short`, the few plain lines that end a run. Agents' text cannot become markup. */
export function renderReport(
  report: RunReport,
  { short = false }: { readonly short?: boolean } = {},
): string {
  return `${short ? shortLines(report).join("\n") : sections(report).join("\n\n")}\n`;
}

function shortLines(report: RunReport): string[] {
  const { commits, minorIssues, flakyChecks, pullRequestUrl } = report;
  const shown = commits.slice(-MAX_SHORT_COMMITS);
  return [
    headline(report, report.branch),
    ...(report.reason ? [clip(report.reason, 1000)] : []),
    ...(shown.length < commits.length
      ? [`  … ${plural(commits.length - shown.length, "earlier commit")}`]
      : []),
    ...shown.map(({ commit, subject }) => `  ${shortHash(commit)} ${clip(subject, 70)}`),
    ...setAside(report).map(
      (step) =>
        `${setAsideLabel(step)}: ${clip(step.title, 60)}${step.ref ? ` (its work is at ${step.ref})` : ""}`,
    ),
    ...(report.landed ? [`Landed on ${report.landed.baseName}.`] : []),
    ...report.notes.map((note) => `Note ${noteOutcome(note)}: ${clip(note.text, 60)}`),
    ...flakyChecks.map(({ command }) => `Flaky check: ${clip(command, 66)}`),
    ...(minorIssues.length > 0 ? [`${plural(minorIssues.length, "minor issue")} left open.`] : []),
    ...report.warnings.map((warning) => `Warning: ${clip(warning, 1000)}`),
    ...(pullRequestUrl ? [`Pull request: ${clip(pullRequestUrl, 500)}`] : []),
    totals(report, (name) => clip(name, 40)),
  ];
}

function sections(report: RunReport): string[] {
  const {
    rebase,
    pullRequestUrl,
    reviews = [],
    questions = [],
    lessons = [],
    continues = [],
    landed,
  } = report;
  const last = reviews.at(-1);
  const list = (title: string, items: readonly string[]): string[] =>
    items.length > 0 ? [`## ${title}`, items.map((item) => `- ${item}`).join("\n")] : [];
  return [
    `# ${prose(report.title)}`,
    [
      headline(report, code(report.branch)),
      ...(report.steps.length > 0 ? [progress(report.steps)] : []),
      ...(report.reason ? [prose(report.reason)] : []),
      totals(report, code),
    ].join(" "),
    ...list("Needs you", needs(report)),
    ...list("Warnings", report.warnings.map(prose)),
    ...(landed || rebase || pullRequestUrl ? ["## Branch"] : []),
    ...(landed ? [`Landed on ${code(landed.baseName)}, at ${shortHash(landed.commit)}.`] : []),
    ...(rebase
      ? [`Rebased onto ${shortHash(rebase.onto)}, with ${plural(rebase.conflicts, "conflict")} resolved.`]
      : []),
    ...(pullRequestUrl ? [`Pull request: ${code(pullRequestUrl)}`] : []),
    ...list(
      "Continues",
      continues.map(({ id, title }) => `${code(id)}: ${prose(title)}`),
    ),
    ...list("Commits", report.commits.map(commitItem)),
    ...(last?.step === null
      ? [
          "## Review of the whole branch",
          `${last.held ? "Held back" : "Approved"} by ${code(last.agent)}: ${prose(last.summary)}`,
        ]
      : []),
    ...list("Set aside", report.steps.filter(({ state }) => state === "skipped").map(setAsideItem)),
    ...list(
      "Not done yet",
      report.steps.filter(isOpen).map((step) => `Step ${step.number}: ${prose(step.title)}`),
    ),
    ...list(
      "Needed no change",
      report.steps
        .filter((step) => step.state === "unchanged")
        .map((step) => `Step ${step.number}: ${prose(step.title)}`),
    ),
    ...list("Notes", report.notes.map(noteItem)),
    ...list(
      "Questions",
      questions.flatMap(({ step, question, answer }) =>
        answer === null ? [] : `${placeOf(step)}: ${prose(question)}\n  - Answer: ${prose(answer)}`,
      ),
    ),
    ...list(
      "Lessons",
      lessons.map(({ text }) => prose(text)),
    ),
    ...list("Open minor issues", report.minorIssues.map(issueItem)),
    ...list(
      "Flaky checks",
      report.flakyChecks.map(
        ({ command, times }) =>
          `${code(command)} failed, then passed on the same files, ${plural(times, "time")}.`,
      ),
    ),
    ...list("Notices", (report.notices ?? []).map(prose)),
    ...(report.byStage.length > 0 ? ["## Cost and time", table("Stage", report.byStage)] : []),
    ...(report.byAgent.length > 0 ? [table("Agent", report.byAgent)] : []),
  ];
}

/** The open question and the parked steps, each with the end of what failed. */
function needs({ id, questions = [], steps }: RunReport): string[] {
  const printed = (step: StepView | undefined): string => {
    const lines =
      step?.output
        ?.trimEnd()
        .split(/\r\n?|\n/)
        .slice(-MAX_OUTPUT_LINES) ?? [];
    if (lines.join("") === "") return "";
    const fence = "`".repeat(Math.max(2, ...(lines.join().match(/`+/g) ?? []).map((run) => run.length)) + 1);
    return `\n${[fence, ...lines.map((line) => line.slice(0, 500)), fence].map((line) => `    ${line}`).join("\n")}`;
  };
  const retry = ({ number, parkedFor }: StepView): string =>
    parkedFor?.length ? "" : `\n  - To take it up: ${code(`correx retry ${id} ${number} --answer "…"`)}`;
  return [
    ...questions
      .filter(({ answer }) => answer === null)
      .map(
        ({ step, question }) =>
          `${placeOf(step)}: ${prose(question)}\n  - Not answered yet.${printed(steps.find(({ state }) => state === "stuck"))}`,
      ),
    ...steps
      .filter(({ state }) => state === "parked")
      .map((step) => setAsideItem(step) + printed(step) + retry(step)),
  ];
}

function headline({ id, status, cancelled, commits }: RunReport, branch: string): string {
  const words = {
    IDLE: "has not started",
    RUNNING: "is running",
    PAUSED: "is paused",
    COMPLETED: "completed",
    FAILED: "failed",
  };
  const outcome = `Run ${id} ${cancelled ? "was cancelled" : words[status]}`;
  if (commits.length > 0) return `${outcome}: ${plural(commits.length, "commit")} on ${branch}.`;
  return status === "COMPLETED" ? `${outcome} and changed nothing.` : `${outcome}, with nothing committed.`;
}

/** The counts as `correx status` gives them. */
function progress(steps: readonly StepView[]): string {
  const count = (...states: StepView["state"][]): number =>
    steps.filter(({ state }) => states.includes(state)).length;
  const setAside = (["parked", "skipped"] as const).map((state) =>
    count(state) ? `, ${count(state)} ${state}` : "",
  );
  return `Steps: ${count("committed", "unchanged")} of ${steps.length} done${setAside.join("")}.`;
}

function totals(
  { workingMs, limitWaitMs, savedMs = 0, costUsd, unpricedAgents }: RunReport,
  quote: (name: string) => string,
): string {
  const waited = limitWaitMs > 0 ? `, and waited ${formatDuration(limitWaitMs)} for usage limits` : "";
  const missing =
    unpricedAgents.length > 0 ? `, without ${unpricedAgents.map(quote).join(" and ")} (not reported)` : "";
  return `Worked ${formatDuration(workingMs)}${waited}.${savedMs >= 1000 ? ` Running steps at once saved ${formatDuration(savedMs)}.` : ""} Cost: ${costUsd === null ? "not reported" : formatMoney(costUsd) + missing}.`;
}

function commitItem({ commit, subject, step, checks, review, fixRounds }: CommitReport): string {
  const outcomes = {
    passed: "passed",
    flaky: "passed on a second run",
    failed: "still failed, as before any work",
  };
  const ran = checks.map(({ command, outcome }) => `${code(command)} ${outcomes[outcome]}`).join("; ");
  const rounds = fixRounds > 0 ? ` after ${plural(fixRounds, "fix round")}` : "";
  return [
    `${shortHash(commit)} **${prose(subject)}** (${step === null ? "finish" : `step ${step}`})`,
    `  - Checks: ${ran || "none"}.`,
    review.agent === ""
      ? `  - Left to the review of the whole branch${rounds && `,${rounds}`}.`
      : `  - Approved by ${code(review.agent)}${rounds}: ${prose(review.summary)}`,
  ].join("\n");
}

function setAside({ steps }: RunReport): StepView[] {
  return steps.filter(({ state }) => state === "parked" || state === "skipped");
}

function setAsideLabel({ state, number }: StepView): string {
  return `${state === "parked" ? "Parked" : "Skipped"} step ${number}`;
}

function setAsideItem(step: StepView): string {
  const details = [step.reason && prose(step.reason), step.ref && `Its work is at ${code(step.ref)}.`];
  return [`${setAsideLabel(step)}: ${prose(step.title)}`, ...details.filter(Boolean)].join("\n  - ");
}

function isOpen({ state }: StepView): boolean {
  return state === "pending" || state === "active" || state === "stuck";
}

function noteOutcome({ state, late }: NoteView): string {
  if (late) return "too late";
  return state === "queued" || state === "delivered" ? `${state}, not verified` : state;
}

function noteItem(note: NoteView): string {
  const scope = note.step === null ? (note.once ? " (once)" : "") : ` (for step ${note.step})`;
  return `**${noteOutcome(note)}**${scope}: ${prose(note.text)}${note.evidence ? `\n  - Evidence: ${prose(note.evidence)}` : ""}`;
}

function issueItem({ step, file, line, description }: RunReport["minorIssues"][number]): string {
  const place = file ? `, ${code(line ? `${file}:${line}` : file)}` : "";
  return `${placeOf(step)}${place}: ${prose(description)}`;
}

function placeOf(step: number | null): string {
  return step === null ? "Finish" : `Step ${step}`;
}

function table(kind: string, rows: readonly SpendReport[]): string {
  const cells = rows.map(({ name, calls, costUsd, workingMs }) => {
    const cost = costUsd !== null ? formatMoney(costUsd) : calls > 0 ? "not reported" : "";
    return `| ${prose(name)} | ${calls} | ${cost} | ${formatDuration(workingMs)} |`;
  });
  return [`| ${kind} | Agent calls | Cost | Time |`, "|---|--:|--:|--:|", ...cells].join("\n");
}

/**
 * Text as one line that Markdown shows as written, keeping only its simple code spans. A mention or an issue
 * number goes in a code span too, so that a pull request's body notifies nobody and closes nothing.
 */
function prose(text: string): string {
  return clip(text, 2000).replace(
    /`[^`|]+`(?!`)|(?<!\w)[@#][\w-]+|[\\`*_[\]<>|&~]/g,
    (found, at: number, line: string) => {
      if (found.length === 1) return `\\${found}`;
      const span = found.startsWith("`") ? found : `\`${found}\``;
      // Spans that touch would merge their backticks, and what lies between would be markup again.
      return line[at + found.length] === "`" || /[@#]/.test(line[at + found.length] ?? "")
        ? `${span} `
        : span;
    },
  );
}

function code(text: string): string {
  const line = clip(text, 500);
  const longest = Math.max(0, ...(line.match(/`+/g) ?? []).map((run) => run.length));
  const fence = "`".repeat(longest + 1);
  return longest === 0 ? `${fence}${line}${fence}` : `${fence} ${line} ${fence}`;
}
