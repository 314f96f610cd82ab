import { formatDuration, plural } from "@correx/events/text";
import type { RunActivity, RunView } from "@correx/pipeline";

/** A step that is being worked on. */
export type ActiveStep = NonNullable<RunView["active"]>[number];

const VERBS = {
  plan: "is planning",
  develop: "is working",
  review: "is reviewing",
  fix: "is fixing",
  commit: "is writing the commit message",
  resolve: "is resolving a conflict",
};
const MAX_QUEUE_SHOWN = 10;

/** Whether a run's steps can overlap. Those that have begun go on after `--parallel 1`. */
function isParallel({ parallel = 1, active = [], mergeQueue = [] }: RunView): boolean {
  return parallel > 1 || mergeQueue.length > 0 || active.some(({ slot }) => slot > 0);
}

/** The steps that are under way side by side. There are none in a serial run, or with no runner. */
export function stepsAtOnce(view: RunView): readonly ActiveStep[] {
  return view.runnerAlive && isParallel(view) ? (view.active ?? []) : [];
}

/** What a run or one of its steps is doing, such as `claude is reviewing`. */
export function workOf({ doing, stage }: Pick<RunView, "doing" | "stage">): string {
  if (doing)
    return doing.kind === "agent" ? `${doing.agent} ${VERBS[doing.role]}` : `Checking: ${doing.command}`;
  if (stage === null || stage === "prepare") return "Preparing the worktree";
  if (stage === "rebase") return "Rebasing";
  if (stage === "publish") return "Pushing, and opening the pull request";
  return stage.endsWith("/commit") ? "Committing" : "Saving the work";
}

/** The steps that have begun and have no worktree now: they are in the merge queue, or were sent back from it. */
export function waitingSteps(view: RunView): number[] {
  const working = stepsAtOnce(view).map(({ step }) => step);
  const begun = view.steps
    .filter(({ state }) => state === "active" && working.length > 0)
    .map(({ number }) => number);
  return [...new Set([...(view.mergeQueue ?? []), ...begun])].filter((number) => !working.includes(number));
}

/** What a step of a parallel run is doing or waits for; null if it is not under way. */
export function stepWork(view: RunView, number: number, now: number): string | null {
  if (view.mergeQueue?.includes(number)) return "waits to be merged";
  const step = stepsAtOnce(view).find(({ step }) => step === number);
  if (!step) return waitingSteps(view).includes(number) ? "waits for a slot" : null;
  const { slot, doing, waitingUntil } = step;
  if (waitingUntil)
    return `waits ${formatDuration(Math.max(0, Date.parse(waitingUntil) - now))} for an agent`;
  const what = workOf(step).replace(/^(Checking|Preparing|Committing|Saving)/, (word) => word.toLowerCase());
  if (doing === null) return slot === 0 ? "merging" : what;
  return `${slot === 0 ? "merging, " : ""}${what}, ${formatDuration(now - Date.parse(doing.since))}`;
}

/** The steps that wait to be merged, in their turn, such as `4, 2`; null with none. */
export function queueOf({ mergeQueue = [] }: RunView): string | null {
  const more = mergeQueue.length - MAX_QUEUE_SHOWN;
  return mergeQueue.slice(0, MAX_QUEUE_SHOWN).join(", ") + (more > 0 ? ` and ${more} more` : "") || null;
}

/** The time that running steps at once has saved; null under a second. */
export function savedOf({ savedMs = 0 }: Pick<RunView, "savedMs">): string | null {
  return savedMs < 1000 ? null : formatDuration(savedMs);
}

/** Such as `3 steps under way · to merge: 4, 2 · 12m saved`; null if no step is. */
export function parallelSummary(view: RunView): string | null {
  const [{ length }, queue, saved] = [stepsAtOnce(view), queueOf(view), savedOf(view)];
  const parts = [
    `${plural(length, "step")} under way`,
    queue && `to merge: ${queue}`,
    saved && `${saved} saved`,
  ];
  return length === 0 ? null : parts.filter(Boolean).join(" · ");
}

/** The number of the step that a stage belongs to. */
export function stepOfStage(stage: string | null): number | null {
  const [, number] = /^step-(\d+)/.exec(stage ?? "") ?? [];
  return number === undefined ? null : Number(number);
}

/** A line of activity. Where steps overlap, it begins with its step's number, as a line of progress does. */
export function activityText({ stage, text }: RunActivity, view: RunView): string {
  const step = isParallel(view) || view.savedMs ? stepOfStage(stage) : null;
  return step === null ? text : `[${step}] ${text}`;
}

/** The activity of the calls and checks that are running. */
export function currentActivity(view: RunView, activity: readonly RunActivity[]): RunActivity[] {
  const steps = stepsAtOnce(view);
  return activity.filter(({ stage, timestamp }) => {
    const { doing } =
      steps.length === 0 ? view : (steps.find(({ step }) => step === stepOfStage(stage)) ?? {});
    return doing && timestamp >= doing.since;
  });
}

/** At most `most` steps in the plan's order: those under way, then those nearest to the current one. */
export function stepsInSight(view: RunView, most: number): RunView["steps"] {
  const { steps } = view;
  const found = steps.findIndex(({ number }) => number === view.step);
  const current = found === -1 ? steps.length : found;
  const start = Math.max(0, Math.min(current - Math.floor((most - 1) / 2), steps.length - most));
  const busy = new Set([...stepsAtOnce(view).map(({ step }) => step), ...waitingSteps(view)]);
  const near = steps.slice(start, start + most).map(({ number }) => number);
  const chosen = [...new Set([...busy, ...near.reverse()])].slice(0, most);
  return steps.filter(({ number }) => chosen.includes(number));
}
