import type { Checkpoint } from "../core/contract/checkpoint.js";
import type { RestoreCheckpoint } from "../core/contract/effects.js";
import { foldersAbove, type GitPath, listPaths } from "./git-path.js";
import { isGenerated, named, notify, Rescue, removeSaved } from "./rescue.js";
import { hasRunTrailer } from "./run-refs.js";
import { fileChanges, newFiles, recordIndex, tipsLeftBehind } from "./save.js";
import { readStatus, type Status } from "./status.js";
import { initSubmodules, resetSubmodules } from "./submodules.js";
import { isAt, moveHead, resetIndex, settle, type Worktree } from "./worktree.js";

const MAX_PASSES = 8;

type Target = Omit<Checkpoint, "commit">;

/**
 * Makes HEAD, the branch and the files equal a checkpoint, having saved all that this undoes. Where they already
 * do, it starts one process. Resolves to a new checkpoint if it kept a check's edits.
 */
export async function restoreWorktree(
  worktree: Worktree,
  checkpoint: Target,
  { expected, keepEdits }: Pick<RestoreCheckpoint, "expected" | "keepEdits"> = {},
): Promise<Checkpoint | undefined> {
  const { index } = worktree;
  const { head, headTree, tree, detached } = checkpoint;
  const hadOperation = await settle(worktree);
  const status = await readStatus(index.git, { folder: worktree.folder });
  const moved = !isAt(worktree, status, head, detached);
  // An index that holds conflicts has no tree.
  const replaced = (await index.tree().catch(() => null)) !== tree;
  const edited = keepEdits && !replaced ? await takeEdits(worktree, status, checkpoint) : undefined;
  if (edited) return (await restoreWorktree(worktree, edited, { expected })) ?? edited;

  const rescue = undoing(worktree, expected);
  if (moved) {
    await rescueCommits(worktree, status, checkpoint);
    await moveHead(worktree, head, detached);
  }
  const after = await replaceFiles(worktree, status, checkpoint, replaced, rescue);
  // Otherwise what an agent staged stays, so that a check finds the same state each time it runs.
  if (hadOperation || moved || replaced || tree === headTree || after.submodules.length > 0) {
    await resetIndex(worktree);
  }
  await resetSubmodules(worktree, after, rescue);
  if (moved && replaced) await initSubmodules(worktree);
  return undefined;
}

function undoing(worktree: Worktree, expected = false): Rescue {
  const when = expected
    ? "left by a check, a hook or set-up"
    : "made in the worktree while it was being verified or after an interruption";
  return new Rescue(worktree, (what, where) =>
    notify(worktree.paths, expected ? "info" : "warning", `Undid ${what}, ${when}. A copy is at ${where}`),
  );
}

/** Makes a checkpoint of what a check has changed in tracked files, as a formatter does. */
async function takeEdits(worktree: Worktree, status: Status, from: Target): Promise<Checkpoint | undefined> {
  const paths = status.changed.filter(({ gone }) => !gone).map(({ path }) => path);
  await worktree.index.add(paths);
  if ((await worktree.index.tree()) === from.tree) return undefined;
  await notify(worktree.paths, "info", `The check changed ${named(paths)}. The edit is kept and verified.`);
  return recordIndex(worktree, from.head, from.detached);
}

async function rescueCommits(worktree: Worktree, status: Status, { head, detached }: Target): Promise<void> {
  for (const tip of await tipsLeftBehind(worktree, status, head, detached)) {
    // A crash may have left a commit of the run's own.
    const level = (await hasRunTrailer(worktree, tip)) ? "info" : "warning";
    const say = (what: string, where: string) =>
      notify(worktree.paths, level, `The run went on without ${what}, which is kept at ${where}`);
    await new Rescue(worktree, say).displace(tip);
  }
}

/** Resolves to the last status that it read. */
async function replaceFiles(
  worktree: Worktree,
  first: Status,
  { head, tree }: Target,
  replaced: boolean,
  rescue: Rescue,
): Promise<Status> {
  const { index, folder, refs } = worktree;
  let strays = await newFiles(worktree, first);
  if (!replaced && first.changed.length + strays.length === 0) return first;

  const differing = fileChanges(first, strays);
  const saved = new Set(differing.map(({ path }) => path));
  if (saved.size > 0) await rescue.files(index, differing, head, [tree, await refs.lastKeptTree()]);
  let status = first;
  if (replaced) {
    // Git writes over an ignored or copied file without a word.
    const query = ["diff-index", "--cached", "--name-only", "--diff-filter=D", tree];
    const coming = await listPaths(index.git, query);
    await rescue.setAside(folder, await inTheWay(worktree, coming, saved));
  }
  if (replaced || first.changed.length > 0) {
    await index.checkOut(tree);
    // The ignore rules may be others now.
    status = await readStatus(index.git, { folder: worktree.folder });
    strays = await newFiles(worktree, status);
  }
  for (let pass = 0; pass < MAX_PASSES; pass += 1) {
    // A stray `.gitignore` hides files and shows others, so it goes first.
    const rules = strays.filter((path) => path === ".gitignore" || path.endsWith("/.gitignore"));
    const going = rules.length > 0 ? rules : strays;
    const unsaved = going.filter((path) => !saved.has(path) && !isGenerated(path));
    await rescue.setAside(folder, unsaved);
    await removeSaved(folder, going);
    if (rules.length === 0) break;
    status = await readStatus(index.git, { folder: worktree.folder });
    strays = await newFiles(worktree, status);
  }
  return status;
}

/** The ignored and kept-out files that lie where these paths, or the folders above them, are about to be written. */
async function inTheWay(
  { index }: Worktree,
  coming: readonly GitPath[],
  saved: ReadonlySet<GitPath>,
): Promise<GitPath[]> {
  if (coming.length === 0) return [];
  const others = await listPaths(index.git, ["ls-files", "--others", "--directory"]);
  const [files, folders] = [new Set(coming), new Set(coming.flatMap(foldersAbove))];
  const untracked = new Set(others);
  const isUntracked = (path: GitPath) => foldersAbove(path).some((folder) => untracked.has(folder));
  return [
    ...others.filter(
      (path) =>
        files.has(path) ||
        folders.has(`${path}/`) ||
        foldersAbove(`${path}x`).some((folder) => files.has(folder.slice(0, -1))),
    ),
    ...coming.filter(isUntracked),
  ].filter((path) => !saved.has(path));
}
