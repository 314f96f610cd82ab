import { mkdir } from "node:fs/promises";
import { join } from "node:path";
import type { Git } from "@correx/workspace";
import type { RunSpec } from "../core/contract/run-spec.js";
import { PipelineError, refused } from "../errors.js";
import type { Confine, RunPaths } from "../handlers/pipeline-context.js";
import { realPath, statIfThere } from "./disk.js";
import { lines } from "./git-path.js";
import { KeptOut } from "./kept-out.js";
import { autostashes, clearLeftovers, clearRefLock } from "./leftovers.js";
import { PrivateIndex } from "./private-index.js";
import { link, linkTarget } from "./registration.js";
import { checkoutsOf, type Repository } from "./repository.js";
import { notify, Rescue } from "./rescue.js";
import { RunRefs } from "./run-refs.js";
import { disarmSubmodules } from "./sandboxed.js";
import type { SecretScan } from "./secret-scan.js";
import type { Status } from "./status.js";

/** A run, in its repository. */
export interface RunSite {
  readonly runId: string;
  readonly run: RunSpec;
  readonly paths: RunPaths;
  readonly repository: Repository;
  readonly refs: RunRefs;
  readonly scan?: SecretScan | undefined;
  /** The sandbox for hooks, if the run has one. */
  readonly confine?: Confine | undefined;
}

/** A run's site in the repository that it was found in. */
export function siteIn(
  repository: Repository,
  { runId, run, paths }: Pick<RunSite, "runId" | "run" | "paths">,
): RunSite {
  return { runId, run, paths, repository, refs: new RunRefs(repository, runId, paths.slot) };
}

/** A run's worktree, with what Correx keeps beside it. */
export interface Worktree extends RunSite {
  /** Its top folder, with links resolved. */
  readonly folder: string;
  readonly gitDir: string;
  readonly stateDir: string;
  /** Runs in `folder`, on the worktree's own index. */
  readonly git: Git;
  readonly index: PrivateIndex;
  readonly keptOut: KeptOut;
  /** What its disk is like. */
  readonly disk: { readonly ignoresCase: boolean; readonly hasModes: boolean };
}

/** Where the private index and the list of kept-out files are. */
export function stateDirOf(paths: RunPaths): string {
  return join(paths.worktreeHome ?? paths.root, "git");
}

/** Takes up the worktree that a git folder belongs to. */
export async function loadWorktree(site: RunSite, gitDir: string): Promise<Worktree> {
  const folder = await realPath(site.paths.worktree);
  const stateDir = stateDirOf(site.paths);
  await mkdir(stateDir, { recursive: true, mode: 0o700 });
  // The repository's setting is about its own disk, which may be another.
  const caseless = (await statIfThere(join(folder, ".GIT"))) !== null;
  const git = site.repository.git.with({
    cwd: folder,
    config: caseless ? { "core.ignoreCase": "true" } : {},
  });
  const index = new PrivateIndex(git, join(stateDir, "index"));
  const query = ["config", "--type=bool", "--get-regexp", "^core\\.(ignorecase|filemode)$"];
  const settings = Object.fromEntries(
    lines((await site.repository.git.attempt(query)).stdout).map((row) => row.split(" ")),
  );
  const disk = {
    ignoresCase: caseless || settings["core.ignorecase"] === "true",
    hasModes: settings["core.filemode"] !== "false",
  };
  return { ...site, folder, gitDir, stateDir, git, index, disk, keptOut: await KeptOut.load(stateDir) };
}

/** The error for a worktree that went away under a run. */
export function worktreeGone({ runId, paths }: RunSite): PipelineError {
  const next = `\`correx resume ${runId}\` builds it again from the last checkpoint.`;
  return new PipelineError("unusable_repository", `The worktree at ${paths.worktree} is gone. ${next}`);
}

/**
 * Undoes what would make git fail in the worktree, or act on some other repository.
 * Resolves to whether an unfinished operation was dropped.
 */
export async function settle(worktree: Worktree): Promise<boolean> {
  const { folder, gitDir } = worktree;
  if (!(await statIfThere(folder)) || !(await statIfThere(gitDir))) throw worktreeGone(worktree);
  const rescue = new Rescue(worktree, (what, where) =>
    notify(
      worktree.paths,
      "warning",
      `Git was left in a state that the run cannot use, so ${what} is now at ${where}`,
    ),
  );
  if ((await linkTarget(folder)) !== gitDir) {
    if ((await statIfThere(join(folder, ".git")))?.isDirectory()) await rescue.setAside(folder, [".git"]);
    await link(folder, gitDir);
  }
  for (const stash of await autostashes(gitDir)) await rescue.commit(stash);
  await worktree.index.unlock();
  if (worktree.run.sandbox) await disarmSubmodules(worktree, rescue);
  // The branch is not a slot's, and the run may be moving it just now.
  if (!worktree.paths.slot)
    await clearRefLock(worktree.repository.commonDir, `refs/heads/${worktree.run.branch}`);
  return clearLeftovers(worktree.git, gitDir);
}

/** Whether HEAD is at `head`, and on the run's branch unless detached. */
export function isAt({ run }: Worktree, status: Status, head: string, detached: boolean): boolean {
  return status.head === head && status.branch === (detached ? null : run.branch);
}

/** Moves HEAD and leaves the files. No ref is written through HEAD, which may name a branch of the person's. */
export async function moveHead(worktree: Worktree, head: string, detached: boolean): Promise<void> {
  const { git, run, runId } = worktree;
  const ref = `refs/heads/${run.branch}`;
  if (!detached) {
    const elsewhere = (await checkoutsOf(worktree.repository, ref)).find(
      (folder) => folder !== worktree.folder,
    );
    if (elsewhere !== undefined) {
      const next = `Switch to another branch there, then run \`correx resume ${runId}\`.`;
      throw refused(`The run needs ${run.branch}, which is checked out in ${elsewhere}. ${next}`);
    }
  }
  await git.run(["update-ref", "--no-deref", "-m", `correx: ${runId}`, detached ? "HEAD" : ref, head]);
  if (!detached) await git.run(["symbolic-ref", "HEAD", ref]);
}

/** Makes the worktree's own index equal the private one. */
export function resetIndex({ index, gitDir }: Worktree): Promise<void> {
  return index.copyTo(join(gitDir, "index"));
}
