import { join } from "node:path";
import { readIfThere, remove, statIfThere, writeWhole } from "./disk.js";
import { foldersAbove, type GitPath, lines, onDisk, pathText } from "./git-path.js";
import { readStatus } from "./status.js";
import { submoduleChanges } from "./submodules.js";
import { settle, type Worktree } from "./worktree.js";

/** How many paths are looked for after each effect, and how many lost ones are named. */
const MAX_WATCHED = 100;
const MAX_NAMED = 5;

/** The copied and set-up files of a worktree: no checkpoint holds them, and no restore removes them. */
export class KeptOut {
  readonly #file: string;
  readonly #paths: Set<GitPath>;

  private constructor(file: string, paths: Iterable<GitPath>) {
    this.#file = file;
    this.#paths = new Set(paths);
  }

  /** Reads the list that is kept in a folder. */
  static async load(stateDir: string): Promise<KeptOut> {
    const file = join(stateDir, "kept-out");
    return new KeptOut(file, lines((await readIfThere(file)) ?? ""));
  }

  /** Whether a folder has such a list, as that of every whole worktree does. */
  static async isIn(stateDir: string): Promise<boolean> {
    return (await statIfThere(join(stateDir, "kept-out"))) !== null;
  }

  /** When files were last copied or set up. */
  async lastAddedMs(): Promise<number> {
    return (await statIfThere(this.#file))?.mtimeMs ?? 0;
  }

  has(path: GitPath): boolean {
    return this.#paths.has(path) || foldersAbove(path).some((folder) => this.#paths.has(folder));
  }

  /** Which of them are no longer in the worktree's folder; null if none. Of many, the shortest paths stand for all. */
  async lostFrom(folder: string): Promise<{ paths: string[]; all: boolean } | null> {
    const watched = [...this.#paths].sort((a, b) => a.length - b.length).slice(0, MAX_WATCHED);
    const lost = await absent(folder, watched);
    if (lost.length === 0) return null;
    return { paths: lost.slice(0, MAX_NAMED).map(pathText), all: lost.length === watched.length };
  }

  /** Forgets what a new set-up has not brought back, so that it is not missed again. `add` stores the list. */
  async forgetLost(folder: string): Promise<void> {
    for (const path of await absent(folder, [...this.#paths])) this.#paths.delete(path);
  }

  /** A path that ends in `/` covers all that is, or will be, in that folder. */
  async add(paths: readonly GitPath[]): Promise<void> {
    for (const path of paths) this.#paths.add(path);
    await writeWhole(this.#file, [...this.#paths].join("\n"));
  }
}

async function absent(folder: string, paths: readonly GitPath[]): Promise<GitPath[]> {
  const found = await Promise.all(paths.map((path) => statIfThere(onDisk(folder, path))));
  return paths.filter((_, place) => !found[place]);
}

function flagFile({ stateDir }: Worktree): string {
  return join(stateDir, "setting-up");
}

/** Runs `work`, and keeps the untracked files that it leaves out of checkpoints. */
export async function duringSetup<T>(worktree: Worktree, work: () => Promise<T>): Promise<T> {
  // An ignored file that an agent wrote earlier is not the set-up's, and may yet have to be committed.
  const { untracked, ignored } = await readStatus(worktree.index.git, { withIgnored: true });
  await writeWhole(flagFile(worktree), [...untracked, ...ignored].join("\n"));
  try {
    return await work();
  } finally {
    await recordSetupFiles(worktree);
  }
}

/** Notes what a set-up has left, if one has begun; after a crash in it too. */
export async function recordSetupFiles(worktree: Worktree): Promise<void> {
  const flag = await readIfThere(flagFile(worktree));
  if (flag === null) return;
  const earlier = new Set(lines(flag));
  await settle(worktree);
  // Ignored files are noted too, since an agent may change the rules.
  const status = await readStatus(worktree.index.git, { withIgnored: true });
  const inSubmodules = (await submoduleChanges(worktree, status)).flatMap(({ untracked }) => untracked);
  await worktree.keptOut.forgetLost(worktree.folder);
  await worktree.keptOut.add(
    [...status.untracked, ...status.ignored, ...inSubmodules].filter((path) => !earlier.has(path)),
  );
  await remove(flagFile(worktree));
}
