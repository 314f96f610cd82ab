/** The form of a `develop` or `fix` result. */
export const WORK_FORMAT =
  '{"status": "completed" | "partial" | "blocked", "summary": string, "commit"?: {"subject": string, "body"?: string}, "learned"?: [string]}';

/** What each status means, for every role that edits files. */
export const STATUS_FIELDS: readonly string[] = [
  "completed: it is done. The summary says what you changed, in a few sentences.",
  "partial: you made progress and more is left. The summary says what is done and what is next; you will be called again.",
  "blocked: only a person can get this further, as with a missing credential or demands that contradict each other. The summary is your question. Nobody is watching, so settle all else yourself and say what you chose.",
];

/** What a lesson is, for every role that may report one. */
export const LEARNED_FIELD =
  "learned: what later calls should know and cannot easily see, such as a command or a trap. A line each; mostly there is none.";

/** The rule about tests, for every role that edits files. */
export const HONEST_TESTS =
  "No test or check is weakened, skipped, deleted or special-cased to make it pass.";

/** The rule about git, for the roles that work on a step. */
export const UNCOMMITTED =
  "Your changes are left in the worktree. Do not commit, stash, push or switch branch: Correx commits.";
