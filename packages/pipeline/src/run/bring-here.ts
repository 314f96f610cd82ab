import { dirname } from "node:path";
import type { RunSpec } from "../core/contract/run-spec.js";
import { branchHeadOf } from "../core/view.js";
import { PipelineError } from "../errors.js";
import { linkTarget } from "../git/registration.js";
import { explained, isAncestor, resolveCommit } from "../git/repository.js";
import { type Clone, clonesAt, specIn } from "../remote/clone.js";
import { fetchRun, savedRef } from "../remote/saved-ref.js";
import { chainOf, type LoadedRun, type Parts, pathsOf, processesOf } from "./parts.js";

/** A run's spec as it holds on this machine. For a queued run that means a clone of its remote, with its work fetched. */
export async function bringHere(parts: Parts, run: LoadedRun): Promise<RunSpec> {
  const { spec } = run.state;
  return spec.remote ? specIn(spec, await fetchedClone(parts, run, spec.remote)) : spec;
}

/** Fetches the work of the queued runs that this one continues, such as their parked steps. */
export async function fetchEarlier(parts: Parts, run: LoadedRun): Promise<void> {
  for (const earlier of (await chainOf(parts, run)).slice(0, -1)) await bringHere(parts, earlier);
}

/** As `bringHere`, and a queued run also gets its branch in that clone, and the local branch of its base's name to land on. */
export async function bringHereToLand(parts: Parts, run: LoadedRun): Promise<RunSpec> {
  if (!run.state.spec.remote) return run.state.spec;
  const clone = await fetchedClone(parts, run, run.state.spec.remote);
  await explained(() => updateBranch(clone, run));
  const spec = specIn(run.state.spec, clone);
  const ref = spec.base.ref?.replace(`refs/remotes/${clone.remote}/`, "refs/heads/");
  return ref && (await resolveCommit(clone.repository.git, ref))
    ? { ...spec, base: { ...spec.base, ref } }
    : spec;
}

/** A run's spec, with the repository that its worktree on this machine belongs to. */
export async function specOfWorktree(parts: Parts, { id, state: { spec } }: LoadedRun): Promise<RunSpec> {
  const gitDir = spec.remote ? await linkTarget(pathsOf(parts, id, spec).worktree) : null;
  // The link names <clone>/.git/worktrees/<name>.
  return gitDir === null ? spec : { ...spec, repository: dirname(dirname(dirname(gitDir))) };
}

async function fetchedClone(
  parts: Parts,
  { id, state }: LoadedRun,
  { name, url }: NonNullable<RunSpec["remote"]>,
): Promise<Clone> {
  for (const directory of [parts.directory, state.spec.repository]) {
    const clone = (await clonesAt(directory, processesOf(parts))).find((each) => each.name === name);
    if (!clone) continue;
    await explained(() => fetchRun(clone, id));
    return clone;
  }
  throw new PipelineError(
    "unusable_repository",
    `The work of ${id} is on ${url}. Run this in a clone of it.`,
  );
}

/** A branch that a person has changed here, as after a conflict in landing, stays as it is. */
async function updateBranch({ repository: { git } }: Clone, { id, state }: LoadedRun): Promise<void> {
  const { branch } = state.spec;
  const head = branchHeadOf(state);
  const tip = await resolveCommit(git, `refs/heads/${branch}`);
  if (tip === head || (tip !== null && !(await isAncestor(git, tip, savedRef(id))))) return;
  await git.run(["branch", "--force", "--no-track", "--", branch, head]);
}
