import { CorrexError } from "@correx/events";
import * as text from "@correx/events/text";

const MAX_MESSAGE_LENGTH = 2000;
const MAX_CODE_LENGTH = 100;
const REFUSALS = new Set(["invalid_event", "event_too_large", "batch_too_large", "newer_event_version"]);

/** Shortens text that is about to be logged. */
export function clip(message: string, maxLength: number = MAX_MESSAGE_LENGTH): string {
  return text.shorten(message, maxLength);
}

/** Whatever was thrown, as text that is small enough to log. */
export function messageOf(error: unknown): string {
  try {
    return clip(text.messageOf(error));
  } catch {
    return "Something that is not an error was thrown.";
  }
}

/** An error's `code`, if it has one in text. */
export function codeOf(error: unknown): string | undefined {
  const code = text.codeOf(error);
  return code && clip(code, MAX_CODE_LENGTH);
}

/** Whether the store turned down the events themselves, so that sending them again cannot help. */
export function isRefusal(error: unknown): boolean {
  return error instanceof CorrexError && REFUSALS.has(error.code);
}

/** Calls an observer. Whether it throws or rejects, the run goes on. */
export function callSafely(observer: () => unknown): void {
  try {
    const result = observer();
    if (result instanceof Promise) result.catch(() => {});
  } catch {}
}
