import { type Clock, type EventPayload, type EventStore, newEvent } from "@correx/events";
import type { Trial } from "@correx/testing";
import type { Budget, RunSpec } from "../../../src/core/contract/run-spec.js";
import { PipelineError } from "../../../src/errors.js";
import { createPipeline } from "../../../src/run/create-pipeline.js";
import type { Mischief } from "./mischief.js";
import type { Repository } from "./repository.js";
import { checkOf } from "./settings.js";

/** How often a person resumes a run whose trouble never ends. */
const PATIENCE = 2;

/** The run's owner, and their colleagues. The simulator itself adds their notes, pauses and cancels. */
export class Person {
  #resumes = 0;
  #budget: Budget;

  constructor(
    private readonly trial: Trial,
    private readonly store: EventStore,
    private readonly repository: Repository,
    private readonly mischief: Mischief,
    private readonly spec: RunSpec,
  ) {
    this.#budget = spec.budget;
  }

  /** Perhaps changes the plan, moves the base or deletes the worktree, while the run goes on. */
  async meddle(clock: Clock) {
    const { strikes } = this.mischief;
    const { random, sessionId, ids } = this.trial;
    if (strikes("base moves", 0.2)) this.#pushToBase("elsewhere");
    if (strikes("base clashes", 0.6)) this.#pushToBase("shared");
    if (strikes("lost worktree", 0.15)) this.repository.deleteWorktree();
    if (strikes("impatience", 0.2))
      await this.store.append(newEvent(sessionId, { type: "WaitLifted" }, { clock, ids }));
    const pipeline = () => createPipeline({ store: this.store, home: "/home", env: {}, clock, ids });
    try {
      if (strikes("skip", 0.3)) await pipeline().skip(sessionId, random.pick([undefined, 1, 2, 3]));
      if (strikes("add", 0.15)) await pipeline().add(sessionId, "Added");
    } catch (error) {
      if (!(error instanceof PipelineError)) throw error;
    }
  }

  /** What they do about a run that has stopped by itself. */
  resume(reason = ""): false | EventPayload[] {
    const { worktree } = this.repository;
    if (this.mischief.endless && ++this.#resumes > PATIENCE) return false;
    this.repository.databaseDown = false;
    if (worktree && this.mischief.strikes("hand edit", 3))
      worktree.files.hand = String(this.trial.random.below(100));
    if (/is stuck|aborted/.test(reason) && this.trial.random.chance(0.5))
      return [{ type: "AnswerGiven", text: `Answer ${this.trial.random.below(1000)}.` }];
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
    const settings = { setup, copy, policy, cleanCheck, checks: commands.map((run) => checkOf(run)) };
    return { type: "SettingsReloaded", settings, changed: ["checks"] };
  }

  #pushToBase(path: string) {
    const repo = this.repository;
    const files = repo.files(repo.base);
    const tree = repo.tree({ ...files, [path]: `${files[path] ?? ""}\nafter ${repo.base}` });
    repo.base = repo.commit({ parent: repo.base, tree, subject: "Upstream", author: "person" });
  }
}
