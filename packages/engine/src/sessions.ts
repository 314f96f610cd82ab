import type { EventStore, RunLock, SessionId, SessionSummary, WorkflowStatus } from "@correx/events";
import { childId } from "./children.js";
import { EngineError } from "./errors.js";
import { processLock } from "./ownership.js";
import type { RunState } from "./run-state.js";
import { readSnapshot } from "./snapshot.js";

/** A session as `listRuns` reports it. */
export interface ListedRun extends SessionSummary {
  /** Its workflow's `name`, if that has one. */
  readonly workflow?: string;
  /** `RUNNING` means that it should go on, whether or not anyone drives it now. */
  readonly status: WorkflowStatus;
  /** A failure's code. */
  readonly code?: string;
  /** The keys of the tasks that have started and not ended. */
  readonly tasks: readonly string[];
  /** Set for a child. */
  readonly parent?: SessionId;
}

/** Which runs to list. */
export interface ListRunsOptions {
  readonly workflow?: string;
  readonly status?: WorkflowStatus;
  /** Lists children too. They are left out by default, because their parents resume them. */
  readonly children?: boolean;
}

/** A store's runs, in the order in which they began. It reads every log that may match. */
export async function listRuns(store: EventStore, filter: ListRunsOptions = {}): Promise<ListedRun[]> {
  const runs: ListedRun[] = [];
  const parents = new Map<SessionId, SessionId>();
  const skipsCompleted = filter.status === "RUNNING" || filter.status === "PAUSED";
  for (const session of await store.listSessions()) {
    const { sessionId, lastSequence } = session;
    const parent = parents.get(sessionId);
    if (skipsCompleted) {
      // Its children have finished too, so they need not be known for children.
      const [last] = await store.read(sessionId, { afterSequence: lastSequence - 1, limit: 1 });
      if (last?.payload.type === "WorkflowCompleted") continue;
    }
    const { run, children } = await readFamily(store, sessionId);
    for (const child of children) parents.set(child, sessionId);
    const { name: workflow, status, stopped } = run;
    if (parent !== undefined && !filter.children) continue;
    if ((filter.status ?? status) !== status || (filter.workflow ?? workflow) !== workflow) continue;
    runs.push({
      ...session,
      ...(workflow !== undefined && { workflow }),
      status,
      ...(status === "FAILED" && stopped.code !== undefined && { code: stopped.code }),
      tasks: run.tasks.map(({ key }) => key as string),
      ...(parent !== undefined && { parent }),
    });
  }
  return runs;
}

/**
 * Removes a run's log for good, and its children's. Resolves to whether it had any. Throws `run_locked` if a live
 * runner has it. Pass `lock` if the engine was given one.
 */
export async function deleteRun(
  store: EventStore,
  sessionId: SessionId,
  { lock = store.runLock ?? processLock(store) }: { readonly lock?: RunLock } = {},
): Promise<boolean> {
  const lease = await lock.acquire(sessionId);
  if (!lease) throw new EngineError("run_locked", `${sessionId} is being driven. Pause or cancel it first.`);
  try {
    // Children go first, so that a crash leaves none that its parent's log does not name.
    for (const child of (await readFamily(store, sessionId)).children)
      await deleteRun(store, child, { lock });
    return await store.deleteSession(sessionId);
  } finally {
    await lease.release();
  }
}

/** A run, and every child that it has ever started. */
async function readFamily(
  store: EventStore,
  id: SessionId,
): Promise<{ run: RunState; children: Set<SessionId> }> {
  const children = new Set<SessionId>();
  const { run } = await readSnapshot(store, id, ({ payload }) => {
    if (payload.type === "correx.ChildStarted") children.add(childId(id, String(payload.name)));
  });
  return { run, children };
}
