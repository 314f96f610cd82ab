import type { ReviewResult } from "../../../src/core/contract/results.js";
import { type Case, demand, droppedSteps, type Entry } from "./evidence.js";

/** The steering rule, and that what is committed or completed was checked and reviewed as it really was. */
export function approvalHolds(facts: Case) {
  const approvals = new Approvals(facts);
  for (const entry of facts.log) {
    approvals.record(entry);
    if (entry.type === "WorkflowCompleted") approvals.allowCompletion(entry);
    if (entry.type !== "EffectStarted") continue;
    const { effect } = entry;
    if (effect.type === "CreateCommit") approvals.allowCommit(effect.tree, effect.step, entry, effect.parent);
    if (effect.type === "AcceptUnchanged") approvals.allowCommit(approvals.lastReviewed, effect.step, entry);
    if (effect.type === "CallAgent") approvals.allowPrompt(effect.step?.number ?? null, entry);
  }
}

class Approvals {
  lastReviewed = "";
  readonly #notes = new Map<string, { content: string; step?: number; once?: boolean }>();
  /** The latest review of each tree, leaving out those of work that was set aside. */
  #reviews: { tree: string; step: number | null; result: ReviewResult }[] = [];
  readonly #runs = new Map<string, boolean>();
  /** Trees that were the base's or were approved for the branch. A check that passed on one may not fail later. */
  readonly #settled: string[];
  readonly #allowed = new Set<string>();

  constructor(private readonly facts: Case) {
    this.#settled = [facts.repository.show(facts.repository.root).tree];
  }

  record(entry: Entry) {
    const { sawTree = "" } = entry.deeds;
    if (entry.type === "SteeringNoteAdded") this.#notes.set(entry.id, entry);
    if (entry.type === "SteeringNoteWithdrawn") this.#notes.delete(entry.noteId);
    if (entry.type === "StepParked") this.#reviews = this.#reviews.filter(({ step }) => step !== entry.step);
    if (entry.type === "CommitCreated" && this.#allowed.has(entry.tree)) this.#settled.push(entry.tree);
    if (entry.type === "correx.SettingsReloaded") {
      for (const key of this.#runs.keys())
        if (!entry.checks.some(({ run }) => key.startsWith(`${run} `))) this.#runs.delete(key);
    }
    if (entry.type === "StepUnchanged" || (entry.type === "CommitCreated" && this.#allowed.has(entry.tree))) {
      const review = this.#reviewOf(entry.type === "CommitCreated" ? entry.tree : this.lastReviewed);
      for (const { id, verdict } of review?.notes ?? [])
        if (verdict === "followed" && this.#notes.get(id)?.once) this.#notes.delete(id);
    }
    if (entry.type === "CheckFinished") {
      const key = `${entry.checks[entry.index]?.run} ${entry.tree}`;
      demand(entry.outcome === "unstartable" || sawTree === entry.tree, "A check ran on other files", entry);
      demand(!this.#runs.get(key), "A check was repeated on a tree where it had passed", entry);
      this.#runs.set(key, entry.outcome === "passed");
    }
    if (
      entry.type === "InvocationSucceeded" &&
      entry.result.role === "review" &&
      entry.during?.type === "CallAgent"
    ) {
      this.#reviews.push({
        tree: sawTree,
        step: entry.during.step?.number ?? null,
        result: entry.result.value,
      });
      this.lastReviewed = sawTree;
    }
  }

  allowPrompt(step: number | null, at: Entry) {
    for (const [, { content }] of this.#notesFor(step))
      demand(at.deeds.prompt?.includes(content) ?? true, `A prompt lacks the note "${content}"`, at);
  }

  /** With no `parent`, nothing is committed. */
  allowCommit(tree: string, step: number | null, at: Entry, parent = tree) {
    const { repository, spec } = this.facts;
    const [before, after] = [repository.files(parent), repository.files(tree)];
    const changed = Object.keys({ ...before, ...after }).filter((path) => before[path] !== after[path]);
    this.#demandChecks(tree, step, at, changed);
    this.#allowed.add(tree);
    // Taking a mark back is an undo's work. Only setting one claims that an item needed none.
    const didWork = changed.some((path) => !path.startsWith("done-") || !(path in after));
    if (spec.review === "end" && step !== null && didWork && this.#notesFor(step).length === 0) return;
    const review = this.#reviewOf(tree);
    demand(review, "The tree was not reviewed", at);
    demand(!review.issues.some(({ severity }) => severity === "blocking"), "The review objected", at);
    for (const [id, note] of this.#notesFor(step)) {
      const verdict = review.notes.find((found) => found.id === id)?.verdict;
      const mayWait = step !== null && note.step === undefined;
      const heeded = verdict === "followed" || (verdict === "pending" && mayWait);
      demand(heeded, `The steering rule is broken: "${note.content}" is ${verdict ?? "unseen"}`, at);
    }
  }

  allowCompletion(at: Entry) {
    const { repository, log } = this.facts;
    const { tree, author } = repository.show(repository.branch);
    if (author !== "person" || this.#notesFor(null).length > 0) this.allowCommit(tree, null, at);
    else this.#demandChecks(tree, null, at);
    const done =
      log.filter(({ type }) => type === "StepUnchanged").length +
      repository.history(repository.branch).filter(({ step }) => step).length;
    const { review, checklist } = this.facts.spec;
    if (review === "end" ? done > 0 : checklist === null && done > 1) {
      const whole = this.#reviews.some((each) => each.step === null && each.tree === tree);
      demand(whole, "The whole branch was not reviewed", at);
    }
    const dropped = droppedSteps(log);
    for (const [id, { content, step }] of this.#notes) {
      const verdicts = this.#reviews.flatMap(({ result }) => result.notes.filter((found) => found.id === id));
      const followed = verdicts.at(-1)?.verdict === "followed";
      demand(
        followed || dropped.has(step),
        `The steering rule is broken: "${content}" was never followed`,
        at,
      );
    }
  }

  #demandChecks(tree: string, step: number | null, at: Entry, changed: readonly string[] = []) {
    for (const { run, when, paths } of at.checks) {
      const untouched = paths?.every((path) => !changed.includes(path));
      if (step !== null && (when === "finish" || untouched)) continue;
      const passed = this.#runs.get(`${run} ${tree}`);
      const excused = step !== null && !this.#settled.some((earlier) => this.#runs.get(`${run} ${earlier}`));
      demand(passed || (excused && passed === false), `The check ${run} did not pass on the tree`, at);
    }
  }

  #reviewOf(tree: string) {
    return this.#reviews.findLast((review) => review.tree === tree)?.result;
  }

  #notesFor(step: number | null) {
    return [...this.#notes].filter(([, note]) => note.step === undefined || note.step === step);
  }
}
