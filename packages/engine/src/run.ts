import type { SessionId } from "@correx/events";
import { PARENT } from "./children.js";
import { checkWhole } from "./copy-mark.js";
import { orchestrate } from "./decide.js";
import { isIdle } from "./decision.js";
import { Driver } from "./drive.js";
import type { HandBack, HandedBack, RunOptions, RunOutcome } from "./engine.js";
import { checkName, EngineError } from "./errors.js";
import type { EffectHandler } from "./handler.js";
import { Journal } from "./journal.js";
import { requestedStop, writeRequestedStop, writeStart } from "./lifecycle.js";
import { acquire, asOwner, awaitLock } from "./ownership.js";
import type { Parts } from "./parts.js";
import { isWrittenByEngine } from "./reported-events.js";
import { isFinished, isStopped, type RunState } from "./run-state.js";
import type { Snapshot } from "./snapshot.js";
import { finishRequestedStop } from "./stop.js";
import { callSafely } from "./thrown.js";
import { checkWorkflow, type Workflow } from "./workflow.js";

type Options<State> = RunOptions<State, object> & {
  readonly handBack?: HandBack;
  readonly [PARENT]?: SessionId;
};

/** Claims a session and drives it: `Engine.run`. */
export async function run<State>(
  parts: Parts,
  sessionId: SessionId,
  workflow: Workflow<State>,
  handler: EffectHandler,
  options: Options<State> = {},
): Promise<RunOutcome<State> | HandedBack<State>> {
  checkWorkflow(workflow);
  checkArguments(handler, options);
  const { onEvent, input, signal, resume = true, [PARENT]: parent } = options;
  const journal = new Journal(parts, sessionId, workflow);
  await journal.catchUp();
  checkWhole(sessionId, journal.snapshot);
  checkName(sessionId, journal.snapshot.run, workflow);
  if (staysStopped(journal.snapshot.run, !resume)) return outcomeOf(journal.snapshot, parts);
  if (onEvent) journal.listen((event) => callSafely(() => onEvent(event, journal.snapshot.state)));

  let lease = await (parent === undefined ? acquire(parts, journal) : awaitLock(parts, sessionId, signal));
  for (let heedsPause = !resume; ; heedsPause = true) {
    const driver = new Driver(parts, journal, workflow, { ...options, handler, parent });
    await asOwner(parts, journal, lease, async (writeClaim) => {
      await journal.commit((draft) => {
        const before = draft.snapshot.run;
        checkName(sessionId, before, workflow);
        if (staysStopped(before, heedsPause)) return;
        writeClaim(draft);
        const { name } = workflow;
        if (name !== undefined && before.name === undefined)
          draft.add({ type: "correx.WorkflowNamed", name });
        if (input !== undefined && !before.started) draft.add(input);
        if (heedsPause && before.pauseRequest) draft.add({ ...before.pauseRequest, type: "PauseRequested" });
        if (input !== undefined) writeStart(draft, workflow);
        if (writeRequestedStop(draft)) return;
        if (isStopped(before)) draft.add({ type: "OrchestrationResumed" });
        writeStart(draft, workflow);
      });
      await finishRequestedStop(parts, journal);
      if (!isStopped(journal.snapshot.run)) await driver.drive();
    });
    if (isStopped(journal.snapshot.run)) return outcomeOf(journal.snapshot, parts);
    // Whoever appended just now found the lock taken, and counts on this owner to act on it.
    const { epoch } = journal.snapshot.run;
    await journal.catchUp();
    const { snapshot } = journal;
    const wait =
      snapshot.sequence === driver.decidedAt ? snapshot.run.wait : standingWait(snapshot, workflow);
    const isTakenOver = journal.halted.aborted || snapshot.run.epoch > epoch;
    const again = !wait && !signal?.aborted && !isTakenOver && (await parts.lock.acquire(sessionId));
    if (!again) return outcomeOf(snapshot, parts, wait);
    lease = again;
  }
}

function staysStopped(run: RunState, heedsPause: boolean): boolean {
  return isFinished(run) || (heedsPause && isStopped(run) && !run.cancelRequest);
}

function checkArguments(handler: EffectHandler, { input }: Pick<Options<unknown>, "input">): void {
  if (typeof handler?.execute !== "function") {
    throw new EngineError(
      "invalid_argument",
      "A handler is an object with execute(effect, ctx). Pass it after the workflow.",
    );
  }
  if (input !== undefined && (typeof input?.type !== "string" || isWrittenByEngine(input.type))) {
    throw new EngineError(
      "invalid_argument",
      "A run's input is an event of your own, which the reducer gets first. Make it with its definition's create().",
    );
  }
}

/** The logged wait, if the workflow would do nothing before its deadline. */
function standingWait<State>(snapshot: Snapshot<State>, workflow: Workflow<State>): RunState["wait"] {
  const { run } = snapshot;
  if (run.wait === null || requestedStop(run)) return null;
  const { decide, planTasks } = orchestrate(workflow);
  const decision = decide(snapshot);
  const plan = planTasks(snapshot);
  const isSame = decision.kind === "wait" && decision.until === run.wait.until;
  return isSame && "start" in plan && plan.start.length === 0 ? run.wait : null;
}

function outcomeOf<State>(
  { run, state }: Snapshot<State>,
  { clock }: Parts,
  wait: RunState["wait"] = null,
): RunOutcome<State> | HandedBack<State> {
  const { reason = "", code } = run.stopped;
  switch (run.status) {
    case "COMPLETED":
      return { status: "COMPLETED", state };
    case "PAUSED":
      return { status: "PAUSED", state, reason };
    case "FAILED":
      return { status: "FAILED", state, reason, ...(code !== undefined && { code }) };
    default: {
      const resumeAt = wait?.until ?? new Date(clock.now()).toISOString();
      return { status: "RUNNING", state, resumeAt, ...(wait && isIdle(wait) && { idle: true }) };
    }
  }
}
