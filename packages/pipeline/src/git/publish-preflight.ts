import type { Processes } from "@correx/workspace";
import type { Base, RunSpec } from "../core/contract/run-spec.js";
import { shellWord } from "../core/text.js";
import { invalid } from "../errors.js";
import { ghIn } from "../handlers/pull-request.js";
import type { PullRequestTarget } from "../handlers/run-git.js";
import { addressOf } from "../remote/remote-url.js";
import { lines } from "./git-path.js";
import { lacksBranch } from "./remote.js";
import { type Repository, readConfig, shortName } from "./repository.js";

/** Checks that a pull request could be opened, and chooses the remote to push to unless that is `chosen`. */
export async function preparePullRequest(
  repository: Repository,
  base: Base,
  processes: Processes,
  chosen?: string,
): Promise<NonNullable<RunSpec["publish"]>> {
  const remote = chosen ?? (await chooseRemote(repository, base));
  const status = (...flags: string[]) => ghIn(repository.top, processes)(["auth", "status", ...flags]);
  const { ending, exitCode } = await status();
  if (ending === "not-started") {
    throw invalid("A pull request needs GitHub's gh command. Install it from https://cli.github.com.");
  }
  // The plain form also fails for a stale second account; older versions have no other.
  if (exitCode !== 0 && (await status("--active")).exitCode !== 0) {
    throw invalid("A pull request needs gh to be logged in. Run `gh auth login`.");
  }
  const { baseRemote, baseBranch } = await pullRequestTarget(repository, base, remote, processes);
  if (baseRemote && baseBranch && (await lacksBranch(repository.git, baseRemote, baseBranch))) {
    throw invalid(
      `The pull request would go to ${baseBranch} on ${baseRemote}, which has no such branch. Run \`git push ${shellWord(baseRemote)} ${shellWord(baseBranch)}\`, or start from another with --base.`,
    );
  }
  return { remote, pullRequest: true };
}

/** Where the pull request of a branch on `remote` goes: to the repository that `gh` takes the checkout for. */
export async function pullRequestTarget(
  { git, top }: Repository,
  base: Base,
  remote: string | undefined,
  processes: Processes,
): Promise<PullRequestTarget & { readonly baseRemote: string | undefined }> {
  const baseBranch = base.ref && shortName(base.ref).slice(base.remote === null ? 0 : base.remote.length + 1);
  // As `owner/name`, since the host may be an SSH alias. A folder has none.
  const pathOf = async (name: string, ...flags: string[]): Promise<string | undefined> =>
    /^[^/]+\/([^/]+\/[^/]+)$/.exec(
      (await addressOf(await git.run(["remote", "get-url", ...flags, "--", name]), top)).name,
    )?.[1];
  const pushed = remote && (await pathOf(remote, "--push"));
  const view =
    pushed && (await ghIn(top, processes)(["repo", "view", "--json=nameWithOwner", "--jq=.nameWithOwner"]));
  const target = view && view.exitCode === 0 ? view.stdout.trim().toLowerCase() : pushed;
  if (!pushed || target === pushed) return { baseBranch, baseRemote: remote, forkOwner: null };
  const remotes = lines(await git.run(["remote"]));
  const paths = await Promise.all(remotes.map((name) => pathOf(name)));
  const baseRemote = remotes[paths.indexOf(target)];
  // A lone remote under another name is a repository that has been renamed or moved, unless gh was told otherwise.
  const moved = !baseRemote && !(await readConfig(git, `remote.${remote}.gh-resolved`))?.includes("/");
  if (moved) return { baseBranch, baseRemote: undefined, forkOwner: null };
  return { baseBranch, baseRemote, forkOwner: pushed.split("/")[0] ?? null };
}

/** The remote that `git push` would choose for the base. */
export async function chooseRemote({ git }: Repository, base: Base): Promise<string> {
  const remotes = lines(await git.run(["remote"]));
  const branch = `branch.${shortName(base.ref ?? "HEAD")}`;
  const keys = [`${branch}.pushRemote`, "remote.pushDefault", `${branch}.remote`];
  const configured = await Promise.all(keys.map((key) => readConfig(git, key)));
  const choices = [...configured, base.remote, "origin", remotes.length === 1 ? remotes[0] : null];
  const remote = choices.find((name) => name && remotes.includes(name));
  if (remote) return remote;
  const message =
    remotes.length === 0
      ? "A pull request needs a remote to push to. Add one with `git remote add origin URL`."
      : "It is not clear which remote to push to. Choose one with `git config remote.pushDefault NAME`.";
  throw invalid(message);
}
