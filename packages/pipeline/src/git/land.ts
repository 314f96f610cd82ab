import { join } from "node:path";
import type { Processes } from "@correx/workspace";
import type { RunSpec } from "../core/contract/run-spec.js";
import { shellWord } from "../core/text.js";
import { refused } from "../errors.js";
import type { Landing } from "../run/pipeline.js";
import { readIfThere } from "./disk.js";
import { lines, pathText } from "./git-path.js";
import { commitsToPick, pickCommits } from "./pick-commits.js";
import { addWorktree, discardWorktree } from "./registration.js";
import {
  checkoutsOf,
  explained,
  isAncestor,
  linkedWorktrees,
  type Repository,
  repositoryOfRun,
  resolveCommit,
  shortName,
} from "./repository.js";
import { RunRefs } from "./run-refs.js";

/** Which run to land, and how. */
export interface LandRequest {
  readonly runId: string;
  readonly run: RunSpec;
  /** The commit that the run's branch stands on. */
  readonly baseCommit: string;
  /** Whether to rebase if the base has moved. */
  readonly rebase: boolean;
  /** A folder in which to make a worktree for that, for a moment. */
  readonly scratchDir: string;
  readonly processes: Processes;
  /** Is given the commit that is about to land, and the command to repeat. It throws to leave the base where it is. */
  readonly verify?: (commit: string, baseName: string, command: string) => Promise<void>;
}

/** Fast-forwards the base branch to the run's. If the base has it all already, `from` equals `to`. */
export function landRun(request: LandRequest): Promise<Landing> {
  const { runId, run, processes } = request;
  return explained(async () => {
    const ifGone = `Merge ${run.branch} by hand where it is now.`;
    const repository = await repositoryOfRun(run.repository, processes, ifGone);
    const { git } = repository;
    const tip = await resolveCommit(git, `refs/heads/${run.branch}`);
    if (tip === null)
      throw refused(
        `The branch ${run.branch} no longer exists. \`correx report ${runId}\` lists its commits.`,
      );
    const ref = await targetOf(repository, run);
    const baseName = shortName(ref);
    const from = await resolveCommit(git, ref);
    if (from === null) throw refused(`The base ${baseName} no longer exists. ${mergeByHand(run)}`);

    const refs = new RunRefs(repository, runId);
    const hasLanded = (commit: string) => isAncestor(git, commit, from);
    const rebasedTip = `landed/${tip}`;
    const earlier = await refs.read(rebasedTip);
    if (
      tip === request.baseCommit ||
      (await hasLanded(tip)) ||
      (earlier !== null && (await hasLanded(earlier)))
    ) {
      return { baseName, from, to: from, rebased: false };
    }
    // A fast-forward must not bring back commits that the person has since taken off their branch.
    const { baseCommit } = request;
    const rewound =
      run.base.remote === null && !(await hasLanded(baseCommit)) && (await isAncestor(git, baseCommit, tip));
    const rebased = rewound || !(await isAncestor(git, from, tip));
    if (rebased && !request.rebase) {
      throw refused(
        `${baseName} has moved since the run finished. \`correx land ${runId} --rebase\` puts the run's commits on top of it.`,
      );
    }
    const to = rebased ? await rebaseAside(repository, request, tip, from, baseName) : tip;
    if (rebased) await refs.write(rebasedTip, to);
    if (to !== from) {
      const command = `correx land ${runId}${rebased ? " --rebase" : ""}`;
      await request.verify?.(to, baseName, command);
      await fastForward(repository, ref, from, to, command, request.run.sandbox === undefined);
    }
    return { baseName, from, to, rebased };
  });
}

function mergeByHand({ branch }: RunSpec): string {
  return `Run \`git merge ${shellWord(branch)}\` on the branch that should have the work.`;
}

/** The local branch to move: the base itself, or the one that follows a remote's base. */
async function targetOf({ git }: Repository, run: RunSpec): Promise<string> {
  const { ref, remote } = run.base;
  if (ref === null) throw refused(`The run did not start from a branch. ${mergeByHand(run)}`);
  if (ref.startsWith("refs/heads/")) return ref;
  const name = shortName(ref).slice((remote?.length ?? -1) + 1);
  const followers = lines(await git.run(["for-each-ref", "--format=%(upstream) %(refname)", "refs/heads"]));
  // A topic branch often follows the remote's main too, so the name must match as well.
  if (followers.includes(`${ref} refs/heads/${name}`)) return `refs/heads/${name}`;
  const push = `git push ${shellWord(remote ?? "origin")} ${shellWord(`${run.branch}:${name}`)}`;
  throw refused(
    `No local branch ${name} follows ${shortName(ref)}, and land never pushes. To publish the work, run \`${push}\`.`,
  );
}

/** Rebases in a worktree of its own, so that a conflict or a crash leaves every branch and checkout as it was. */
async function rebaseAside(
  repository: Repository,
  request: LandRequest,
  tip: string,
  onto: string,
  baseName: string,
): Promise<string> {
  const folder = join(request.scratchDir, "landing");
  const commits = await commitsToPick(repository.git, tip, request.baseCommit, onto);
  try {
    await addWorktree(repository, folder, onto);
    const git = repository.git.with({ cwd: folder });
    await git.run(["read-tree", "--reset", "-u", onto]);
    const start = { commit: onto, tree: await git.run(["write-tree"]) };
    const picked = await pickCommits(git, start, commits, request.run.source);
    if (picked.conflict === null) return picked.tip.commit;
    const files = picked.conflict.paths.slice(0, 5).map(pathText).join(", ");
    const rewritten = !(await isAncestor(git, request.baseCommit, onto));
    const range = rewritten
      ? `--onto ${shellWord(baseName)} ${request.baseCommit.slice(0, 12)}`
      : shellWord(baseName);
    const byHand = `git rebase ${range} ${shellWord(request.run.branch)}`;
    throw refused(
      `The run conflicts with ${baseName} in ${files}, so nothing was changed. Run \`${byHand}\`, resolve it, and land again; or leave it to an agent with \`correx continue ${request.runId}\`.`,
    );
  } finally {
    await discardWorktree(repository, folder);
  }
}

async function fastForward(
  repository: Repository,
  ref: string,
  from: string,
  to: string,
  command: string,
  /** A hook in the checkout would run what a sandboxed run has written, with the person's rights. */
  hooks: boolean,
): Promise<void> {
  const name = shortName(ref);
  const [cwd] = await checkoutsOf(repository, ref);
  if (cwd === undefined) {
    if (await isBeingRebased(repository, ref))
      throw refused(`${name} is being rebased. Finish or abort that, then run \`${command}\`.`);
    await repository.git.run(["update-ref", "-m", command, ref, to, from]);
    return;
  }
  const { exitCode, output } = await repository.git.attempt(
    ["merge", "--quiet", "--ff-only", "--no-overwrite-ignore", to],
    {
      cwd,
      hooks,
      config: { [`branch.${name}.mergeOptions`]: "" },
      env: { GIT_REFLOG_ACTION: command },
    },
  );
  if (exitCode === 0 || (await resolveCommit(repository.git, ref)) === to) return;
  const files = [...output.matchAll(/^\t(.+)$/gm)].map(([, file]) => file).slice(0, 5);
  if (files.length === 0)
    throw refused(
      `${name} could not be moved in ${cwd}: ${output.slice(-1_000)}\nPut that right, then run \`${command}\`.`,
    );
  throw refused(
    `Landing would overwrite uncommitted work in ${cwd}: ${files.join(", ")}. Commit, stash or move it, then run \`${command}\`.`,
  );
}

async function isBeingRebased(repository: Repository, ref: string): Promise<boolean> {
  const gitDirs = [repository.commonDir, ...(await linkedWorktrees(repository)).map(({ gitDir }) => gitDir)];
  const files = gitDirs.flatMap((gitDir) =>
    ["rebase-merge", "rebase-apply"].map((kind) => join(gitDir, kind, "head-name")),
  );
  return (await Promise.all(files.map(readIfThere))).includes(ref);
}
