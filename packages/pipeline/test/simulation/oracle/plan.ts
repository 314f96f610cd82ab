import { type Case, demand, undos } from "./evidence.js";

/** No call is paid for a step whose stated dependency is parked, and only that or its own trouble parks a step. */
export function dependenciesHold({ log, spec }: Case) {
  const parked = new Set<number>();
  const dependents = new Set<number>();
  const called = new Set<number | undefined>();
  const isBlocked = (step = 0) => spec.checklist?.[step - 1]?.after?.some((needed) => parked.has(needed));
  let wasBlocked: boolean | undefined;
  for (const entry of log) {
    if (entry.type === "EffectStarted" && entry.effect.type === "CallAgent") {
      demand(!isBlocked(entry.effect.step?.number), "A step was built on a parked one", entry);
      called.add(entry.effect.step?.number);
    }
    if (entry.type === "correx.StepRetried") {
      parked.delete(entry.step);
      for (const step of [...dependents].sort())
        if (!isBlocked(step) && dependents.delete(step)) parked.delete(step);
    }
    if (entry.type === "EffectStarted" && entry.effect.type === "ParkStep")
      wasBlocked = isBlocked(entry.effect.step);
    // A retry that comes while a step is being parked for it keeps that step in the plan.
    if (entry.type === "StepParked" && wasBlocked && !isBlocked(entry.step)) continue;
    if (entry.type === "StepParked" && isBlocked(entry.step) && entry.cause === "stuck")
      dependents.add(entry.step);
    if (entry.type !== "StepParked" || entry.cause !== "stuck") continue;
    demand(called.has(entry.step) || isBlocked(entry.step), "A step was parked for mere order", entry);
    parked.add(entry.step);
  }
}

/** An item is marked as done exactly from its own commit on. */
export function marksAreTrue({ log, repository, spec }: Case) {
  const items = spec.source?.tick === "commit" ? (spec.checklist?.length ?? 0) : 0;
  let done: string[] = [];
  for (const { id, step, author } of repository.history(repository.branch)) {
    if (author !== "correx") continue;
    if (step && step <= items) done.push(`done-${step}`);
    done = done.filter((mark) => mark !== `done-${undos(log).get(step ?? 0)}`);
    const marks = Object.keys(repository.files(id)).filter((path) => path.startsWith("done-"));
    demand(`${marks.sort()}` === `${done.toSorted()}`, `${id} has the marks ${marks}, after ${done}.`);
  }
}

/** The person's latest answer reaches every later call that works or judges. */
export function answersAreRemembered({ log }: Case) {
  let answer = "";
  for (const entry of log) {
    if (entry.type === "AnswerGiven") answer = entry.text;
    if (entry.type !== "EffectStarted" || entry.effect.type !== "CallAgent") continue;
    if (["plan", "commit"].includes(entry.effect.brief.role)) continue;
    demand(entry.deeds.prompt?.includes(answer) ?? true, "A prompt lacks the person's answer", entry);
  }
}

/** A fix that changed nothing is not asked for again, word for word, until a person has acted. */
export function noIdleRoundIsRepeated({ log }: Case) {
  let [asked, finished, completed] = ["", "", false];
  let roundBeganOn: string | null = null;
  for (const entry of log) {
    if (
      [
        "OrchestrationResumed",
        "WorktreeOpened",
        "CommitCreated",
        "correx.StepRetried",
        "correx.PlanEdited",
      ].includes(entry.type)
    )
      finished = "";
    if (entry.type === "InvocationSucceeded" && entry.result.role === "fix") {
      completed = entry.result.value.status === "completed";
      finished = completed ? asked : "";
    }
    if (entry.type === "WorktreeOpened" && entry.built) completed = false;
    if ((entry.type === "CheckpointSaved" && completed) || entry.type === "StepParked") roundBeganOn = null;
    if (entry.type !== "EffectStarted" || entry.effect.type !== "CallAgent") continue;
    const { brief, step } = entry.effect;
    completed = false;
    roundBeganOn = brief.role === "fix" ? (roundBeganOn ?? brief.tree) : null;
    if (brief.role !== "fix") continue;
    asked = JSON.stringify([step?.number, brief.tree, brief.problems]);
    demand(asked !== finished, "A round that changed nothing was repeated", entry);
    // A round that took several calls may have changed files in an earlier one.
    if (roundBeganOn !== brief.tree) asked = "";
  }
}
