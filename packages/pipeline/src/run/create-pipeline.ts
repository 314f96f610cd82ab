import { resolve } from "node:path";
import { type Agent, type AgentSpec, createAgent } from "@correx/agents";
import type { RunLock } from "@correx/engine";
import {
  type Clock,
  createSessionFold,
  type EventStore,
  type IdSource,
  randomIds,
  systemClock,
} from "@correx/events";
import { reduceRun } from "../core/reducer.js";
import type { RunState } from "../core/state/state.js";
import { invalid } from "../errors.js";
import { readActivity } from "./activity-file.js";
import { addNote, addStep, skipStep, withdrawNote } from "./change-run.js";
import { listRuns } from "./list-runs.js";
import { loadRun, type Parts, processesOf, runFolder, viewRun } from "./parts.js";
import type { Pipeline, PipelineQueue } from "./pipeline.js";
import { runHistory, watchRun } from "./watch-run.js";

/** What a pipeline is made of. */
export interface PipelineOptions {
  /** Open it with `{ events: [...engineEvents, ...pipelineEvents] }`. */
  readonly store: EventStore;
  /** The folder for worktrees and transcripts. */
  readonly home: string;
  /** What git, agents and checks inherit; by default this process's environment. */
  readonly env?: NodeJS.ProcessEnv;
  /** Who this pipeline's events say they are from. */
  readonly actor?: string;
  /** Needed to queue a run, and to resume a queued one. */
  readonly queue?: PipelineQueue;
  /** Where `diff`, `land` and `fork` look for a clone of a queued run's remote; by default this process's folder. */
  readonly directory?: string;
  /** By default the store's own. */
  readonly lock?: RunLock;
  readonly clock?: Clock;
  readonly ids?: IdSource;
  /** Makes the driver for an agent; give your own to add a driver. */
  readonly createAgent?: (spec: AgentSpec) => Agent;
}

/** The coding workflow on a store. What changes files is loaded on first use, so looking at runs starts quickly. */
export function createPipeline(options: PipelineOptions): Required<Pipeline> {
  const {
    store,
    actor,
    env = process.env,
    clock = systemClock,
    ids = randomIds,
    lock = store.runLock,
  } = options;
  if (!lock) throw invalid("This store has no runLock of its own. Pass createPipeline a `lock`.");
  const states = createSessionFold<RunState | null>({
    store,
    initial: () => null,
    fold: (state, events) => events.reduce(reduceRun, state),
  });
  const parts: Parts = {
    store,
    lock,
    states,
    env,
    clock,
    ids,
    actor,
    home: resolve(options.home),
    directory: options.directory ?? ".",
    queue: options.queue,
    createAgent: options.createAgent ?? createAgent,
  };
  return {
    create: async (request) => (await import("./create-run.js")).createRun(parts, request),
    drive: async (id, how) => (await import("./drive-run.js")).driveOrRequeue(parts, id, how),
    worker: async (repositories, how) =>
      (await import("./open-worker.js")).openWorker(parts, repositories, how?.signal),
    pause: async (id, how) => (await import("./stop-run.js")).pauseRun(parts, id, how),
    cancel: async (id, how) => (await import("./stop-run.js")).cancelRun(parts, id, how),
    skip: (id, step) => skipStep(parts, id, step),
    add: (id, title, how) => addStep(parts, id, title, how),
    plan: async (id) => (await import("./change-plan.js")).planOf(parts, id),
    editPlan: async (id, text) => (await import("./change-plan.js")).editPlan(parts, id, text),
    approve: async (id) => (await import("./change-plan.js")).approvePlan(parts, id),
    retry: async (id, step, how) => (await import("./change-plan.js")).retryStep(parts, id, step, how),
    undo: async (id, step, how) => (await import("./change-plan.js")).undoStep(parts, id, step, how),
    continue: async (id, request) => (await import("./continue-run.js")).continueRun(parts, id, request),
    steer: (id, text, how) => addNote(parts, id, text, how),
    withdraw: (id, noteId) => withdrawNote(parts, id, noteId),
    view: (id) => viewRun(parts, id),
    watch: (id, { signal }) => watchRun(parts, id, signal),
    history: (id, how) => runHistory(parts, id, how?.follow),
    list: () => listRuns(parts),
    report: async (id) => (await import("./report-run.js")).reportRun(parts, id),
    steps: async (id, how) => (await import("./look-into-run.js")).stepHistories(parts, id, how),
    file: async (id, path) => (await import("./look-into-run.js")).readFile(parts, id, path),
    async *activity(id, how) {
      yield* readActivity(runFolder(parts, (await loadRun(parts, id)).id), how?.follow);
    },
    async secrets(id) {
      const { spec } = (await loadRun(parts, id)).state;
      return (await import("./hide-secrets.js")).secretsOf(parts.env, spec, processesOf(parts));
    },
    async *diff(id, how) {
      yield* (await import("./look-into-run.js")).diff(parts, id, how);
    },
    land: async (id, how) => (await import("./collect-run.js")).land(parts, id, how),
    publish: async (id, how) => (await import("./publish-run.js")).publishRun(parts, id, how?.draft),
    clean: async (how) => (await import("./collect-run.js")).clean(parts, how),
    replay: async (id) => (await import("./replay-run.js")).replayRun(parts, id),
    fork: async (id, how) => (await import("./fork-run.js")).forkRun(parts, id, how),
  };
}
