import { join } from "node:path";
import type { Purpose } from "../handlers/pipeline-context.js";

/** What one command may reach. Paths are absolute, and the longest that covers a file decides. */
export interface Access {
  readonly hidden: readonly string[];
  /** What can be read although it lies in a hidden folder. */
  readonly read: readonly string[];
  readonly write: readonly string[];
  /** What cannot be written although it lies in a writable folder. */
  readonly readOnly: readonly string[];
  readonly hosts: readonly string[];
}

/** What the launcher is asked to do. */
export interface Job extends Access {
  readonly purpose: Purpose["kind"];
  readonly command: readonly string[];
  readonly cwd: string;
  /** A new folder with a short path, since sockets go in it. The launcher makes and removes it. */
  readonly folder: string;
  /** Gets a `Report` on each line. */
  readonly reportFile: string;
}

/** Something that was refused, or why the sandbox did not start. */
export interface Report {
  readonly kind: "host" | "read" | "write" | "failure";
  readonly target: string;
}

/** The launcher gets each of the command's variables under this prefix, so that none acts outside or is put in a file. */
export const INNER = "CORREX_INSIDE_";

/** The command's `TMPDIR`, in a job's folder. */
export function temporaryFolder(folder: string): string {
  return join(folder, "work", "tmp");
}
