import { CorrexError } from "@correx/events";
import { codeOf } from "@correx/events/text";

/** The codes, of any package, that mean wrong usage or settings. */
const USAGE_CODES = new Set([
  "invalid_settings",
  "invalid_request",
  "unusable_repository",
  "unknown_run",
  "unknown_agent",
  "invalid_command",
  "invalid_id",
  "invalid_sequence",
  "session_exists",
  "empty_text",
  "text_too_long",
  "unknown_note",
]);

/** The error for something that the person typed wrongly. */
export function usageError(message: string, options?: ErrorOptions): CorrexError {
  return new CorrexError("invalid_request", message, options);
}

/** Whether an error is caused by what the person typed or set, and not by the run or the machine. */
export function isUsageError(error: unknown): boolean {
  return USAGE_CODES.has(codeOf(error) ?? "");
}
