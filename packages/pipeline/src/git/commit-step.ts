import { join, resolve } from "node:path";
import { type GitOptions, type GitResult, plainText } from "@correx/workspace";
import { secretLines } from "../core/contract/checkpoint.js";
import type { CreateCommit } from "../core/contract/effects.js";
import { PipelineError } from "../errors.js";
import type { CommitOutcome, MadeCommit } from "../handlers/run-git.js";
import { readIfThere, remove, statIfThere } from "./disk.js";
import { lines, listPaths, pathInput } from "./git-path.js";
import { readConfig } from "./repository.js";
import { restoreWorktree } from "./restore.js";
import { runTrailer } from "./run-refs.js";
import { type CommitAttempt, commitConfined } from "./sandboxed.js";
import { moveHead, type RunSite, resetIndex, type Worktree } from "./worktree.js";

const NOTHING_LEFT = "The hooks undid every change, which left nothing to commit.";

type Request = Omit<CreateCommit, "type">;

/** Commits a tree with the person's identity, signature and hooks. */
export async function commitStep(
  worktree: Worktree,
  request: Request,
  signal?: AbortSignal,
): Promise<CommitOutcome> {
  const { step, parent, tree } = request;
  const [earlier, headTree, hooks] = await Promise.all([
    findStepCommit(worktree, step, parent),
    worktree.refs.treeOf(parent),
    hookOptions(worktree),
  ]);
  if (earlier?.tree === tree) return earlier;
  // Hooks look at the files as well as the index.
  await restoreWorktree(worktree, { head: parent, headTree, tree, detached: false });
  await resetIndex(worktree);

  const { result, trace } = await attemptCommit(worktree, {
    ...hooks,
    input: messageText(worktree.runId, request),
    timeoutMs: worktree.run.policy.setupTimeoutMs,
    signal,
  });
  const tip = await readTip(worktree);
  if (tip === null || tip.made.commit === parent) return refusal(worktree, result, trace);
  const made = await accept(worktree, tip.made, tip.made.tree === tree ? null : parent);
  const secrets = secretLines({ secrets: await worktree.scan?.(worktree, tree, made.tree) });
  if (made.tree !== headTree && !secrets)
    return made.tree === tree && startedNothing(trace) ? { ...made, clean: true } : made;
  await moveHead(worktree, parent, false);
  return { refusal: secrets ? `A hook added secrets:\n${secrets}` : NOTHING_LEFT };
}

async function attemptCommit(worktree: Worktree, options: GitOptions): Promise<CommitAttempt> {
  const args = ["commit", "--quiet", "--cleanup=whitespace", "--file=-"];
  if (worktree.confine) return commitConfined(worktree, worktree.confine, args, options);
  const file = join(worktree.stateDir, "commit-trace");
  await remove(file);
  const result = await worktree.git.attempt(args, { ...options, env: { GIT_TRACE2_EVENT: file } });
  return { result, trace: (await readIfThere(file)) ?? "" };
}

/** The branch's tip, if it stands on `parent` and its trailers name this run and step. */
export async function findStepCommit(
  worktree: Worktree,
  step: number | null,
  parent: string,
): Promise<MadeCommit | null> {
  const tip = await readTip(worktree);
  if (tip?.parents !== parent || !trailers(worktree.runId, step).every((line) => tip.body.includes(line)))
    return null;
  return accept(worktree, tip.made, parent);
}

/** Keeps a new commit reachable. With a `parent`, it is first rid of what a hook should not have added since. */
async function accept(worktree: Worktree, commit: MadeCommit, parent: string | null): Promise<MadeCommit> {
  const amended = parent !== null && (await dropKeptOut(worktree, parent, commit.commit));
  const made = amended ? ((await readTip(worktree))?.made ?? commit) : commit;
  await worktree.refs.keep(made);
  return made;
}

/** Where the hooks are. A relative folder that the worktree lacks, such as `.git/hooks`, is the person's. */
export async function hookOptions({ git, folder, repository }: Worktree): Promise<GitOptions> {
  const path = await readConfig(git, "core.hooksPath", "path");
  if (!path || (await statIfThere(resolve(folder, path)))) return { hooks: true };
  return { hooks: true, config: { "core.hooksPath": resolve(repository.top, path) } };
}

function trailers(runId: string, step: number | null): string[] {
  return [runTrailer(runId), `Correx-Step: ${step ?? "finish"}`];
}

function messageText(runId: string, { message, step }: Request): string {
  const subject = plainText(message.subject).replace(/\s+/g, " ").trim();
  return `${[subject, plainText(message.body ?? ""), trailers(runId, step).join("\n")].join("\n\n")}\n`;
}

async function readTip({
  repository,
  run,
}: RunSite): Promise<{ made: MadeCommit; parents: string; body: string[] } | null> {
  const query = ["log", "-1", "--format=%H%n%T%n%P%n%s%n%B", `refs/heads/${run.branch}`, "--"];
  const { exitCode, stdout } = await repository.git.attempt(query);
  const [commit = "", tree = "", parents = "", subject = "", ...body] = stdout.split("\n");
  return exitCode === 0 ? { made: { commit, tree, subject: plainText(subject) }, parents, body } : null;
}

/** A hook that stages everything also takes the copied and set-up files. Resolves to whether it had. */
async function dropKeptOut(worktree: Worktree, parent: string, commit: string): Promise<boolean> {
  const { git, keptOut } = worktree;
  const query = ["diff-tree", "-r", "--name-only", "--diff-filter=A", parent, commit];
  const taken = (await listPaths(git, query)).filter((path) => keptOut.has(path));
  if (taken.length === 0) return false;
  await moveHead(worktree, commit, false);
  await git.run(["read-tree", "--reset", commit]);
  await git.run(["update-index", "--force-remove", "--stdin"], { input: pathInput(taken) });
  await git.run(["commit", "--quiet", "--amend", "--no-edit", "--allow-empty", "--cleanup=verbatim"]);
  return true;
}

/** Says why no commit was made, if that was a hook's doing. Git's own failure is thrown. */
async function refusal(
  { git, run, runId }: Worktree,
  result: GitResult,
  trace: string,
): Promise<{ refusal: string }> {
  const hook = unfinishedHook(trace);
  if (hook !== null) {
    const how = result.timedOut
      ? `was stopped after ${run.policy.setupTimeoutMs / 1000} s`
      : "refused the commit";
    return { refusal: `${result.output}\nThe ${hook} hook ${how}.`.trimStart() };
  }
  if (
    result.exitCode === 1 &&
    (await git.attempt(["diff-index", "--cached", "--quiet", "HEAD"])).exitCode === 0
  ) {
    return { refusal: NOTHING_LEFT };
  }
  const cause = result.timedOut ? "it did not finish in time." : result.output.slice(-2_000);
  const next = `Put that right, then run \`correx resume ${runId}\`.`;
  throw new PipelineError("unusable_repository", `git could not commit: ${cause}\n${next}`);
}

/** Whether git's trace shows that it ran no hook, nor any other program that could have touched the files. */
function startedNothing(trace: string): boolean {
  return trace !== "" && !trace.includes('"event":"child_start"');
}

/** The hook that failed or never ended, by git's trace of its own children. Exit codes cannot tell. */
function unfinishedHook(trace: string): string | null {
  let hook: { id: string | undefined; name: string } | null = null;
  let own: string | undefined;
  for (const event of lines(trace)) {
    const field = (name: string) => event.match(new RegExp(`"${name}":"?([^",}]*)`))?.[1];
    own ??= field("sid");
    if (field("sid") !== own) continue;
    const name = field("hook_name");
    if (name !== undefined && name !== "post-index-change") hook = { id: field("child_id"), name };
    else if (field("event") === "child_exit" && field("child_id") === hook?.id && field("code") === "0")
      hook = null;
  }
  return hook?.name ?? null;
}
