import { CorrexError } from "@correx/events";
import { type ContinueRequest, findRepository, type RunView } from "@correx/pipeline";
import { usageError } from "../errors.js";
import type { OperationContext, OperationResult } from "../operations/operation.js";
import type { RunChanges } from "../runner/detach.js";
import { loadSettings, type Settings } from "../settings/settings.js";
import { nextSteps } from "../text/next-steps.js";
import { oneLine, shellWord } from "../text/plain.js";
import { hasEnded, stateOf } from "../wording/run-state.js";
import type { Run } from "./open-runs.js";

const MAX_QUOTED_CHARS = 400;

/** What is logged when a run goes on: the run that then has the work, and what to tell the person. */
export interface Decided {
  readonly run: Run;
  readonly text: string;
  /** What its next runner must still be given. */
  readonly changes: RunChanges;
  readonly warnings?: readonly string[];
}

/** Approves a run's plan. */
export async function approvePlan(run: Run, changes: RunChanges): Promise<Decided> {
  await viewForChanges(run, changes);
  await run.pipeline.approve(run.id);
  return { run, changes, text: `Approved the plan of ${run.id}.` };
}

/** Puts a step back in the plan. For the step that a run is stuck on, that is a resume. */
export async function retryStep(
  run: Run,
  step: number,
  { answer, ...changes }: RunChanges & { id?: string },
): Promise<Decided> {
  const { steps } = await viewForChanges(run, changes);
  if (changes.id === undefined && steps.some(({ number, state }) => number === step && state === "stuck"))
    return { run, changes: { ...changes, answer }, text: `Step ${step} of ${run.id} gets another try.` };
  const { allowSecretsIn } = await currentSettings(run);
  const revisit = await run.pipeline.retry(run.id, step, { ...changes, answer, allowSecretsIn });
  const others = revisit.steps.slice(1);
  const too = others.length > 0 ? `, with what was parked for it (${others.join(", ")})` : "";
  return revisited(run, revisit.run, changes, `Step ${step} is back in the plan${too}.`);
}

/** Adds a step that reverts another's commit. */
export async function undoStep(
  run: Run,
  step: number,
  changes: RunChanges & { id?: string },
): Promise<Decided> {
  await viewForChanges(run, changes);
  const revisit = await run.pipeline.undo(run.id, step, changes);
  return revisited(run, revisit.run, changes, `Step ${revisit.steps[0]} undoes step ${step}.`);
}

/** Logs a run that goes on from a finished one. */
export async function continueRun(run: Run, request: ContinueRequest): Promise<Decided> {
  const { tick, allowSecretsIn } = await currentSettings(run);
  const { id, plan } = await run.pipeline.continue(run.id, {
    ...request,
    ...(request.taskFile && { tick }),
    allowSecretsIn,
  });
  return revisited(run, id, {}, plan);
}

/** Has `decide` log a change, with the agents and limits of any command line, and has the run go on unless it does already. */
export async function goOn(
  found: Run,
  context: OperationContext,
  decide: (changes: RunChanges) => Promise<Decided>,
): Promise<OperationResult> {
  const { commandLine } = context;
  const given =
    commandLine && (await (await import("./start-run.js")).prepareResume(found, commandLine.flags));
  commandLine?.onAccepted();
  const decided = { ...(await decide(given?.changes ?? {})), warnings: given?.warnings };
  const view = await found.pipeline.view(decided.run.id);
  if (view.runnerAlive || view.queued || hasEnded(view)) return withNews(decided, stateResult(view));
  return setGoing(decided, context);
}

/** Hands a run to the workers if it is theirs, else to the front end's process, else to a detached runner. */
export async function setGoing(decided: Decided, context: OperationContext): Promise<OperationResult> {
  context.commandLine?.announce(decided);
  const result = await handOver(decided, context);
  return context.commandLine ? result : withNews(decided, result);
}

async function handOver({ run, changes }: Decided, { drive }: OperationContext): Promise<OperationResult> {
  const { id, pipeline } = run;
  const before = await pipeline.view(id);
  if (before.remote !== null && !hasEnded(before)) return queuedResult(await pipeline.drive(id, changes));
  // The detached runner gets no signal: a browser that leaves must not pause the run that it resumed.
  await (drive ?? (await import("../runner/detach.js")).detachRun)(run, changes);
  const view = await pipeline.view(id);
  return drive ? { data: view, text: "" } : stateResult(view);
}

function withNews({ text, warnings }: Decided, result: OperationResult): OperationResult {
  return { ...result, text: `${text}\n${result.text}`.trim(), notice: warnings?.join("\n") || undefined };
}

/** Says where a run stands after a change, or with `changed` false, that it was there already. */
export function stateResult(view: RunView, changed: boolean = true): OperationResult {
  const text = `${view.id} ${changed ? "is" : "had already stopped:"} ${stateOf(view)}.`;
  return { data: view, text, next: nextSteps(view) };
}

/** Says that a run is now the workers'. */
export function queuedResult(view: RunView): OperationResult {
  const text = `Queued ${view.id} for the workers of ${oneLine(view.remote ?? "")}.`;
  return { data: view, text, next: nextSteps(view) };
}

/** The refusal to resume a finished run, with the commands that take what the person typed. */
export function nothingToResume(view: RunView, answer: string | undefined): CorrexError {
  const id = view.continuedBy ?? view.id;
  const parked = view.steps.find(({ state, parkedFor }) => state === "parked" && !parkedFor?.length);
  const next =
    parked && !view.continuedBy
      ? `To take up step ${parked.number}: correx retry ${id} ${parked.number}${answer ? ` --answer ${quoted(answer, "YOUR ANSWER")}` : ""}`
      : `To go on from there: correx continue ${id} ${quoted(answer, "YOUR TASK")}`;
  const unused = answer === undefined ? "" : ", and your answer was not used";
  return new CorrexError(
    "run_finished",
    `${view.id} is ${stateOf(view)}, so there is nothing to resume${unused}. ${next}`,
  );
}

/** A person's words as an argument to paste, if they are short enough for that. */
export function quoted(text: string | undefined, placeholder: string): string {
  return text !== undefined && text.length <= MAX_QUOTED_CHARS ? shellWord(text) : `"${placeholder}"`;
}

/** Resolves to the run once nothing drives it, or as it is when the signal aborts. */
export async function waitForStop({ id, pipeline }: Run, signal: AbortSignal): Promise<RunView> {
  for await (const view of pipeline.watch(id, { signal })) {
    if (!isGoing(view)) return view;
    if (view.runnerAlive || view.queued) continue;
    // A run that was logged a moment ago has no runner yet, and nothing is logged if it never gets one.
    const timeout = AbortSignal.any([signal, AbortSignal.timeout(START_MS)]);
    for await (const next of pipeline.watch(id, { signal: timeout })) if (next.status !== "IDLE") break;
    const now = await pipeline.view(id);
    if (!isGoing(now)) return now;
  }
  return pipeline.view(id);
}

const START_MS = 5_000;

/** Whether a run will do more with no help from a person. */
export function isGoing({ status, runnerAlive, queued, createdAt }: RunView): boolean {
  return runnerAlive || queued || (status === "IDLE" && Date.now() - Date.parse(createdAt) < START_MS);
}

/** New limits or agents cannot reach a run that is under way, and must not be dropped. */
async function viewForChanges(
  { id, pipeline }: Run,
  { team, budget, parallel }: RunChanges,
): Promise<RunView> {
  const view = await pipeline.view(id);
  if (!(view.runnerAlive || view.queued) || !(team || budget || parallel)) return view;
  throw usageError(
    `${id} is ${stateOf(view)}, so its agents and limits cannot change. Leave them out, or first: correx pause ${id}`,
  );
}

async function revisited(run: Run, id: string, changes: RunChanges, text: string): Promise<Decided> {
  if (id === run.id) return { run, changes, text };
  const { branch } = await run.pipeline.view(id);
  return {
    run: { ...run, id },
    changes: {},
    text: `Run ${id} continues ${run.id}, on the branch ${oneLine(branch)}\n${text}`,
  };
}

/** The settings as they are now in the run's checkout, which for a queued run may be on another machine. */
async function currentSettings({ id, pipeline, cwd, env }: Run): Promise<Settings> {
  const { remote, repository } = await pipeline.view(id);
  return loadSettings(remote === null ? repository : await findRepository(cwd, env), env);
}
