import type { SessionId } from "@correx/events";
import { queueFor, requirementsOf } from "../core/contract/opening.js";
import type { RunSpec } from "../core/contract/run-spec.js";
import type { RunState } from "../core/state/state.js";
import { invalid } from "../errors.js";
import type { Parts } from "./parts.js";

/** Has a worker look at a queued run now. Any other run is left alone. */
export async function enqueue(
  { queue }: Parts,
  id: SessionId,
  { spec: { remote }, requires }: Pick<RunState, "spec" | "requires">,
): Promise<void> {
  if (!remote) return;
  if (!queue) throw invalid("A queued run needs a queue. Pass createPipeline one.");
  await queue.enqueue(id, { queue: queueFor(remote.name, requires) });
}

/**
 * Logs a new run. A queued one is queued first, under its lock: workers wait for the lock, so a crash can leave a
 * job with no run, which is harmless, and never a run with no job.
 */
export async function logNewRun(
  parts: Parts,
  id: SessionId,
  spec: RunSpec,
  log: () => Promise<unknown>,
): Promise<void> {
  const lease = spec.remote ? await parts.lock.acquire(id) : undefined;
  if (lease === null) throw invalid(`There is already a run "${id}". Choose another id.`);
  try {
    await enqueue(parts, id, { spec, requires: requirementsOf(spec) });
    await log();
  } finally {
    await lease?.release();
  }
}
