import { type Git, GitError, type GitResult, plainText } from "@correx/workspace";
import type { RunSpec } from "../core/contract/run-spec.js";
import type { Replay } from "../handlers/run-git.js";
import { remove } from "./disk.js";
import { type GitPath, gitPath, lines, listPaths, onDisk, QUOTED } from "./git-path.js";
import { mergeMarks } from "./merge-marks.js";
import { readConfig } from "./repository.js";

/** How a commit's change is merged into other files. */
export const MERGE_CONFIG: Readonly<Record<string, string>> = {
  "merge.conflictStyle": "diff3",
  "merge.directoryRenames": "true",
};

/** A commit with its tree. */
export interface Tip {
  readonly commit: string;
  readonly tree: string;
}

/** How far `pickCommits` got. */
export interface Picked {
  readonly tip: Tip;
  readonly replayed: Replay["replayed"];
  /** The next commit, whose conflicts are in the index and the files. */
  readonly conflict: { readonly commit: string; readonly subject: string; readonly paths: GitPath[] } | null;
}

/** The commits of `head` that neither its old base nor its new one has, oldest first. */
export async function commitsToPick(git: Git, head: string, ...bases: string[]): Promise<string[]> {
  return lines(
    await git.run(["rev-list", "--reverse", "--topo-order", "--no-merges", head, "--not", ...bases, "--"]),
  );
}

/** Applies commits to a clean worktree whose HEAD is detached at `onto`, as far as the first conflict. No hook runs. */
export async function pickCommits(
  git: Git,
  onto: Tip,
  commits: readonly string[],
  source: RunSpec["source"],
): Promise<Picked> {
  const replayed: { from: string; to: string | null }[] = [];
  let tip = onto;
  for (const commit of commits) {
    const paths = await conflictsAfter(git, "cherry-pick", await pick(git, commit), source);
    if (paths.length > 0)
      return { tip, replayed, conflict: { commit, subject: await subjectOf(git, commit), paths } };
    const next = await commitLike(git, commit, await git.run(["write-tree"]), tip);
    replayed.push({ from: commit, to: next?.commit ?? null });
    if (next) await git.run(["update-ref", "--no-deref", "HEAD", next.commit]);
    tip = next ?? tip;
  }
  return { tip, replayed, conflict: null };
}

/** The paths that a cherry-pick or a revert has left with conflicts, once marks are merged. Any other failure of it is thrown. */
export async function conflictsAfter(
  git: Git,
  verb: string,
  result: GitResult,
  source: RunSpec["source"],
): Promise<GitPath[]> {
  if (result.exitCode === 0) return [];
  const rows = lines(await git.run(["ls-files", "--unmerged"], { config: QUOTED }));
  if (rows.length === 0)
    throw new GitError("git_failed", `git ${verb} failed: ${result.output.slice(-2_000)}`);
  const conflicts: GitPath[] = [];
  for (const path of new Set(rows.map((row) => gitPath(row.slice(row.indexOf("\t") + 1)))))
    if (!(await mergeMarks(git, path, source))) conflicts.push(path);
  return conflicts;
}

/** A commit's subject, as plain text. */
export async function subjectOf(git: Git, commit: string): Promise<string> {
  return plainText(await git.run(["log", "-1", "--format=%s", commit, "--"]));
}

/**
 * Git will not write over a file that it would now store otherwise, such as one with CRLF under a later `eol=lf`.
 * The worktree is clean, so those are all that seem changed, and they are taken out of its way.
 */
async function pick(git: Git, commit: string): Promise<GitResult> {
  const config = { ...MERGE_CONFIG, "merge.renormalize": "true" };
  const attempt = () => git.attempt(["cherry-pick", "--no-commit", commit], { config });
  const first = await attempt();
  if (first.exitCode === 0 || (await git.run(["ls-files", "--unmerged"])) !== "") return first;
  const folder = await git.run(["rev-parse", "--show-toplevel"]);
  const query = ["diff-files", "--name-only", "--diff-filter=M", "--ignore-submodules"];
  for (const path of await listPaths(git, query)) await remove(onDisk(folder, path));
  const second = await attempt();
  // This writes only the files that are missing.
  await git.attempt(["checkout-index", "--all", "--quiet"]);
  return second;
}

/** Commits a tree with another commit's author and message, signed if the person signs. Null if it changes nothing. */
export async function commitLike(git: Git, original: string, tree: string, parent: Tip): Promise<Tip | null> {
  if (tree === parent.tree) return null;
  const [details, signs] = await Promise.all([
    git.run(["log", "-1", "--date=raw", "--format=%an%n%ae%n%ad%n%B", original, "--"]),
    signsCommits(git),
  ]);
  const [name, email, date, ...message] = details.split("\n");
  const commit = await git.run(["commit-tree", signs ? "-S" : "--no-gpg-sign", "-p", parent.commit, tree], {
    env: { GIT_AUTHOR_NAME: name, GIT_AUTHOR_EMAIL: email, GIT_AUTHOR_DATE: `@${date}` },
    input: message.join("\n"),
  });
  return { commit, tree };
}

/** Whether the person's settings ask for signed commits. */
export async function signsCommits(git: Git): Promise<boolean> {
  return (await readConfig(git, "commit.gpgSign", "bool")) === "true";
}
