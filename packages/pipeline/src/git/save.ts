import { readlink } from "node:fs/promises";
import type { Checkpoint } from "../core/contract/checkpoint.js";
import type { CheckpointSavedEvent } from "../core/contract/worktree-events.js";
import { leadsOutside } from "./check-edits.js";
import { statIfThere } from "./disk.js";
import { foldersAbove, type GitPath, listPaths, onDisk, pathText, QUOTED } from "./git-path.js";
import { resolveCommit } from "./repository.js";
import { isOnRef, named, notify } from "./rescue.js";
import { readStatus, type Status } from "./status.js";
import { declaredSubmodules, filledByHand, isPublished, submoduleChanges } from "./submodules.js";
import { isAt, moveHead, resetIndex, settle, type Worktree } from "./worktree.js";

const MAX_NESTING = 8;

/** Puts HEAD back where it belongs, and records the files as they are. */
export async function saveWorktree(
  worktree: Worktree,
  wanted: string | null,
  detached: boolean,
): Promise<Omit<CheckpointSavedEvent, "type">> {
  const hadOperation = await settle(worktree);
  let status = await readStatus(worktree.index.git, { folder: worktree.folder });
  const head = wanted ?? (await tipOf(worktree, status, detached));
  let folded: string[] = [];
  if (!isAt(worktree, status, head, detached)) {
    folded = await tipsLeftBehind(worktree, status, head, detached);
    for (const tip of folded) await worktree.refs.write(`displaced/${tip.slice(0, 12)}`, tip);
    await moveHead(worktree, head, detached);
    status = await readStatus(worktree.index.git, { folder: worktree.folder });
  }
  if (worktree.disk.ignoresCase && (await takeRenames(worktree, status)))
    status = await readStatus(worktree.index.git, { folder: worktree.folder });
  status = await lookInsideRepositories(worktree, status);
  for (const link of await outsideLinks(worktree, status))
    await notify(
      worktree.paths,
      "warning",
      `${named([link])} is a link that leaves the repository, so no commit has it.`,
    );
  const dirtySubmodules = await takeChanges(worktree, status);
  await followIgnoreRules(worktree, status);
  if (!worktree.disk.hasModes) await takeModes(worktree);
  const checkpoint = await recordIndex(worktree, head, detached);
  for (const tip of folded) await releaseFolded(worktree, tip, checkpoint);
  if (hadOperation) await resetIndex(worktree);
  return { checkpoint, dirtySubmodules };
}

/** The commits that no ref would have, once HEAD is at `head`. */
export async function tipsLeftBehind(
  worktree: Worktree,
  status: Status,
  head: string,
  detached: boolean,
): Promise<string[]> {
  const branch = detached ? undefined : `refs/heads/${worktree.run.branch}`;
  const tips: string[] = [];
  for (const tip of new Set([status.head, branch && (await resolveCommit(worktree.git, branch))]))
    if (tip && tip !== head && /^[0-9a-f]+$/.test(tip) && !(await isOnRef(worktree, tip, branch)))
      tips.push(tip);
  return tips;
}

/** Lets go of a commit that was folded into the files, unless they lack one of its changes. */
async function releaseFolded(worktree: Worktree, tip: string, { head, tree }: Checkpoint): Promise<void> {
  const { git, folder, refs, paths } = worktree;
  const differing = (...range: string[]) =>
    listPaths(git, ["diff-tree", "-r", "--name-only", ...range, "--"]);
  const [taken, added] = [
    new Set(await differing(head, tree)),
    new Set(await differing("--diff-filter=A", head, tip)),
  ];
  const lacking: GitPath[] = [];
  for (const path of await differing(head, tip))
    if (!taken.has(path) && !(added.has(path) && (await statIfThere(onDisk(folder, path)))))
      lacking.push(path);
  const name = `displaced/${tip.slice(0, 12)}`;
  if (lacking.length === 0) return refs.delete(name);
  await notify(
    paths,
    "warning",
    `The worktree lacks what a commit did to ${named(lacking)}, so the run goes on without that. The commit is kept at ${await refs.claim(name)}`,
  );
}

/** The untracked files that a checkpoint takes. A path that ends in `/` is a repository of its own. */
export async function newFiles(worktree: Worktree, status: Status): Promise<GitPath[]> {
  const links = new Set(await outsideLinks(worktree, status));
  return status.untracked.filter((path) => !worktree.keptOut.has(path) && !links.has(path));
}

/** A status's changes to tracked files, and the new files that are no repositories. */
export function fileChanges(status: Status, fresh: readonly GitPath[]): Status["changed"] {
  return [
    ...status.changed,
    ...fresh.filter((path) => !path.endsWith("/")).map((path) => ({ path, gone: false })),
  ];
}

/** New links that lead out of the worktree, and so to nothing that a clone would have. */
async function outsideLinks({ folder, keptOut }: Worktree, status: Status): Promise<GitPath[]> {
  const fresh = status.untracked.filter((path) => !keptOut.has(path));
  const targets = await Promise.all(fresh.map((path) => readlink(onDisk(folder, path)).catch(() => "")));
  return fresh.filter((path, place) => targets[place] && leadsOutside(pathText(path), targets[place]));
}

function caseless(path: GitPath): string {
  return pathText(path).toLowerCase();
}

/** On a disk that ignores case, git does not see `button.js` become `Button.js`. Resolves to whether a name changed. */
async function takeRenames({ index }: Worktree, status: Status): Promise<boolean> {
  const exact = index.git.with({ config: { "core.ignoreCase": "false" } });
  const listed = new Set(status.untracked);
  const unseen = (await listPaths(exact, ["ls-files", "--others", "--exclude-standard"])).filter(
    (path) => !listed.has(path),
  );
  if (unseen.length === 0) return false;
  const tracked = await listPaths(exact, ["ls-files"]);
  const [byFolded, folders] = [
    new Map(tracked.map((path) => [caseless(path), path])),
    new Set(tracked.flatMap(foldersAbove)),
  ];
  const renames = unseen.flatMap((path) => {
    const old = byFolded.get(caseless(path));
    // A repository may have both `Docs/a` and `docs/b`, which such a disk holds in one folder.
    const merged = foldersAbove(path).some((folder) => folders.has(folder) && !old?.startsWith(folder));
    return old && !merged ? [{ old, path }] : [];
  });
  await index.drop(renames.map(({ old }) => old));
  await index.add(renames.map(({ path }) => path));
  return renames.length > 0;
}

/** On a disk with no executable bit, `git update-index --chmod` is the only way to set one. */
async function takeModes({ git, index }: Worktree): Promise<void> {
  const raw = await git.run(["diff-index", "--cached", "--raw", "--diff-filter=M", await index.tree()], {
    config: QUOTED,
  });
  const flipped = [...raw.matchAll(/^:(100\d+) (?!\1)(100\d+) (\w+) \w+ M\t(.+)$/gm)];
  await index.set(flipped.map(([, , mode, blob, path]) => `${mode} ${blob}\t${path}\n`).join(""));
}

/** Makes a checkpoint of the private index. */
export async function recordIndex(worktree: Worktree, head: string, detached: boolean): Promise<Checkpoint> {
  // The second is asked for now, as it may take a process too.
  const [tree] = await Promise.all([worktree.index.tree(), worktree.refs.treeOf(head)]);
  return (await recordTrees(worktree, head, detached, [tree, tree]))[0];
}

/** Makes checkpoints of a tree, and of the same after an edit of Correx's own, which needs no scan. */
export async function recordTrees(
  worktree: Worktree,
  head: string,
  detached: boolean,
  [tree, edited]: readonly [string, string],
): Promise<[Checkpoint, Checkpoint]> {
  const { refs, runId } = worktree;
  const headTree = await refs.treeOf(head);
  const commitOf = async (files: string) =>
    files === headTree ? head : refs.commit(files, [head], `Uncommitted work of ${runId}`);
  const keep = async (): Promise<[string, string]> => {
    const first = commitOf(tree);
    const commits = await Promise.all([first, edited === tree ? first : commitOf(edited)]);
    await refs.keep({ commit: commits[1], tree: edited }, commits[0]);
    return commits;
  };
  const [[first, second], secrets = []] = await Promise.all([
    keep(),
    worktree.scan?.(worktree, headTree, tree),
  ]);
  const shared = { head, headTree, detached, ...(secrets.length > 0 && { secrets }) };
  return [
    { commit: first, tree, ...shared },
    { commit: second, tree: edited, ...shared },
  ];
}

async function tipOf({ git, run }: Worktree, status: Status, detached: boolean): Promise<string> {
  if (detached || status.branch === run.branch) return status.head;
  return (await resolveCommit(git, `refs/heads/${run.branch}`)) ?? status.head;
}

/**
 * A scaffolding tool may leave a repository inside the worktree, and git would record a bare commit id for it.
 * Once the index has an entry in that folder, git lists its files like any others.
 */
async function lookInsideRepositories(worktree: Worktree, first: Status): Promise<Status> {
  let status = first;
  for (let depth = 0; depth < MAX_NESTING; depth += 1) {
    const found = status.untracked.filter((path) => path.endsWith("/") && !worktree.keptOut.has(path));
    if (found.length === 0) break;
    const declared = (await declaredSubmodules(worktree.git, worktree.folder)).map(({ path }) => `${path}/`);
    const nested = found.filter((path) => !declared.includes(pathText(path)));
    if (nested.length === 0) break;
    await worktree.index.addPlaceholders(nested.map((folder) => `${folder}.correx-placeholder`));
    status = await readStatus(worktree.index.git, { folder: worktree.folder });
  }
  return status;
}

/** Brings the private index up to the files. Resolves to the submodules with work that it cannot hold. */
async function takeChanges(worktree: Worktree, status: Status): Promise<string[]> {
  const fresh = await newFiles(worktree, status);
  const changes = [...fileChanges(status, fresh)];
  const moved = [
    ...status.submodules.filter((submodule) => submodule.moved).map(({ path }) => path),
    ...fresh.filter((path) => path.endsWith("/")).map((path) => path.slice(0, -1)),
  ];
  const dirty = new Set(await filledByHand(worktree));
  for (const path of moved) {
    if (await isPublished(worktree, path)) changes.push({ path, gone: false });
    else dirty.add(pathText(path));
  }
  for (const { path, edited, untracked } of await submoduleChanges(worktree, status)) {
    if (edited || untracked.length > 0) dirty.add(pathText(path));
  }
  await worktree.index.take(changes);
  return [...dirty];
}

/** An ignored file belongs in a checkpoint only if both HEAD and the worktree's own index have it. */
async function followIgnoreRules(worktree: Worktree, status: Status): Promise<void> {
  const { git, index, folder } = worktree;
  const listed = new Set(status.untracked);
  const unseen: GitPath[] = [];
  // Where case is ignored, a renamed file still answers to its old name.
  const renamed = new Set(
    worktree.disk.ignoresCase
      ? status.staged.filter(({ deleted }) => !deleted).map(({ path }) => caseless(path))
      : [],
  );
  for (const { path, deleted } of status.staged) {
    if (!deleted || renamed.has(caseless(path)) || (listed.has(path) && !worktree.keptOut.has(path)))
      continue;
    if ((await statIfThere(onDisk(folder, path)))?.isDirectory() === false) unseen.push(path);
  }
  const touched = [...status.staged, ...status.changed].map(({ path }) => path).concat(status.untracked);
  const newRules = touched.some((path) => path === ".gitignore" || path.endsWith("/.gitignore"));
  if (unseen.length === 0 && !newRules) return;

  const tracked = new Set(await listPaths(git, ["ls-files"]));
  await index.add(unseen.filter((path) => tracked.has(path)));
  const ignored = await listPaths(index.git, ["ls-files", "--cached", "--ignored", "--exclude-standard"]);
  if (ignored.length === 0) return;
  const added = new Set(
    await listPaths(index.git, ["diff-index", "--cached", "--name-only", "--diff-filter=A", "HEAD"]),
  );
  await index.drop(ignored.filter((path) => added.has(path) || !tracked.has(path)));
}
