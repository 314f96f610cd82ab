import { type Case, demand } from "./evidence.js";

/** No step begins before the plan is approved, after a pause has fallen due, or ahead of one that a person put first. */
export function stepsWaitTheirTurn({ log, spec }: Case) {
  let approved = !spec.approve;
  let pause: "asked" | "due" | null = null;
  let order: readonly number[] = [];
  const [begun, settled] = [new Set<number>(), new Set<number>()];
  let approvedTree = "";
  const folded = new Set<number | null>();
  for (const entry of log) {
    if (entry.type === "EffectStarted" && entry.effect.type === "CreateCommit")
      approvedTree = entry.effect.tree;
    if (entry.type === "correx.PlanApproved") approved = true;
    if (entry.type === "correx.PauseScheduled") pause = "asked";
    if (entry.type === "OrchestrationPaused" || entry.type === "OrchestrationResumed")
      pause = pause === "due" ? null : pause;
    if (entry.type === "correx.PlanEdited") order = entry.order;
    if (entry.type === "correx.PlanEdited") for (const step of entry.removed) settled.add(step);
    if (entry.type === "correx.PlanEdited") for (const { number } of entry.steps) folded.delete(number);
    if (entry.type === "SkipRequested") settled.add(entry.step);
    if (entry.type === "StepUnchanged" || entry.type === "StepParked" || entry.type === "CommitCreated") {
      settled.add(entry.step ?? 0);
      // The first commit that a hook changes is folded back, and settles nothing. The second stands.
      const wasFolded = folded.delete(entry.step);
      if (entry.type === "CommitCreated" && entry.tree !== approvedTree && !wasFolded) folded.add(entry.step);
      else if (pause) pause = "due";
    }
    const step =
      entry.type === "EffectStarted" && entry.effect.type === "CallAgent" && entry.effect.step?.number;
    if (!step) continue;
    demand(approved, "A step began before the plan was approved", entry);
    demand(pause !== "due", "A step began though a pause was due", entry);
    const earlier = order.slice(0, Math.max(0, order.indexOf(step)));
    const undoes = log.some(
      (each) =>
        each.type === "correx.PlanEdited" && each.steps.some((one) => one.number === step && one.undoes),
    );
    demand(
      begun.has(step) || undoes || earlier.every((each) => settled.has(each)),
      "A step began out of its turn",
      entry,
    );
    begun.add(step);
  }
}

/** A step is settled only by a developer who had its latest text, and the answer that it was retried with. */
export function editsAreHeard({ log }: Case) {
  const [unheard, answers] = [new Map<number, string>(), new Map<number, string>()];
  for (const entry of log) {
    if (entry.type === "correx.PlanEdited")
      for (const { number, title, undoes } of entry.steps) if (!undoes) unheard.set(number, title);
    if (entry.type === "correx.StepRetried" && entry.answer) answers.set(entry.step, entry.answer);
    if (entry.type !== "EffectStarted") continue;
    const { effect } = entry;
    if (effect.type === "CallAgent" && effect.step) {
      const { number, title } = effect.step;
      if (effect.brief.role === "develop" && title === unheard.get(number)) unheard.delete(number);
      const answer = answers.get(number);
      demand(
        !answer || effect.answers.some((each) => each.answer === answer),
        "A retry's answer was dropped",
        entry,
      );
    }
    if (effect.type === "CreateCommit" || effect.type === "AcceptUnchanged")
      demand(!unheard.has(effect.step ?? 0), "A step was settled by its old text", entry);
  }
}
