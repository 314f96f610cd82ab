import { isCoreEvent, type StoredEvent } from "@correx/events";
import { progressLine, type RunActivity, type RunView } from "@correx/pipeline";
import { activityText } from "../wording/work.js";
import { followRun, type RunListener } from "./follow-run.js";
import type { Run } from "./open-runs.js";

/** One line of `correx logs`. */
export interface LogLine {
  readonly timestamp: string;
  /** The event that it tells of; null for an agent's activity. */
  readonly sequence: number | null;
  readonly kind: "progress" | RunActivity["kind"];
  readonly text: string;
}

/** Merges a run's progress with its agents' activity, and hands each line over once. */
export class RunLog {
  readonly #run: Run;
  readonly #onLine: (line: LogLine) => void;
  #sequence = 0;
  /** Activity has no numbers, so the place in it is the last instant and the lines that were seen at it. */
  #seen = { timestamp: "", texts: new Set<string>() };

  constructor(run: Run, onLine: (line: LogLine) => void) {
    this.#run = run;
    this.#onLine = onLine;
  }

  /** Hands over all that is new, in order of time. */
  async catchUp(): Promise<void> {
    const { id, pipeline } = this.#run;
    const lines: LogLine[] = [];
    const latest = await pipeline.view(id);
    for await (const { event, view } of pipeline.history(id)) lines.push(...this.#progress(event, view));
    for await (const activity of pipeline.activity(id)) lines.push(...this.#activity(activity, latest));
    lines.sort((one, other) => Date.parse(one.timestamp) - Date.parse(other.timestamp)).forEach(this.#onLine);
  }

  /** Hands over lines as they come, until the run stops, its runner dies, or the signal aborts. */
  async follow(until: AbortSignal): Promise<void> {
    const first = await this.#run.pipeline.view(this.#run.id);
    const stopped = new AbortController();
    const listener: RunListener = {
      onEvent: (event, view) => this.#progress(event, () => view).forEach(this.#onLine),
      onActivity: (activity) => this.#activity(activity, first).forEach(this.#onLine),
      onView({ status, runnerAlive, queued }) {
        if (status !== "IDLE" && !(status === "RUNNING" && (runnerAlive || queued))) stopped.abort();
      },
    };
    await followRun(this.#run, this.#sequence, listener, AbortSignal.any([until, stopped.signal]));
    await this.catchUp();
  }

  #progress(event: StoredEvent, view: () => RunView): LogLine[] {
    const { sequence, metadata } = event;
    if (sequence <= this.#sequence) return [];
    this.#sequence = sequence;
    const text = logText(event, view());
    return text === undefined ? [] : [{ timestamp: metadata.timestamp, sequence, kind: "progress", text }];
  }

  #activity(activity: RunActivity, view: RunView): LogLine[] {
    const { timestamp, kind } = activity;
    const text = activityText(activity, view);
    if (timestamp > this.#seen.timestamp) this.#seen = { timestamp, texts: new Set() };
    if (timestamp < this.#seen.timestamp || this.#seen.texts.has(text)) return [];
    this.#seen.texts.add(text);
    return [{ timestamp, sequence: null, kind, text }];
  }
}

/** An event's line of progress, or one for a stop or a start, which a runner leaves to its closing report. */
export function logText(event: StoredEvent, view: RunView): string | undefined {
  const [{ payload }, progress] = [event, progressLine(event, view)];
  if (progress !== undefined || !isCoreEvent(payload)) return progress;
  switch (payload.type) {
    case "OrchestrationPaused":
      return `Paused. ${payload.reason ?? ""}`.trim();
    case "OrchestrationResumed":
      return "Resumed.";
    case "WorkflowFailed":
      return payload.code === "cancelled" ? "Cancelled." : `Failed. ${payload.reason}`;
    case "WorkflowCompleted":
      return "Completed.";
    default:
      return undefined;
  }
}
