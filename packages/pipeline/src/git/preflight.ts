import { relative } from "node:path";
import { createGit, type Git, type Processes } from "@correx/workspace";
import type { Base, RunSpec } from "../core/contract/run-spec.js";
import { invalid, PipelineError } from "../errors.js";
import { isFolder, realPath } from "./disk.js";
import { lines } from "./git-path.js";
import { checkoutWarnings, copyWarnings } from "./preflight-warnings.js";
import { preparePullRequest } from "./publish-preflight.js";
import { answerOf, explained, repositoryAround, resolveCommit, shortName } from "./repository.js";
import { checkSigning } from "./signing.js";

/** What a new run asks of a repository. */
export interface InspectionRequest {
  readonly directory: string;
  readonly runId: string;
  readonly base?: string;
  readonly branch: string;
  readonly pullRequest: boolean;
  readonly copy: readonly string[];
  readonly processes: Processes;
}

/** The parts of a run's spec that the repository decides, and what the person should know before it starts. */
export type Inspection = Pick<RunSpec, "repository" | "subdirectory" | "base" | "publish"> & {
  readonly warnings: string[];
};

/** Refuses whatever can be known to fail, before an agent is paid for. It changes no file and no ref. */
export function inspectRepository(request: InspectionRequest): Promise<Inspection> {
  const { directory, branch, processes } = request;
  return explained(async () => {
    const repository = await repositoryAround(directory, processes);
    if (!repository)
      throw new PipelineError("unusable_repository", await whyNoCheckout(directory, processes));
    const { git, top } = repository;
    const base = await chooseBase(git, request.base);
    const subdirectory = relative(top, await realPath(directory));
    await assertInBase(git, base, subdirectory);
    await assertBranchFree(git, branch);
    if ((await git.attempt(["check-ref-format", `refs/correx/${request.runId}/base`])).exitCode !== 0) {
      throw invalid(`Git cannot name refs after the id ${request.runId}. Choose another with --id.`);
    }
    await assertIdentity(git);
    const warnings = [
      ...(await checkSigning(git, base.commit)),
      ...(await checkoutWarnings(git, base)),
      ...(await copyWarnings(repository, request.copy)),
    ];
    const publish = request.pullRequest ? await preparePullRequest(repository, base, processes) : null;
    return { repository: top, subdirectory, base, publish, warnings };
  });
}

/** Throws unless a branch of this name could be made. */
export function assertBranchFree(git: Git, branch: string): Promise<void> {
  return explained(async () => {
    const refuse = (why: string) => invalid(`${why} Choose another name with --branch.`);
    const reserved = branch.startsWith("-") || branch === "HEAD" || branch === "@";
    if (
      reserved ||
      branch.includes("\0") ||
      (await git.attempt(["check-ref-format", `refs/heads/${branch}`])).exitCode !== 0
    ) {
      throw refuse(`${JSON.stringify(branch)} is not a valid name for a branch.`);
    }
    const kin = await git.run([
      "for-each-ref",
      "--format=%(refname)",
      `refs/heads/${branch.split("/", 1)[0]}`,
    ]);
    for (const other of lines(kin).map(shortName)) {
      if (other === branch) throw refuse(`The branch ${branch} already exists.`);
      if (branch.startsWith(`${other}/`) || other.startsWith(`${branch}/`)) {
        throw refuse(`Git cannot make the branch ${branch} while there is one called ${other}.`);
      }
    }
  });
}

async function whyNoCheckout(directory: string, processes: Processes): Promise<string> {
  if (!(await isFolder(directory)))
    return `There is no folder ${directory}. Name a git checkout with --repo.`;
  const { exitCode, output } = await createGit(processes, { cwd: directory }).attempt([
    "rev-parse",
    "--is-bare-repository",
  ]);
  if (output === "true")
    return `${directory} is a bare repository, which has no files. Clone it, and run Correx in the clone.`;
  if (exitCode === 0) return `${directory} is inside git's own folder. Run Correx in the checkout.`;
  if (!output.includes("not a git repository")) return `Git cannot use ${directory}: ${output}`;
  return `${directory} is not in a git repository. Run \`git init\` and make a first commit, or name one with --repo.`;
}

async function assertInBase(git: Git, base: Base, subdirectory: string): Promise<void> {
  if (subdirectory === "") return;
  if ((await git.attempt(["cat-file", "-t", `${base.commit}:${subdirectory}`])).stdout === "tree\n") return;
  const message = `The folder ${subdirectory} is not in the commit that the run would start from.`;
  throw new PipelineError(
    "unusable_repository",
    `${message} Commit it, or run from the top of the repository.`,
  );
}

async function assertIdentity(git: Git): Promise<void> {
  // Otherwise git makes an address up from the machine's name.
  const config = { "user.useConfigOnly": "true" };
  for (const identity of ["GIT_AUTHOR_IDENT", "GIT_COMMITTER_IDENT"]) {
    if ((await git.attempt(["var", identity], { config })).exitCode === 0) continue;
    const next =
      'Run `git config --global user.name "Your Name"` and `git config --global user.email you@example.com`.';
    throw new PipelineError(
      "unusable_repository",
      `Git has no user.name or user.email to commit with. ${next}`,
    );
  }
}

/** What a run starts from: what the person named, or else what is checked out. */
async function chooseBase(git: Git, name: string | undefined): Promise<Base> {
  const ref = await branchNamed(git, name ?? "HEAD");
  const commit = await resolveCommit(git, ref ?? name ?? "HEAD");
  if (commit === null && name === undefined) {
    const next = "Make one with `git add -A && git commit`, and run again.";
    throw new PipelineError("unusable_repository", `The checkout has no commit to start from. ${next}`);
  }
  if (commit === null) {
    const next = "Check the name with `git branch --all`, or fetch it first.";
    throw invalid(`The base ${JSON.stringify(name)} is no branch, tag or commit here. ${next}`);
  }
  if (!ref?.startsWith("refs/remotes/")) return { commit, ref, remote: null };
  const owners = lines(await git.run(["remote"])).filter((remote) =>
    ref.startsWith(`refs/remotes/${remote}/`),
  );
  return { commit, ref, remote: owners.sort((a, b) => b.length - a.length)[0] ?? null };
}

/** A branch wins over a tag of the same name, since only a branch can be rebased onto and landed on. */
async function branchNamed(git: Git, name: string): Promise<string | null> {
  const local = `refs/heads/${name}`;
  if ((await git.attempt(["show-ref", "--verify", "--quiet", local])).exitCode === 0) return local;
  const query = ["rev-parse", "-q", "--verify", "--symbolic-full-name", "--end-of-options", name];
  const ref = await answerOf(git, query);
  return ref && /^refs\/(heads|remotes)\//.test(ref) ? ref : null;
}
