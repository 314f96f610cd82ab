import { EffectAbortedError, type EffectHandler, type EffectResult } from "@correx/engine";
import type { Clock, EventPayload } from "@correx/events";
import { MachineSleptEvent } from "../core/contract/agent-events.js";
import type { PipelineEffect } from "../core/contract/effects.js";
import { cleanupBeforeStop, isAbandoned } from "../core/decide/interruptions.js";
import type { RunState } from "../core/state/state.js";
import type { PipelineContext, RunContext } from "./pipeline-context.js";

/** A gap this long between two ticks is no busy moment: the machine slept, or the process was suspended. */
const MIN_SLEEP_MS = 60_000;
const TICK_MS = 5_000;

/** A run as it changes while an effect runs. */
export interface LiveRun {
  state(): RunState;
  now(): number;
  /** Calls `listener` after each event and every few seconds, until the function that it returns is called. */
  onTick(listener: () => void): () => void;
}

/** A `LiveRun` that its driver keeps up to date. It has no state before the first `update`. */
export function liveRun(clock: Clock): LiveRun & { update(state: RunState): void } {
  const listeners = new Set<() => void>();
  let latest: RunState | undefined;
  return {
    state() {
      if (!latest) throw new Error("An effect began before its run did.");
      return latest;
    },
    now: () => clock.now(),
    onTick(listener) {
      listeners.add(listener);
      const timer = setInterval(listener, TICK_MS);
      return () => {
        listeners.delete(listener);
        clearInterval(timer);
      };
    },
    update(state) {
      latest = state;
      for (const listener of listeners) listener();
    },
  };
}

/** Performs one effect, and carries out what the core decides about it in mid-run: to abandon it, or to clean up before a stop. */
export async function supervise(
  handler: EffectHandler<PipelineEffect, RunContext>,
  effect: PipelineEffect,
  ctx: PipelineContext,
  live: LiveRun,
): Promise<EffectResult> {
  ctx.signal.throwIfAborted();
  const abandon = new AbortController();
  let lastTick = live.now();
  let reported: Promise<unknown> = Promise.resolve();
  const tick = (): void => {
    const ms = live.now() - lastTick;
    lastTick += ms;
    if (ms >= MIN_SLEEP_MS) reported = ctx.emit(MachineSleptEvent.create({ ms })).catch(() => {});
    if (isAbandoned(live.state())) abandon.abort();
  };
  const cleanUp = async (finished: boolean): Promise<readonly EventPayload[]> => {
    const cleanup = goesOnLater(ctx.signal) && cleanupBeforeStop(live.state(), finished);
    if (!cleanup) return [];
    try {
      // This throws if the run has another owner by now.
      await ctx.emit();
      return (await handler.execute(cleanup, ctx)).events;
    } catch {
      // The cleanup is then still pending, as after a crash.
      return [];
    }
  };

  const stopTicking = live.onTick(tick);
  try {
    tick();
    const { events } = await handler.execute(effect, {
      ...ctx,
      signal: AbortSignal.any([ctx.signal, abandon.signal]),
    });
    return { events: [...events, ...(await cleanUp(true))] };
  } catch (error) {
    if (abandon.signal.aborted && !ctx.signal.aborted) return { events: [] };
    const events = await cleanUp(false);
    if (events.length > 0) await ctx.emit(...events).catch(() => {});
    throw error;
  } finally {
    stopTicking();
    tick();
    await reported;
  }
}

function goesOnLater({ reason }: AbortSignal): boolean {
  return reason instanceof EffectAbortedError && (reason.code === "paused" || reason.code === "handed_back");
}
