import type { EventId, EventPayload, SessionId, StageId } from "@correx/events";
import type { Effect } from "./decision.js";

/** A person's guidance that is in force. */
export interface Note {
  /** The id of its `SteeringNoteAdded` event. */
  readonly id: EventId;
  /** The guidance: as typed, or as a model put it. */
  readonly content: string;
  /** The person's own words, when `content` is a model's. */
  readonly original?: string;
  /** The one step that it is for, in a workflow with numbered steps. */
  readonly step?: number;
}

/** What the engine gives a handler for one attempt at an effect. */
export interface EffectContext {
  readonly sessionId: SessionId;
  readonly stageId: StageId;
  /** Names this attempt: the id of its `EffectStarted` or `correx.TaskStarted` event. */
  readonly attemptId: EventId;
  /** Its key, if the effect is a task's. */
  readonly taskKey?: string;
  /** Aborts when the work should stop. Its `reason` is an `EffectAbortedError`, whose `code` says why. */
  readonly signal: AbortSignal;
  /** The notes in force when the effect was decided, oldest first. */
  readonly notes: readonly Note[];
  /** Calls `listener` for each note logged since then, until the effect ends. Returns a way to stop sooner. */
  onNote(listener: (note: Note) => void): () => void;
  /** Makes facts durable now, before the effect ends. It works after an abort too, unless the run was lost. */
  emit(...events: readonly EventPayload[]): Promise<void>;
}

/** A run's `context`, and the workflow's state as of the effect's decision. A `state` of your own comes first. */
export type WithState<State, Extra extends object = object> = Extra &
  Omit<{ readonly state: State }, keyof Extra>;

/** What happened, as events. They are stored together or not at all. */
export interface EffectResult {
  readonly events: readonly EventPayload[];
}

/**
 * Performs one effect once and reports; what follows is the reducer's business.
 * After an abort, returning keeps the result, and throwing marks the effect as interrupted.
 */
export interface EffectHandler<E extends Effect = Effect, Extra extends object = object> {
  execute(effect: E, ctx: EffectContext & Extra): Promise<EffectResult>;
}
