import type { Conflict } from "../core/contract/effects.js";
import type { RolePrompt } from "./compose.js";
import { fence } from "./fence.js";
import { HONEST_TESTS, STATUS_FIELDS, section } from "./sections.js";

/** Asks for one commit's conflicts to be resolved. */
export function resolvePrompt(
  conflict: Conflict,
  unresolved: readonly string[],
  ofStep: boolean,
): RolePrompt {
  return {
    job: ofStep
      ? "Other steps were committed while this one was developed, and its change no longer applies cleanly. Resolve its conflicts in this git worktree."
      : "The base branch has moved, and a commit made for the task below no longer applies cleanly. Resolve its conflicts in this git worktree.",
    sections: [
      section(
        "The conflict",
        `HEAD has all that is committed so far. The change being applied is ${conflict.commit}:`,
        fence("subject", conflict.subject),
        "These files conflict, by their paths from the top of the repository. One that was deleted on a side, or is binary, has no markers: keep or remove it.",
        fence("files", conflict.files.join("\n")),
        unresolved.length > 0 &&
          `The last attempt left conflict markers in:\n${fence("files", unresolved.join("\n"))}`,
      ),
    ],
    done: [
      "No conflict marker is left, and the files keep the intent of both sides. Nothing unrelated is changed.",
      HONEST_TESTS,
      "You have only edited files. Do not commit, or continue or abort anything in git: Correx does that.",
    ],
    format: '{"status": "completed" | "partial" | "blocked", "summary": string}',
    fields: STATUS_FIELDS,
  };
}
