import type { EventPayload, StageId } from "@correx/events";
import { EngineError } from "./errors.js";
import type { EffectContext, EffectHandler, Note } from "./handler.js";
import type { Journal } from "./journal.js";
import { checkReported } from "./reported-events.js";
import type { Attempt } from "./run-state.js";
import { callSafely, codeOf, messageOf } from "./thrown.js";
import { traced } from "./trace.js";

/** Who performs a run's effects, and what the caller gave for it. */
export interface Performer {
  readonly handler: EffectHandler;
  readonly context?: object;
}

/** The event for an attempt that ended in `error`. */
export function failureOf({ effect, key }: Attempt, error: unknown): EventPayload {
  const code = codeOf(error);
  return {
    ...(key === undefined ? { type: "EffectFailed" } : { type: "correx.TaskFailed", key }),
    effectType: effect.type,
    message: messageOf(error),
    ...(code !== undefined && { code }),
  };
}

/** The event for an attempt that was cut short. */
export function interruptionOf({ effect, key }: Attempt, cause: "crash" | "stopped"): EventPayload {
  return {
    ...(key === undefined ? { type: "EffectInterrupted" } : { type: "correx.TaskInterrupted", key }),
    effectType: effect.type,
    cause,
  };
}

/** Performs a logged intent and gives the events that end it. It always waits for the handler, and never throws. */
export async function performAttempt<State>(
  journal: Journal<State>,
  attempt: Attempt,
  { handler, context }: Performer,
  signal: AbortSignal,
): Promise<readonly EventPayload[]> {
  const { state, key } = attempt;
  const { ctx, end } = openContext(journal, attempt, signal);
  try {
    signal.throwIfAborted();
    // The handler gets a copy, since the reducer may have kept the logged effect in its state.
    const effect: Attempt["effect"] = JSON.parse(JSON.stringify(attempt.effect));
    // A context from before `state` and `taskKey` may have keys of those names, and keeps them.
    const whole = Object.assign(key === undefined ? { state } : { state, taskKey: key }, context, ctx);
    const events = await traced(attempt, ctx, async () =>
      checkReported((await handler.execute(effect, whole))?.events),
    );
    return [
      ...events,
      key === undefined ? { type: "EffectCompleted" } : { type: "correx.TaskCompleted", key },
    ];
  } catch (error) {
    return [signal.aborted ? interruptionOf(attempt, "stopped") : failureOf(attempt, error)];
  } finally {
    end();
  }
}

function openContext<State>(
  journal: Journal<State>,
  attempt: Attempt,
  signal: AbortSignal,
): { ctx: EffectContext; end(): void } {
  const subscriptions: (() => void)[] = [];
  let ended = false;

  async function emit(events: readonly EventPayload[]): Promise<void> {
    if (ended) {
      throw new EngineError(
        "effect_ended",
        `ctx.emit was called after ${attempt.effect.type} had ended, and stored nothing. Emit before the handler returns.`,
      );
    }
    const payloads = checkReported(events);
    await journal.commit((draft) => draft.addReport(payloads, attempt.id));
  }

  const ctx: EffectContext = {
    sessionId: journal.sessionId,
    stageId: journal.snapshot.run.openStage as StageId,
    attemptId: attempt.id,
    signal,
    notes: [...attempt.notes],
    onNote(listener) {
      if (ended) return () => {};
      const unsubscribe = followNotes(journal, attempt.notes, listener);
      subscriptions.push(unsubscribe);
      return unsubscribe;
    },
    emit(...events) {
      const stored = emit(events);
      // A caller that does not wait must not bring the process down.
      stored.catch(() => {});
      return stored;
    },
  };
  return {
    ctx,
    end() {
      ended = true;
      for (const unsubscribe of subscriptions) unsubscribe();
    },
  };
}

/** Tells `listener` of each note in force that is not among `known`, now and as more are logged. */
function followNotes<State>(
  journal: Journal<State>,
  known: readonly Note[],
  listener: (note: Note) => void,
): () => void {
  const told = new Set(known.map((note) => note.id));
  const tell = () => {
    for (const note of journal.snapshot.run.notes) {
      if (told.has(note.id)) continue;
      told.add(note.id);
      callSafely(() => listener(note));
    }
  };
  tell();
  return journal.listen(({ payload }) => {
    if (payload.type === "SteeringNoteAdded") tell();
  });
}
