import type { StoredEvent } from "@correx/events";
import { EngineError } from "./errors.js";

/** When to try again after a failure. */
export interface RetryPolicy {
  /** How many tries there are, with the first. 3 by default. */
  readonly maxAttempts?: number;
  /** The wait after the first failure. 1,000 by default. */
  readonly delayMs?: number;
  /** Each wait is this many times the last. 2 by default. */
  readonly factor?: number;
  /** The longest wait. 60,000 by default. */
  readonly maxDelayMs?: number;
  /** Shortens each wait by up to this share of it, so that many failures do not come back at once. 0 by default. */
  readonly jitter?: number;
}

/**
 * For a reducer: the instant, in epoch milliseconds, at which to try again after the failure that `event` reports,
 * or null if the tries are spent. `failures` counts this one. It is pure: the jitter comes from the event's id.
 */
export function retryAt(event: StoredEvent, failures: number, policy: RetryPolicy = {}): number | null {
  const { maxAttempts = 3, delayMs = 1000, factor = 2, maxDelayMs = 60_000, jitter = 0 } = policy;
  if (
    !(
      failures >= 1 &&
      maxAttempts >= 1 &&
      factor >= 1 &&
      delayMs >= 0 &&
      maxDelayMs >= 0 &&
      jitter >= 0 &&
      jitter <= 1
    )
  ) {
    throw new EngineError(
      "invalid_argument",
      "retryAt needs failures, maxAttempts and factor from 1, delays from 0, and jitter from 0 to 1.",
    );
  }
  if (failures >= maxAttempts) return null;
  const { eventId, timestamp } = event.metadata;
  const fullMs = delayMs === 0 ? 0 : Math.min(delayMs * factor ** (failures - 1), maxDelayMs);
  return Date.parse(timestamp) + Math.round(fullMs * (1 - jitter * fractionOf(eventId)));
}

/** A number from 0 up to 1 that depends only on the text. */
function fractionOf(text: string): number {
  let hash = 0;
  for (const byte of Buffer.from(text)) hash = Math.imul(hash ^ byte, 0x9e3779b1);
  return (hash >>> 0) / 2 ** 32;
}
