import { listedState, type RunState, stateOf } from "@correx/control/wording";
import type { RunSummary } from "@correx/pipeline";
import { capitalised } from "./format.js";

/** What a colour means. */
export type Tone = "busy" | "good" | "warn" | "bad" | "plain";

/** A run's state as a person thinks of it. */
export interface Standing {
  readonly label: string;
  readonly tone: Tone;
  readonly group: "attention" | "going" | "ended";
}

/** Nothing can clear a completed run's parked steps, so they ask for a person only this long. */
const PARKED_NEWS_MS = 3 * 24 * 60 * 60_000;

const LOOKS: Readonly<Record<RunState, readonly [Tone, Standing["group"]]>> = {
  running: ["busy", "going"],
  waiting: ["plain", "going"],
  queued: ["plain", "going"],
  "not started": ["warn", "attention"],
  paused: ["warn", "attention"],
  "runner died": ["bad", "attention"],
  failed: ["bad", "attention"],
  completed: ["good", "ended"],
  cancelled: ["plain", "ended"],
};

/** A run's state in the words of `correx list`, with its colour and its place in the list. */
export function standingOf(run: RunSummary): Standing {
  const state = stateOf(run);
  const [tone, group] = LOOKS[state];
  if (state !== "completed" || !run.counts?.parked) return { label: capitalised(state), tone, group };
  return {
    label: capitalised(listedState(run)),
    tone: "warn",
    group: Date.now() - Date.parse(run.updatedAt) < PARKED_NEWS_MS ? "attention" : "ended",
  };
}
