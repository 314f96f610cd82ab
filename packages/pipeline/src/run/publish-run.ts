import { BranchPushedEvent, PullRequestOpenedEvent } from "../core/contract/branch-events.js";
import { renderReport } from "../core/report/render-report.js";
import { isFinished } from "../core/state/lifecycle.js";
import { titleOf } from "../core/text.js";
import { branchHeadOf } from "../core/view.js";
import type { RunView } from "../core/view-types.js";
import { PipelineError, refused } from "../errors.js";
import { preparePullRequest, pullRequestTarget } from "../git/publish-preflight.js";
import { findGitDir } from "../git/registration.js";
import { fetchPushed, pushBranch } from "../git/remote.js";
import { explained, isAncestor, repositoryOfRun, resolveCommit } from "../git/repository.js";
import { loadWorktree, siteIn } from "../git/worktree.js";
import { publishFailure } from "../handlers/publish.js";
import { ghIn, putPullRequest } from "../handlers/pull-request.js";
import { bringHere } from "./bring-here.js";
import { sandboxOf } from "./confine.js";
import { secretsOf } from "./hide-secrets.js";
import {
  assertNotContinued,
  chainOf,
  eventFor,
  gitOptionsOf,
  type LoadedRun,
  loadRun,
  type Parts,
  processesOf,
  viewRun,
  whileHolding,
} from "./parts.js";
import { reportRun } from "./report-run.js";

/** `Pipeline.publish`. It holds the run's lock, so that no continuation takes the branch meanwhile. */
export async function publishRun(parts: Parts, name: string, draft?: boolean): Promise<RunView> {
  const { id, state } = await loadRun(parts, name);
  if (!isFinished(state.lifecycle))
    throw refused(
      `Run ${id} has not finished. Wait for it (correx wait ${id}), or cancel it to publish the commits that it has.`,
    );
  await whileHolding(parts, id, () => explained(async () => publish(parts, await loadRun(parts, id), draft)));
  return viewRun(parts, id);
}

async function publish(parts: Parts, loaded: LoadedRun, draft?: boolean): Promise<void> {
  const { id, state } = loaded;
  assertNotContinued(loaded);
  if (state.landed)
    throw refused(`Run ${id} has landed on ${state.landed.baseName}, so it needs no pull request.`);
  if (state.branch.commitCount === 0)
    throw refused(`Run ${id} made no commit, so there is nothing to publish.`);
  const run = await bringHere(parts, loaded);
  const secrets = await secretsOf(parts.env, run, processesOf(parts));
  const processes = processesOf(parts, undefined, secrets);
  const ifGone = `Push ${run.branch} from where it is now.`;
  const site = siteIn(await repositoryOfRun(run.repository, processes, ifGone), gitOptionsOf(parts, id, run));
  const { repository } = site;
  const chosen = run.remote ? undefined : run.publish?.remote;
  const { remote } = await preparePullRequest(repository, run.base, processes, chosen);
  const fail = (what: string, cause: string): PipelineError =>
    new PipelineError("publish_failed", secrets.hide(publishFailure(what, cause, `correx pr ${id}`)));

  const head =
    (!run.remote && (await resolveCommit(repository.git, `refs/heads/${run.branch}`))) || branchHeadOf(state);
  const theirs = await fetchPushed(site, remote);
  if (!theirs || !(await isAncestor(repository.git, head, theirs))) {
    if (theirs && theirs !== state.branch.pushed && !(await isAncestor(repository.git, theirs, head))) {
      const next = `To keep both and verify them together: correx continue ${id}`;
      throw new PipelineError(
        "branch_diverged",
        `Someone else has pushed to ${run.branch} on ${remote}. ${next}`,
      );
    }
    // Hooks run in the worktree while there is one, and so in its sandbox.
    const gitDir = await findGitDir(repository, site.paths.worktree);
    const confine = gitDir ? await sandboxOf(parts, run, site.paths, processes, () => {}) : undefined;
    const cause = await pushBranch(
      gitDir ? await loadWorktree({ ...site, confine }, gitDir) : site,
      remote,
      head,
    );
    if (cause !== null) throw fail(`The branch could not be pushed to ${remote}`, cause);
  }
  if (head !== state.branch.pushed)
    await parts.store.append(eventFor(parts, id, BranchPushedEvent.create({ head })));

  const [first = loaded] = await chainOf(parts, loaded);
  const result = await putPullRequest(ghIn(run.repository, processes), {
    ...(await pullRequestTarget(repository, run.base, remote, processes)),
    ...{ runId: id, run, title: titleOf(first.state.spec.task), draft: draft ?? run.publish?.draft ?? false },
    report: secrets.hide(
      renderReport({
        ...(await reportRun(parts, id)),
        pullRequestUrl: null,
        warnings: state.warnings.filter((warning) => warning !== state.publishFailure),
      }),
    ),
  });
  if ("cause" in result) throw fail("The branch is pushed, but gh failed on its pull request", result.cause);
  if (result.url !== state.branch.pullRequestUrl || state.branch.publishFailed)
    await parts.store.append(eventFor(parts, id, PullRequestOpenedEvent.create(result)));
}
