import type { SessionId, SessionSummary } from "@correx/events";
import { DiskWorkspace } from "@correx/workspace";
import { summaryOf } from "../core/view.js";
import type { RunSummary } from "../core/view-types.js";
import { isRunId, type Parts } from "./parts.js";

/** Summaries by the state of each log, so that a list folds only the runs that have changed. It may be deleted at any time. */
const CACHE_FILE = "cache/run-summaries-3.json";

/** `Pipeline.list`. */
export async function listRuns(parts: Parts): Promise<RunSummary[]> {
  const files = new DiskWorkspace(parts.home);
  const [sessions, cached] = await Promise.all([parts.store.listSessions(), readCache(files)]);
  const fresh = new Map<string, RunSummary | null>();
  const runs: RunSummary[] = [];
  for (const session of sessions.toReversed()) {
    const key = keyOf(session);
    const summary = cached.has(key) ? cached.get(key) : await summarise(parts, session);
    fresh.set(key, summary ?? null);
    if (summary) runs.push(await withRunner(parts, session.sessionId, summary, session.lastSequence));
  }
  if (fresh.size !== cached.size || [...fresh.keys()].some((key) => !cached.has(key))) {
    await files.write(CACHE_FILE, JSON.stringify([...fresh])).catch(() => {});
  }
  return runs;
}

/** Adds to a summary of the log up to `sequence` whether the run has a runner. */
async function withRunner(
  parts: Parts,
  id: SessionId,
  summary: RunSummary,
  sequence: number,
): Promise<RunSummary> {
  if (summary.status !== "RUNNING" && summary.status !== "IDLE") return summary;
  if (await parts.lock.isHeld(id)) return { ...summary, runnerAlive: true, queued: false };
  // A runner logs its last event before it lets go, so a log that has grown since may hold a clean stop.
  if ((await parts.store.read(id, { afterSequence: sequence, limit: 1 })).length === 0) return summary;
  const now = await parts.states.load(id);
  return now.state ? withRunner(parts, id, summaryOf(now.state, id, false), now.sequence) : summary;
}

function keyOf({ sessionId, lastSequence, createdAt, updatedAt }: SessionSummary): string {
  return `${sessionId} ${lastSequence} ${createdAt} ${updatedAt}`;
}

async function summarise({ states }: Parts, { sessionId }: SessionSummary): Promise<RunSummary | null> {
  const state = isRunId(sessionId) ? (await states.load(sessionId)).state : null;
  return state && summaryOf(state, sessionId, false);
}

async function readCache(files: DiskWorkspace): Promise<Map<string, RunSummary | null>> {
  try {
    return new Map(JSON.parse(await files.read(CACHE_FILE)));
  } catch {
    return new Map();
  }
}
