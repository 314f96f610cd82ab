import type { EventPayload } from "@correx/events";
import {
  PauseScheduledEvent,
  PlanApprovedEvent,
  PlanEditedEvent,
  StepRetriedEvent,
} from "../core/contract/plan-events.js";
import { readPlanEdit, renderPlan } from "../core/plan-text.js";
import { isFinished } from "../core/state/lifecycle.js";
import { orderWith, retriedWith, undoOf } from "../core/state/order.js";
import { awaitsApproval } from "../core/state/revision.js";
import { clip } from "../core/text.js";
import type { RunView } from "../core/view-types.js";
import { refused } from "../errors.js";
import { changeRun, checkedAnswer, planned, stepOf } from "./change-run.js";
import { type LoadedRun, loadRun, type Parts, viewRun } from "./parts.js";
import type { PlanChanges, Revisit, RevisitOptions } from "./revision-types.js";

/** `Pipeline.plan`. */
export async function planOf(parts: Parts, name: string): Promise<string> {
  return renderPlan(planned(await loadRun(parts, name)).state);
}

/** `Pipeline.editPlan`. */
export async function editPlan(parts: Parts, name: string, text: string): Promise<PlanChanges> {
  const { payload, before } = await changeRun(parts, name, "plan", (run) => {
    const edit = readPlanEdit(planned(run).state, text);
    for (const { number } of edit?.steps ?? []) assertNotSettling(run, number);
    for (const number of edit?.removed ?? []) assertNotSettling(run, number);
    return edit && PlanEditedEvent.create({ ...edit, actor: parts.actor });
  });
  const { steps = [], removed = [], order = [] } = payload ?? {};
  const old = before.state.steps;
  const numbers = steps.map(({ number }) => number);
  return {
    added: numbers.filter((number) => number > old.length),
    changed: numbers.filter((number) => number <= old.length),
    removed,
    reordered: order
      .filter((number) => number <= old.length)
      .some((number, at) => old[number - 1]?.place !== at + 1),
  };
}

/** `Pipeline.approve`. */
export async function approvePlan(parts: Parts, name: string): Promise<RunView> {
  await changeRun(parts, name, "plan", (run) => {
    const { id, state } = planned(run);
    if (awaitsApproval(state)) return PlanApprovedEvent.create({ actor: parts.actor });
    const why = state.approved ? "is approved already" : "needs no approval";
    throw refused(`The plan of ${id} ${why}. To go on with a stopped run: correx resume ${id}`);
  });
  return viewRun(parts, name);
}

/** `Pipeline.pause`, with `afterStep`. */
export async function schedulePause(parts: Parts, name: string, reason?: string): Promise<RunView> {
  await changeRun(parts, name, "course", ({ id, state }) => {
    if (state.planned && state.work.step === null)
      throw refused(`Run ${id} has no step left to stop after. To stop it now: correx pause ${id}`);
    return PauseScheduledEvent.create({ reason, actor: parts.actor });
  });
  return viewRun(parts, name);
}

/** `Pipeline.retry`. */
export function retryStep(
  parts: Parts,
  name: string,
  number: number,
  options: RevisitOptions & { readonly answer?: string } = {},
): Promise<Revisit> {
  const answer = options.answer === undefined ? undefined : checkedAnswer(options.answer);
  return revisit(parts, name, number, options, (run) => {
    const { state, parkedFor = [] } = stepOf(run, number);
    if (state !== "parked" && state !== "skipped") {
      const next =
        state === "stuck"
          ? `Answer it with: correx resume ${run.id} --answer "…"`
          : "Only a parked or skipped step can be retried.";
      throw refused(`Step ${number} is ${state === "unchanged" ? "done" : state}. ${next}`);
    }
    if (parkedFor.length > 0)
      throw refused(
        `Step ${number} depends on step ${parkedFor[0]}, which is parked. This takes up both: correx retry ${run.id} ${parkedFor[0]}`,
      );
    assertNotSettling(run, number);
    const payload = StepRetriedEvent.create({ step: number, answer, actor: parts.actor });
    return { payload, steps: [...retriedWith(run.state.steps, number)] };
  });
}

/** `Pipeline.undo`. */
export function undoStep(
  parts: Parts,
  name: string,
  undoes: number,
  options: RevisitOptions = {},
): Promise<Revisit> {
  return revisit(parts, name, undoes, options, (run) => {
    const { id, state } = run;
    const step = stepOf(run, undoes);
    if (step.state !== "committed") {
      const next = ["pending", "active", "stuck"].includes(step.state)
        ? ` To drop it: correx skip ${id} ${undoes}`
        : "";
      throw refused(`Step ${undoes} is ${step.state}, so it has no commit to undo.${next}`);
    }
    const earlier = undoOf(state.steps, undoes, "pending", "committed", "parked");
    if (earlier)
      throw refused(`Step ${earlier.number} already undoes step ${undoes}, and is ${earlier.state}.`);
    const number = state.steps.length + 1;
    const title = `Undo step ${undoes}: ${clip(step.title, 200)}`;
    const detail = `The person no longer wants what step ${undoes} did, even where the task asks for it. Take its changes back, and keep the work of the other steps.`;
    // It is next: after the current step, if that has begun.
    const current = state.steps[(state.work.step ?? 0) - 1];
    const order = orderWith(
      state.steps,
      current ? current.place - (state.work.begunAtMs === null ? 1 : 0) : number,
    );
    const edit = { steps: [{ number, title, detail, undoes }], removed: [], order };
    return { payload: PlanEditedEvent.create({ ...edit, actor: parts.actor }), steps: [number] };
  });
}

/** Logs a change that goes back to a step: in the run itself or, if that has finished, in a continuation. */
async function revisit(
  parts: Parts,
  name: string,
  step: number,
  { id, team, budget, parallel, allowSecretsIn }: RevisitOptions,
  change: (run: LoadedRun) => { readonly payload: EventPayload; readonly steps: readonly number[] },
): Promise<Revisit> {
  let steps: readonly number[] = [];
  const payloadFor = (run: LoadedRun): EventPayload => {
    const made = change(planned(run));
    steps = made.steps;
    return made.payload;
  };
  if (id === undefined) {
    try {
      return { run: (await changeRun(parts, name, "plan", payloadFor)).before.id, steps };
    } catch (error) {
      if (!isFinished((await loadRun(parts, name)).state.lifecycle)) throw error;
    }
  }
  const { continueRun } = await import("./continue-run.js");
  const made = await continueRun(
    parts,
    name,
    { id, team, budget, parallel, allowSecretsIn },
    { step, payloadFor },
  );
  return { run: made.id, steps };
}

/** A change that came while the step is being committed or set aside would be lost. */
function assertNotSettling({ id, state: { work, running, worktree } }: LoadedRun, number: number): void {
  const settling = ["CreateCommit", "AcceptUnchanged", "ParkStep"].includes(running?.effect.type ?? "");
  if (number === work.step && (settling || worktree.pendingCleanup === "find-commit"))
    throw refused(
      `Step ${number} is just being committed or set aside. See what became of it with: correx status ${id}`,
    );
}
