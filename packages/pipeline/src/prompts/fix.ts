import type { Brief, Problem } from "../core/contract/effects.js";
import type { RolePrompt } from "./compose.js";
import { fence } from "./fence.js";
import {
  type Excerpt,
  HONEST_TESTS,
  issueLine,
  LEARNED_FIELD,
  paragraphs,
  quoteCommand,
  quoteExcerpt,
  quoteRounds,
  STATUS_FIELDS,
  section,
  UNCOMMITTED,
  WORK_FORMAT,
} from "./sections.js";

/** What a fix is about. */
export interface FixSubject {
  readonly brief: Extract<Brief, { role: "fix" }>;
  readonly wholeBranch: boolean;
  readonly maxRounds: number;
  /** The steps that were committed while this one was developed, a line each. */
  readonly merged: Excerpt;
  /** The files that the work has changed so far, a line each. */
  readonly files: Excerpt;
  /** For each problem in turn, the file with the whole of an output that was cut. */
  readonly outputPaths: readonly (string | undefined)[];
  /** The commands that will judge the fix. */
  readonly checks: readonly string[];
}

/** Asks for the problems that hold a commit back to be fixed. */
export function fixPrompt({
  brief,
  wholeBranch,
  maxRounds,
  merged,
  files,
  outputPaths,
  checks,
}: FixSubject): RolePrompt {
  const { problems, message, round, earlierRounds, developerSummary } = brief;
  return {
    job: wholeBranch
      ? "The work on the task below is on this branch, but problems keep the run from completing. Fix them, in this git worktree."
      : "The work on one step of the task below is in this git worktree, but problems keep it from being committed. Fix them.",
    sections: [
      section("The developer's account", developerSummary && fence("summary", developerSummary)),
      section("Files changed so far", files.text && quoteExcerpt("files", files)),
      merged.text &&
        section(
          "Merged meanwhile",
          "This step was developed beside these, which were committed first and are in the worktree now. The problems may come from the combination. Keep what they did.",
          quoteExcerpt("merged", merged),
        ),
      earlierRounds.length > 0 &&
        section(
          "Earlier rounds",
          "These did not settle it. Do not repeat what failed.",
          ...quoteRounds(earlierRounds),
        ),
      section(
        "Problems",
        `This is round ${round} of ${maxRounds}. If you change nothing and the same problems come back, the work stops for a person.`,
        ...problems.map((problem, index) => quoteProblem(problem, outputPaths[index])),
      ),
      checks.length > 0 &&
        section("Checks", "Correx will run these afterwards:", fence("checks", checks.join("\n"))),
      message &&
        section("Current commit message", fence("message", paragraphs(message.subject, message.body))),
    ],
    done: [
      "Each problem is fixed at its cause, and nothing unrelated is changed. If a finding is mistaken, say why in the summary.",
      HONEST_TESTS,
      UNCOMMITTED,
    ],
    format: WORK_FORMAT,
    fields: [
      ...STATUS_FIELDS,
      message
        ? "commit: only if the current message no longer fits. It then describes all the uncommitted work, not this fix alone."
        : "commit: a message for all the uncommitted work, not this fix alone.",
      LEARNED_FIELD,
    ],
  };
}

function describeLeftOut(files: readonly string[]): string {
  if (files.length === 0)
    return "No file was left out. Look for an empty folder, a file's mode or case, or a path outside the worktree.";
  const advice =
    "These are in the worktree and in no commit. If one is source, change the ignore rules so that git sees it: `git add --force` does not last. Do not commit installed packages, build output or secrets: have the project's own scripts make what is needed, or say that you are blocked because the run needs a set-up command.";
  return `${advice}\n${fence("left-out", files.join("\n"))}`;
}

function quoteProblem(problem: Problem, outputPath: string | undefined): string {
  switch (problem.kind) {
    case "check":
      return paragraphs(
        `${problem.leftOut ? "The checks pass here, but this fails on a clean checkout of the same work" : "A check fails"}:\n${quoteCommand(problem.command, problem.output)}`,
        problem.leftOut && describeLeftOut(problem.leftOut),
        outputPath && `Its whole output is in ${outputPath}`,
      );
    case "markers":
      return `These files still have conflict markers:\n${fence("conflicts", problem.files.join("\n"))}`;
    case "hook":
      if (problem.secrets)
        return `These lines hold secrets, which must not be committed. Read each from the environment, or use an obvious placeholder. Do not encode or split it. No comment allows one: only the person can, so say that you are blocked if a file must keep it.\n${fence("secrets", problem.output)}`;
      return `A git hook refused the commit:\n${fence("hook-output", problem.output)}`;
    case "issue":
      return `The reviewer found a blocking issue:\n${fence("issue", issueLine(problem.issue))}`;
    case "note":
      return `The reviewer found that note ${problem.noteId} is not followed:\n${fence("evidence", problem.evidence)}`;
  }
}
