import { setImmediate } from "node:timers/promises";
import type { SessionId } from "@correx/events";
import { failureOf, type Performer } from "./attempt.js";
import { type Orchestrator, orchestrate } from "./decide.js";
import { type Decision, fail, isIdle } from "./decision.js";
import type { Draft } from "./draft.js";
import type { HandBack } from "./engine.js";
import { type AbortCode, EffectAbortedError } from "./errors.js";
import { type Ending, InFlight } from "./in-flight.js";
import type { Journal } from "./journal.js";
import { requestedStop, writeDecision, writeRequestedStop } from "./lifecycle.js";
import { nap } from "./nap.js";
import type { Parts } from "./parts.js";
import { isStopped } from "./run-state.js";
import { stopChildren } from "./stop.js";
import { isRefusal, messageOf } from "./thrown.js";
import type { Workflow } from "./workflow.js";

/** Timers stand still while a laptop sleeps, so a wait looks at the clock at least this often. */
const WAIT_CHUNK_MS = 10_000;
/** After this many steps in a row that end within a turn of the event loop, watching the log is waste. */
const INSTANT_STEPS_TO_UNWATCH = 8;

/** What the caller of `run` gave for the loop. */
export interface DriveOptions extends Performer {
  readonly signal?: AbortSignal;
  readonly handBack?: HandBack;
  /** Set for a child, whose `signal` is that of its parent's handler. */
  readonly parent?: SessionId;
}

/** What one step's transaction leaves to do. */
interface Step {
  /** The sequence that it accounts for. */
  readonly decidedAt: number;
  /** The tasks that may go on. */
  readonly wanted?: ReadonlySet<string>;
  /** Set if the run wants to stop, which it does once its tasks have ended and its children have stopped. */
  readonly stopping?: AbortCode;
}

/** The loop of one owner: store what has ended with the decision that follows, start what that asks for, and rest. */
export class Driver<State> {
  readonly #parts: Parts;
  readonly #journal: Journal<State>;
  readonly #workflow: Workflow<State>;
  readonly #orchestrator: Orchestrator<State>;
  readonly #options: DriveOptions;
  readonly #inFlight: InFlight<State>;
  #step: Step = { decidedAt: -1 };
  /** The failure for a decision that the store refused. It stands while the tasks end. */
  #refusal: Decision | undefined;
  #wake: (() => void) | undefined;
  #turn: Promise<void> | undefined;
  #instantSteps = 0;

  constructor(parts: Parts, journal: Journal<State>, workflow: Workflow<State>, options: DriveOptions) {
    this.#parts = parts;
    this.#journal = journal;
    this.#workflow = workflow;
    this.#orchestrator = orchestrate(workflow);
    this.#options = options;
    this.#inFlight = new InFlight(journal, options, () => this.#wake?.());
  }

  /** The sequence that the last decision accounts for, unless the caller's signal has put an end to deciding. */
  get decidedAt(): number | undefined {
    return this.#options.signal?.aborted ? undefined : this.#step.decidedAt;
  }

  /** Goes on until the run stops or is handed back. No handler outlives it. */
  async drive(): Promise<void> {
    const journal = this.#journal;
    const { signal } = this.#options;
    const onChange = () => {
      const reason = this.#inFlight.isBusy && this.#abortReason();
      if (reason) this.#inFlight.abortAll(reason);
      this.#wake?.();
    };
    const stopListening = journal.listen(onChange);
    signal?.addEventListener("abort", onChange);
    journal.halted.addEventListener("abort", onChange);
    try {
      do {
        await this.#settle(this.#inFlight.takeEndings());
        if (isStopped(journal.snapshot.run)) return;
        journal.halted.throwIfAborted();
      } while (await this.#act());
    } catch (error) {
      if (this.#inFlight.isBusy) journal.halt(error);
      await this.#inFlight.settled();
      throw error;
    } finally {
      stopListening();
      signal?.removeEventListener("abort", onChange);
      journal.halted.removeEventListener("abort", onChange);
    }
  }

  /** Does what the last step asked, and resolves when there is cause for another: to false, for a hand-back. */
  async #act(): Promise<boolean> {
    const inFlight = this.#inFlight;
    const { stopping, wanted } = this.#step;
    const { run } = this.#journal.snapshot;
    if (stopping && !run.attempt && run.tasks.length === 0) {
      await stopChildren(this.#parts, this.#journal, stopping);
      return true;
    }
    if (stopping || wanted) inFlight.abortTasks(stopping ?? "dropped", wanted);
    const unstarted = inFlight.unstarted();
    if (unstarted.length > 0) {
      // The event loop turns once a step, and the log is watched only for work that outlasts a turn.
      await this.#turn;
      this.#turn = setImmediate().then(() => {
        if (!inFlight.isBusy) return;
        this.#instantSteps = 0;
        this.#journal.watch();
      });
      for (const attempt of unstarted) inFlight.start(attempt, this.#abortReason());
      if (++this.#instantSteps > INSTANT_STEPS_TO_UNWATCH) this.#journal.unwatch();
    }
    // Tasks that end within one turn share a transaction.
    if (run.tasks.length > 0) await (unstarted.length > 0 ? this.#turn : setImmediate());
    return this.#rest();
  }

  async #rest(): Promise<boolean> {
    const { signal, handBack } = this.#options;
    const { clock } = this.#parts;
    const journal = this.#journal;
    const inFlight = this.#inFlight;
    while (!inFlight.hasEndings && journal.snapshot.sequence === this.#step.decidedAt) {
      journal.halted.throwIfAborted();
      const { wait } = journal.snapshot.run;
      const isWaiting = wait !== null && !this.#step.stopping && !signal?.aborted;
      const leftMs = isWaiting ? Date.parse(wait.until) - clock.now() : 0;
      if (inFlight.isBusy && (!isWaiting || isIdle(wait))) {
        await new Promise<void>((resolve) => {
          this.#wake = resolve;
        });
      } else if (signal?.aborted) {
        return !this.#handsBack();
      } else if (handBack && !inFlight.isBusy && leftMs > handBack.waitsOverMs) {
        return false;
      } else if (leftMs > 0) {
        const woken = new AbortController();
        this.#wake = () => woken.abort(null);
        await nap(journal, clock, Math.min(leftMs, WAIT_CHUNK_MS), woken.signal);
        if (clock.now() >= Date.parse(wait?.until ?? "")) break;
      } else {
        await setImmediate();
        break;
      }
    }
    this.#wake = undefined;
    return true;
  }

  /** Why every handler must stop, if they must. */
  #abortReason(): EffectAbortedError | undefined {
    const { halted, snapshot } = this.#journal;
    if (halted.aborted) return new EffectAbortedError("run_lost", messageOf(halted.reason));
    const asked = requestedStop(snapshot.run) ?? this.#signalledStop();
    return asked && new EffectAbortedError(asked.code, asked.reason);
  }

  /** What the caller's signal asks for. A child pauses, ends or is let go of with the work that runs it. */
  #signalledStop(): { code: AbortCode; reason: string } | undefined {
    const { signal, handBack, parent } = this.#options;
    if (!signal?.aborted) return undefined;
    if (parent === undefined) {
      const reason = typeof signal.reason === "string" ? messageOf(signal.reason) : "Interrupted.";
      return { code: handBack ? "handed_back" : "paused", reason };
    }
    const code = signal.reason instanceof EffectAbortedError ? CHILD_STOPS[signal.reason.code] : "paused";
    return { code, reason: messageOf(signal.reason) };
  }

  #handsBack(): boolean {
    const code = this.#signalledStop()?.code;
    return code === "handed_back" || code === "run_lost";
  }

  /** Stores endings with the next decision. If the store refuses them together, finds out which is at fault. */
  async #settle(endings: readonly Ending[]): Promise<void> {
    try {
      return await this.#commitStep(endings);
    } catch (error) {
      if (!isRefusal(error)) throw error;
      if (endings.length === 0) {
        const reason = `The workflow's decision could not be stored: ${messageOf(error)}`;
        this.#refusal = fail(reason, { code: "invalid_decision" });
        return this.#commitStep([]);
      }
    }
    for (const { attempt, events } of endings) {
      try {
        await this.#journal.commit((draft) => draft.addReport(events, attempt.id));
      } catch (error) {
        if (!isRefusal(error)) throw error;
        const message = `The result of ${attempt.effect.type} could not be stored: ${messageOf(error)}`;
        await this.#journal.commit((draft) =>
          draft.add(failureOf(attempt, { message, code: "invalid_result" }), attempt.id),
        );
      }
    }
    return this.#settle([]);
  }

  async #commitStep(endings: readonly Ending[]): Promise<void> {
    let step = this.#step;
    await this.#journal.commit((draft) => {
      const { wait } = draft.snapshot.run;
      if (wait && !this.#step.stopping && draft.now >= Date.parse(wait.until))
        draft.add({ type: "WaitEnded" });
      for (const { attempt, events } of endings) draft.addReport(events, attempt.id);
      step = this.#writeStep(draft);
    });
    this.#step = step;
  }

  #writeStep(draft: Draft<State>): Step {
    const { attempt, tasks, pauseRequest, cancelRequest } = draft.snapshot.run;
    const signalled = this.#signalledStop();
    if (signalled && !attempt && tasks.length === 0) {
      const { code, reason } = signalled;
      if (code === "paused" && !pauseRequest) draft.add({ type: "PauseRequested", reason });
      if (code === "cancelled" && !cancelRequest) draft.add({ type: "CancelRequested", reason });
    }
    if (writeRequestedStop(draft) || signalled)
      return { decidedAt: draft.snapshot.sequence, stopping: requestedStop(draft.snapshot.run)?.code };

    if (this.#refusal && attempt) return { decidedAt: draft.snapshot.sequence, stopping: "failed" };
    if (!attempt) {
      const decision = this.#refusal ?? this.#orchestrator.decide(draft.snapshot);
      // The store may have refused the stage's report.
      const workflow = this.#refusal ? { ...this.#workflow, reportStage: undefined } : this.#workflow;
      const stopping = writeDecision(draft, workflow, decision);
      if (stopping || isStopped(draft.snapshot.run)) return { decidedAt: draft.snapshot.sequence, stopping };
    }
    const { state, sequence } = draft.snapshot;
    if (!this.#workflow.tasks) return { decidedAt: sequence };
    const plan = this.#orchestrator.planTasks(draft.snapshot);
    // If the decision's own events caused the failure, or the starts changed the state, another step follows.
    if ("failure" in plan) return attempt ? { decidedAt: sequence, stopping: "failed" } : { decidedAt: -1 };
    for (const [key, effect] of plan.start) draft.add({ type: "correx.TaskStarted", key, effect });
    return { decidedAt: draft.snapshot.state === state ? draft.snapshot.sequence : -1, wanted: plan.wanted };
  }
}

/** What becomes of a child when the handler that runs it is aborted. */
const CHILD_STOPS: Readonly<Record<AbortCode, AbortCode>> = {
  paused: "paused",
  failed: "paused",
  cancelled: "cancelled",
  completed: "cancelled",
  dropped: "cancelled",
  handed_back: "handed_back",
  run_lost: "run_lost",
};
