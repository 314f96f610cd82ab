import { isDeepStrictEqual } from "node:util";
import { readPages, type SessionId } from "@correx/events";
import { orchestrate } from "./decide.js";
import { type Decision, goesOn, idle } from "./decision.js";
import { checkName, sessionNotFound } from "./errors.js";
import { stageOf } from "./lifecycle.js";
import type { Parts } from "./parts.js";
import type { RunPayload, RunState } from "./run-state.js";
import { fold, initialSnapshot, type Snapshot } from "./snapshot.js";
import type { Task, Workflow } from "./workflow.js";

/** Whether today's code makes a log's decisions. `checked` counts those that it makes alike. */
export type ReplayResult =
  | { readonly matches: true; readonly checked: number }
  | {
      readonly matches: false;
      readonly checked: number;
      /** The event that records the first decision that differs. */
      readonly sequence: number;
      /** A task's start shows as a decision to perform, with its key as `task`. The lack of one shows as `idle()`. */
      readonly recorded: Decision & { readonly task?: string };
      readonly decided: Decision & { readonly task?: string };
    };

/** These lead up to a decision's last event, and were written after it was made. */
const STAGE_EVENTS = new Set(["StageCompleted", "StageFailed", "TransitionExecuted", "StageStarted"]);

/** Compares each recorded decision with the one that `workflow` makes on the same events: `Engine.replay`. */
export async function replay<State>(
  { store }: Parts,
  sessionId: SessionId,
  workflow: Workflow<State>,
): Promise<ReplayResult> {
  const { decide, planTasks } = orchestrate(workflow);
  const startsAfter = (snapshot: Snapshot<State>) => {
    const plan = workflow.tasks && planTasks(snapshot);
    return plan && "start" in plan ? [...plan.start] : [];
  };
  let snapshot = initialSnapshot(workflow);
  let basis = snapshot;
  /** The tasks that today's code would still start in this transaction. */
  let starts: Task[] = [];
  let checked = 0;
  for await (const page of readPages(store, sessionId)) {
    for (const event of page) {
      const payload = event.payload as RunPayload;
      if (payload.type === "correx.WorkflowNamed") checkName(sessionId, payload, workflow);
      if (payload.type === "SessionForked") starts = [];
      const started =
        payload.type === "correx.TaskStarted" ? ([payload.key, payload.effect] as const) : undefined;
      if (started && starts.length === 0) starts = startsAfter(snapshot);
      const isStart = started !== undefined || starts.length > 0;
      const recorded = isStart ? asDecision(started) : recordedDecision(payload, snapshot.run);
      if (recorded) {
        const decided = isStart ? asDecision(starts.shift()) : asLogged(decide(basis), basis.run);
        if (!isDeepStrictEqual(asJson(recorded), asJson(decided))) {
          return { matches: false, checked, sequence: event.sequence, recorded, decided };
        }
        checked += 1;
      }
      snapshot = fold(workflow, snapshot, event);
      if (recorded && !isStart && goesOn(recorded)) starts = startsAfter(snapshot);
      if (!STAGE_EVENTS.has(payload.type)) basis = snapshot;
    }
  }
  if (snapshot.sequence === 0) throw sessionNotFound(sessionId);
  return { matches: true, checked };
}

function asDecision(task: Task | undefined): Decision & { readonly task?: string } {
  return task ? { kind: "perform", effect: task[1], task: task[0] } : idle();
}

function asLogged(decision: Decision, run: RunState): Decision {
  return goesOn(decision) ? { ...decision, stage: stageOf(decision, run) } : decision;
}

/** Stops that a person or the store caused are not the workflow's decisions, and nor is anything before a claim. */
function recordedDecision(payload: RunPayload, run: RunState): Decision | undefined {
  if (run.claim === null) return undefined;
  const stage = run.openStage ?? undefined;
  switch (payload.type) {
    case "EffectStarted":
      return { kind: "perform", effect: payload.effect, stage };
    case "WaitStarted":
      return { kind: "wait", until: payload.until, reason: payload.reason, stage };
    case "OrchestrationPaused":
      return run.pauseRequest ? undefined : { kind: "pause", reason: payload.reason ?? "" };
    case "WorkflowFailed":
      if (run.cancelRequest || payload.code === "invalid_decision") return undefined;
      return { kind: "fail", reason: payload.reason, code: payload.code };
    case "WorkflowCompleted":
      return { kind: "complete" };
    default:
      return undefined;
  }
}

/** A decision as the log would hold it. One that is not JSON equals none that was stored. */
function asJson(decision: Decision): unknown {
  try {
    return JSON.parse(JSON.stringify(decision));
  } catch {
    return undefined;
  }
}
