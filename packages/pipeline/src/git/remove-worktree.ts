import { readFile } from "node:fs/promises";
import { basename, join } from "node:path";
import type { RunPaths } from "../handlers/pipeline-context.js";
import { removeCleanCheckout } from "./clean-checkout.js";
import type { RunGitOptions } from "./create-run-git.js";
import { listIfThere, remove, statIfThere } from "./disk.js";
import { type GitPath, lines, onDisk } from "./git-path.js";
import type { PrivateIndex } from "./private-index.js";
import { discardWorktree, findGitDir, linkTarget, MARK_FILE } from "./registration.js";
import { explained, repositoryAt } from "./repository.js";
import { isGenerated, isOnRef, named, Rescue, type Say, setAside } from "./rescue.js";
import { disarmSubmodules } from "./sandboxed.js";
import { fileChanges, newFiles } from "./save.js";
import { readStatus, type Status } from "./status.js";
import { filledByHand, submoduleChanges } from "./submodules.js";
import { loadWorktree, type RunSite, siteIn, stateDirOf, type Worktree } from "./worktree.js";

/** Something that a worktree alone had. `where` is the ref or folder that has it now, or null if it was only looked for. */
export interface KeptWork {
  readonly what: string;
  readonly where: string | null;
}

/** What a worktree has and no ref does. */
interface Unsaved {
  readonly head: string;
  readonly commits: readonly string[];
  readonly files: Status["changed"];
  /** Ignored files and repositories of their own, which no ref can hold. */
  readonly others: readonly GitPath[];
  /** A submodule has work, so the folder is kept whole. */
  readonly whole: boolean;
}

/** Removes a run's worktree, also if the repository is gone, having kept what it alone had. A `saved` tree needs no copy. */
export function removeWorktree(options: RunGitOptions, saved: readonly string[] = []): Promise<KeptWork[]> {
  return explained(async () => {
    const kept: KeptWork[] = [];
    const say: Say = (what, where) => void kept.push({ what, where });
    const site = await siteOf(options);
    // A slot's last checkpoint is on its chain, and has been offered to the run.
    if (site) await rescueAndRemove(site, say, site.paths.slot ? [await site.refs.lastKeptTree()] : saved);
    else await keepWhole(options.paths, say);
    await remove(stateDirOf(options.paths));
    await removeSandboxHome(options.paths);
    // A crash may have left one.
    if (site) await removeCleanCheckout(site);
    return kept;
  });
}

/** Removes the caches and the copies of settings that sandboxed commands had. */
export function removeSandboxHome({ root }: RunPaths): Promise<void> {
  return remove(join(root, "sandbox"));
}

/** What `removeWorktree` would keep. It changes nothing. */
export function findUnsavedWork(
  options: RunGitOptions,
  saved: readonly string[] = [],
): Promise<{ edits: KeptWork[]; ignored: KeptWork[] }> {
  return explained(async () => {
    const site = await siteOf(options);
    const found =
      site &&
      (await inspect(site, async (unsaved, _, index) => {
        if (saved.length === 0 || unsaved.files.length === 0) return unsaved;
        await index.take(unsaved.files);
        return saved.includes(await index.tree()) ? { ...unsaved, files: [] } : unsaved;
      }));
    const work = (...all: (string | false)[]) => all.flatMap((what) => (what ? [{ what, where: null }] : []));
    if (found === "unfinished" || (await listIfThere(options.paths.worktree)).length === 0)
      return { edits: [], ignored: [] };
    if (!found || found === "unreadable") return { edits: [], ignored: work("the whole worktree") };
    return {
      edits: work(
        ...found.commits.map((commit) => `the commit ${commit.slice(0, 7)}`),
        found.files.length > 0 && `changes to ${named(found.files.map(({ path }) => path))}`,
        found.whole && "work in a submodule",
      ),
      ignored: work(found.others.length > 0 && named(found.others)),
    };
  });
}

/** Drops a run's refs and the files that it keeps, so that `git gc` can free what they held. Resolves to their names. */
export function forgetRun(options: RunGitOptions, dryRun: boolean): Promise<string[]> {
  return explained(async () => {
    const { paths, run } = options;
    const site = await siteOf(options);
    const forgotten: string[] = [];
    for (const name of (await site?.refs.list())?.keys() ?? []) {
      forgotten.push(`refs/correx/${options.runId}/${name}`);
      if (!dryRun) await site?.refs.delete(name);
    }
    // The branch's reflog has the commits that agents made and the run folded.
    if (!dryRun)
      await site?.repository.git.attempt([
        "reflog",
        "expire",
        "--expire-unreachable=now",
        `refs/heads/${run.branch}`,
      ]);
    const slots = join(paths.root, "slots");
    const roots = [paths.root, ...(await listIfThere(slots)).map((slot) => join(slots, slot))];
    for (const folder of [paths.transcripts, paths.inputs, ...roots.map((root) => join(root, "kept"))]) {
      if (await statIfThere(folder)) forgotten.push(folder);
      if (!dryRun) await remove(folder);
    }
    return forgotten;
  });
}

/** Removes whatever is in the place of a run's worktree, having kept what it alone had. */
export async function rescueAndRemove(site: RunSite, say: Say, saved: readonly string[]): Promise<void> {
  const { repository, paths } = site;
  const rescue = new Rescue(site, say);
  const outcome = await inspect(site, async ({ head, commits, files, others, whole }, worktree, index) => {
    for (const commit of commits) await rescue.commit(commit);
    await rescue.files(index, files, head, saved);
    if (!whole) return rescue.setAside(worktree.folder, others);
    await rescue.setAside(worktree.gitDir, ["modules"]);
    return keepWhole(paths, say);
  });
  if (outcome === "unreadable") await keepWhole(paths, say);
  const gitDir = await findGitDir(repository, paths.worktree);
  // This goes first: without it, a half-removed worktree is never taken for a whole one.
  if (gitDir !== null) await remove(join(gitDir, MARK_FILE));
  await remove(paths.worktree);
  await discardWorktree(repository, paths.worktree);
}

async function siteOf(options: RunGitOptions): Promise<RunSite | null> {
  const repository = await repositoryAt(options.run.repository, options.processes);
  return repository && siteIn(repository, options);
}

/** For a folder that git cannot read. */
async function keepWhole(paths: RunPaths, say: Say): Promise<void> {
  const { root, worktree } = paths;
  // The link would lead to the git folder of the next worktree.
  if (await linkTarget(worktree)) await remove(join(worktree, ".git"));
  if ((await listIfThere(worktree)).length === 0) return remove(worktree);
  await setAside(paths, root, [basename(worktree)], (_, where) => say("the whole worktree", where));
}

/** Looks through an index of its own, which has HEAD's tree. A half-made or half-removed worktree is `unfinished`. */
async function inspect<T>(
  site: RunSite,
  use: (unsaved: Unsaved, worktree: Worktree, index: PrivateIndex) => Promise<T>,
): Promise<T | "unfinished" | "unreadable"> {
  const gitDir = await findGitDir(site.repository, site.paths.worktree);
  if (gitDir === null) return "unreadable";
  if (!(await statIfThere(join(gitDir, MARK_FILE)))) return "unfinished";
  const worktree = await loadWorktree(site, gitDir);
  const commits = await strayCommits(site, gitDir);
  if (!(await statIfThere(worktree.folder))) {
    return use({ head: "", commits, files: [], others: [], whole: false }, worktree, worktree.index);
  }
  if ((await linkTarget(worktree.folder)) !== gitDir) {
    return use({ head: "", commits, files: [], others: [], whole: true }, worktree, worktree.index);
  }
  return worktree.index.withCopy(async (index) => {
    await index.load("HEAD");
    // A killed run was never settled.
    if (site.run.sandbox)
      await disarmSubmodules(worktree, new Rescue(site, () => {}), worktree.folder, index.git);
    const status = await readStatus(index.git, { withIgnored: true });
    const fresh = await newFiles(worktree, status);
    const files = fileChanges(status, fresh);
    const others = fresh.filter((path) => path.endsWith("/"));
    for (const path of [...status.ignored, ...status.untracked.filter((each) => worktree.keptOut.has(each))])
      if (await isHandwritten(worktree, path)) others.push(path);
    const whole = await hasSubmoduleWork({ ...worktree, index }, status);
    return use({ head: status.head, commits, files, others, whole }, worktree, index);
  });
}

async function hasSubmoduleWork(worktree: Worktree, status: Status): Promise<boolean> {
  const changes = await submoduleChanges(worktree, status);
  return (
    status.submodules.some(({ moved }) => moved) ||
    changes.some(({ edited, untracked }) => edited || untracked.length > 0) ||
    (await filledByHand(worktree)).length > 0
  );
}

/** HEAD, and the commits that were made since Correx last moved it, as far as no ref has them. */
async function strayCommits(site: RunSite, gitDir: string): Promise<string[]> {
  const git = site.repository.git.with({ env: { GIT_DIR: gitDir } });
  const log = lines((await git.attempt(["log", "-g", "-200", "--format=%H %gs", "HEAD", "--"])).stdout);
  const own = log.findIndex((entry) => /^\S+ (correx: .*)?$/.test(entry));
  const made = log.slice(0, own === -1 ? undefined : own).filter((entry) => /^\S+ commit/.test(entry));
  const tips = await git.attempt([
    "merge-base",
    "--independent",
    "HEAD",
    ...made.map((entry) => entry.replace(/ .*/, "")),
  ]);
  const stray: string[] = [];
  for (const tip of lines(tips.stdout)) if (!(await isOnRef(site, tip))) stray.push(tip);
  return stray;
}

/** Whether an ignored or kept-out path may hold what no program or copy would bring back. */
async function isHandwritten(
  { folder, repository, keptOut, run }: Worktree,
  path: GitPath,
): Promise<boolean> {
  const found = await statIfThere(onDisk(folder, path));
  if (isGenerated(path) || !found || found.isSymbolicLink()) return false;
  if (!keptOut.has(path)) return true;
  if (!found.isFile()) return false;
  const content = await readFile(onDisk(folder, path));
  // The log has the task file, whose original may since have been marked.
  if (content.toString() === `${run.task}\n`) return false;
  const original = await readFile(onDisk(repository.top, path)).catch(() => null);
  if (original === null) return found.mtimeMs > (await keptOut.lastAddedMs());
  return !original.equals(content);
}
