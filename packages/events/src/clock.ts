import { setTimeout } from "node:timers/promises";

/** The source of time. Tests pass a manual one. */
export interface Clock {
  /** Milliseconds since the Unix epoch. */
  now(): number;
  /** Resolves after `ms`, or rejects as soon as `signal` aborts. */
  sleep(ms: number, signal?: AbortSignal): Promise<void>;
}

/** The machine's own clock. */
export const systemClock: Clock = {
  now: () => Date.now(),
  sleep: (ms, signal) => setTimeout(ms, undefined, { signal }),
};

const UTC_TIMESTAMP = /^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d{1,9})?Z$/;

// Events come in bursts that share a millisecond, and dates are slow to format and to parse.
let lastFormatted = { ms: 0, text: "1970-01-01T00:00:00.000Z" };
let lastValid = lastFormatted.text;

/** An instant in ISO 8601, UTC. */
export function timestampAt(ms: number): string {
  if (ms !== lastFormatted.ms) lastFormatted = { ms, text: new Date(ms).toISOString() };
  return lastFormatted.text;
}

/** Whether a value is an instant in ISO 8601, UTC. */
export function isTimestamp(value: unknown): boolean {
  if (value === lastValid) return true;
  if (typeof value !== "string" || !UTC_TIMESTAMP.test(value) || Number.isNaN(Date.parse(value)))
    return false;
  lastValid = value;
  return true;
}
