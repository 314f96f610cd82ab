import { MARKER } from "../world/repository.js";
import { type Case, caseOf, demand, type Entry, type Evidence } from "./evidence.js";

const ENDINGS = ["EffectCompleted", "EffectFailed", "EffectInterrupted"];
/** The most that a simulated call costs, which is how far it can pass the cap that it was given. */
const CALL_USD = 0.1;

/** Throws if a parallel run broke a promise. `events` has the run's log and its children's, in the store's order. */
export function judgeParallel(evidence: Evidence, slotsLeft: number) {
  const facts = caseOf(evidence);
  const run = facts.log[0]?.session;
  const own = facts.log.filter(({ session }) => session === run);
  const completed = own.some(({ type }) => type === "WorkflowCompleted");
  everyCommitIsVerified(facts, own);
  branchIsLinear(facts, own, completed);
  theLimitHolds(facts, own);
  costIsTheRuns(facts, completed);
  if (!completed) return;
  noWorkIsLost(facts);
  demand(slotsLeft === 0, "A slot's worktree was left behind.");
}

/** The checks passed on the very tree that is committed, and a review of the step's last work judged every note. */
function everyCommitIsVerified({ log, spec }: Case, own: readonly Entry[]) {
  const passed = new Set<string>();
  const green = new Set<string | undefined>();
  const notes = new Map<string, Extract<Entry, { type: "SteeringNoteAdded" }>>();
  const reviews = new Map<
    number | null,
    Extract<Extract<Entry, { type: "InvocationSucceeded" }>["result"], { role: "review" }>["value"] & {
      tree: string;
    }
  >();
  /** The step whose files an agent has had in its hands since a session last saved them. */
  const edited = new Map<string, number | null>();
  let begun = false;
  for (const entry of log) {
    const isOwn = entry.session === own[0]?.session;
    if (isOwn && entry.type === "SteeringNoteAdded" && !entry.once) notes.set(entry.id, entry);
    if (isOwn && entry.type === "SteeringNoteWithdrawn") notes.delete(entry.noteId);
    if (entry.type === "correx.SettingsReloaded")
      for (const run of green)
        if (!entry.settings.checks.some((check) => check.run === run)) green.delete(run);
    if (entry.type === "CheckFinished" && entry.outcome === "passed") {
      demand(entry.deeds.sawTree === entry.tree, "A check ran on other files", entry);
      const run = entry.checks[entry.index]?.run;
      passed.add(`${run} ${entry.tree}`);
      if (!begun) green.add(run);
    }
    if (
      entry.type === "InvocationSucceeded" &&
      entry.result.role === "review" &&
      entry.during?.type === "CallAgent" &&
      entry.during.brief.role === "review"
    )
      reviews.set(entry.during.step?.number ?? null, {
        ...entry.result.value,
        tree: entry.during.brief.tree,
      });
    const inHand = edited.get(entry.session);
    if (entry.type === "CheckpointSaved" && inHand !== undefined) {
      if (reviews.get(inHand)?.tree !== entry.checkpoint.tree) reviews.delete(inHand);
      edited.delete(entry.session);
    }
    if (entry.type !== "EffectStarted") continue;
    const { effect } = entry;
    if (effect.type === "CallAgent") {
      begun = true;
      const step = effect.step?.number ?? null;
      if (["develop", "fix", "resolve"].includes(effect.brief.role)) edited.set(entry.session, step);
    }
    if (effect.type !== "CreateCommit") continue;
    demand(isOwn, "A child committed", entry);
    for (const { run, when, paths } of entry.checks) {
      const applies = effect.step === null || (when === "step" && !paths && green.has(run));
      demand(
        !applies || passed.has(`${run} ${effect.tree}`),
        `The check ${run} did not pass on the merged tree`,
        entry,
      );
    }
    const review = reviews.get(effect.step);
    demand(review || spec.review === "end", "The work was not reviewed", entry);
    demand(
      !review?.issues.some(({ severity }) => severity === "blocking") || spec.review === "end",
      "The review objected",
      entry,
    );
    for (const [id, { content, step }] of notes) {
      if (step !== undefined && step !== effect.step) continue;
      const verdict = review?.notes.find((found) => found.id === id)?.verdict;
      const heeded =
        verdict === "followed" || (verdict === "pending" && step === undefined && effect.step !== null);
      demand(heeded, `The steering rule is broken: "${content}" is ${verdict ?? "unseen"}`, entry);
    }
  }
}

/** One commit a step, after those that it depends on, with no markers. A completed run has lost no step. */
function branchIsLinear({ repository, spec }: Case, own: readonly Entry[], completed: boolean) {
  const history = repository.history(repository.branch);
  const steps = history.flatMap(({ step }) => step ?? []);
  demand(new Set(steps).size === steps.length, `A commit was doubled: the branch has the steps ${steps}.`);
  for (const { id } of repository.reflog
    .flatMap((tip) => repository.history(tip))
    .filter(({ author }) => author === "correx"))
    demand(
      !Object.values(repository.files(id)).join().includes(MARKER),
      `Conflict markers reached the branch in ${id}.`,
    );
  if (own.some(({ type }) => type === "correx.PlanEdited" || type === "correx.StepRetried")) return;
  const settled = new Set<number | null>();
  for (const entry of own) {
    if (
      ["StepParked", "StepUnchanged", "CommitCreated", "SkipRequested"].includes(entry.type) &&
      "step" in entry
    )
      settled.add(entry.step ?? null);
    if (entry.type !== "correx.ChildStarted") continue;
    const needs = spec.checklist?.[Number(entry.name.split("-")[1]) - 1]?.after ?? [];
    demand(
      needs.every((step) => settled.has(step)),
      "A step began before one that it depends on was settled",
      entry,
    );
  }
  for (let step = 1; completed && step <= (spec.checklist?.length ?? 0); step++)
    demand(settled.has(step), `Step ${step} was lost.`);
}

/** No more children run than were asked for, and the queue never waits for a fixer of a child's work. */
function theLimitHolds({ spec }: Case, own: readonly Entry[]) {
  const running = new Set<string>();
  const offered = new Set<number | undefined>();
  for (const entry of own) {
    if (entry.type === "correx.TaskStarted") running.add(entry.key);
    else if ("key" in entry && entry.type.startsWith("correx.Task")) running.delete(String(entry.key));
    demand(running.size <= (spec.parallel ?? 1), "Too many children ran at once", entry);
    if (entry.type === "correx.CandidateOffered") offered.add(entry.step);
    if (entry.type === "StepParked") offered.delete(entry.step);
    if (
      entry.type === "EffectStarted" &&
      entry.effect.type === "CallAgent" &&
      entry.effect.brief.role === "fix"
    )
      demand(!offered.has(entry.effect.step?.number), "A fix held up the queue", entry);
  }
}

/** The run counts what its children spend, and passes its budget by at most one call for each that can be in flight. */
function costIsTheRuns({ log, spec, countedUsd }: Case, completed: boolean) {
  const inFlight = new Map<string, number>();
  let [spent, { maxCostUsd }] = [0, spec.budget];
  for (const entry of log) {
    const { session } = entry;
    if (entry.type === "SettingsChanged" && session === log[0]?.session)
      maxCostUsd = entry.budget?.maxCostUsd ?? maxCostUsd;
    if ("usage" in entry && entry.usage) inFlight.set(session, entry.usage.costUsd ?? 0);
    if (!ENDINGS.includes(entry.type)) continue;
    spent += inFlight.get(session) ?? 0;
    inFlight.delete(session);
    const allowed = (maxCostUsd ?? Infinity) + ((spec.parallel ?? 1) + 1) * CALL_USD;
    demand(spent <= allowed + 1e-6, `The run spent $${spent} of $${maxCostUsd}`, entry);
  }
  demand(
    !completed || Math.abs(spent - countedUsd) < 1e-6,
    `The run counts $${countedUsd} of the $${spent} spent.`,
  );
}

/** Every line that a child saved is in a commit of the branch, or on a parked ref. */
function noWorkIsLost({ log, repository }: Case) {
  const unsaved = new Map<string, string[]>();
  const saved: string[] = [];
  for (const entry of log.filter(({ session }) => session !== log[0]?.session)) {
    const { session, type, deeds } = entry;
    if (type === "EffectStarted" && deeds.wrote)
      unsaved.set(session, [...(unsaved.get(session) ?? []), deeds.wrote]);
    if (type === "CheckpointSaved") saved.push(...(unsaved.get(session) ?? []));
    if (type === "CheckpointSaved" || (entry.type === "WorktreeOpened" && entry.built))
      unsaved.delete(session);
  }
  const commits = [
    ...repository.history(repository.branch).map(({ id }) => id),
    ...repository.parked.values(),
  ];
  const text = commits.flatMap((commit) => Object.values(repository.files(commit))).join("\n");
  for (const line of saved) demand(text.includes(line), `Work was lost: ${line}`);
}
