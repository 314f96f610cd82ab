import { join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { createGit, type Git, GitError, type GitOptions, type Processes } from "@correx/workspace";
import { PipelineError } from "../errors.js";
import { isFolder, listIfThere, readIfThere, realPath, statIfThere } from "./disk.js";
import { lines } from "./git-path.js";

const RACE_ATTEMPTS = 5;

/** The person's repository. */
export interface Repository {
  /** The top folder of their checkout. */
  readonly top: string;
  /** The git folder that all its worktrees share. */
  readonly commonDir: string;
  /** Runs in `top`. */
  readonly git: Git;
}

/** The repository whose checkout is at `top`, or null if none is. */
export async function repositoryAt(top: string, processes: Processes): Promise<Repository | null> {
  if ((await statIfThere(top)) === null) return null;
  const git = createGit(processes, { cwd: top });
  const { exitCode, stdout } = await git.attempt(["rev-parse", "--show-toplevel", "--git-common-dir"]);
  const [found, common] = lines(stdout);
  if (exitCode !== 0 || common === undefined || found !== (await realPath(top))) return null;
  return { top: found, commonDir: await realPath(resolve(found, common)), git };
}

/** The top folder of the checkout that a folder is in, or null if it is in none. */
export function findRepository(directory: string, processes: Processes): Promise<string | null> {
  return explained(async () => {
    const git = createGit(processes, { cwd: directory });
    return (await isFolder(directory)) ? answerOf(git, ["rev-parse", "--show-toplevel"]) : null;
  });
}

/** The repository that a folder is in, or null if it is in no checkout. */
export async function repositoryAround(directory: string, processes: Processes): Promise<Repository | null> {
  const top = await findRepository(directory, processes);
  return top === null ? null : repositoryAt(top, processes);
}

/** The repository where a run left it. If it is gone, the error ends with `nextStep`. */
export async function repositoryOfRun(
  top: string,
  processes: Processes,
  nextStep: string,
): Promise<Repository> {
  const repository = await repositoryAt(top, processes);
  if (repository) return repository;
  throw new PipelineError("unusable_repository", `The run's repository is no longer at ${top}. ${nextStep}`);
}

/** What a query prints, less its last line break; null if it fails. */
export async function answerOf(
  git: Git,
  query: readonly string[],
  options?: GitOptions,
): Promise<string | null> {
  const { exitCode, stdout } = await git.attempt(query, options);
  return exitCode === 0 ? stdout.replace(/\n$/, "") : null;
}

/** The commit that a name stands for, or null. */
export async function resolveCommit(git: Git, name: string): Promise<string | null> {
  const id = await answerOf(git, ["rev-parse", "-q", "--verify", "--end-of-options", `${name}^{commit}`]);
  return id && /^[0-9a-f]+$/.test(id) ? id : null;
}

/** True also if the two are one commit. */
export async function isAncestor(git: Git, ancestor: string, commit: string): Promise<boolean> {
  return (await git.attempt(["merge-base", "--is-ancestor", ancestor, commit])).exitCode === 0;
}

/** A setting's value, or null if it is not set. */
export function readConfig(git: Git, key: string, type?: "bool" | "path"): Promise<string | null> {
  // With hooks off, `core.hooksPath` would read as the override.
  return answerOf(git, ["config", ...(type ? [`--type=${type}`] : []), "--get", key], { hooks: true });
}

/** A branch's name without `refs/heads/` or `refs/remotes/`. */
export function shortName(ref: string): string {
  return ref.replace(/^refs\/(heads|remotes)\//, "");
}

/** The git folder of each linked worktree, with the `.git` file that it belongs to. */
export async function linkedWorktrees({
  commonDir,
}: Repository): Promise<{ gitDir: string; link: string | null }[]> {
  const folder = join(commonDir, "worktrees");
  return Promise.all(
    (await listIfThere(folder)).map(async (name) => {
      const gitDir = join(folder, name);
      const link = await readIfThere(join(gitDir, "gitdir"));
      return { gitDir, link: link ? resolve(gitDir, link) : null };
    }),
  );
}

/** Git fails if it reads another run's worktree while that is being made or removed, so such work is repeated. */
export async function amongWorktrees<T>(work: () => Promise<T>): Promise<T> {
  for (let attempt = 1; ; attempt += 1) {
    try {
      return await work();
    } catch (error) {
      const raced = error instanceof GitError && error.message.includes("worktrees");
      if (!raced || attempt === RACE_ATTEMPTS) throw error;
      await sleep(100 * 2 ** attempt);
    }
  }
}

/** The folders, among those that still exist, in which a branch is checked out. */
export async function checkoutsOf(repository: Repository, ref: string): Promise<string[]> {
  const folders: string[] = [];
  const listing = await amongWorktrees(() => repository.git.run(["worktree", "list", "--porcelain"]));
  for (const entry of listing.split("\n\n")) {
    const [first = "", ...fields] = entry.split("\n");
    if (!fields.includes(`branch ${ref}`)) continue;
    const listed = first.slice("worktree ".length);
    // A checkout whose git folder is elsewhere, such as a submodule, is listed under that folder.
    const folder = listed === repository.commonDir ? repository.top : listed;
    if (await statIfThere(folder)) folders.push(folder);
  }
  return folders;
}

/** Turns a failure of git or of the disk into an error that says what to do. Anything else stays as it is. */
export function explainFailure(error: unknown): unknown {
  const options = { cause: error };
  if (error instanceof GitError) {
    if (error.code === "git_aborted") return error;
    const advised = error.code === "disk_full" || error.code === "git_not_started";
    const message = advised ? error.message : `${error.message}\nPut that right, and try again.`;
    return new PipelineError("unusable_repository", message, options);
  }
  if (!(error instanceof Error && "syscall" in error && "code" in error)) return error;
  const message =
    error.code === "ENOSPC" || error.code === "EDQUOT"
      ? "The disk is full. Free some space and try again."
      : `A file could not be used: ${error.message}. Put that right, and try again.`;
  return new PipelineError("unusable_repository", message, options);
}

/** Runs `work`, and explains its failure. */
export async function explained<T>(work: () => Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    throw explainFailure(error);
  }
}
