import { messageOf } from "./thrown.js";

const FROZEN_WRITE = /read.only|not extensible|Cannot (delete|redefine) property/;
const LONG_ARRAY = 100;
const MUTATORS = ["copyWithin", "fill", "pop", "push", "reverse", "shift", "sort", "splice", "unshift"];

/**
 * Freezes the plain objects and arrays of an initial state. An event is folded more than once, so a reducer that
 * changed its state in place would skip work in silence. Later states are left alone, so that a step costs no more.
 */
export function frozen<State>(state: State): State {
  const pending = new Set<unknown>([state]);
  for (const value of pending) {
    if (!isPlain(value)) continue;
    if (Array.isArray(value) && value.length > LONG_ARRAY) disableMutators(value);
    else Object.freeze(value);
    for (const part of Object.values(value)) pending.add(part);
  }
  return state;
}

/** Stands in for freezing: V8 never optimises a `filter` or `map` that has met a frozen array, which a long one cannot afford. */
function disableMutators(array: unknown[]): void {
  for (const name of MUTATORS) Reflect.defineProperty(array, name, { value: refuseMutation });
}

function refuseMutation(): never {
  throw new TypeError("The array is read-only");
}

function isPlain(value: unknown): value is object {
  if (typeof value !== "object" || value === null) return false;
  return Array.isArray(value) || [Object.prototype, null].includes(Object.getPrototypeOf(value));
}

/** Refuses what a reducer returns by mistake, before `next` takes it for a state and ends the run on it. */
export function checkedState<State>(after: State, initialState: State): State {
  if (after instanceof Promise) {
    after.catch(() => {});
    throw new Error("it returned a promise. A reducer cannot be async: do the waiting in a handler.");
  }
  if (after === undefined && initialState !== undefined) {
    throw new Error("it returned undefined. Return the state itself for an event that does not concern you.");
  }
  return after;
}

/** What `reduce` or `next` threw, with the remedy if it wrote to a frozen state. */
export function faultOf(error: unknown): string {
  const message = messageOf(error);
  return error instanceof TypeError && FROZEN_WRITE.test(message)
    ? `${message}. Never change the state in place: make a new one.`
    : message;
}
