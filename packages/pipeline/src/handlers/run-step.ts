import {
  type EffectContext,
  type EffectHandler,
  type EffectResult,
  type Engine,
  runChild,
} from "@correx/engine";
import {
  type Clock,
  type EventPayload,
  type EventStore,
  type IdSource,
  newEvent,
  type SessionFold,
  type SessionId,
  type StoredEvent,
  sessionId,
} from "@correx/events";
import type { PipelineEffect, RunStep } from "../core/contract/effects.js";
import { CandidateOfferedEvent, StepHaltedEvent, StepProgressedEvent } from "../core/contract/lane-events.js";
import { WaitLiftedEvent } from "../core/contract/request-events.js";
import { outOfBudget } from "../core/decide/budget.js";
import { progressLine } from "../core/narration/progress-line.js";
import { candidateOf } from "../core/parallel/candidate.js";
import {
  assignmentOf,
  newsFor,
  progressOf,
  settingsFor,
  stepWorkflow,
  withRunKnowledge,
} from "../core/parallel/child.js";
import { childName, laneOf } from "../core/parallel/lane.js";
import { payloadOf, type RunPayload } from "../core/state/run-event.js";
import type { RunState } from "../core/state/state.js";
import { viewOf } from "../core/view.js";
import { type LiveRun, liveRun } from "./supervise.js";

/** What a runner lends to the children of its run. */
export interface ChildHost {
  readonly engine: Engine;
  readonly store: EventStore;
  readonly states: SessionFold<RunState | null>;
  readonly clock: Clock;
  readonly ids: IdSource;
  /** Performs a child's effects in a slot's worktree. */
  handlerFor(slot: number, child: LiveRun): EffectHandler<PipelineEffect, { readonly state: RunState }>;
}

/** The events that tell neither side anything. */
const BOOKKEEPING = /^(EffectCompleted|Stage|Transition|Checkpoint)/;
/** The child's events after which the run hears of it, besides those that have a line of progress. */
const REPORTED = new Set(["InvocationProgressed", "WaitEnded", "correx.WaitLifted", "correx.NoticeGiven"]);

/** Runs a step's child until it ends or stops, passing the run's news down and the child's progress up. */
export async function runStep(
  { step }: RunStep,
  ctx: EffectContext & { readonly state: RunState },
  host: ChildHost,
): Promise<EffectResult> {
  const lane = laneOf(ctx.state, step);
  if (!lane?.slot) return { events: [] };
  const name = childName(ctx.state, step);
  const id = sessionId(`${ctx.sessionId}/${name}`);
  const mail = new Mail(host, ctx.sessionId, id, ctx.state);
  const { state: earlier } = await host.states.load(id);
  if (earlier && earlier.lifecycle.status !== "COMPLETED")
    await mail.send([{ payload: settingsFor(ctx.state, lane, earlier) }]);

  const live = liveRun(host.clock);
  const handler = host.handlerFor(lane.slot, live);
  let latest: RunState | undefined;
  let reporting: Promise<unknown> = Promise.resolve();
  const report = (child: RunState, summary?: string, outcome?: StepProgressedEvent["outcome"]): void => {
    const progress = StepProgressedEvent.create({ ...progressOf(child, step), summary, outcome });
    // A report that is lost is made up for by the next.
    reporting = reporting.then(() => ctx.emit(progress)).catch(() => {});
  };
  const onEvent = (event: StoredEvent, child: RunState | null): void => {
    if (!child) return;
    latest = child;
    live.update(child);
    // A child's notes are copies of the run's, which tells of them itself.
    if (BOOKKEEPING.test(event.payload.type) || event.payload.type.startsWith("SteeringNote")) return;
    const line = progressLine(
      event,
      viewOf(child, { id, sequence: event.sequence, worktree: "", runnerAlive: true }),
    );
    const outcome = outcomeOf(payloadOf(event));
    if (line !== undefined || outcome || REPORTED.has(event.payload.type)) report(child, line, outcome);
  };

  const stopForwarding = mail.forward();
  try {
    const outcome = await runChild(
      host.engine,
      ctx,
      name,
      stepWorkflow,
      {
        async execute(effect, childCtx) {
          const run = await mail.catchUp();
          return handler.execute(effect, { ...childCtx, state: withRunKnowledge(live.state(), run) });
        },
      },
      { input: assignmentOf(ctx.state, lane), onEvent },
    );
    const { state: child } = outcome;
    if (!child) throw new Error(`The session ${id} is not a step of this run.`);
    const last = StepProgressedEvent.create(progressOf(child, step));
    if (outcome.status === "COMPLETED")
      return { events: [last, CandidateOfferedEvent.create({ step, candidate: candidateOf(child) })] };
    ctx.signal.throwIfAborted();
    const spent = child.halt ? child.halt.code === "budget" : outOfBudget(child) !== null;
    const kind = outcome.status === "FAILED" ? "fail" : spent ? "budget" : "pause";
    return {
      events: [last, StepHaltedEvent.create({ step, kind, reason: outcome.reason, code: outcome.code })],
    };
  } catch (error) {
    // What the child spent up to its stop counts now, as it may never be resumed.
    if (latest) report(latest);
    throw error;
  } finally {
    await stopForwarding();
    await reporting;
  }
}

function outcomeOf(payload: RunPayload): StepProgressedEvent["outcome"] {
  if (payload.type === "CheckFinished") return payload.outcome === "passed" ? "ok" : "failed";
  if (payload.type === "InvocationFailed") return "failed";
  return payload.type === "InvocationSucceeded" ? "ok" : undefined;
}

/** Keeps a child's log up with what its run knows. */
class Mail {
  readonly #host: ChildHost;
  readonly #run: SessionId;
  readonly #child: SessionId;
  #latest: RunState;
  #turn: Promise<unknown> = Promise.resolve();

  constructor(host: ChildHost, run: SessionId, child: SessionId, state: RunState) {
    this.#host = host;
    this.#run = run;
    this.#child = child;
    this.#latest = state;
  }

  async send(news: readonly { readonly id?: string; readonly payload: EventPayload }[]): Promise<void> {
    const { store, clock, ids } = this.#host;
    const events = news.map(({ id, payload }) =>
      id === undefined
        ? newEvent(this.#child, payload, { clock, ids })
        : newEvent(this.#child, { ...payload, sessionId: this.#child }, { clock, ids: { next: () => id } }),
    );
    if (events.length > 0) await store.append(events);
  }

  /** Sends what is new, and resolves to the run as it is now. */
  catchUp(): Promise<RunState> {
    const sending = this.#turn.then(async () => {
      const { states } = this.#host;
      const run = (await states.load(this.#run)).state ?? this.#latest;
      const { state: child } = await states.load(this.#child);
      const lifted = run.parallel.liftedAt > this.#latest.parallel.liftedAt;
      if (child?.lifecycle.status === "RUNNING")
        await this.send([
          ...(lifted ? [{ payload: WaitLiftedEvent.create({}) }] : []),
          ...newsFor(run, child),
        ]);
      this.#latest = run;
      return run;
    });
    this.#turn = sending.catch(() => {});
    return sending;
  }

  /** Sends news as it comes, until the function that it returns is called. Whatever this misses is sent before the child's next effect. */
  forward(): () => Promise<void> {
    const stop = new AbortController();
    const following = (async () => {
      const { sequence } = await this.#host.states.load(this.#run);
      const options = { sessionId: this.#run, afterSequence: sequence, signal: stop.signal };
      for await (const { payload } of this.#host.store.subscribe(options)) {
        const routine = StepProgressedEvent.is(payload)
          ? payload.away.length === 0
          : payload.type === "EffectStarted" || BOOKKEEPING.test(payload.type);
        if (!routine) await this.catchUp();
      }
    })().catch(() => {});
    return () => {
      stop.abort();
      return following;
    };
  }
}
