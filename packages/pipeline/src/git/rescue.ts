import { appendFile, mkdir, mkdtemp, rename, rmdir } from "node:fs/promises";
import { join } from "node:path";
import type { Notice } from "../core/contract/worktree-events.js";
import { clip } from "../core/text.js";
import type { RunPaths } from "../handlers/pipeline-context.js";
import { readIfThere, remove, statIfThere } from "./disk.js";
import { foldersAbove, type GitPath, lines, onDisk, pathText } from "./git-path.js";
import type { PrivateIndex } from "./private-index.js";
import { answerOf } from "./repository.js";
import type { Status } from "./status.js";
import type { RunSite } from "./worktree.js";

const MAX_NAMED = 3;

/** Installed packages, build output and caches, by their usual names. They count as such only where git ignores them. */
const GENERATED =
  /(^|\/)(node_modules|\.?venv|vendor|dist|build|out|target|coverage|__pycache__|[^/]+\.egg-info|\.(\w+_)?cache|\.(tox|next|nuxt|turbo|gradle))\/|(\.(pyc|o|class|tsbuildinfo)|\.(DS_Store|coverage|eslintcache))$/;

/** Whether an ignored path is one that a program makes again. */
export function isGenerated(path: GitPath): boolean {
  return GENERATED.test(path);
}

/** The first few paths, for a sentence. */
export function named(paths: readonly GitPath[]): string {
  const shown = paths.slice(0, MAX_NAMED).map((path) => clip(pathText(path), 100));
  return shown.join(", ") + (paths.length > MAX_NAMED ? ` and ${paths.length - MAX_NAMED} more` : "");
}

function noticesFile({ root }: RunPaths): string {
  return join(root, "notices");
}

/** Notes something to tell the person. It waits in a file until it is logged, so a crash cannot lose it. */
export async function notify(paths: RunPaths, level: Notice["level"], text: string): Promise<void> {
  await mkdir(paths.root, { recursive: true, mode: 0o700 });
  await appendFile(noticesFile(paths), `\n${level} ${text.replace(/\s+/g, " ")}\n`);
}

/** Hands over the notices that wait, and forgets them once `log` has resolved. */
export async function flushNotices(
  paths: RunPaths,
  log: (notices: Notice[]) => Promise<void>,
): Promise<void> {
  const waiting = await readIfThere(noticesFile(paths));
  if (waiting === null) return;
  const notices = [...new Set(lines(waiting))].flatMap((line) => {
    const [, level, text = ""] = /^(info|warning|pause) (.+)$/.exec(line) ?? [];
    return level ? [{ level: level as Notice["level"], text }] : [];
  });
  await log(notices);
  await remove(noticesFile(paths));
}

/** Says what was kept, and where: a ref or a folder. */
export type Say = (what: string, where: string) => Promise<void> | void;

/**
 * Whatever removes or overwrites files or commits goes through this first. What git would track is kept on a ref.
 * What it would not, which may hold secrets, is moved to the run's `kept` folder.
 */
export class Rescue {
  readonly #site: RunSite;
  readonly #say: Say;

  constructor(site: RunSite, say: Say) {
    this.#site = site;
    this.#say = say;
  }

  /** Keeps a commit unless some ref has it. The ref that is about to move does not count. */
  async commit(commit: string, moving?: string): Promise<void> {
    if (!(await isOnRef(this.#site, commit, moving))) await this.displace(commit);
  }

  /** Keeps a commit on a ref of its own. */
  displace(commit: string): Promise<void> {
    return this.#keep(`the commit ${commit.slice(0, 7)}`, "displaced", commit);
  }

  /** Keeps a worktree's files: those of `index`, with these paths as they are on disk. A `saved` tree needs no copy. */
  async files(
    index: PrivateIndex,
    changes: Status["changed"],
    parent: string,
    saved: readonly string[],
  ): Promise<void> {
    if (changes.length === 0) return;
    const tree = await index.withCopy(async (copy) => {
      await copy.take(changes);
      return copy.tree();
    });
    const paths = changes.map(({ path }) => path);
    if (!saved.includes(tree)) await this.tree(`changes to ${named(paths)}`, "undone", tree, [parent]);
  }

  /** Keeps a tree in a commit of its own. */
  async tree(what: string, kind: string, tree: string, parents: readonly string[]): Promise<void> {
    const { refs, runId } = this.#site;
    await this.#keep(what, kind, await refs.commit(tree, parents, `Kept by ${runId}: ${what}`), tree);
  }

  /** Moves files or folders out of a folder. */
  async setAside(folder: string, paths: readonly GitPath[]): Promise<void> {
    await setAside(this.#site.paths, folder, paths, this.#say);
  }

  async #keep(what: string, kind: string, commit: string, id = commit): Promise<void> {
    const { refs } = this.#site;
    const name = `${kind}/${id.slice(0, 12)}`;
    // The word comes first: after a crash here nothing is lost yet, and both are done again.
    await this.#say(what, await refs.claim(name));
    await refs.write(name, commit);
  }
}

/** Whether a ref, other than `except`, leads to a commit. */
export async function isOnRef({ repository }: RunSite, commit: string, except?: string): Promise<boolean> {
  const others = [...(except ? [`--exclude=${except}`] : []), "--glob=refs/*"];
  return (await answerOf(repository.git, ["rev-list", "-1", commit, "--not", ...others, "--"])) === "";
}

/** Makes a new folder among those in which a run keeps files. */
export async function newKeptFolder({ root }: RunPaths): Promise<string> {
  await mkdir(join(root, "kept"), { recursive: true, mode: 0o700 });
  return mkdtemp(join(root, "kept", `${new Date().toISOString().slice(0, 10)}-`));
}

/** `Rescue.setAside`, which needs no repository. */
export async function setAside(
  run: RunPaths,
  folder: string,
  paths: readonly GitPath[],
  say: Say,
): Promise<void> {
  const present: GitPath[] = [];
  for (const path of paths)
    if (await statIfThere(onDisk(folder, path))) present.push(path.replace(/\/$/, ""));
  if (present.length === 0) return;
  const kept = await newKeptFolder(run);
  await say(named(present), kept);
  for (const path of present) {
    await mkdir(onDisk(kept, foldersAbove(path)[0] ?? ""), { recursive: true });
    await rename(onDisk(folder, path), onDisk(kept, path));
  }
}

/** Removes files that are saved, and the folders that this leaves empty. */
export async function removeSaved(folder: string, paths: readonly GitPath[]): Promise<void> {
  for (const path of paths) await remove(onDisk(folder, path));
  const parents = [...new Set(paths.flatMap(foldersAbove))].sort((a, b) => b.length - a.length);
  // This fails, rightly, for a folder that still holds something.
  for (const parent of parents) await rmdir(onDisk(folder, parent)).catch(() => {});
}
