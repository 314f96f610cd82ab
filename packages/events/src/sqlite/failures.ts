import { CorrexError, EventStoreError } from "../errors.js";
import { messageOf } from "../text.js";

/** The primary result codes that matter here, by the number that node:sqlite reports. */
const RESULT_CODES: Record<number, string> = {
  5: "BUSY",
  10: "IOERR",
  11: "CORRUPT",
  13: "FULL",
  15: "PROTOCOL",
  19: "CONSTRAINT",
  26: "NOTADB",
};

/** SQLite's primary result code from either driver, or else the system's error code. */
function resultCode(error: unknown): string | undefined {
  const { errcode, code } = Object(error) as { errcode?: number; code?: unknown };
  if (errcode !== undefined) return RESULT_CODES[errcode & 0xff];
  return /^(?:SQLITE_)?([A-Z]+)/.exec(String(code))?.[1];
}

/** Whether another connection was in the way, so that trying again may work. */
export function isBusy(error: unknown): boolean {
  const code = resultCode(error);
  return code === "BUSY" || code === "PROTOCOL";
}

/** Whether a row was refused, as by a unique index. */
export function breaksConstraint(error: unknown): boolean {
  return resultCode(error) === "CONSTRAINT";
}

/** The error for a file that belongs to something else. */
export function notAnEventStore(path: string, what: string, cause?: unknown): EventStoreError {
  return new EventStoreError(
    "not_an_event_store",
    `${path} is ${what}, and was left as it is. Choose another path, or move the file away.`,
    { cause },
  );
}

/** Turns a driver's or the system's error into one that names the file and the next step. */
export function explain(cause: unknown, path: string): Error {
  if (cause instanceof CorrexError) return cause;
  const fail = (code: EventStoreError["code"], problem: string) =>
    new EventStoreError(code, `The event log ${path} ${problem}`, { cause });
  switch (resultCode(cause)) {
    case "NOTADB":
      return notAnEventStore(path, "not a SQLite database", cause);
    case "BUSY":
    case "PROTOCOL":
      return fail("store_busy", "stayed locked for too long. End the process that holds it, and try again.");
    case "FULL":
    case "ENOSPC":
    case "EDQUOT":
      return fail("store_full", "cannot grow because the disk is full. Free some space and try again.");
    case "CORRUPT":
      return fail(
        "store_damaged",
        "is damaged. Restore it from a backup, or try sqlite3's .recover on a copy.",
      );
    case "IOERR":
      return fail(
        "store_unavailable",
        "met a disk I/O error. Check for a full disk, a quota or a file size limit.",
      );
    default:
      return fail(
        "store_unavailable",
        `cannot be used (${messageOf(cause)}). Check the path and its permissions.`,
      );
  }
}
