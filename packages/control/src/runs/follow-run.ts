import type { StoredEvent } from "@correx/events";
import type { RunActivity, RunView } from "@correx/pipeline";
import type { Run } from "./open-runs.js";

/** What shows a run. */
export interface RunListener {
  onEvent(event: StoredEvent, view: RunView): void;
  onView(view: RunView): void;
  onActivity(activity: RunActivity): void;
}

/** Reports on a run that any process may drive, from an event on and until the signal aborts. */
export async function followRun(
  { id, pipeline }: Run,
  afterSequence: number,
  listener: RunListener,
  until: AbortSignal,
): Promise<void> {
  const failed = new AbortController();
  const signal = AbortSignal.any([until, failed.signal]);
  const start = (task: () => Promise<void>): Promise<void> => task().catch((error) => failed.abort(error));
  let reader: { readonly stop: AbortController; readonly done: Promise<void> } | undefined;
  let latest = 0;
  let wake = (): void => {};

  // Activity is polled for, so it is left alone while there can be none.
  const readActivity = async (wanted: boolean): Promise<void> => {
    if (wanted === (reader !== undefined)) return;
    reader?.stop.abort();
    await reader?.done;
    const stop = new AbortController();
    const read = async (): Promise<void> => {
      for await (const activity of pipeline.activity(id, { follow: stop.signal }))
        listener.onActivity(activity);
    };
    reader = wanted ? { stop, done: start(read) } : undefined;
  };
  const readLog = async (): Promise<void> => {
    for await (const { event, view } of pipeline.history(id, { follow: signal })) {
      if (event.sequence > afterSequence) listener.onEvent(event, view());
      latest = event.sequence;
      wake();
    }
  };
  const readViews = async (): Promise<void> => {
    for await (const view of pipeline.watch(id, { signal })) {
      listener.onView(view);
      await readActivity(view.runnerAlive && view.waitingUntil === null);
      // Asking for the next view polls for the runner's death, which is waste if the runner is this process.
      const waitsHere = view.waitingUntil !== null && view.runnerAlive && view.runner?.pid === process.pid;
      while (waitsHere && view.remote === null && latest <= view.sequence && !signal.aborted)
        await new Promise<void>((resolve) => {
          wake = resolve;
        });
    }
  };
  signal.addEventListener("abort", () => wake());
  await Promise.all([start(readLog), start(readViews)]);
  await readActivity(false);
  if (!until.aborted) failed.signal.throwIfAborted();
}
