import { randomUUID } from "node:crypto";
import { join } from "node:path";
import type { Checkpoint } from "../core/contract/checkpoint.js";
import type { WorktreeOpenedEvent } from "../core/contract/worktree-events.js";
import { PipelineError } from "../errors.js";
import { copyFiles } from "./copy-files.js";
import { readIfThere, remove, statIfThere, writeWhole } from "./disk.js";
import { keepBranchTip } from "./displaced.js";
import { clearLeftovers } from "./leftovers.js";
import { addWorktree, findGitDir, link, linkTarget } from "./registration.js";
import { linkedWorktrees, resolveCommit } from "./repository.js";
import { checkpointAt } from "./run-refs.js";
import { recordSetupFiles } from "./setup-files.js";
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

/** Written last, in the worktree's git folder, so a half-made worktree has none. */
const MARK_FILE = "correx-id";

type Opened = { readonly worktree: Worktree } & Omit<WorktreeOpenedEvent, "type">;

/** Keeps the worktree that bears the mark, or builds a new one. */
export async function openWorktree(
  site: RunSite,
  worktreeId: string | null,
  checkpoint: Checkpoint | null,
  signal?: AbortSignal,
): Promise<Opened> {
  const gitDir = worktreeId === null ? null : await findMarked(site, worktreeId);
  if (worktreeId === null || gitDir === null) return build(site, checkpoint, signal);
  const worktree = await loadWorktree(site, gitDir);
  await relink(worktree);
  const hadOperation = await settle(worktree);
  await worktree.index.load(checkpoint?.tree ?? "HEAD");
  if (hadOperation) await resetIndex(worktree);
  await recordSetupFiles(worktree);
  return { worktree, worktreeId, built: null, warnings: [] };
}

/** Detaches the worktree's HEAD, if there is a worktree. It works through the git folder, as the files may be gone. */
export async function releaseWorktree({ repository, paths }: RunSite): Promise<void> {
  const gitDir = await findGitDir(repository, paths.worktree);
  if (gitDir === null) return;
  await clearLeftovers(gitDir);
  const git = repository.git.with({ env: { GIT_DIR: gitDir } });
  const head = await resolveCommit(git, "HEAD");
  if (head !== null) await git.run(["update-ref", "--no-deref", "HEAD", head]);
}

async function findMarked({ repository, paths }: RunSite, worktreeId: string): Promise<string | null> {
  if (!(await statIfThere(paths.worktree)) || !(await statIfThere(stateDirOf(paths)))) return null;
  for (const { gitDir } of await linkedWorktrees(repository)) {
    if ((await readIfThere(join(gitDir, MARK_FILE))) === worktreeId) return gitDir;
  }
  return null;
}

/** Joins the two halves again after either has moved. `git worktree repair` would also touch other worktrees. */
async function relink({ repository, folder, gitDir }: Worktree): Promise<void> {
  if ((await linkTarget(folder)) === gitDir && (await findGitDir(repository, folder)) === gitDir) return;
  await link(folder, gitDir);
  await relinkSubmodules(repository.git, folder, gitDir);
  await writeWhole(join(gitDir, "gitdir"), `${join(folder, ".git")}\n`);
}

async function build(site: RunSite, checkpoint: Checkpoint | null, signal?: AbortSignal): Promise<Opened> {
  const { repository, paths, run, runId } = site;
  const commit = checkpoint?.commit ?? run.base.commit;
  if ((await resolveCommit(repository.git, commit)) === null) {
    const next = `If the run's repository has moved, run \`correx resume ${runId} --repo DIR\`.`;
    throw new PipelineError(
      "unusable_repository",
      `${repository.top} lacks the run's commit ${commit.slice(0, 12)}. ${next}`,
    );
  }
  const built =
    checkpoint ?? checkpointAt(commit, await repository.git.run(["rev-parse", `${commit}^{tree}`]), false);
  await site.refs.keep(built);
  const warnings = await keepBranchTip(site, built);
  await remove(stateDirOf(paths));
  const worktree = await loadWorktree(site, await addWorktree(repository, paths.worktree, built.head));
  await settle(worktree);
  await worktree.index.checkOut(built.tree, signal);
  await resetIndex(worktree);
  if (!built.detached) await moveHead(worktree, built.head, false);
  warnings.push(...(await initSubmodules(worktree, signal)));
  warnings.push(...(await bringTaskFile(worktree)));
  await copyFiles(worktree);
  const worktreeId = randomUUID();
  await writeWhole(join(worktree.gitDir, MARK_FILE), worktreeId);
  return { worktree, worktreeId, built, warnings };
}
