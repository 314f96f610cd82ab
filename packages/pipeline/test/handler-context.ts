import type { Note } from "@correx/engine";
import { type EventPayload, eventId, sessionId, stageId } from "@correx/events";
import { MemoryWorkspace, type ProcessResult, type ProcessSpec } from "@correx/workspace";
import { DEFAULT_POLICY, type RunSpec } from "../src/core/contract/run-spec.js";
import { createdRun } from "../src/core/state/initial.js";
import type { PipelineContext, RunPaths } from "../src/handlers/pipeline-context.js";
import type { RunGit } from "../src/handlers/run-git.js";

export function team(...chain: string[]): RunSpec["team"] {
  return {
    agents: Object.fromEntries(chain.map((name) => [name, { driver: "cmd" as const, command: [name] }])),
    chains: { plan: chain, develop: chain, review: chain, fix: chain, commit: chain, resolve: chain },
  };
}

export function check(run: string, when: "step" | "finish" = "step") {
  return { run, when, timeoutMs: 60_000 };
}

/** A small run with one agent, named "agent", and no checks. */
export function runSpec(changes: Partial<RunSpec> = {}): RunSpec {
  return {
    task: "Make the failing test pass",
    checklist: null,
    repository: "/repo",
    subdirectory: "",
    base: { commit: "base", ref: "refs/heads/main", remote: null },
    branch: "correx/run-1",
    setup: [],
    copy: [],
    checks: [],
    team: team("agent"),
    prompts: {},
    policy: DEFAULT_POLICY,
    budget: { maxCostUsd: null, maxTimeMs: null, until: null },
    notify: null,
    publish: null,
    actor: null,
    ...changes,
  };
}

/** The paths of a run whose folder is `root`. */
export function runPaths(root = "/run"): RunPaths {
  const worktree = `${root}/worktree`;
  return { root, worktree, cwd: worktree, transcripts: `${root}/transcripts`, inputs: `${root}/inputs` };
}

/** Processes that end at once as `script` says, by default with exit code 0. `started` lists them. */
export function scriptedProcesses(script: (spec: ProcessSpec) => Partial<ProcessResult> = () => ({})) {
  const started: ProcessSpec[] = [];
  const success = {
    ending: "exited",
    exitCode: 0,
    stdout: "",
    stderr: "",
    output: "",
    durationMs: 1,
  } as const;
  return {
    started,
    start(spec: ProcessSpec) {
      started.push(spec);
      return {
        write() {},
        closeInput() {},
        stop() {},
        result: Promise.resolve({ ...success, ...script(spec) }),
      };
    },
  };
}

type Overrides = Partial<Omit<PipelineContext, "run" | "git">> & {
  run?: Partial<RunSpec>;
  git?: Partial<RunGit>;
};

const QUIET_GIT: Partial<RunGit> = {
  lostSetupFiles: async () => null,
  checkEdits: async () => [],
  fetchBase: async (base) => ({ base, commits: [] }),
  flushNotices: async () => {},
  duringCall: (call) => call(),
};

const missing = (name: string) => () => {
  throw new Error(`The test gave no ${name}.`);
};

/**
 * A context on a `MemoryWorkspace`, with any part replaced. A git operation or an agent that the test did
 * not give throws. `emitted` holds what the handler emitted; `addNote` and `abort` act in mid-effect.
 */
export function handlerContext({ run, git = {}, ...overrides }: Overrides = {}) {
  const controller = new AbortController();
  const listeners = new Set<(note: Note) => void>();
  const emitted: EventPayload[] = [];
  let transcripts = 0;
  const ctx: PipelineContext = {
    sessionId: sessionId("run-1"),
    stageId: stageId("step-1/develop"),
    attemptId: eventId("attempt-1"),
    signal: controller.signal,
    notes: [],
    onNote(listener) {
      listeners.add(listener);
      return () => void listeners.delete(listener);
    },
    emit: async (...events) => void emitted.push(...events),
    run: runSpec(run),
    state: createdRun({ spec: runSpec(run) }, "2030-01-01T00:00:00Z"),
    paths: runPaths(),
    workspace: new MemoryWorkspace(),
    transcripts: new MemoryWorkspace(),
    exclusively: (work) => work(),
    git: new Proxy({ ...QUIET_GIT, ...git } as RunGit, {
      get: (target, name) => Reflect.get(target, name)?.bind(target) ?? missing(`git.${String(name)}`),
    }),
    processes: scriptedProcesses(),
    environment: async () => ({ env: {}, ci: {}, removed: [] }),
    agent: missing("agent"),
    transcriptName: (label) => `${++transcripts}-${label}.log`,
    onActivity() {},
    report: async () => "# Report\n",
    ...overrides,
  };
  return Object.assign(ctx, {
    emitted,
    addNote(note: Note) {
      for (const listener of listeners) listener(note);
    },
    abort: (reason?: unknown) => controller.abort(reason),
  });
}
