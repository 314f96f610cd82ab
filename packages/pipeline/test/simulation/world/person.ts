import { type Clock, createSessionFold, type EventPayload, type EventStore, newEvent } from "@correx/events";
import type { Trial } from "@correx/testing";
import type { Budget, RunSpec } from "../../../src/core/contract/run-spec.js";
import { reduceRun } from "../../../src/core/reducer.js";
import type { RunState } from "../../../src/core/state/state.js";
import { PipelineError } from "../../../src/errors.js";
import { editPlan, planOf, retryStep, schedulePause, undoStep } from "../../../src/run/change-plan.js";
import { createPipeline } from "../../../src/run/create-pipeline.js";
import type { Parts } from "../../../src/run/parts.js";
import { check } from "../../handler-context.js";
import type { Mischief } from "./mischief.js";
import type { Repository } from "./repository.js";

/** How often a person resumes a run whose trouble never ends. */
const PATIENCE = 2;
/** How often they bring the database back before they see that the cause is another, such as a lost ignored file. */
const OUTSIDE_PATIENCE = 10;

/** The run's owner, and their colleagues. The simulator itself adds their notes, pauses and cancels. */
export class Person {
  #resumes = 0;
  #outsidePauses = 0;
  #budget: Budget;
  readonly #states;

  constructor(
    private readonly trial: Trial,
    private readonly store: EventStore,
    private readonly repository: Repository,
    private readonly mischief: Mischief,
    private readonly spec: RunSpec,
  ) {
    this.#budget = spec.budget;
    this.#states = createSessionFold<RunState | null>({
      store,
      initial: () => null,
      fold: (state, events) => events.reduce(reduceRun, state),
    });
  }

  /** Perhaps changes the plan, moves the base or deletes the worktree, while the run goes on. */
  async meddle(clock: Clock) {
    const { strikes } = this.mischief;
    const { random, sessionId, ids } = this.trial;
    if (strikes("base moves", 0.2)) this.#pushToBase("elsewhere");
    if (strikes("base clashes", 0.6)) this.#pushToBase("shared");
    if (strikes("lost worktree", 0.15)) this.repository.deleteWorktree();
    if (strikes("impatience", 0.2))
      await this.store.append(newEvent(sessionId, { type: "correx.WaitLifted" }, { clock, ids }));
    const pipeline = () => createPipeline({ store: this.store, home: "/home", env: {}, clock, ids });
    const states = this.#states;
    // A pipeline loads these verbs on first use, which is real I/O.
    const parts = { store: this.store, lock: this.store.runLock, home: "/home", states, clock, ids } as Parts;
    try {
      if (strikes("skip", 0.3)) await pipeline().skip(sessionId, random.pick([undefined, 1, 2, 3]));
      if (strikes("add", 0.15))
        await pipeline().add(sessionId, "Added", { after: random.pick([undefined, 0, 1]) });
      if (strikes("edit plan", 0.4))
        await editPlan(parts, sessionId, this.#edited(await planOf(parts, sessionId)));
      if (strikes("pause after step", 0.2)) await schedulePause(parts, sessionId);
      if (strikes("request", 0.2))
        await pipeline().steer(sessionId, `Create request-${random.below(1000)}.`, { once: true });
      const steps = (await states.load(sessionId)).state?.steps ?? [];
      const aside = steps.find(({ state }) => state === "parked" || state === "skipped");
      const made = steps.find(({ state, undoes }) => state === "committed" && !undoes);
      if (aside && strikes("retry", 2))
        await retryStep(parts, sessionId, aside.number, { answer: `Try ${random.below(1000)}.` });
      if (made && strikes("undo", 0.5)) await undoStep(parts, sessionId, made.number);
    } catch (error) {
      if (!(error instanceof PipelineError)) throw error;
    }
  }

  /** What they do about a run that has stopped by itself. */
  resume(reason = ""): false | EventPayload[] {
    const { worktree } = this.repository;
    if (this.mischief.endless && !/approval|as asked/.test(reason) && ++this.#resumes > PATIENCE)
      return false;
    if (reason.includes("approval"))
      return this.trial.random.chance(0.8) ? [{ type: "correx.PlanApproved" }] : [];
    this.repository.databaseDown = false;
    if (worktree && this.mischief.strikes("hand edit", 3))
      worktree.files.hand = String(this.trial.random.below(100));
    if (/is stuck|aborted/.test(reason) && this.trial.random.chance(0.5))
      return [{ type: "AnswerGiven", text: `Answer ${this.trial.random.below(1000)}.` }];
    if (reason.includes("outside the code") && ++this.#outsidePauses > OUTSIDE_PATIENCE)
      return [{ type: "AnswerGiven", text: "It is this work's doing." }];
    if (this.mischief.strikes("reload", 5)) return [this.#reload()];
    const { maxCostUsd, maxTimeMs } = this.#budget;
    if (maxCostUsd && reason.includes("--max-cost"))
      this.#budget = { ...this.#budget, maxCostUsd: maxCostUsd * 2 };
    else if (maxTimeMs && reason.includes("--max-time"))
      this.#budget = { ...this.#budget, maxTimeMs: maxTimeMs * 8 };
    else return [];
    return [{ type: "SettingsChanged", budget: this.#budget }];
  }

  /** Checks come, go and change places. */
  #reload() {
    const { setup, copy, policy, cleanCheck } = this.spec;
    const commands = this.trial.random.pick([
      ["no-legacy", "no-bug"],
      ["no-bug", "no-legacy"],
      ["no-bug"],
      [],
    ]);
    const settings = { setup, copy, policy, cleanCheck, checks: commands.map((run) => check(run)) };
    return { type: "correx.SettingsReloaded", settings, changed: ["checks"] };
  }

  /** Rewords the first unfinished step, removes it, or adds one in front of it. */
  #edited(plan: string) {
    const { random } = this.trial;
    const change = random.pick([`$1 ${random.below(1000)}$2`, "", "- [ ] New\n$&"]);
    return plan.replace(/^(- \[ \] .*)(\n(?: .*\n)*)/m, change);
  }

  #pushToBase(path: string) {
    const repo = this.repository;
    const files = repo.files(repo.base);
    const tree = repo.tree({ ...files, [path]: `${files[path] ?? ""}\nafter ${repo.base}` });
    repo.base = repo.commit({ parent: repo.base, tree, subject: "Upstream", author: "person" });
  }
}
