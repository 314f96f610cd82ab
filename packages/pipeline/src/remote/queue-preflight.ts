import type { Processes } from "@correx/workspace";
import type { Base, RunSpec } from "../core/contract/run-spec.js";
import { shellWord } from "../core/text.js";
import { invalid } from "../errors.js";
import { lines } from "../git/git-path.js";
import { explained, isAncestor, readConfig, resolveCommit, shortName } from "../git/repository.js";
import { type Clone, clonesAt, usualClone } from "./clone.js";
import { fetchFrom, remoteRefs, savedRef } from "./saved-ref.js";

/** Makes a run's spec one that any clone of its remote can work from. Refuses what no worker could do. */
export function specForQueue(
  runId: string,
  spec: RunSpec,
  pullRequest: boolean,
  processes: Processes,
): Promise<RunSpec> {
  return explained(async () => {
    const clone = await chooseClone(spec, processes);
    const { remote, url, name } = clone;
    const baseBranch = branchOnRemote(clone, spec.base);
    const [branch, base] = [`refs/heads/${spec.branch}`, `refs/heads/${baseBranch ?? spec.branch}`];
    const found = await remoteRefs(clone, [branch, savedRef(runId), base]);
    if (found.has(savedRef(runId)))
      throw invalid(`${remote} already has the work of a run "${runId}". Choose another id with --id.`);
    if (found.has(branch))
      throw invalid(`${remote} already has a branch ${spec.branch}. Choose another name with --branch.`);
    const { commit } = spec.base;
    await (baseBranch === null
      ? assertOnSomeBranch(clone, commit)
      : assertPushed(clone, commit, baseBranch, found.get(base)));
    const identity = await clone.repository.git.run(["var", "GIT_AUTHOR_IDENT"]);
    const [, author = "", email = ""] = /^(.*) <(.*)>/.exec(identity) ?? [];
    const ref = baseBranch && `refs/remotes/${remote}/${baseBranch}`;
    return {
      ...spec,
      base: { commit, ref, remote: ref && remote },
      publish: { remote, pullRequest },
      remote: { url, name, author: { name: author, email } },
    };
  });
}

async function chooseClone({ repository, base }: RunSpec, processes: Processes): Promise<Clone> {
  const clones = await clonesAt(repository, processes);
  const git = clones[0]?.repository.git;
  if (!git)
    throw invalid(
      "A queued run needs a remote that workers can clone. Add one with `git remote add origin URL`.",
    );
  const followed = base.remote ?? (await readConfig(git, `branch.${shortName(base.ref ?? "HEAD")}.remote`));
  const clone = clones.find(({ remote }) => remote === followed) ?? usualClone(clones);
  if (clone) return clone;
  throw invalid(
    "It is not clear which remote workers should use. Name its branch, as in --base upstream/main.",
  );
}

/** The base's name on the remote; null if the run starts from a commit. */
function branchOnRemote({ remote }: Clone, { ref }: Base): string | null {
  return ref && shortName(ref).slice(ref.startsWith("refs/remotes/") ? remote.length + 1 : 0);
}

async function assertPushed(
  clone: Clone,
  commit: string,
  branch: string,
  tip: string | undefined,
): Promise<void> {
  const { repository, remote } = clone;
  const push = `git push ${shellWord(remote)} ${shellWord(branch)}`;
  if (tip === undefined)
    throw invalid(
      `Workers start from ${remote}, which has no branch ${branch}. Run \`${push}\`, or name another with --base.`,
    );
  if ((await resolveCommit(repository.git, tip)) === null) await fetchFrom(clone, [`refs/heads/${branch}`]);
  if (await isAncestor(repository.git, commit, tip)) return;
  throw invalid(
    `${branch} has commits that ${remote} lacks, and workers start from there. Run \`${push}\`, or leave them out with --base ${shellWord(`${remote}/${branch}`)}.`,
  );
}

async function assertOnSomeBranch({ repository, remote }: Clone, commit: string): Promise<void> {
  const holders = await repository.git.run([
    "for-each-ref",
    "--count=1",
    `--contains=${commit}`,
    `refs/remotes/${remote}`,
  ]);
  if (lines(holders).length > 0) return;
  throw invalid(
    `Workers start from ${remote}, where no branch has the commit ${commit.slice(0, 7)}. Push it first.`,
  );
}
