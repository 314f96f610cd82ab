import { plural } from "@correx/events/text";
import { ALLOW_SECRET, secretLines } from "../contract/checkpoint.js";
import type { Problem } from "../contract/effects.js";
import type { CheckSpec } from "../contract/run-spec.js";
import { clip } from "../text.js";
import { failuresOn } from "./checks.js";
import { activeNotes, isDue, verdictOn } from "./notes.js";
import type { CheckRecord, RunState, Work } from "./state.js";
import { checkpointOf } from "./worktree.js";

/** A check or hook that fails is run once more on the same tree, in case it is flaky. */
export const RUNS_TO_FAIL = 2;

/** A check, and where it stands on the current tree. */
export interface CheckResult {
  readonly index: number;
  readonly spec: CheckSpec;
  readonly record: CheckRecord;
  /** `excused`: it fails, but has failed since before any work, so it holds no step back. */
  readonly result: "passed" | "due" | "failed" | "excused";
}

/** The checks that apply to the current work. */
export function checkResults(state: RunState): readonly CheckResult[] {
  const { tree } = checkpointOf(state);
  const { step, matched } = state.work;
  const finishing = step === null;
  const untouched = matched?.tree === tree ? matched.untouched : [];
  return state.spec.checks.flatMap((spec, index) => {
    const record = state.checks[index];
    if (!record || (!finishing && (spec.when === "finish" || untouched.includes(index)))) return [];
    return [{ index, spec, record, result: resultOn(tree, record, finishing) }];
  });
}

function resultOn(tree: string, record: CheckRecord, finishing: boolean): CheckResult["result"] {
  if (record.passedTrees.includes(tree)) return "passed";
  const failures = failuresOn(record.failure, tree);
  if (record.proven === "never" && !finishing) return failures > 0 ? "excused" : "due";
  return failures >= RUNS_TO_FAIL ? "failed" : "due";
}

/** The review of the current tree, unless its objections may rest on a note that has been withdrawn. */
export function currentReview(state: RunState): Work["review"] {
  const { review } = state.work;
  if (review?.tree !== checkpointOf(state).tree) return null;
  const objects = review.issues.some((issue) => issue.severity === "blocking");
  const outdated =
    objects && review.notes.some(({ id, verdict }) => verdict !== "followed" && isWithdrawn(state, id));
  return outdated ? null : review;
}

/** The problems of a fix that has begun and not ended, unless one of them was a note that has been withdrawn. */
export function currentFix(state: RunState): readonly Problem[] | null {
  const fixing = state.work.fixing?.problems ?? null;
  return fixing?.some((problem) => problem.kind === "note" && isWithdrawn(state, problem.noteId))
    ? null
    : fixing;
}

function isWithdrawn({ notes }: RunState, id: string): boolean {
  return notes.some((note) => note.id === id && note.state === "withdrawn");
}

/** All that is known to hold the current tree back. */
export function problemsOf(state: RunState): readonly Problem[] {
  const problems: Problem[] = checkResults(state)
    .filter(({ result }) => result === "failed")
    .map(({ spec, record }) => ({
      kind: "check",
      command: spec.run,
      output: record.failure?.output ?? "",
      ...(record.failure?.transcript && { transcript: record.failure.transcript }),
    }));
  const { hook, markers, cleanFailure } = state.work;
  const checkpoint = checkpointOf(state);
  if (markers?.tree === checkpoint.tree && markers.files.length > 0)
    problems.push({ kind: "markers", files: markers.files });
  if (cleanFailure && failuresOn(cleanFailure, checkpoint.tree) >= RUNS_TO_FAIL) {
    const { command, output, transcript, leftOut } = cleanFailure;
    problems.push({ kind: "check", command, output, transcript, leftOut });
  }
  if (hook && failuresOn(hook, checkpoint.tree) >= RUNS_TO_FAIL)
    problems.push({ kind: "hook", output: hook.output });
  const secrets = secretLines(checkpoint);
  if (secrets) problems.push({ kind: "hook", output: secrets, secrets: true });
  const review = currentReview(state);
  if (!review) return problems;
  for (const issue of review.issues) {
    if (issue.severity === "blocking") problems.push({ kind: "issue", issue });
  }
  for (const note of activeNotes(state)) {
    const found = verdictOn(note, review.notes);
    if (found?.verdict === "violated" || (found?.verdict === "pending" && isDue(note, state))) {
      problems.push({ kind: "note", noteId: note.id, evidence: found.evidence });
    }
  }
  return problems;
}

/** Why the current work cannot go on without a person; null if it can. */
export function stuckReason(state: RunState): string | null {
  const { work, spec, worktree } = state;
  if (work.skip) return null;
  if (work.blocked !== null) return work.blocked;
  if (!worktree.checkpoint || state.rebase.active) return null;
  if (work.step !== null && !work.developed) return null;
  const usedUp = work.rounds >= spec.policy.maxFixRounds;
  if (!usedUp && !failsAsBefore(state)) return null;
  const problems = problemsOf(state);
  if (problems.length === 0) return null;
  const what = describeProblems(state, problems);
  if (usedUp) return `After ${plural(work.rounds, "round")} of fixes, ${what}.`;
  return `The last fix changed nothing, and still ${what}. The fixer said: ${clip(work.history.at(-1)?.reply ?? "", 400)}`;
}

/** Whether the last round changed nothing and the same problems are back, so that another would be wasted. */
export function failsAsBefore(state: RunState): boolean {
  const { idleRound, fixing } = state.work;
  if (!idleRound || fixing || idleRound.tree !== checkpointOf(state).tree) return false;
  return signatureOf(idleRound.problems) === signatureOf(problemsOf(state));
}

/** Equal for failures that differ only in numbers, such as timings, and in the order of their lines. */
function signatureOf(problems: readonly Problem[]): string {
  const parts = problems.map((problem) => {
    if (problem.kind === "note") return `note ${problem.noteId}`;
    if (problem.kind === "markers") return `markers ${problem.files}`;
    if (problem.kind === "issue") return `issue ${problem.issue.description}`;
    const lines = problem.output.replace(/[\d.]+/g, "").split("\n");
    return [problem.kind === "check" ? problem.command : "hook", ...lines.sort()].join("\n");
  });
  return JSON.stringify(parts.sort());
}

/** The problems that a review has with the current tree; any one holds the commit back. */
export function objectionsOf(state: RunState): readonly Problem[] {
  return problemsOf(state).filter(({ kind }) => kind === "issue" || kind === "note");
}

/** What the first check or hook among these problems printed. */
export function firstOutput(problems: readonly Problem[]): string | undefined {
  return problems.find((problem) => "output" in problem)?.output;
}

/** Whether stuck work is set aside, as a checklist's items are, rather than waiting for a person. */
export function mayPark({ spec, work }: RunState): boolean {
  return spec.checklist !== null && work.step !== null;
}

/** The first few problems in prose. */
export function describeProblems(state: RunState, problems: readonly Problem[]): string {
  const shown = problems.slice(0, 3).map((problem) => describeProblem(state, problem, 200));
  const more = problems.length - shown.length;
  return [...shown, ...(more > 0 ? [`${more} more`] : [])].join("; ");
}

/** A problem in prose, with no tool's output, and at most `maxChars` of a reviewer's words. */
export function describeProblem({ notes }: RunState, problem: Problem, maxChars: number): string {
  if (problem.kind === "check" && problem.leftOut) {
    const lacks =
      problem.leftOut.length > 0 ? `, which lacks ${clip(problem.leftOut.join(", "), maxChars)}` : "";
    return `\`${problem.command}\` fails on a clean checkout${lacks}`;
  }
  if (problem.kind === "check") return `the check \`${problem.command}\` fails`;
  if (problem.kind === "markers")
    return `conflict markers remain in ${clip(problem.files.join(", "), maxChars)}`;
  if (problem.kind === "hook" && problem.secrets)
    return `${clip(problem.output.replaceAll("\n", ", "), maxChars)}. ${ALLOW_SECRET}`;
  if (problem.kind === "hook") return "a git hook refuses the commit";
  if (problem.kind === "issue") return `the reviewer objects (${clip(problem.issue.description, maxChars)})`;
  const text = notes.find((note) => note.id === problem.noteId)?.text ?? "";
  return `the note "${clip(text, 80)}" is not followed (${clip(problem.evidence, maxChars)})`;
}
