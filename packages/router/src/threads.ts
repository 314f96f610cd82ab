import { createHash } from "node:crypto";
import { type EventId, eventId, type SessionId } from "@correx/events";
import { RouterError } from "./errors.js";
import type { ChatOptions } from "./facade.js";
import type { RouterState, RouterTurn, TurnReceipt } from "./state.js";
import { transcriptOf } from "./transcript.js";

const WITHHELD = "(This answer is left out.)";

/** The id of the event that a keyed message is stored as. A store takes an id once, whichever process comes first. */
export function keyedEventId(
  sessionId: SessionId,
  { thread, idempotencyKey }: Pick<ChatOptions, "thread" | "idempotencyKey">,
): EventId | undefined {
  if (idempotencyKey === undefined) return undefined;
  const name = JSON.stringify([sessionId, thread ?? null, idempotencyKey]);
  return eventId(createHash("sha256").update(name).digest("hex").slice(0, 32));
}

/** What was stored for a keyed message, if it has come before. A note is always in the shared conversation. */
export function receiptFor(
  state: RouterState,
  id: EventId | undefined,
  thread?: string,
): TurnReceipt | undefined {
  if (id === undefined) return undefined;
  const isIt = ({ receipt }: RouterTurn) => receipt?.id === id;
  return (turnsOf(state, thread).findLast(isIt) ?? state.conversationHistory.findLast(isIt))?.receipt;
}

/** Refuses a key that was used for another message, whose result would otherwise pass for this one's. */
export function checkRepeat(
  payload: TurnReceipt["payload"],
  type: TurnReceipt["payload"]["type"],
  text: string,
): void {
  const first =
    payload.type === "ChatTurnRecorded" ? payload.question : (payload.original ?? payload.content);
  if (payload.type === type && first === text) return;
  throw new RouterError("key_reused", "The idempotencyKey was used for another message. Give each its own.");
}

/** The state as one thread sees it: with its own turns, up to the one that is being answered again. */
export function inThread(state: RouterState, thread: string | undefined, replaces?: EventId): RouterState {
  if (thread === undefined) return state;
  const conversationHistory = turnsBefore(turnsOf(state, thread), replaces);
  return { ...state, conversationHistory, noteTurnIndexes: [] };
}

/**
 * A note is stored unconfirmed, so the model that writes it must see nothing that a tool returned. An answer
 * may repeat a result, and a later answer may repeat that one, so all from the first look-up on are withheld.
 */
export function withoutLookUps(state: RouterState): RouterState {
  const first = transcriptOf(state).turns.findIndex(({ lookedUp }) => lookedUp);
  if (first < 0) return state;
  const conversationHistory = state.conversationHistory.map((turn, index) =>
    index >= first && turn.role === "ROUTER" ? { ...turn, content: WITHHELD } : turn,
  );
  return { ...state, conversationHistory };
}

/** A named thread's turns, oldest first. */
export function turnsOf({ threads }: RouterState, thread: string | undefined): readonly RouterTurn[] {
  return (thread !== undefined && threads && Object.hasOwn(threads, thread) && threads[thread]) || [];
}

/** The turns before the keyed one with this id: the same list if there is none. */
export function turnsBefore<Turns extends readonly RouterTurn[]>(
  turns: Turns,
  id: EventId | undefined,
): Turns | RouterTurn[] {
  const at = id === undefined ? -1 : turns.findLastIndex(({ receipt }) => receipt?.id === id);
  return at < 0 ? turns : turns.slice(0, at);
}
