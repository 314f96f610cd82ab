import { CodedError } from "../coded-error.js";

/** Files under one root. Paths are relative to it, use `/`, and cannot leave it, through symlinks either. */
export interface Workspace {
  /** A file's text, as UTF-8. With `maxBytes` only its beginning, never cut inside a character. */
  read(path: string, options?: { readonly maxBytes?: number }): Promise<string>;
  /** Replaces a file atomically, creating its folders. */
  write(path: string, content: string): Promise<void>;
  /** Whether there is a file or a folder at the path. */
  exists(path: string): Promise<boolean>;
  /** The names in a folder, sorted; none if it does not exist. */
  list(path: string): Promise<string[]>;
  /** Removes a file or a whole folder, if it exists. */
  remove(path: string): Promise<void>;
}

/** Why a workspace refused. */
export type WorkspaceErrorCode =
  "outside_root" | "invalid_path" | "not_found" | "not_a_file" | "not_a_folder" | "io_failed";

const EXPLANATIONS: Record<WorkspaceErrorCode, string> = {
  outside_root: "leads out of the workspace. Use a relative path that stays inside it.",
  invalid_path: "cannot be used here. Name something inside the workspace, with / between folders.",
  not_found: "does not exist. Write it first, or ask exists().",
  not_a_file: "is not a file. Name a file.",
  not_a_folder: "has a file where a folder is needed. Remove that file or use another path.",
  io_failed: "could not be read or written. Check the disk's free space and permissions.",
};

/** A file operation failed. Branch on `code`, which is stable; the message is for people. */
export class WorkspaceError extends CodedError<WorkspaceErrorCode> {
  protected static override readonly kind: string = "WorkspaceError";
  /** The path as the caller gave it. */
  readonly path: string;

  constructor(code: WorkspaceErrorCode, path: string, options?: ErrorOptions) {
    const cause =
      code === "io_failed" && options?.cause instanceof Error ? ` (${options.cause.message})` : "";
    super(code, `${JSON.stringify(path)} ${EXPLANATIONS[code]}${cause}`, options);
    this.path = path;
  }
}

/** The names along a workspace path, with `.` and `..` worked out. The root has none. */
export function pathSegments(path: string): string[] {
  if (path.includes("\0")) throw new WorkspaceError("invalid_path", path);
  if (path.startsWith("/")) throw new WorkspaceError("outside_root", path);
  const segments: string[] = [];
  for (const name of path.split("/")) {
    if (name === "" || name === ".") continue;
    if (name !== "..") segments.push(name);
    else if (segments.pop() === undefined) throw new WorkspaceError("outside_root", path);
  }
  return segments;
}
