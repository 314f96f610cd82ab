import type { StoredEvent } from "@correx/events";
import type { CheckFinishedEvent } from "../contract/worktree-events.js";
import { reduceRun } from "../reducer.js";
import { failuresOn } from "../state/checks.js";
import { openQuestion } from "../state/outside.js";
import { checkResults, currentReview, objectionsOf } from "../state/problems.js";
import { isOpening, payloadOf, type RunPayload } from "../state/run-event.js";
import { addCost, durationOf, spendSoFar } from "../state/running-effect.js";
import type { RunState } from "../state/state.js";
import { checkpointOf } from "../state/worktree.js";
import { titleOf } from "../text.js";
import { baseNameOf, noteViews, stepViews, warningsOf } from "../view.js";
import type { CommitReport, RunReport, SpendReport } from "./run-report.js";

const MAX_NOTICES = 20;

/** Folds a run's log into its report: the history that the state, which serves decisions, lets go of. */
export class ReportBuilder {
  #state: RunState | null = null;
  /** The ends of the runs that it continues, whose logs were added first. */
  readonly #earlier: { readonly id: string; readonly state: RunState }[] = [];
  #commits: CommitReport[] = [];
  readonly #reviews: NonNullable<RunReport["reviews"]>[number][] = [];
  #notices: readonly string[] = [];
  #conflicts = 0;
  #rebase: RunReport["rebase"] = null;
  #limitWaitMs = 0;
  #lastAt = 0;
  /** The trees on which each check failed and then passed. */
  readonly #flaky = new Map<string, string[]>();
  readonly #byStage = new Map<string, SpendReport>();
  readonly #byAgent = new Map<string, SpendReport>();

  add(event: StoredEvent): void {
    const payload = payloadOf(event);
    if (this.#state && isOpening(payload)) {
      this.#earlier.push({ id: payload.spec.continues?.run ?? "", state: this.#state });
      this.#state = null;
    }
    const before = this.#state;
    const after = reduceRun(before, event);
    this.#state = after;
    if (!before || !after) return;
    const { waiting } = before.lifecycle;
    if (waiting?.cause === "limit") {
      this.#limitWaitMs += Math.max(0, Math.min(after.now, Date.parse(waiting.until)) - this.#lastAt);
    }
    this.#lastAt = after.now;
    this.#note(payload, before, after);
  }

  /** Adds what a step's child did: its reviews, its flaky checks, and what it spent on what. */
  addChild(child: ReportBuilder): void {
    this.#reviews.push(...child.#reviews);
    this.#notices = [...new Set([...this.#notices, ...child.#notices])].slice(-MAX_NOTICES);
    for (const [command, trees] of child.#flaky)
      this.#flaky.set(command, [...(this.#flaky.get(command) ?? []), ...trees]);
    for (const spend of child.#byStage.values()) addSpend(this.#byStage, spend);
    for (const spend of child.#byAgent.values()) addSpend(this.#byAgent, spend);
  }

  /** The report so far; null if the session is no run. */
  build(id: string): RunReport | null {
    const state = this.#state;
    if (!state) return null;
    const states = [...this.#earlier.map((each) => each.state), state];
    const spends = states.map(spendSoFar);
    const costUsd = spends.map((spend) => spend.costUsd).reduce(addCost);
    const unpricedAgents = [...new Set(spends.flatMap((spend) => spend.unpricedAgents))];
    const workingMs = spends.reduce((sum, spend) => sum + spend.workingMs, 0);
    // A note that a continuation took over is told once, as it last stood.
    const notes = states.flatMap((each, at) =>
      noteViews(each).filter(({ text }) => !states[at + 1]?.notes.some((later) => later.text === text)),
    );
    const question = state.lifecycle.status === "PAUSED" ? openQuestion(state) : null;
    return {
      id,
      title: titleOf(state.spec.task),
      status: state.lifecycle.status,
      reason: state.lifecycle.reason,
      cancelled: state.lifecycle.cancelled,
      continues: this.#earlier.map((each) => ({ id: each.id, title: titleOf(each.state.spec.task) })),
      landed: state.landed,
      branch: state.spec.branch,
      baseName: baseNameOf(state.spec.base),
      commits: this.#commits,
      steps: stepViews(state),
      reviews: [...this.#reviews],
      questions: [
        ...state.memory.answers,
        ...(question === null ? [] : [{ step: state.work.step, question, answer: null }]),
      ],
      lessons: state.memory.lessons,
      minorIssues: state.memory.minorIssues,
      flakyChecks: [...this.#flaky].map(([command, trees]) => ({ command, times: trees.length })),
      notes,
      rebase: this.#rebase,
      costUsd,
      unpricedAgents,
      workingMs,
      savedMs: states.reduce((sum, { parallel }) => sum + parallel.savedMs, 0),
      limitWaitMs: this.#limitWaitMs,
      byStage: [...this.#byStage.values()],
      byAgent: [...this.#byAgent.values()],
      pullRequestUrl: state.branch.pullRequestUrl,
      warnings: [...new Set([...this.#earlier.flatMap((each) => each.state.warnings), ...warningsOf(state)])],
      notices: this.#notices,
    };
  }

  #note(payload: RunPayload, before: RunState, after: RunState): void {
    switch (payload.type) {
      case "CheckFinished":
        this.#noteCheck(payload, before);
        break;
      case "InvocationSucceeded":
        if (payload.result.role === "review") {
          const { summary } = payload.result.value;
          const held = objectionsOf(after).length > 0;
          this.#reviews.push({ step: before.work.step, agent: payload.agent, summary, held });
        }
        break;
      case "CommitCreated":
        // One that a hook changed is folded back, and is not on the branch.
        if (after.branch.commitCount > before.branch.commitCount)
          this.#commits.push({
            ...this.#evidence(before),
            commit: payload.commit,
            subject: payload.subject,
            step: payload.step,
          });
        break;
      case "correx.NoticeGiven":
        if (payload.level !== "warning")
          this.#notices = [...new Set([...this.#notices, payload.text])].slice(-MAX_NOTICES);
        break;
      case "BaseFetched":
        this.#conflicts = 0;
        break;
      case "CommitsReplayed":
        if (payload.conflict) this.#conflicts += 1;
        if (after.rebase.done)
          this.#noteRebase([...(before.rebase.active?.replayed ?? []), ...payload.replayed], after);
        break;
      case "EffectCompleted":
      case "EffectFailed":
      case "EffectInterrupted":
        this.#noteSpend(payload, before, after.now);
        break;
    }
  }

  #noteCheck({ index, tree, outcome }: CheckFinishedEvent, before: RunState): void {
    const command = before.spec.checks[index]?.run;
    if (
      command === undefined ||
      outcome !== "passed" ||
      failuresOn(before.checks[index]?.failure ?? null, tree) === 0
    )
      return;
    this.#flaky.set(command, [...(this.#flaky.get(command) ?? []), tree]);
  }

  #evidence(state: RunState): Omit<CommitReport, "commit" | "subject" | "step"> {
    const review = currentReview(state);
    const { tree } = checkpointOf(state);
    const checks = checkResults(state).map(({ spec, result }): CommitReport["checks"][number] => {
      const flaky = this.#flaky.get(spec.run)?.includes(tree);
      return { command: spec.run, outcome: result !== "passed" ? "failed" : flaky ? "flaky" : "passed" };
    });
    return {
      checks,
      review: {
        agent: (review && this.#reviews.findLast(({ step }) => step === state.work.step)?.agent) ?? "",
        summary: review?.summary ?? "",
      },
      fixRounds: state.work.rounds,
      minorIssues: review?.issues.filter((issue) => issue.severity === "minor") ?? [],
    };
  }

  #noteRebase(replayed: readonly { from: string; to: string | null }[], state: RunState): void {
    const renamed = new Map(replayed.map(({ from, to }) => [from, to]));
    this.#commits = this.#commits.flatMap((entry) => {
      const commit = renamed.get(entry.commit);
      return commit === null ? [] : [{ ...entry, commit: commit ?? entry.commit }];
    });
    this.#rebase = { onto: state.branch.base, conflicts: (this.#rebase?.conflicts ?? 0) + this.#conflicts };
  }

  #noteSpend(ending: RunPayload, { running, lifecycle }: RunState, now: number): void {
    if (!running) return;
    const { effect, usage } = running;
    const spend = {
      calls: effect.type === "CallAgent" ? 1 : 0,
      costUsd: usage?.costUsd ?? null,
      workingMs: durationOf(running, ending, now),
    };
    addSpend(this.#byStage, { ...spend, name: lifecycle.stage?.split("/").at(-1) ?? "prepare" });
    if (effect.type === "CallAgent") addSpend(this.#byAgent, { ...spend, name: effect.agent });
  }
}

function addSpend(totals: Map<string, SpendReport>, { name, calls, costUsd, workingMs }: SpendReport): void {
  const total = totals.get(name) ?? { calls: 0, costUsd: null, workingMs: 0 };
  totals.set(name, {
    name,
    calls: total.calls + calls,
    costUsd: addCost(total.costUsd, costUsd),
    workingMs: total.workingMs + workingMs,
  });
}
