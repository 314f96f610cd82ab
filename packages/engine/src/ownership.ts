import { hostname } from "node:os";
import type { EventStore, RunLease, RunLock, SessionId } from "@correx/events";
import { interruptionOf } from "./attempt.js";
import type { Draft } from "./draft.js";
import { RunClaimedEvent } from "./engine-events.js";
import { EngineError, runLost } from "./errors.js";
import type { Journal } from "./journal.js";
import { awaitHandover } from "./nap.js";
import type { Parts } from "./parts.js";
import { attemptsOf, type RunState } from "./run-state.js";
import { codeOf } from "./thrown.js";

/** An owner's death leaves no event, so whoever waits for its lock tries it this often. */
export const LOCK_POLL_MS = 250;

const heldByStore = new WeakMap<EventStore, Set<SessionId>>();

/** A lock for a store that has none. It holds among the engines of this process that share the store. */
export function processLock(store: EventStore): RunLock {
  const held = heldByStore.get(store) ?? new Set();
  heldByStore.set(store, held);
  return {
    async acquire(sessionId) {
      if (held.has(sessionId)) return null;
      held.add(sessionId);
      return { release: async () => void held.delete(sessionId) };
    },
    isHeld: async (sessionId) => held.has(sessionId),
  };
}

/** Takes the lock once it is free. After a takeover, a child's lock may outlast its parent's. */
export async function awaitLock(
  { lock, clock }: Parts,
  sessionId: SessionId,
  signal?: AbortSignal,
): Promise<RunLease> {
  for (;;) {
    const lease = await lock.acquire(sessionId);
    if (lease) return lease;
    await clock.sleep(LOCK_POLL_MS, signal);
  }
}

/** Takes the run's lock, or throws `run_locked` and says who has it. */
export async function acquire<State>({ lock, clock }: Parts, journal: Journal<State>): Promise<RunLease> {
  const tried: { lease: RunLease | null } = { lease: null };
  await awaitHandover(clock, async () => {
    tried.lease = await lock.acquire(journal.sessionId);
    if (tried.lease) return true;
    await journal.catchUp();
    return namesItsDriver(journal.snapshot.run);
  });
  if (tried.lease) return tried.lease;
  const { claim } = journal.snapshot.run;
  const driver = claim ? `process ${claim.pid} on ${claim.host}` : "another runner";
  throw new EngineError(
    "run_locked",
    `${journal.sessionId} is being driven by ${driver}. Wait for it to stop, or pause the run first.`,
  );
}

/** False when the lock's holder cannot be the last claimant, because that one has stopped or died. */
function namesItsDriver({ status, claim }: RunState): boolean {
  if (status !== "RUNNING" || claim === null) return false;
  try {
    if (claim.host === hostname()) process.kill(claim.pid, 0);
    return true;
  } catch (error) {
    return codeOf(error) !== "ESRCH";
  }
}

/** Does `work` under a lease, and releases it. The journal halts if the lease is lost or another claim is logged. */
export async function asOwner<State, Result>(
  { identity }: Parts,
  journal: Journal<State>,
  lease: RunLease,
  work: (writeClaim: (draft: Draft<State>) => void) => Promise<Result>,
): Promise<Result> {
  const { sessionId } = journal;
  const onLost = () => journal.halt(runLost(sessionId, "it lost the lock", lease.lost?.reason));
  let ownClaimId: string | undefined;
  let stopListening = () => {};
  if (lease.lost?.aborted) onLost();
  lease.lost?.addEventListener("abort", onLost);
  try {
    await journal.catchUp();
    // Every earlier holder's claim is folded by now, so any other claim means that the lock has moved on.
    stopListening = journal.listen(({ payload, metadata }) => {
      if (!RunClaimedEvent.is(payload) || metadata.eventId === ownClaimId) return;
      journal.halt(runLost(sessionId, `process ${payload.pid} on ${payload.host} took it over`));
    });
    return await work((draft) => {
      const { run } = draft.snapshot;
      draft.add({ type: "RunClaimed", epoch: run.epoch + 1, ...identity });
      ownClaimId = draft.events.at(-1)?.metadata.eventId;
      for (const attempt of attemptsOf(run)) draft.add(interruptionOf(attempt, "crash"), attempt.id);
    });
  } finally {
    stopListening();
    lease.lost?.removeEventListener("abort", onLost);
    journal.unwatch();
    // A lock that cannot be reached is gone with its connection; that must not hide how the run ended.
    await lease.release().catch(() => {});
  }
}
