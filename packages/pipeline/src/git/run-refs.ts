import { GitError } from "@correx/workspace";
import type { Checkpoint } from "../core/contract/checkpoint.js";
import { lines } from "./git-path.js";
import { clearRefLock } from "./leftovers.js";
import { type Repository, resolveCommit } from "./repository.js";
import type { RunSite } from "./worktree.js";

const IDENTITY = {
  GIT_AUTHOR_NAME: "Correx",
  GIT_AUTHOR_EMAIL: "correx@localhost",
  GIT_COMMITTER_NAME: "Correx",
  GIT_COMMITTER_EMAIL: "correx@localhost",
};

/** The checkpoint of a commit with no changes on top of it. */
export function checkpointAt(commit: string, tree: string, detached: boolean): Checkpoint {
  return { commit, head: commit, headTree: tree, tree, detached };
}

/** The line by which a commit is known as a run's. */
export function runTrailer(runId: string): string {
  return `Correx-Run: ${runId}`;
}

/** Whether a commit's message has that line. */
export async function hasRunTrailer({ repository, runId }: RunSite, commit: string): Promise<boolean> {
  return lines(await repository.git.run(["log", "-1", "--format=%B", commit, "--"])).includes(
    runTrailer(runId),
  );
}

/** Whether a repository has a commit with all its files and history, as far back as `base`. */
export async function isWhole({ git }: Repository, commit: string, base: string): Promise<boolean> {
  const flags = ["--objects", "--quiet", "--missing=allow-promisor"];
  const known = (await resolveCommit(git, base)) === null ? [] : ["--not", base];
  const { exitCode, output } = await git.attempt(["rev-list", ...flags, commit, ...known, "--"]);
  if (exitCode === 0) return true;
  // A ref may be dropped on this answer, so any other failure must not pass for it.
  if (/\b(missing|bad) (\w+ )?object|could not read|corrupt/i.test(output)) return false;
  throw new GitError("git_failed", `git rev-list failed: ${output.slice(-2_000)}`);
}

/** How far back a damaged chain of checkpoints is searched for a part that is whole. */
const MAX_SALVAGE_STEPS = 20;

type Kept = Pick<Checkpoint, "commit" | "tree">;

/** What a run keeps under `refs/correx/<run>/`. */
export class RunRefs {
  readonly #repository: Repository;
  readonly #runId: string;
  /** Each worktree has a chain of its own, as several save at once. */
  readonly chainName: string;
  #chain: { readonly tip: string; readonly holds: Kept } | undefined;
  #lastAsked: Kept | undefined;

  constructor(repository: Repository, runId: string, slot?: number) {
    this.chainName = slot ? `checkpoints-${slot}` : "checkpoints";
    this.#repository = repository;
    this.#runId = runId;
  }

  /** The full name of one of them, ready to be written. */
  async claim(name: string): Promise<string> {
    const ref = this.#ref(name);
    await clearRefLock(this.#repository.commonDir, ref);
    return ref;
  }

  read(name: string): Promise<string | null> {
    return resolveCommit(this.#repository.git, this.#ref(name));
  }

  /** Resolves to the ref's full name. */
  async write(name: string, commit: string): Promise<string> {
    const ref = await this.claim(name);
    await this.#repository.git.run(["update-ref", "--no-deref", ref, commit]);
    return ref;
  }

  async delete(name: string): Promise<void> {
    await this.#repository.git.run(["update-ref", "--no-deref", "-d", await this.claim(name)]);
  }

  /** Each one's short name, with its commit. */
  async list(): Promise<Map<string, string>> {
    const prefix = this.#ref("");
    const rows = lines(
      await this.#repository.git.run(["for-each-ref", "--format=%(refname) %(objectname)", prefix]),
    );
    return new Map(rows.map((row) => row.slice(prefix.length).split(" ") as [string, string]));
  }

  /** Drops the refs that have lost objects, which would make `git gc` and `git fetch` fail. Resolves to a phrase for each. */
  async repair(base: string): Promise<string[]> {
    const broken: string[] = [];
    for (const [name, commit] of await this.list()) {
      if (await isWhole(this.#repository, commit, base)) continue;
      broken.push(`${name} (was ${commit.slice(0, 12)})`);
      let whole: string | null = null;
      for (let back = 1; name.startsWith("checkpoints") && !whole && back <= MAX_SALVAGE_STEPS; back += 1) {
        const earlier = await resolveCommit(this.#repository.git, `${commit}~${back}`);
        if (earlier && (await isWhole(this.#repository, earlier, base))) whole = earlier;
      }
      await (whole ? this.write(name, whole) : this.delete(name));
    }
    return broken;
  }

  /** The tree of the last commit that was kept; empty if there is none. */
  async lastKeptTree(): Promise<string> {
    const query = ["rev-parse", "-q", "--verify", `${this.#ref(this.chainName)}^{tree}`];
    return this.#chain?.holds.tree ?? (await this.#repository.git.attempt(query)).stdout.trim();
  }

  /** Makes an unsigned commit of Correx's own, which is never on the run's branch. */
  commit(tree: string, parents: readonly string[], subject: string): Promise<string> {
    const flags = ["--no-gpg-sign", ...parents.flatMap((parent) => ["-p", parent]), "-m", subject];
    return this.#repository.git.run(["commit-tree", ...flags, tree], { env: IDENTITY });
  }

  /** Saves a commit, and one `before` it, from `git gc`. Each becomes a parent in one chain, so one ref holds them all. */
  async keep({ commit, tree }: Kept, before: string = commit): Promise<void> {
    if (this.#chain?.holds.commit === commit && before === commit) return;
    const previous = this.#chain?.tip ?? (await this.read(this.chainName));
    const parents = [...new Set([previous ?? commit, commit, before])];
    const tip = await this.commit(tree, parents, `Checkpoints of ${this.#runId}`);
    await this.write(this.chainName, tip);
    this.#chain = { tip, holds: { commit, tree } };
  }

  /** The tree of a commit's id. A run mostly asks about the commit that it has just made, which takes no process. */
  async treeOf(commit: string): Promise<string> {
    const known = [this.#lastAsked, this.#chain?.holds].find((kept) => kept?.commit === commit);
    const tree = known?.tree ?? (await this.#repository.git.run(["rev-parse", `${commit}^{tree}`]));
    this.#lastAsked = { commit, tree };
    return tree;
  }

  #ref(name: string): string {
    return `refs/correx/${this.#runId}/${name}`;
  }
}
