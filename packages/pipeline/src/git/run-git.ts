import { type Processes, plainText } from "@correx/workspace";
import type { RunSpec } from "../core/contract/run-spec.js";
import type { RunPaths } from "../handlers/pipeline-context.js";
import type { RunGit } from "../handlers/run-git.js";
import { applyChange, findMarkers } from "./apply-change.js";
import { commitStep, findStepCommit } from "./commit-step.js";
import { changedFiles, touches, writeDiff } from "./diff.js";
import { statIfThere } from "./disk.js";
import { keepAddedCommits } from "./displaced.js";
import { explained } from "./explain-failure.js";
import { lines } from "./git-path.js";
import { openWorktree, releaseWorktree } from "./open-worktree.js";
import { findGitDir } from "./registration.js";
import { pullRequestTarget, pushBranch } from "./remote.js";
import { concludeConflict, fetchBase, replayCommits } from "./replay.js";
import { repositoryAt, repositoryGone } from "./repository.js";
import { restoreWorktree } from "./restore.js";
import { RunRefs } from "./run-refs.js";
import { keepStrayFiles, saveWorktree } from "./save.js";
import { duringSetup } from "./setup-files.js";
import { markInWorktree } from "./task-file.js";
import { loadWorktree, type RunSite, type Worktree, worktreeGone } from "./worktree.js";

/** Which run's git it is. */
export interface RunGitOptions {
  readonly runId: string;
  readonly run: RunSpec;
  readonly paths: RunPaths;
  readonly processes: Processes;
}

/** The real `RunGit`. It remembers what it last wrote, so use one for as long as the run is owned. */
export function createRunGit({ runId, run, paths, processes }: RunGitOptions): RunGit {
  let site: RunSite | undefined;
  let worktree: Worktree | undefined;

  const findSite = async (): Promise<RunSite | undefined> => {
    if (site && (await statIfThere(site.repository.commonDir))) return site;
    const repository = await repositoryAt(run.repository, processes);
    site = repository ? { runId, run, paths, repository, refs: new RunRefs(repository, runId) } : undefined;
    return site;
  };
  const inRepository = <T>(work: (site: RunSite) => Promise<T>): Promise<T> =>
    explained(async () => {
      const found = await findSite();
      if (found) return work(found);
      throw repositoryGone(run.repository, `If it has moved, run \`correx resume ${runId} --repo DIR\`.`);
    });
  const inWorktree = <T>(work: (worktree: Worktree) => Promise<T>): Promise<T> =>
    inRepository(async (found) => {
      if (worktree) return work(worktree);
      const gitDir = await findGitDir(found.repository, paths.worktree);
      if (gitDir === null) throw worktreeGone(found);
      worktree = await loadWorktree(found, gitDir);
      return work(worktree);
    });

  return {
    changedFiles: (from, to) => inRepository(({ repository }) => changedFiles(repository.git, from, to)),
    touches: (from, to, globs) => inRepository(({ repository }) => touches(repository.git, from, to, globs)),
    writeDiff: (from, to, path) =>
      inRepository(({ repository }) => writeDiff(repository.git, from, to, path)),
    recentSubjects: (commit, count) =>
      inRepository(async ({ repository }) =>
        lines(
          plainText(
            await repository.git.run(["log", `-${count}`, "--no-merges", "--format=%s", commit, "--"]),
          ),
        ),
      ),
    open(worktreeId, checkpoint, signal, { discarding, adopting } = {}) {
      // Another process may have driven the run since this one last did.
      site = worktree = undefined;
      return inRepository(async (found) => {
        const { worktree: opened, ...report } = await openWorktree(found, worktreeId, checkpoint, signal);
        worktree = opened;
        if (!checkpoint || report.built) return report;
        const commits = adopting ? [] : await keepAddedCommits(opened, checkpoint, discarding);
        const files = discarding ? await keepStrayFiles(opened, checkpoint) : [];
        return { ...report, warnings: [...commits, ...files] };
      });
    },
    duringSetup: (work) => inWorktree((open) => duringSetup(open, work)),
    release: () =>
      explained(async () => {
        const found = await findSite();
        if (found) await releaseWorktree(found);
      }),
    save: (head, detached) => inWorktree((open) => saveWorktree(open, head, detached)),
    restore: (checkpoint) => inWorktree((open) => restoreWorktree(open, checkpoint)),
    park: (step, { commit, tree, headTree }) =>
      inRepository(async ({ refs }) =>
        tree === headTree ? null : refs.write(`parked/step-${step}`, commit),
      ),
    apply: (change) => inWorktree((open) => applyChange(open, change)),
    findMarkers: (files, checkpoint) => inWorktree((open) => findMarkers(open, files, checkpoint)),
    markDone: (steps) => inWorktree((open) => markInWorktree(open, steps)),
    commit: (request, signal) => inWorktree((open) => commitStep(open, request, signal)),
    findCommit: (step, parent) => inWorktree((open) => findStepCommit(open, step, parent)),
    fetchBase: (base, head, signal) => inRepository((found) => fetchBase(found, base, head, signal)),
    replay: (onto, commits, signal) => inWorktree((open) => replayCommits(open, onto, commits, signal)),
    conclude: (conflict, checkpoint) => inWorktree((open) => concludeConflict(open, conflict, checkpoint)),
    push: (remote, head, signal) => inWorktree((open) => pushBranch(open, remote, head, signal)),
    pullRequestTarget: () => inRepository(pullRequestTarget),
  };
}
