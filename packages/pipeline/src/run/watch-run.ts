import { setTimeout } from "node:timers/promises";
import { type StoredEvent, sessionId } from "@correx/events";
import { reduceRun } from "../core/reducer.js";
import type { RunState } from "../core/state/state.js";
import type { RunView } from "../core/view-types.js";
import { loadRun, type Parts, viewAt, viewRun } from "./parts.js";

/** A runner's death logs nothing, so it has to be looked for. */
const LIVENESS_POLL_MS = 1000;

/** `Pipeline.watch`. */
export async function* watchRun(parts: Parts, name: string, signal: AbortSignal): AsyncGenerator<RunView> {
  let view = await viewRun(parts, name);
  const stop = new AbortController();
  let wake = new AbortController();
  let failure: { readonly error: unknown } | undefined;
  const end = (): void => {
    stop.abort();
    wake.abort();
  };
  const following = (async () => {
    const options = { sessionId: sessionId(name), afterSequence: view.sequence, signal: stop.signal };
    for await (const _ of parts.store.subscribe(options)) wake.abort();
  })()
    .catch((error: unknown) => {
      failure = { error };
    })
    .finally(end);
  signal.addEventListener("abort", end);
  try {
    if (signal.aborted) return;
    yield view;
    while (!stop.signal.aborted) {
      await setTimeout(LIVENESS_POLL_MS, undefined, { signal: wake.signal }).catch(() => {});
      if (stop.signal.aborted) break;
      wake = new AbortController();
      const last = view;
      view = await viewRun(parts, name);
      if (view.sequence !== last.sequence || view.runnerAlive !== last.runnerAlive) yield view;
    }
    if (failure) throw failure.error;
  } finally {
    signal.removeEventListener("abort", end);
    end();
    await following;
  }
}

/** `Pipeline.history`. */
export async function* runHistory(
  parts: Parts,
  name: string,
  follow?: AbortSignal,
): AsyncGenerator<{ readonly event: StoredEvent; readonly view: () => RunView }> {
  const { id, sequence: last } = await loadRun(parts, name);
  let folded: RunState | null = null;
  for await (const event of parts.store.subscribe({ sessionId: id, signal: follow })) {
    const state: RunState | null = reduceRun(folded, event);
    folded = state;
    if (state)
      yield {
        event,
        view: () =>
          viewAt(parts, { id, state, sequence: event.sequence }, state.lifecycle.status === "RUNNING"),
      };
    if (!follow && event.sequence >= last) return;
  }
}
