import type { CommitReport, NoteView, RunSummary, RunView } from "@correx/pipeline";
import { listedState, type RunState, stateOf } from "./run-state.js";

/** What a colour means. */
export type Tone = "busy" | "good" | "warn" | "bad" | "plain";

/** A run's state as a person thinks of it. */
export interface Standing {
  readonly label: string;
  readonly tone: Tone;
  readonly group: "attention" | "going" | "paused" | "ended";
}

const LOOKS: Readonly<Record<RunState, readonly [Tone, Standing["group"]]>> = {
  running: ["busy", "going"],
  waiting: ["plain", "going"],
  queued: ["plain", "going"],
  "not started": ["plain", "going"],
  paused: ["warn", "attention"],
  "runner died": ["bad", "attention"],
  failed: ["bad", "attention"],
  completed: ["good", "ended"],
  cancelled: ["plain", "ended"],
};

const PAUSES: Readonly<Record<NonNullable<RunSummary["pausedFor"]>, Standing>> = {
  question: { label: "Asks a question", tone: "warn", group: "attention" },
  approval: { label: "Plan to approve", tone: "warn", group: "attention" },
  limit: { label: "Reached a limit", tone: "warn", group: "attention" },
  request: { label: "You paused it", tone: "plain", group: "paused" },
};

/** A new run has no runner for a moment. Past this, it will get none by itself. */
const START_MS = 30_000;

/** A run's state in words, with its colour and its place in a list. */
export function standingOf(run: RunSummary): Standing {
  const state = stateOf(run);
  if (state === "paused" && run.pausedFor) return PAUSES[run.pausedFor];
  const label = capitalised(state === "completed" ? listedState(run) : state);
  const left =
    state === "completed"
      ? run.counts?.parked && !run.continuedBy && !run.landed
      : state === "not started" && Date.now() - Date.parse(run.createdAt) > START_MS;
  const [tone, group] = LOOKS[left ? "paused" : state];
  return { label, tone, group };
}

/** With a capital first letter. */
export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** The working time, with the work that is still going on. */
export function workedMs({ workingMs, workingSince, runnerAlive }: RunView, now: number): number {
  return workingMs + (runnerAlive && workingSince ? Math.max(0, now - Date.parse(workingSince)) : 0);
}

/** How a check went on a commit, as the report says it. */
export const CHECK_OUTCOMES: Readonly<
  Record<CommitReport["checks"][number]["outcome"], readonly [Tone, string]>
> = {
  passed: ["good", "passed"],
  flaky: ["warn", "passed on a second run"],
  failed: ["warn", "still failed, as before any work"],
};

/** What became of a note, as the report says it. */
export function noteOutcome({ state, late }: NoteView): readonly [Tone, string] {
  if (late) return ["warn", "too late"];
  if (state === "queued" || state === "delivered") return ["plain", `${state}, not verified`];
  return [state === "followed" ? "good" : state === "violated" ? "bad" : "plain", state];
}
