import { isDeepStrictEqual } from "node:util";
import type { CoreEvent, SessionId, StoredEvent } from "@correx/events";
import { readPages } from "@correx/events";
import { decide } from "./decide.js";
import type { Decision } from "./decision.js";
import type { EngineEvent } from "./engine-events.js";
import { sessionNotFound } from "./errors.js";
import { stageOf } from "./lifecycle.js";
import type { Parts } from "./parts.js";
import type { RunState } from "./run-state.js";
import { fold, initialSnapshot, type Snapshot } from "./snapshot.js";
import type { Workflow } from "./workflow.js";

/** Whether today's code makes a log's decisions. `checked` counts those that it makes alike. */
export type ReplayResult =
  | { readonly matches: true; readonly checked: number }
  | {
      readonly matches: false;
      readonly checked: number;
      /** The event that records the first decision that differs. */
      readonly sequence: number;
      readonly recorded: Decision;
      readonly decided: Decision;
    };

/** These lead up to a decision's last event, and were written after it was made. */
const STAGE_EVENTS = new Set(["StageCompleted", "StageFailed", "TransitionExecuted", "StageStarted"]);

/** Compares each recorded decision with the one that `workflow` makes on the same events: `Engine.replay`. */
export async function replay<State>(
  { store }: Parts,
  sessionId: SessionId,
  workflow: Workflow<State>,
): Promise<ReplayResult> {
  let snapshot = initialSnapshot(workflow);
  let basis = snapshot;
  let checked = 0;
  for await (const page of readPages(store, sessionId)) {
    for (const event of page) {
      const recorded = recordedDecision(event, snapshot.run);
      if (recorded) {
        const decided = decideAsLogged(workflow, basis);
        if (!isDeepStrictEqual(asJson(recorded), asJson(decided))) {
          return { matches: false, checked, sequence: event.sequence, recorded, decided };
        }
        checked += 1;
      }
      snapshot = fold(workflow, snapshot, event);
      if (!STAGE_EVENTS.has(event.payload.type)) basis = snapshot;
    }
  }
  if (snapshot.sequence === 0) throw sessionNotFound(sessionId);
  return { matches: true, checked };
}

function decideAsLogged<State>(workflow: Workflow<State>, basis: Snapshot<State>): Decision {
  const decision = decide(workflow, basis);
  if (decision.kind !== "perform" && decision.kind !== "wait") return decision;
  return { ...decision, stage: stageOf(decision, basis.run) };
}

/** Stops that a person or the store caused are not the workflow's decisions, and nor is anything before a claim. */
function recordedDecision(event: StoredEvent, run: RunState): Decision | undefined {
  if (run.claim === null) return undefined;
  const payload = event.payload as CoreEvent | EngineEvent;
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
