import type { Checkpoint } from "../core/contract/checkpoint.js";
import type { ApplyChange } from "../core/contract/effects.js";
import type { Applied } from "../handlers/run-git.js";
import { MAX_LISTED_FILES, unresolvedFiles } from "./conflict-markers.js";
import { pathText } from "./git-path.js";
import { conflictsAfter, MERGE_CONFIG, subjectOf } from "./pick-commits.js";
import { restoreWorktree } from "./restore.js";
import { recordTrees } from "./save.js";
import { markInWorktree } from "./task-file.js";
import type { Worktree } from "./worktree.js";

/** Adds a commit's change, or its reverse, to a checkpoint's files. A conflict becomes plain files with markers. */
export async function applyChange(
  worktree: Worktree,
  { commit, reverse, checkpoint }: ApplyChange,
  item?: number,
): Promise<Applied> {
  const { git, index } = worktree;
  await restoreWorktree(worktree, checkpoint);
  index.forget();
  const verb = reverse ? "revert" : "cherry-pick";
  const result = await index.git.attempt([verb, "--no-commit", commit], { config: MERGE_CONFIG });
  const unmerged = await conflictsAfter(index.git, verb, result, worktree.run.source);
  const conflicts = unmerged.map(pathText);
  await index.add(unmerged);
  const [tree, subject] = await Promise.all([index.tree(), subjectOf(git, commit)]);
  const marks = item !== undefined && conflicts.length === 0;
  const last = marks ? await markedTree(worktree, item) : tree;
  const [[applied, marked]] = await Promise.all([
    recordTrees(worktree, checkpoint.head, checkpoint.detached, [tree, last]),
    // This ends git's unfinished operation, and brings submodules along.
    restoreWorktree(worktree, { ...checkpoint, tree: last }),
  ]);
  return {
    checkpoint: applied,
    conflicts: conflicts.slice(0, MAX_LISTED_FILES),
    subject,
    ...(marks && { marked }),
  };
}

/** The index's tree, once an item is marked as done. */
async function markedTree(worktree: Worktree, item: number): Promise<string> {
  const { index, run } = worktree;
  await markInWorktree(worktree, [item]);
  index.forget();
  // This fails, and rightly changes nothing, if the task file is no longer tracked.
  await index.git.attempt(["update-index", "--", run.source?.path ?? ""]);
  return index.tree();
}

/** Those of the files that had conflicts which still have markers in a checkpoint. */
export async function findMarkers(
  { git }: Worktree,
  files: readonly string[],
  checkpoint: Checkpoint,
): Promise<string[]> {
  const marked = await unresolvedFiles(git, { commit: checkpoint.head, subject: "", files }, checkpoint);
  return marked.filter((file) => files.includes(file));
}
