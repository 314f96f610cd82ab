import { MARKER } from "../world/repository.js";
import { type Case, demand, droppedSteps } from "./evidence.js";

/** A commit that was made is recognised, and not made again, unless its worktree was lost before that. */
export function noCommitIsDoubled({ log, repository }: Case) {
  let unreported: string | undefined;
  for (const entry of log) {
    if (entry.type === "CommitCreated" && entry.commit === unreported) unreported = undefined;
    if (entry.type === "WorktreeOpened" && entry.built) unreported = undefined;
    if (entry.type !== "EffectStarted" || !entry.deeds.committed) continue;
    demand(!unreported, `A commit was doubled: ${unreported} was made, overlooked and made again`, entry);
    unreported = entry.deeds.committed;
  }
  const steps = repository.history(repository.branch).flatMap(({ step }) => step ?? []);
  const inOrder = steps.every((step, index) => step > (steps[index - 1] ?? 0));
  const rearranged = log.some(({ type }) => type === "correx.PlanEdited" || type === "correx.StepRetried");
  demand(
    rearranged ? new Set(steps).size === steps.length : inOrder,
    `A commit was doubled or misplaced: the branch has the steps ${steps}.`,
  );
}

/** The branch never holds conflict markers or a secret. A completed one holds the whole plan, and nothing that is not work. */
export function branchIsSound({ log, repository, spec, completed }: Case) {
  for (const { id, author } of repository.reflog.flatMap((tip) => repository.history(tip))) {
    // An agent's own commit is folded back into the files.
    if (author === "agent") continue;
    const marked = Object.values(repository.files(id)).some((content) => content.includes(MARKER));
    demand(!marked, `Conflict markers reached the branch in ${id}.`);
    demand(!("secret" in repository.files(id)), `A secret reached the branch in ${id}.`);
  }
  demand(repository.pullRequests <= 1, "The pull request was opened twice.");
  if (!completed) return;

  const history = repository.history(repository.branch);
  for (const { id, author } of history) {
    demand(author === "correx" || author === "person", `The branch has ${id}, made by ${author}.`);
    demand(!("stray" in repository.files(id)), `An edit by a check or a read-only call is in ${id}.`);
  }
  const rebased = log.findLast((entry) => entry.type === "BaseFetched");
  demand(
    !rebased || history.some(({ id }) => id === rebased.base),
    "The branch is not on the base that it fetched.",
  );
  const published =
    !spec.publish || history.at(-1)?.author === "person" || repository.pushed === repository.branch;
  demand(published || log.some(({ type }) => type === "PublishFailed"), "The branch's tip was not pushed.");

  let stepCount = spec.checklist?.length ?? 0;
  const settled = new Set([...droppedSteps(log), ...history.map(({ step }) => step)]);
  for (const entry of log) {
    if (entry.type === "InvocationSucceeded" && entry.result.role === "plan")
      stepCount += entry.result.value.steps.length;
    if (entry.type === "StepAdded") stepCount += 1;
    if (entry.type === "correx.PlanEdited") stepCount = entry.order.length;
    if (entry.type === "StepUnchanged") settled.add(entry.step);
    // The base may already have a commit's change.
    if (entry.type === "CommitsReplayed")
      for (const { from, to } of entry.replayed) if (to === null) settled.add(repository.show(from).step);
  }
  for (let step = 1; step <= stepCount; step++) demand(settled.has(step), `Step ${step} was lost.`);
}
