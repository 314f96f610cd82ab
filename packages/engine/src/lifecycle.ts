import { type StageId, stageId } from "@correx/events";
import { orchestrate } from "./decide.js";
import { type Decision, fail, goesOn } from "./decision.js";
import type { Draft } from "./draft.js";
import type { AbortCode } from "./errors.js";
import { canStop, isFinished, type RunState } from "./run-state.js";
import { clip, messageOf } from "./thrown.js";
import type { StageReport, Workflow } from "./workflow.js";

const DEFAULT_STAGE = "main";
const MAX_STAGE_REASON_LENGTH = 500;

/** The stage in which a decision to perform or wait takes place. */
export function stageOf(decision: Decision, run: RunState): StageId {
  return stageId(("stage" in decision ? decision.stage : undefined) ?? run.lastStage ?? DEFAULT_STAGE);
}

/** Adds `WorkflowStarted`, unless the log has it, in the stage that the first decision names. */
export function writeStart<State>(draft: Draft<State>, workflow: Workflow<State>): void {
  const { snapshot } = draft;
  if (snapshot.run.started) return;
  draft.add({
    type: "WorkflowStarted",
    startStageId: stageOf(orchestrate(workflow).decide(snapshot), snapshot.run),
  });
}

/** The cancel or pause that has been asked for and not yet acted on. */
export function requestedStop(run: RunState): { code: "cancelled" | "paused"; reason: string } | undefined {
  const { cancelRequest, pauseRequest } = run;
  if ((!cancelRequest && !pauseRequest) || isFinished(run)) return undefined;
  return cancelRequest
    ? { code: "cancelled", reason: clip(cancelRequest.reason ?? "Cancelled on request.") }
    : { code: "paused", reason: clip(pauseRequest?.reason ?? "Paused on request.") };
}

/** Says whether a cancel or pause is pending, and acts on it if the run can stop now. */
export function writeRequestedStop<State>(draft: Draft<State>): boolean {
  const { run } = draft.snapshot;
  const asked = requestedStop(run);
  if (!asked || !canStop(run, asked.code)) return asked !== undefined;
  if (asked.code === "cancelled") writeFailure(draft, asked.reason, "cancelled");
  else draft.add({ type: "OrchestrationPaused", reason: asked.reason });
  return true;
}

/**
 * Adds the events that record a decision: the end of one stage, the start of another, and the intent.
 * If it is to stop and the run cannot yet, nothing is added, and the kind of stop is returned.
 */
export function writeDecision<State>(
  draft: Draft<State>,
  workflow: Workflow<State>,
  decision: Decision,
): AbortCode | undefined {
  const { run, state } = draft.snapshot;
  const stop = stopOf(decision);
  if (stop && !canStop(run, stop)) return stop;
  if (decision.kind === "pause") {
    draft.add({ type: "OrchestrationPaused", reason: decision.reason });
    return undefined;
  }
  const stage = goesOn(decision) ? stageOf(decision, run) : null;
  const leaving = run.openStage === stage ? null : run.openStage;
  let report: StageReport | undefined;
  try {
    if (leaving !== null) report = workflow.reportStage?.(state, leaving);
  } catch (error) {
    const failure = fail(`The workflow's reportStage threw: ${messageOf(error)}`, {
      code: "invalid_decision",
    });
    return writeDecision(
      draft,
      { ...workflow, reportStage: undefined },
      decision.kind === "fail" ? decision : failure,
    );
  }
  const { summary, failure }: { summary?: string; failure?: string } = report ?? {};
  if (decision.kind === "fail") {
    writeFailure(draft, decision.reason, decision.code, failure);
    return undefined;
  }
  if (leaving !== null && failure !== undefined)
    draft.add({ type: "StageFailed", stageId: leaving, reason: failure });
  else if (leaving !== null)
    draft.add({ type: "StageCompleted", stageId: leaving, ...(summary !== undefined && { summary }) });
  if (stage !== null) enter(draft, stage);
  writeIntent(draft, decision);
  return undefined;
}

function stopOf(decision: Decision): AbortCode | undefined {
  if (decision.kind === "fail") return decision.code === "cancelled" ? "cancelled" : "failed";
  if (decision.kind === "pause") return "paused";
  return decision.kind === "complete" ? "completed" : undefined;
}

/** Fails the open stage, if there is one, and then the run. */
function writeFailure<State>(draft: Draft<State>, reason: string, code?: string, stageReason?: string): void {
  const { openStage } = draft.snapshot.run;
  if (openStage !== null) {
    // A stage's reason is shown to a model, and an error's later lines are often a tool's output.
    const firstLine = clip(reason.trim().split("\n", 1).join(""), MAX_STAGE_REASON_LENGTH);
    draft.add({ type: "StageFailed", stageId: openStage, reason: stageReason ?? firstLine });
  }
  draft.add({ type: "WorkflowFailed", reason, ...(code !== undefined && { code }) });
}

function enter<State>(draft: Draft<State>, stage: StageId): void {
  const { currentStage, lastStage, openStage } = draft.snapshot.run;
  if (currentStage !== stage) {
    draft.add({
      type: "TransitionExecuted",
      fromStageId: lastStage === stage ? null : lastStage,
      toStageId: stage,
    });
  }
  if (openStage !== stage) draft.add({ type: "StageStarted", stageId: stage });
}

function writeIntent<State>(draft: Draft<State>, decision: Decision): void {
  if (decision.kind === "perform") draft.add({ type: "EffectStarted", effect: decision.effect });
  if (decision.kind === "complete") draft.add({ type: "WorkflowCompleted" });
  if (decision.kind !== "wait") return;
  const { until, reason } = decision;
  const { wait } = draft.snapshot.run;
  const alreadyLogged =
    wait?.until === until && wait.reason === reason && draft.events.at(-1)?.payload.type !== "StageStarted";
  if (!alreadyLogged) draft.add({ type: "WaitStarted", until, ...(reason !== undefined && { reason }) });
}
