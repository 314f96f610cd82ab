import {
  activeNotes,
  activityText,
  currentActivity,
  oneLine,
  stepsAtOnce,
  waitingSteps,
} from "@correx/control";
import type { RunActivity, RunView } from "@correx/pipeline";
import { hintRow, inputRows, type Prompt } from "./prompt-rows.js";
import { type Frame, type Row, span } from "./row.js";
import { headerRow, noteRows, planRows, stateRows } from "./run-rows.js";
import type { Size } from "./screen.js";

/** A frame takes this share of a terminal, so that the latest finished lines stay in sight, */
const SHARE_OF_ROWS = 0.65;
/** but no fewer rows than this while the terminal has them. */
const USEFUL_ROWS = 10;
const MAX_INPUT_ROWS = 6;

/** All that a frame shows. */
export interface Scene {
  readonly view: RunView;
  /** The latest lines, oldest first. */
  readonly activity: readonly RunActivity[];
  /** The row of an answer that is not finished. */
  readonly reply: Row | null;
  readonly prompt: Prompt;
  readonly now: number;
}

type Section =
  "input" | "state" | "reply" | "header" | "hint" | "plan" | "notes" | "rule" | "activity" | "gap";

/** Rows are handed out in this order, each section growing to the size given, until none are left. */
const CLAIMS: readonly (readonly [Section, number])[] = [
  ["input", 1],
  ["state", 1],
  ["reply", 1],
  ["header", 1],
  ["hint", 1],
  ["plan", 1],
  ["notes", 1],
  ["rule", 1],
  ["input", 3],
  ["state", 4],
  ["activity", 1],
  ["plan", 3],
  ["notes", 2],
  ["activity", 2],
  ["plan", 5],
  ["notes", 3],
  ["gap", 1],
  ["state", 10],
  ["input", MAX_INPUT_ROWS],
  ["notes", 6],
  ["plan", 11],
  ["plan", Infinity],
  ["activity", 5],
];

/** Lays a scene out, in fewer rows than the terminal has. */
export function frameOf(scene: Scene, size: Size): Frame {
  const { view, prompt, reply, now } = scene;
  const { columns } = size;
  const state = stateRows(view, now, columns);
  const underWay = stepsAtOnce(view).length + waitingSteps(view).length;
  const given = shareRows(size, {
    input: inputRows(prompt, columns, MAX_INPUT_ROWS).rows.length,
    state: state.length,
    reply: reply ? 1 : 0,
    plan: Math.min(view.steps.length, Math.max(size.rows > 30 ? 11 : 5, underWay + 1)),
    notes: activeNotes(view).length,
    activity: view.runnerAlive && view.waitingUntil === null ? (size.rows > 30 ? 5 : 2) : 0,
  });
  const one = (section: Section, row: Row | null): Row[] => (row && given[section] ? [row] : []);
  const above = [
    ...one("reply", reply),
    ...one("gap", { left: [] }),
    ...one("header", headerRow(view, now, columns)),
    ...planRows(view, given.plan ?? 0, now, columns),
    ...state.slice(0, given.state ?? 0),
    ...activityRows(scene, given.activity ?? 0),
    ...noteRows(view, given.notes ?? 0),
    ...one("rule", { left: [], ruled: true }),
  ];
  const input = inputRows(prompt, columns, given.input ?? 1);
  return {
    rows: [...above, ...input.rows, ...one("hint", hintRow(prompt, view, columns))],
    cursor: { x: input.cursor.x, y: above.length + input.cursor.y },
  };
}

/** When the clocks in a frame next change; null if they stand still. A long wait is drawn seldom, to cost next to nothing. */
export function nextTickMs({ runnerAlive, queued, waitingUntil }: RunView, now: number): number | null {
  if (!runnerAlive && !queued) return null;
  const leftMs = waitingUntil === null ? 0 : Date.parse(waitingUntil) - now;
  if (leftMs <= 5000) return 1000;
  const everyMs = leftMs > 60_000 ? 15_000 : 5000;
  return leftMs % everyMs || everyMs;
}

function shareRows(
  { rows }: Size,
  wanted: Partial<Record<Section, number>>,
): Partial<Record<Section, number>> {
  let left = Math.max(1, Math.min(rows - 1, Math.max(USEFUL_ROWS, Math.round(rows * SHARE_OF_ROWS))));
  const given: Partial<Record<Section, number>> = {};
  for (const [section, upTo] of CLAIMS) {
    const had = given[section] ?? 0;
    const more = Math.min(left, Math.min(upTo, wanted[section] ?? 1) - had);
    given[section] = had + more;
    left -= more;
  }
  return given;
}

/** Always `count` rows, so that the input line does not jump about as calls come and go. */
function activityRows({ view, activity }: Scene, count: number): Row[] {
  const current = currentActivity(view, activity).map((line) => activityText(line, view));
  const shown = current.slice(Math.max(0, current.length - count));
  return Array.from({ length: count }, (_, place) => ({
    left: [span(`   ${oneLine(shown[place] ?? "")}`.trimEnd(), "dim")],
  }));
}
