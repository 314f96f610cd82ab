import { isCoreEvent, type StoredEvent } from "@correx/events";
import { progressLine, type RunActivity, type RunView } from "@correx/pipeline";
import { activityText } from "../wording/work.js";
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
    const { id, pipeline } = this.#run;
    const first = await pipeline.view(id);
    const stopped = new AbortController();
    const follow = AbortSignal.any([until, stopped.signal]);
    const tasks = [
      async () => {
        for await (const { event, view } of pipeline.history(id, { follow }))
          this.#progress(event, view).forEach(this.#onLine);
      },
      async () => {
        for await (const activity of pipeline.activity(id, { follow }))
          this.#activity(activity, first).forEach(this.#onLine);
      },
      async () => {
        for await (const { status, runnerAlive, queued } of pipeline.watch(id, { signal: follow })) {
          if (status !== "IDLE" && !(status === "RUNNING" && (runnerAlive || queued))) return;
        }
      },
    ];
    await Promise.all(tasks.map((task) => task().finally(() => stopped.abort())));
    await this.catchUp();
  }

  #progress(event: StoredEvent, view: () => RunView): LogLine[] {
    const { sequence, metadata } = event;
    if (sequence <= this.#sequence) return [];
    this.#sequence = sequence;
    const text = progressLine(event, view()) ?? stopOrStart(event);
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

/** A runner says these in its closing report, which a reader of the log has not seen. */
function stopOrStart({ payload }: StoredEvent): string | undefined {
  if (!isCoreEvent(payload)) return undefined;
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
