import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import type { Agent, AgentSpec } from "@correx/agents";
import type { RunLock } from "@correx/engine";
import {
  type Clock,
  type EventPayload,
  type EventStore,
  type IdSource,
  type NewEvent,
  newEvent,
  type SessionFold,
  type SessionId,
  sessionId,
} from "@correx/events";
import type { SecretFilter } from "@correx/events/secrets";
import { createProcesses, type Processes } from "@correx/workspace";
import type { RunSpec } from "../core/contract/run-spec.js";
import { childName } from "../core/parallel/lane.js";
import type { RunState } from "../core/state/state.js";
import { clip } from "../core/text.js";
import { viewOf } from "../core/view.js";
import type { RunView } from "../core/view-types.js";
import { PipelineError, refused } from "../errors.js";
import type { RunGitOptions } from "../git/create-run-git.js";
import type { RunPaths } from "../handlers/pipeline-context.js";
import type { PipelineQueue } from "./pipeline.js";
import { worktreeIn } from "./worktree-place.js";

/** What every operation of a pipeline works with. */
export interface Parts {
  readonly store: EventStore;
  readonly lock: RunLock;
  readonly states: SessionFold<RunState | null>;
  readonly home: string;
  readonly directory: string;
  readonly queue: PipelineQueue | undefined;
  readonly env: NodeJS.ProcessEnv;
  readonly clock: Clock;
  readonly ids: IdSource;
  readonly actor: string | undefined;
  readonly createAgent: (spec: AgentSpec) => Agent;
}

/** A run as it stood at one event. */
export interface LoadedRun {
  readonly id: SessionId;
  readonly state: RunState;
  readonly sequence: number;
  /** The last of the runs that continue it. */
  readonly lastContinuation?: string;
}

export async function loadRun(parts: Parts, name: string): Promise<LoadedRun> {
  const { states } = parts;
  if (isRunId(name)) {
    const id = sessionId(name);
    const { state, sequence } = await states.load(id);
    if (state) {
      if (state.continuedBy === null) return { id, state, sequence };
      // A crash may have come between naming a continuation and logging it.
      const next = (await states.load(sessionId(state.continuedBy))).state;
      if (next?.spec.continues?.run !== id) return { id, state: { ...state, continuedBy: null }, sequence };
      const { lastContinuation = state.continuedBy } = await loadRun(parts, state.continuedBy);
      return { id, state, sequence, lastContinuation };
    }
  }
  throw unknownRun(name);
}

/** A run and those that it continues, the earliest first, as far back as the store has them. */
export async function chainOf({ states }: Parts, last: LoadedRun): Promise<LoadedRun[]> {
  const chain = [last];
  for (
    let name = last.state.spec.continues?.run;
    name !== undefined && !chain.some(({ id }) => id === name);
  ) {
    const id = sessionId(name);
    const { state, sequence } = await states.load(id);
    if (state) chain.unshift({ id, state, sequence });
    name = state?.spec.continues?.run;
  }
  return chain;
}

/** The state of a parallel step's current child; null if it has none. */
export async function childOf(
  { states }: Parts,
  { id, state }: LoadedRun,
  step: number,
): Promise<RunState | null> {
  return (await states.load(sessionId(`${id}/${childName(state, step)}`))).state;
}

/** Refuses a run whose branch is now another's. */
export function assertNotContinued({ id, lastContinuation: last }: LoadedRun): void {
  if (last === undefined) return;
  throw refused(
    `Run ${id} was continued by ${last}, which now has its branch, worktree and saved work. Name that run instead; \`correx status ${last}\` shows it.`,
  );
}

const LOCK_WAIT_MS = 60_000;
const LOCK_POLL_MS = 50;

/** Works with a finished run's lock held. Its runner lets go just after it logs the end, so this waits a little. */
export async function whileHolding<T>({ lock }: Parts, id: SessionId, work: () => Promise<T>): Promise<T> {
  for (let waitedMs = 0; waitedMs < LOCK_WAIT_MS; waitedMs += LOCK_POLL_MS) {
    const lease = await lock.acquire(id);
    if (lease) return work().finally(() => lease.release());
    await setTimeout(LOCK_POLL_MS);
  }
  throw refused(`Another process still holds run ${id}. Try again when it has ended.`);
}

export function unknownRun(name: string): PipelineError {
  return new PipelineError(
    "unknown_run",
    `There is no run "${clip(name, 80)}". \`correx list\` shows the runs.`,
  );
}

/** An id names a folder and part of a git ref, so it must be safe as both. */
export function isRunId(name: string): boolean {
  return /^[A-Za-z0-9][\w.-]{0,63}$/.test(name) && !/\.\.|\.$|\.lock$/.test(name);
}

export async function viewRun(parts: Parts, name: string): Promise<RunView> {
  // A runner logs its last event before it lets go, so asking first never shows a clean stop as a crash.
  const wasAlive = isRunId(name) && (await parts.lock.isHeld(sessionId(name)));
  const run = await loadRun(parts, name);
  const { status } = run.state.lifecycle;
  const going = status === "RUNNING" || status === "IDLE";
  return viewAt(parts, run, going && (wasAlive || (await parts.lock.isHeld(run.id))));
}

export function viewAt(parts: Parts, { id, state, sequence }: LoadedRun, runnerAlive: boolean): RunView {
  return viewOf(state, { id, sequence, runnerAlive, worktree: pathsOf(parts, id, state.spec).worktree });
}

export function runFolder({ home }: Parts, id: string): string {
  return join(home, "runs", id);
}

export function pathsOf(parts: Parts, id: string, { subdirectory, continues }: RunSpec): RunPaths {
  const root = runFolder(parts, id);
  const home = runFolder(parts, continues?.worktreeOf ?? id);
  const worktree = worktreeIn(home);
  return {
    root,
    worktree,
    ...(home !== root && { worktreeHome: home }),
    cwd: join(worktree, subdirectory),
    transcripts: join(root, "transcripts"),
    inputs: join(root, "inputs"),
  };
}

/** Processes that are on record as a run's own, or, with no id, that belong to no run. */
export function processesOf(parts: Parts, id?: string, secrets?: SecretFilter): Processes {
  return createProcesses({
    env: parts.env,
    hideSecrets: secrets && ((text) => secrets.hide(text)),
    recordDir: id === undefined ? undefined : recordDirOf(parts, id),
  });
}

/** What git's operations need to know of a run, outside its runner. */
export function gitOptionsOf(parts: Parts, runId: string, run: RunSpec): RunGitOptions {
  return { runId, run, paths: pathsOf(parts, runId, run), processes: processesOf(parts) };
}

/** The folder that records a run's child processes. */
export function recordDirOf(parts: Parts, id: string): string {
  return join(runFolder(parts, id), "processes");
}

export function eventFor({ clock, ids }: Parts, id: SessionId, payload: EventPayload): NewEvent {
  return newEvent(id, payload, { clock, ids });
}
