import { randomUUID } from "node:crypto";
import { join } from "node:path";
import type { Checkpoint } from "../core/contract/checkpoint.js";
import type { WorktreeOpenedEvent } from "../core/contract/worktree-events.js";
import { PipelineError } from "../errors.js";
import { copyFiles } from "./copy-files.js";
import { readIfThere, remove, statIfThere, writeWhole } from "./disk.js";
import { KeptOut, recordSetupFiles } from "./kept-out.js";
import { autostashes, clearLeftovers } from "./leftovers.js";
import { addWorktree, findGitDir, link, linkTarget, MARK_FILE } from "./registration.js";
import { rescueAndRemove } from "./remove-worktree.js";
import { isAncestor, linkedWorktrees, resolveCommit } from "./repository.js";
import { notify, Rescue, type Say } from "./rescue.js";
import { restoreWorktree } from "./restore.js";
import { checkpointAt, hasRunTrailer, isWhole } from "./run-refs.js";
import { initSubmodules, relinkSubmodules } from "./submodules.js";
import { bringTaskFile } from "./task-file.js";
import {
  loadWorktree,
  moveHead,
  type RunSite,
  resetIndex,
  settle,
  stateDirOf,
  type Worktree,
} from "./worktree.js";

type Opened = { readonly worktree: Worktree } & Omit<WorktreeOpenedEvent, "type">;

/** Keeps the worktree that bears the mark, or builds a new one. */
export async function openWorktree(
  site: RunSite,
  worktreeId: string | null,
  checkpoint: Checkpoint | null,
  signal?: AbortSignal,
): Promise<Opened> {
  if (site.paths.slot && worktreeId === null && checkpoint)
    return (await reuse(site, checkpoint)) ?? build(site, checkpoint, signal);
  const usable = await usablePart(site, checkpoint);
  const gitDir = worktreeId === null ? null : await findMarked(site, worktreeId, usable.head);
  if (worktreeId === null || gitDir === null)
    return (await reuse(site, usable)) ?? build(site, usable, signal);
  const worktree = await loadWorktree(site, gitDir);
  await relink(worktree);
  const hadOperation = await settle(worktree);
  await worktree.index.load(usable.tree);
  const lost = checkpoint !== null && usable !== checkpoint;
  if (hadOperation || lost || !(await statIfThere(join(gitDir, "index")))) await resetIndex(worktree);
  await recordSetupFiles(worktree);
  return { worktree, worktreeId, built: null, warnings: [], ...(lost && { lost }) };
}

/** Gives a slot's worktree, with what set-up left in it, to the next child. Null if the slot has no whole one. */
async function reuse(site: RunSite, built: Checkpoint): Promise<Opened | null> {
  const { repository, paths, refs } = site;
  const gitDir = paths.slot ? await findGitDir(repository, paths.worktree) : null;
  const whole =
    gitDir !== null && (await statIfThere(join(gitDir, MARK_FILE))) && (await statIfThere(paths.worktree));
  if (!whole || !(await KeptOut.isIn(stateDirOf(paths)))) return null;
  const worktree = await loadWorktree(site, gitDir);
  // The last child loses its claim before its files change.
  const worktreeId = randomUUID();
  await writeWhole(join(gitDir, MARK_FILE), worktreeId);
  await restoreWorktree(worktree, built);
  if (built.commit !== built.head) await refs.keep(built);
  return { worktree, worktreeId, built, warnings: [], reused: true };
}

/** The checkpoint or, if git has lost its objects, the commit under it. With no checkpoint, the base. */
async function usablePart(site: RunSite, checkpoint: Checkpoint | null): Promise<Checkpoint> {
  const { repository, refs, paths, run, runId } = site;
  const head = checkpoint?.head ?? run.base.commit;
  if ((await resolveCommit(repository.git, head)) === null) {
    const next = `If the run's repository has moved, run \`correx resume ${runId} --repo DIR\`.`;
    throw new PipelineError(
      "unusable_repository",
      `${repository.top} lacks the run's commit ${head.slice(0, 12)}. ${next}`,
    );
  }
  if (checkpoint === null) return checkpointAt(head, await refs.treeOf(head), false);
  const broken = await refs.repair(run.base.commit);
  const whole = await isWhole(repository, checkpoint.commit, head);
  if (broken.length > 0 || !whole) {
    const dropped =
      broken.length > 0 ? ` These refs of the run's were broken: ${broken.slice(0, 10).join(", ")}.` : "";
    const next = "The run goes on from the files that its worktree has, or else from its last commit.";
    await notify(paths, "warning", `Git has lost objects of the run's checkpoints.${dropped} ${next}`);
  }
  return whole ? checkpoint : checkpointAt(head, checkpoint.headTree, checkpoint.detached);
}

/**
 * Names the commits that the branch gained while the run stood still, since the run may now move it back.
 * After an `interrupted` effect, the tip may be a commit of the run's own that was never logged.
 */
export async function keepAddedCommits(
  site: RunSite,
  { head }: Checkpoint,
  interrupted = false,
): Promise<void> {
  const { repository, run, refs, paths } = site;
  const tip = await branchTip(site);
  if (tip === null || tip === head) return;
  if (await isAncestor(repository.git, tip, (await refs.read("checkpoints")) ?? head)) return;
  if (interrupted && (await hasRunTrailer(site, tip))) return;
  const text = `${run.branch} had commits that Correx did not make. The run goes on from its worktree's files and makes its own commits, so those are kept at`;
  await new Rescue(site, (_, where) => notify(paths, "warning", `${text} ${where}`)).displace(tip);
}

/** Null for a slot, and for a queued run: a worker's own copy of the branch is from an earlier turn, and the remote has all of that. */
async function branchTip({ repository, run, paths }: RunSite): Promise<string | null> {
  return run.remote || paths.slot ? null : resolveCommit(repository.git, `refs/heads/${run.branch}`);
}

/** Detaches the worktree's HEAD, if there is a worktree. It works through the git folder, as the files may be gone. */
export async function releaseWorktree({ repository, paths, refs }: RunSite): Promise<void> {
  const gitDir = await findGitDir(repository, paths.worktree);
  if (gitDir === null) return;
  for (const stash of await autostashes(gitDir)) await refs.write(`displaced/${stash.slice(0, 12)}`, stash);
  await clearLeftovers(repository.git, gitDir);
  const git = repository.git.with({ env: { GIT_DIR: gitDir } });
  const head = await resolveCommit(git, "HEAD");
  if (head !== null) await git.run(["update-ref", "--no-deref", "HEAD", head]);
}

async function findMarked(site: RunSite, worktreeId: string, head: string): Promise<string | null> {
  const { repository, paths, run } = site;
  if (!(await statIfThere(paths.worktree)) || !(await KeptOut.isIn(stateDirOf(paths)))) return null;
  for (const { gitDir } of await linkedWorktrees(repository)) {
    if ((await readIfThere(join(gitDir, MARK_FILE))) === worktreeId) return gitDir;
  }
  // `git worktree prune` takes the git folder of a worktree that is out of sight, with its submodules' history.
  const hasSubmodules = await statIfThere(join(paths.worktree, ".gitmodules"));
  if (run.remote || hasSubmodules || (await findGitDir(repository, paths.worktree)) !== null) return null;
  const empty = join(stateDirOf(paths), "worktree");
  const gitDir = await addWorktree(repository, empty, head);
  await writeWhole(join(gitDir, MARK_FILE), worktreeId);
  await remove(empty);
  return gitDir;
}

/** Joins the two halves again after either has moved. `git worktree repair` would also touch other worktrees. */
async function relink({ repository, folder, gitDir }: Worktree): Promise<void> {
  if ((await linkTarget(folder)) === gitDir && (await findGitDir(repository, folder)) === gitDir) return;
  await link(folder, gitDir);
  await relinkSubmodules(repository.git, folder, gitDir);
  await writeWhole(join(gitDir, "gitdir"), `${join(folder, ".git")}\n`);
}

async function build(site: RunSite, built: Checkpoint, signal?: AbortSignal): Promise<Opened> {
  const { repository, paths, run, refs } = site;
  // What a worker has from an earlier turn was made again elsewhere.
  const say: Say = (what, where) =>
    notify(
      paths,
      run.remote ? "info" : "warning",
      `The worktree was built again without ${what}, which is kept at ${where}`,
    );
  await rescueAndRemove(site, say, [built.tree, await refs.lastKeptTree()]);
  // The run's own chain has the commit that a slot starts from.
  if (!paths.slot || built.commit !== built.head) await refs.keep(built);
  const tip = built.detached ? null : await branchTip(site);
  if (tip !== null && !(await isAncestor(repository.git, tip, built.head)))
    await new Rescue(site, say).displace(tip);
  await remove(stateDirOf(paths));
  const worktree = await loadWorktree(site, await addWorktree(repository, paths.worktree, built.head));
  await settle(worktree);
  await worktree.index.checkOut(built.tree, signal);
  await resetIndex(worktree);
  if (!built.detached) await moveHead(worktree, built.head, false);
  const warnings = await initSubmodules(worktree, signal);
  warnings.push(...(await bringTaskFile(worktree)));
  await copyFiles(worktree);
  const worktreeId = randomUUID();
  await writeWhole(join(worktree.gitDir, MARK_FILE), worktreeId);
  return { worktree, worktreeId, built, warnings };
}
