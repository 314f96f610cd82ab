import type { SecretFilter } from "@correx/events/secrets";
import { type Processes, plainText } from "@correx/workspace";
import type { RunSpec } from "../core/contract/run-spec.js";
import type { Confine, RunPaths } from "../handlers/pipeline-context.js";
import type { RunGit } from "../handlers/run-git.js";
import { applyChange, findMarkers } from "./apply-change.js";
import { checkEdits } from "./check-edits.js";
import { inCleanCheckout, leftOutFiles } from "./clean-checkout.js";
import { commitStep, findStepCommit } from "./commit-step.js";
import { copyFiles } from "./copy-files.js";
import { changedFiles, touches, writeDiff } from "./diff.js";
import { statIfThere } from "./disk.js";
import { lines } from "./git-path.js";
import { duringSetup } from "./kept-out.js";
import { keepAddedCommits, openWorktree, releaseWorktree } from "./open-worktree.js";
import { pullRequestTarget } from "./publish-preflight.js";
import { findGitDir } from "./registration.js";
import { pushBranch } from "./remote.js";
import { concludeConflict, fetchBase, replayCommits } from "./replay.js";
import { explained, repositoryAt, repositoryOfRun } from "./repository.js";
import { flushNotices } from "./rescue.js";
import { restoreWorktree } from "./restore.js";
import { saveWorktree } from "./save.js";
import { secretScan } from "./secret-scan.js";
import { SharedState } from "./shared-state.js";
import { explainSigning } from "./signing.js";
import { bringTaskFile, markInWorktree } from "./task-file.js";
import { loadWorktree, type RunSite, siteIn, type Worktree, worktreeGone } from "./worktree.js";

/** Which run's git it is. */
export interface RunGitOptions {
  readonly runId: string;
  readonly run: RunSpec;
  readonly paths: RunPaths;
  readonly processes: Processes;
  /** With this, checkpoints and commits are scanned for secrets. */
  readonly secrets?: SecretFilter;
  /** The sandbox for hooks. */
  readonly confine?: Confine | undefined;
}

/** The real `RunGit`. It remembers what it last wrote, so use one for as long as the run is owned. */
export function createRunGit({ runId, run, paths, processes, secrets, confine }: RunGitOptions): RunGit {
  const scan = secrets && secretScan(secrets);
  let site: RunSite | undefined;
  let worktree: Worktree | undefined;
  let shared: SharedState | undefined;
  // A step's review and its commit ask about the same diff.
  let lastEdits: { readonly range: string; readonly edits: string[] } | undefined;

  const inRepository = <T>(work: (site: RunSite) => Promise<T>): Promise<T> =>
    explained(async () => {
      if (site && (await statIfThere(site.repository.commonDir))) return work(site);
      const ifGone = `If it has moved, run \`correx resume ${runId} --repo DIR\`.`;
      const repository = await repositoryOfRun(run.repository, processes, ifGone);
      site = { ...siteIn(repository, { runId, run, paths }), scan, confine };
      return work(site);
    });
  const inWorktree = <T>(work: (worktree: Worktree) => Promise<T>): Promise<T> =>
    inRepository(async (found) => {
      if (worktree) return work(worktree);
      const gitDir = await findGitDir(found.repository, paths.worktree);
      if (gitDir === null) throw worktreeGone(found);
      worktree = await loadWorktree(found, gitDir);
      return work(worktree);
    });

  const editsOf = (from: string, to: string): Promise<string[]> =>
    inRepository(async (found) => {
      const range = `${from} ${to}`;
      if (lastEdits?.range !== range) lastEdits = { range, edits: await checkEdits(found, from, to) };
      return lastEdits.edits;
    });

  return {
    checkEdits: editsOf,
    flushNotices: (log) => flushNotices(paths, log),
    // A call needs no worktree to fail in its own way.
    duringCall: (call) => (shared ? shared.around(call) : call()),
    inCleanCheckout: (commit, work, signal) =>
      inRepository((found) => inCleanCheckout(found, commit, work, signal)),
    leftOut: () => inWorktree(leftOutFiles),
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
        shared = new SharedState(opened);
        await shared.catchUp();
        if (checkpoint && !report.built && !adopting) await keepAddedCommits(opened, checkpoint, discarding);
        return report;
      });
    },
    duringSetup: (work) => inWorktree((open) => duringSetup(open, work)),
    copyAgain: (replace) =>
      inWorktree(async (open) => {
        await bringTaskFile(open);
        await copyFiles(open, replace);
      }),
    lostSetupFiles: () => inWorktree(({ keptOut, folder }) => keptOut.lostFrom(folder)),
    release: () =>
      explained(async () => {
        await shared?.catchUp();
        const repository = await repositoryAt(run.repository, processes);
        if (repository) await releaseWorktree(siteIn(repository, { runId, run, paths }));
      }),
    save: (head, detached, scanned) =>
      inWorktree((open) =>
        saveWorktree(scanned ? { ...open, scan: async () => scanned.secrets ?? [] } : open, head, detached),
      ),
    restore: (checkpoint, how) => inWorktree((open) => restoreWorktree(open, checkpoint, how)),
    park: (step, { commit, tree, headTree }) =>
      inRepository(async ({ refs }) =>
        tree === headTree ? null : refs.write(`parked/step-${step}`, commit),
      ),
    apply: (change, item) => inWorktree((open) => applyChange(open, change, item)),
    findMarkers: (files, checkpoint) => inWorktree((open) => findMarkers(open, files, checkpoint)),
    markDone: (steps) => inWorktree((open) => markInWorktree(open, steps)),
    commit: (request, signal) =>
      inWorktree((open) => explainSigning(open, commitStep(open, request, signal), signal)),
    findCommit: (step, parent) => inWorktree((open) => findStepCommit(open, step, parent)),
    fetchBase: (base, head, signal) => inRepository((found) => fetchBase(found, base, head, signal)),
    replay: (onto, commits, signal) =>
      inWorktree((open) => explainSigning(open, replayCommits(open, onto, commits, signal), signal)),
    conclude: (conflict, checkpoint) =>
      inWorktree((open) => explainSigning(open, concludeConflict(open, conflict, checkpoint))),
    push: (remote, head, signal) => inWorktree((open) => pushBranch(open, remote, head, signal)),
    pullRequestTarget: () =>
      inRepository(({ repository }) =>
        pullRequestTarget(repository, run.base, run.publish?.remote, processes),
      ),
  };
}
