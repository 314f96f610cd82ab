import {
  activeNotes,
  formatClock,
  formatInstant,
  noteRow,
  oneLine,
  parallelSummary,
  planProgress,
  stateOf,
  stepsAtOnce,
  stepsInSight,
  stepWork,
  workOf,
} from "@correx/control";
import { formatDuration, formatMoney, plural } from "@correx/events/text";
import type { NoteView, RunView, StepView } from "@correx/pipeline";
import type { Style } from "../terminal/channel.js";
import { type Row, type Span, span, widthOf, wrapRows } from "./row.js";

/** More of a text than any row can show. */
const ROW_CHARS = 500;

const STEP_LOOKS: Readonly<Record<StepView["state"], readonly [mark: string, style: Style]>> = {
  pending: ["·", "dim"],
  active: ["▸", "cyan"],
  stuck: ["!", "red"],
  committed: ["✓", "green"],
  unchanged: ["=", "green"],
  parked: ["!", "yellow"],
  skipped: ["-", "dim"],
};
const NOTE_STYLES: Readonly<Record<NoteView["state"], Style>> = {
  queued: "yellow",
  delivered: "cyan",
  followed: "green",
  violated: "red",
  withdrawn: "dim",
};

/** The run's name, how far it is, and as much as fits of what it has spent. */
export function headerRow(view: RunView, now: number, columns: number): Row {
  const { budget } = view;
  const done = view.stepCount > 0 ? ` · ${planProgress(view)}` : "";
  const left = [span("── ", "dim"), span(oneLine(view.id, 24), "bold"), span(`${done} `)];
  const elapsed = (view.runnerAlive ? now : Date.parse(view.updatedAt)) - Date.parse(view.createdAt);
  const until = budget.until && `until ${formatClock(budget.until).slice(0, 5)}`;
  const spent = [formatDuration(elapsed), costOf(view), until].filter(Boolean);
  const right = (): Span[] => [span(` ${spent.join(" · ")}`)];
  while (spent.length > 1 && widthOf([...left, ...right()]) > columns) spent.pop();
  return { left, right: right(), ruled: true };
}

function costOf({ costUsd, unpricedAgents, budget }: RunView): string {
  const isPartial = unpricedAgents.length > 0;
  if (costUsd === null) return isPartial ? "cost unknown" : "";
  const limit = budget.maxCostUsd === null ? "" : ` of ${formatMoney(budget.maxCostUsd)}`;
  return `${formatMoney(costUsd)}${isPartial ? "+" : ""}${limit}`;
}

/** At most `most` steps: those under way, and those around the current one. */
export function planRows(view: RunView, most: number, now: number, columns: number): Row[] {
  const { steps } = view;
  const shown = stepsInSight(view, most);
  const later = steps.length - 1 - steps.findLastIndex((step) => shown.includes(step));
  return shown.map((step) => {
    const [mark, style] = STEP_LOOKS[step.state];
    const isCurrent =
      step.number === view.step || stepsAtOnce(view).some((each) => each.step === step.number);
    const more = step === shown.at(-1) && later > 0 && !isCurrent ? `and ${later} more` : "";
    const work = stepWork(view, step.number, now);
    const label = work ? oneLine(work, Math.ceil(columns * 0.6)) : stepLabel(step, view) || more;
    return {
      left: [
        span(` ${mark} `, style),
        span(`${String(step.number).padStart(String(steps.length).length)}  `, isCurrent ? "bold" : "dim"),
        span(oneLine(step.title, ROW_CHARS), isCurrent ? "bold" : undefined),
      ],
      ...(label && { right: [span(`  ${label}`, step.commit ? "dim" : style)] }),
    };
  });
}

function stepLabel({ state, commit }: StepView, view: RunView): string {
  if (state === "active")
    return stateOf(view) === "running" ? (view.stage?.split("/")[1] ?? "") : stateOf(view);
  if (state === "unchanged") return "no change";
  return state === "pending" ? "" : (commit?.slice(0, 7) ?? state);
}

/** What the run is doing, or waiting for, or why it has stopped. The first row can stand alone. */
export function stateRows(view: RunView, now: number, columns: number): Row[] {
  const { doing, waitingUntil } = view;
  const isWaiting = stateOf(view) === "waiting";
  if (!view.runnerAlive && !isWaiting) return stoppedRows(view, columns);
  if (isWaiting && waitingUntil !== null) {
    const left = formatDuration(Date.parse(waitingUntil) - now);
    return [
      {
        left: [
          span(` ${view.outage ? "Tries again" : "Goes on"} in ${left}`, "yellow"),
          span(`, at ${formatInstant(waitingUntil, now)}. `),
          span(oneLine(view.waitReason ?? "", ROW_CHARS)),
        ],
      },
      { left: [span(` Type /resume here, or correx resume ${view.id}, to try now.`, "dim")] },
    ];
  }
  const summary = parallelSummary(view);
  const left = [span(` ${oneLine(summary ?? workOf(view), ROW_CHARS)}`, "cyan")];
  if (summary !== null || doing === null) return [{ left }];
  return [{ left, right: [span(`  ${formatDuration(now - Date.parse(doing.since))}`, "dim")] }];
}

function stoppedRows(view: RunView, columns: number): Row[] {
  const state = view.question === null ? stateOf(view) : "waiting for your answer";
  const style = view.status === "COMPLETED" ? "green" : view.status === "PAUSED" ? "yellow" : "red";
  const commits =
    view.status === "COMPLETED" ? `: ${plural(view.commitCount, "commit")} on ${view.branch}` : "";
  const why = oneLine(view.question ?? view.reason ?? "", 2000);
  return [
    { left: [span(` ${state.charAt(0).toUpperCase()}${state.slice(1)}`, style), span(oneLine(commits))] },
    ...(why ? wrapRows(why, columns - 3) : []).map((text) => ({ left: [span(`   ${text}`)] })),
  ];
}

/** At most `most` notes. If not all fit, those that are violated come first, then the newest. */
export function noteRows(view: RunView, most: number): Row[] {
  const notes = activeNotes(view);
  const rank = ({ state }: NoteView): number => (state === "violated" ? 2 : state === "followed" ? 0 : 1);
  const chosen = notes
    .toReversed()
    .sort((one, other) => rank(other) - rank(one))
    .slice(0, most);
  const hidden = notes.length - chosen.length;
  return notes
    .filter((note) => chosen.includes(note))
    .map((note, place) => {
      const [id, state = "", text = ""] = noteRow(note, ROW_CHARS);
      return {
        left: [span(` Note ${id} `, "dim"), span(state.padEnd(10), NOTE_STYLES[note.state]), span(text)],
        ...(hidden > 0 && place === chosen.length - 1 && { right: [span(`  and ${hidden} more`, "dim")] }),
      };
    });
}
