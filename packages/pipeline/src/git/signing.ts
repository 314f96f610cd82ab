import { CorrexError } from "@correx/events";
import type { Git } from "@correx/workspace";
import { PipelineError } from "../errors.js";
import { signsCommits } from "./pick-commits.js";
import type { RunSite } from "./worktree.js";

const SIGNING_TIMEOUT_MS = 20_000;

const MAY_EXPIRE =
  "Commits here are signed. If the key's agent forgets its passphrase, as gpg-agent does after 10 idle minutes by default, the run pauses until you unlock it. For a long run, raise default-cache-ttl and max-cache-ttl.";

/** Refuses a repository whose commits cannot be signed now. Resolves to a warning if they are signed at all. */
export async function checkSigning(git: Git, commit: string): Promise<string[]> {
  if (!(await signsCommits(git))) return [];
  const failure = await trySigning(git, commit);
  if (failure === null) return [MAY_EXPIRE];
  const next = "Unlock the key in its agent, or run `git config commit.gpgSign false` in this repository.";
  throw new PipelineError("unusable_repository", `${failure} ${next}`);
}

/** Runs work that makes commits. If it fails, and so does a trial signature, that is thrown as `signing_failed`. */
export async function explainSigning<T>(
  { repository: { git }, run, runId }: RunSite,
  work: Promise<T>,
  signal?: AbortSignal,
): Promise<T> {
  try {
    return await work;
  } catch (cause) {
    const signs = !signal?.aborted && (await signsCommits(git));
    const failure = signs ? await trySigning(git, run.base.commit) : null;
    if (failure === null) throw cause;
    const next = `Unlock the key in its agent, then run \`correx resume ${runId}\`.`;
    throw new CorrexError("signing_failed", `${failure} ${next}`, { cause });
  }
}

/** Why a commit cannot be signed; null if it can. */
async function trySigning(git: Git, commit: string): Promise<string | null> {
  // With no display, a key that would open a dialog in the night fails now.
  const options = { env: { DISPLAY: undefined, WAYLAND_DISPLAY: undefined }, timeoutMs: SIGNING_TIMEOUT_MS };
  const trial = await git.attempt(["commit-tree", "-S", "-m", "Signing trial", `${commit}^{tree}`], options);
  if (trial.exitCode === 0) return null;
  const said = trial.output
    .replace(/^\[GNUPG:\].*$/gm, "")
    .replace(/\s+/g, " ")
    .trim()
    .slice(0, 300);
  return `Commits here are signed, and signing without a prompt failed (${trial.timedOut ? "it waited for an answer" : said}).`;
}
