import type { EventPayload } from "@correx/events";
import { eventId, sessionId } from "@correx/events";
import { deepFreeze } from "@correx/testing";
import type { CallAgent, PipelineEffect } from "../src/core/contract/effects.js";
import type { NoteVerdict, ReviewIssue, Role, WorkResult } from "../src/core/contract/results.js";
import { DEFAULT_POLICY, type Policy, type RunSpec } from "../src/core/contract/run-spec.js";
import { progressLine } from "../src/core/narration/progress-line.js";
import { pipelineWorkflow } from "../src/core/orchestrator.js";
import { ReportBuilder } from "../src/core/report/build-report.js";
import type { RunState } from "../src/core/state/state.js";
import { viewOf } from "../src/core/view.js";
import { runSpec } from "./handler-context.js";

export { check, team } from "./handler-context.js";

export const START = Date.parse("2030-01-01T00:00:00Z");
export const MINUTE = 60_000;

const NO_USAGE = { inputTokens: null, outputTokens: null, costUsd: null };

type Given = Partial<Omit<RunSpec, "policy">> & { policy?: Partial<Policy> };

/** Given a run that has just been claimed. */
export function givenRun({ policy, ...spec }: Given = {}) {
  return new Story(runSpec({ ...spec, policy: { ...DEFAULT_POLICY, ...policy } }));
}

/** Given a run whose checks passed before any work, and whose planner gave these steps. */
export function givenPlanned(spec: Given = {}, titles = ["One"]) {
  const story = givenRun(spec);
  for (const _ of spec.checks ?? []) story.checked("passed");
  return story.planned(titles);
}

/**
 * Tells a run to the pure core, event by event, with no I/O and every state frozen. Each method requires the
 * core to have decided on its effect, and gives that effect's result. The worktree's upkeep is answered by itself.
 */
export class Story {
  state = null as unknown as RunState;
  now = START;
  /** The files in the imagined worktree. */
  files = "tree-0";
  /** Checks fail on their last good commit too. */
  down = false;
  readonly performed: PipelineEffect[] = [];
  readonly lines: string[] = [];
  readonly stages: string[] = [];
  #sequence = 0;
  #commits = 0;
  readonly #report = new ReportBuilder();

  constructor(spec: RunSpec) {
    this.log({ type: "RunCreated", spec });
    this.log(
      { type: "RunClaimed", epoch: 1, host: "host", pid: 1 },
      { type: "WorkflowStarted", startStageId: "prepare" },
    );
  }

  get view() {
    return viewOf(this.state, {
      id: "run-1",
      sequence: this.#sequence,
      worktree: "/worktree",
      runnerAlive: true,
    });
  }

  get report() {
    const report = this.#report.build("run-1");
    if (!report) throw new Error("No report");
    return report;
  }

  /** The next decision that is not upkeep. */
  get next() {
    for (;;) {
      const decision = pipelineWorkflow.next(this.state);
      const result = decision.kind === "perform" && this.#upkeep(decision.effect);
      if (!result) return decision;
      this.begin(decision).end(result);
    }
  }

  /** The next effect, which must be of this type. */
  effect<Type extends PipelineEffect["type"]>(type: Type) {
    const decision = this.next;
    if (decision.kind !== "perform" || decision.effect.type !== type) {
      throw new Error(`Expected ${type}, but the core decided ${JSON.stringify(decision)}`);
    }
    return decision.effect as Extract<PipelineEffect, { type: Type }>;
  }

  /** The next call, which must be in this role. */
  call<R extends Role>(role: R) {
    const call = this.effect("CallAgent");
    if (call.brief.role !== role)
      throw new Error(`Expected a ${role} call, but the core decided ${JSON.stringify(call)}`);
    return call as CallAgent & { brief: { role: R } };
  }

  log(...payloads: EventPayload[]) {
    for (const payload of payloads) {
      const sequence = ++this.#sequence;
      const metadata = {
        eventId: eventId(typeof payload.id === "string" ? payload.id : `event-${sequence}`),
        sessionId: sessionId("run-1"),
        timestamp: new Date(this.now).toISOString(),
        schemaVersion: 1,
        causationId: null,
        correlationId: null,
      };
      const event = deepFreeze({ metadata, payload, sequence, position: sequence });
      this.state = deepFreeze(pipelineWorkflow.reduce(this.state, event)) as RunState;
      this.#report.add(event);
      const line = progressLine(event, this.view);
      if (line) this.lines.push(line);
    }
    return this;
  }

  begin(decision = this.next) {
    if (decision.kind !== "perform")
      throw new Error(`Expected an effect, but the core decided ${JSON.stringify(decision)}`);
    const from = this.state.lifecycle.stage;
    if (decision.stage && decision.stage !== from) {
      const report = this.state.stageReport;
      this.stages.push(
        `${from}: ${report && "failure" in report ? `FAILED ${report.failure}` : (report?.summary ?? "")}`,
      );
      this.log(
        { type: "StageCompleted", stageId: from },
        { type: "TransitionExecuted", fromStageId: from, toStageId: decision.stage },
      );
    }
    this.performed.push(decision.effect);
    return this.log({ type: "EffectStarted", effect: decision.effect });
  }

  end(...events: EventPayload[]) {
    return this.log(...events, { type: "EffectCompleted" });
  }

  /** Gives the result of the effect in flight, or of the next one, which must be of this type. */
  gives<Type extends PipelineEffect["type"]>(
    type: Type,
    result: (effect: Extract<PipelineEffect, { type: Type }>) => EventPayload,
  ) {
    if (!this.state.running) {
      this.effect(type);
      this.begin();
    }
    const effect = this.state.running?.effect;
    if (effect?.type !== type) throw new Error(`Expected ${type} in flight, not ${effect?.type}`);
    return this.end(result(effect as Extract<PipelineEffect, { type: Type }>));
  }

  answered(
    role: Role,
    value: object | ((call: CallAgent) => object),
    more: { costUsd?: number; conversation?: string } = {},
  ) {
    return this.gives("CallAgent", (call) => {
      if (call.brief.role !== role) throw new Error(`Expected a ${role} call, not ${call.brief.role}`);
      const result = { role, value: typeof value === "function" ? value(call) : value };
      const usage = { ...NO_USAGE, costUsd: more.costUsd ?? null };
      return {
        type: "InvocationSucceeded",
        agent: call.agent,
        result,
        usage,
        conversation: more.conversation,
        transcript: "t.log",
      };
    });
  }

  planned(titles: string[]) {
    return this.answered("plan", { summary: "A plan.", steps: titles.map((title) => ({ title })) });
  }

  /** An editing call leaves `files` in the worktree. */
  worked(
    role: "develop" | "fix" | "resolve",
    files: string,
    result: Partial<WorkResult> & { costUsd?: number; conversation?: string } = {},
  ) {
    const { costUsd, conversation, ...value } = result;
    const commit = role === "develop" ? { subject: `Make ${files}` } : undefined;
    this.answered(
      role,
      { status: "completed", summary: `Made ${files}.`, commit, ...value },
      { costUsd, conversation },
    );
    this.files = files;
    return this;
  }

  /** A review that finds every note followed, unless `verdicts` says otherwise. */
  reviewed({
    issues = [],
    verdicts = {},
  }: {
    issues?: ReviewIssue[];
    verdicts?: Record<string, NoteVerdict["verdict"]>;
  } = {}) {
    return this.answered("review", ({ noteIds }) => ({
      summary: "Read it.",
      issues,
      notes: noteIds.map((id) => ({ id, verdict: verdicts[id] ?? "followed", evidence: `Saw ${id}.` })),
    }));
  }

  failed(kind: string, more: object = {}) {
    return this.gives("CallAgent", ({ agent, brief }) => ({
      type: "InvocationFailed",
      agent,
      role: brief.role,
      kind,
      message: `${agent}: ${kind}`,
      retriable: true,
      usage: NO_USAGE,
      transcript: "t.log",
      ...more,
    }));
  }

  checked(outcome: "passed" | "failed" | "timeout" | "unstartable") {
    const output = outcome === "passed" ? "" : "expected 1, got 2";
    return this.gives("RunCheck", ({ index, tree }) => ({
      type: "CheckFinished",
      index,
      tree,
      outcome,
      output,
      transcript: "t.log",
    }));
  }

  /** A check fails, and again when it is run once more. */
  failedTwice() {
    return this.checked("failed").checked("failed");
  }

  /** `tree` is what a hook makes of the files. */
  committed(tree?: string) {
    return this.gives("CreateCommit", (effect) => {
      this.files = tree ?? effect.tree;
      const { step, message } = effect;
      return {
        type: "CommitCreated",
        step,
        commit: `commit-${++this.#commits}`,
        tree: this.files,
        subject: message.subject,
      };
    });
  }

  /** A step is developed into `files`, approved and committed. */
  stepDone(files: string) {
    return this.worked("develop", files).reviewed().committed();
  }

  parked() {
    return this.gives("ParkStep", ({ step, cause, reason }) => ({
      type: "StepParked",
      step,
      cause,
      reason,
      ref: `parked/${step}`,
    }));
  }

  baseUnmoved() {
    return this.gives("FetchBase", ({ base }) => ({ type: "BaseFetched", base, commits: [] }));
  }

  /** Sits out the wait that the core has decided on, and returns how long that was. */
  waited() {
    const decision = this.next;
    if (decision.kind !== "wait")
      throw new Error(`Expected a wait, but the core decided ${JSON.stringify(decision)}`);
    this.log({ type: "WaitStarted", until: decision.until, reason: decision.reason });
    const ms = Date.parse(decision.until) - this.now;
    this.later(ms).log({ type: "WaitEnded" });
    return ms;
  }

  later(ms: number) {
    this.now += ms;
    return this;
  }

  note(id: string, more: { step?: number; original?: string } = {}) {
    return this.log({
      type: "SteeringNoteAdded",
      id,
      sessionId: "run-1",
      content: `Heed ${id}`,
      stageId: null,
      ...more,
    });
  }

  withdraw(noteId: string) {
    return this.log({ type: "SteeringNoteWithdrawn", noteId });
  }

  paused() {
    if (this.state.running) this.log({ type: "EffectInterrupted", effectType: "", cause: "stopped" });
    return this.log({ type: "OrchestrationPaused", reason: "Paused." });
  }

  resumed(...before: EventPayload[]) {
    return this.log(
      ...before,
      { type: "RunClaimed", epoch: 2, host: "host", pid: 2 },
      { type: "OrchestrationResumed" },
    );
  }

  /** The runner dies and another takes over. */
  crashed() {
    this.log({ type: "RunClaimed", epoch: 2, host: "host", pid: 2 });
    return this.state.running
      ? this.log({ type: "EffectInterrupted", effectType: "", cause: "crash" })
      : this;
  }

  #upkeep(effect: PipelineEffect): EventPayload | undefined {
    switch (effect.type) {
      case "OpenWorktree": {
        const base = { commit: "base", head: "base", headTree: "tree-0", tree: "tree-0", detached: false };
        const built = effect.worktreeId === null ? (effect.checkpoint ?? base) : null;
        this.files = built?.tree ?? this.files;
        return { type: "WorktreeOpened", worktreeId: "worktree", built, warnings: [] };
      }
      case "SaveCheckpoint": {
        const checkpoint = {
          ...this.state.worktree.checkpoint,
          commit: `checkpoint-${this.files}`,
          tree: this.files,
        };
        return { type: "CheckpointSaved", checkpoint, dirtySubmodules: [] };
      }
      case "RestoreCheckpoint":
        this.files = effect.checkpoint.tree;
        return { type: "CheckpointRestored" };
      case "ProbeCheck": {
        const output = this.down ? "connection refused" : "";
        return {
          type: "correx.CheckProbed",
          index: effect.index,
          passed: !this.down,
          output,
          transcript: "t.log",
        };
      }
      case "ReleaseWorktree":
        return { type: "WorktreeReleased" };
      default:
        return undefined;
    }
  }
}
