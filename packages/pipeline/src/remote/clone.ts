import type { Processes } from "@correx/workspace";
import type { RunSpec } from "../core/contract/run-spec.js";
import { lines } from "../git/git-path.js";
import { type Repository, repositoryAround } from "../git/repository.js";
import { addressOf, type RemoteAddress } from "./remote-url.js";

/** A checkout on this machine, with one of its remotes. */
export interface Clone extends RemoteAddress {
  readonly repository: Repository;
  /** What the checkout calls the remote, such as `origin`. */
  readonly remote: string;
}

/** The checkout that a folder is in, once for each of its remotes; none if it is in no checkout. */
export async function clonesAt(directory: string, processes: Processes): Promise<Clone[]> {
  const repository = await repositoryAround(directory, processes);
  if (repository === null) return [];
  const { git } = repository;
  return Promise.all(
    lines(await git.run(["remote"])).map(async (remote) => ({
      ...(await addressOf(await git.run(["remote", "get-url", "--", remote]), repository.top)),
      repository,
      remote,
    })),
  );
}

/** The remote that a checkout is taken to mean when none is named. */
export function usualClone(clones: readonly Clone[]): Clone | undefined {
  return clones.find(({ remote }) => remote === "origin") ?? (clones.length === 1 ? clones[0] : undefined);
}

/** A queued run's spec, with its folder and its remote's name as one clone has them. */
export function specIn(spec: RunSpec, { repository, remote }: Clone): RunSpec {
  const { base } = spec;
  const ref = base.ref && `refs/remotes/${remote}/${base.ref.slice(`refs/remotes/${base.remote}/`.length)}`;
  return { ...spec, repository: repository.top, base: { ...base, ref, remote: ref && remote } };
}
