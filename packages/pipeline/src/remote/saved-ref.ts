import { CorrexError } from "@correx/events";
import type { GitResult } from "@correx/workspace";
import { lines } from "../git/git-path.js";
import { clearRefLock } from "../git/leftovers.js";
import { FETCH_FLAGS, uploadLargeFiles } from "../git/remote.js";
import { resolveCommit } from "../git/repository.js";
import type { Clone } from "./clone.js";

const TRANSFER_TIMEOUT_MS = 10 * 60_000;
const MAX_CAUSE_CHARS = 1000;

/** The ref that holds all of a queued run's checkpoints and commits, on its remote and in each clone that has fetched it. */
export function savedRef(runId: string): string {
  return `refs/correx/${runId}/saved`;
}

/** The commit of each of these refs that the remote has. */
export async function remoteRefs(
  clone: Clone,
  refs: readonly string[],
  signal?: AbortSignal,
): Promise<Map<string, string>> {
  const { stdout } = await transfer(clone, "read", ["ls-remote", "--", clone.remote, ...refs], signal);
  return new Map(lines(stdout).map((line) => line.split("\t").reverse() as [string, string]));
}

/** Fetches what the refspecs name. No other ref moves, so runs that share a clone do not contend. */
export async function fetchFrom(
  clone: Clone,
  refspecs: readonly string[],
  signal?: AbortSignal,
): Promise<void> {
  await transfer(clone, "fetch from", ["fetch", ...FETCH_FLAGS, "--", clone.remote, ...refspecs], signal);
}

/** Fetches a run's work and parked steps. Resolves to the tip of its saved ref; null if nothing was ever pushed. */
export async function fetchRun(clone: Clone, runId: string, signal?: AbortSignal): Promise<string | null> {
  const { git, commonDir } = clone.repository;
  await clearRefLock(commonDir, savedRef(runId));
  // A pattern, unlike a name, may match nothing.
  await fetchFrom(clone, [`+refs/correx/${runId}/*:refs/correx/${runId}/*`], signal);
  return resolveCommit(git, savedRef(runId));
}

/** Pushes all of the refspecs or none. */
export async function pushTo(
  clone: Clone,
  flags: readonly string[],
  refspecs: readonly string[],
  signal?: AbortSignal,
): Promise<void> {
  const always = [
    "--quiet",
    "--no-follow-tags",
    "--recurse-submodules=no",
    ...(refspecs.length > 1 ? ["--atomic"] : []),
  ];
  const upload = await uploadLargeFiles(clone.repository, clone.remote, refspecs, {
    signal,
    timeoutMs: TRANSFER_TIMEOUT_MS,
  });
  if (upload) throw transferFailed(clone, "upload the LFS files to", upload);
  await transfer(clone, "push to", ["push", ...always, ...flags, "--", clone.remote, ...refspecs], signal);
}

async function transfer(
  clone: Clone,
  verb: string,
  args: readonly string[],
  signal?: AbortSignal,
): Promise<GitResult> {
  const config = { "advice.pushUpdateRejected": "false" };
  const result = await clone.repository.git.attempt(args, { config, timeoutMs: TRANSFER_TIMEOUT_MS, signal });
  if (result.exitCode === 0) return result;
  throw transferFailed(clone, verb, result);
}

function transferFailed({ url }: Clone, verb: string, result: GitResult): RemoteError {
  const cause = result.timedOut ? "it did not answer in time" : result.output.slice(-MAX_CAUSE_CHARS).trim();
  return new RemoteError(`Git could not ${verb} ${url}: ${cause}`);
}

/** A fetch or a push failed. `failure` says how, and the message adds what to do. */
export class RemoteError extends CorrexError<"remote_failed"> {
  readonly failure: string;

  constructor(failure: string) {
    super(
      "remote_failed",
      `${failure}\nCheck that this machine can reach the remote and has the rights, then try again.`,
    );
    this.failure = failure;
  }
}
