import { setTimeout } from "node:timers/promises";
import { codeOf } from "@correx/events/text";
import type { RunView } from "@correx/pipeline";
import type { Run } from "../runs/open-runs.js";

const RETRY_MS = 1_000;
/** An outage that has lasted this long is taken for something that a person must put right. */
const MAX_OUTAGE_MS = 6 * 3_600_000;

/** Whether a runner stopped because its database was out of reach, be it in a query or in renewing the run's lock. */
export function isStoreOutage(error: unknown): boolean {
  const code = codeOf(error);
  return code === "store_unavailable" || (code === "run_lost" && isStoreOutage((error as Error).cause));
}

/**
 * Waits until the database answers and the lock that this process left there has lapsed, or another has claimed
 * the run. `last` is the run as this process saw it last. Resolves to null if the signal aborts or the time is up.
 */
export async function afterStoreOutage(
  { id, pipeline }: Run,
  last: RunView,
  signal?: AbortSignal,
): Promise<RunView | null> {
  const deadline = performance.now() + MAX_OUTAGE_MS;
  while (!signal?.aborted && performance.now() < deadline) {
    await setTimeout(RETRY_MS, undefined, { signal }).catch(() => {});
    if (signal?.aborted) break;
    try {
      const view = await pipeline.view(id);
      const claimedByAnother =
        view.runner?.pid !== last.runner?.pid || view.runner?.host !== last.runner?.host;
      if (!view.runnerAlive || claimedByAnother) return view;
    } catch (error) {
      if (!isStoreOutage(error)) throw error;
    }
  }
  return null;
}
