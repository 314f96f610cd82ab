// Apart from parts.ts, so that a command that only looks at runs does not load the engine.
import { createEngine, type Engine, type RunLock } from "@correx/engine";
import { endRecordedProcesses } from "@correx/workspace";
import { isRunId, type Parts, recordDirOf, runFolder } from "./parts.js";
import { placeWorktree } from "./worktree-place.js";

/**
 * An engine that ends what a dead runner left behind before it takes a run over, whether to drive, pause or
 * cancel it. `whenOwned` then runs, ahead of the engine's first event.
 */
export function engineOf(parts: Parts, whenOwned?: () => Promise<void>): Engine {
  const { store, clock, ids, actor } = parts;
  const lock: RunLock = {
    isHeld: (id) => parts.lock.isHeld(id),
    async acquire(id) {
      const lease = await parts.lock.acquire(id);
      // A child's processes and worktree are its run's.
      if (!lease || !isRunId(id)) return lease;
      try {
        await endRecordedProcesses(recordDirOf(parts, id));
        const owner = (await parts.states.load(id)).state?.spec.continues?.worktreeOf ?? id;
        placeWorktree(runFolder(parts, owner), owner, parts.env);
        await whenOwned?.();
        return lease;
      } catch (error) {
        await lease.release();
        throw error;
      }
    },
  };
  return createEngine({ store, lock, clock, ids, identity: { actor } });
}
