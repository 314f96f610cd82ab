import { randomUUID } from "node:crypto";
import { renameSync, statSync, utimesSync } from "node:fs";
import { copyFile } from "node:fs/promises";
import type { Git } from "@correx/workspace";
import { remove, statIfThere } from "./disk.js";
import { type GitPath, pathInput } from "./git-path.js";
import type { Status } from "./status.js";

/**
 * An index of Correx's own beside the worktree's, which agents may do anything to. It lasts from one
 * checkpoint to the next, so that only changed files are read again.
 */
export class PrivateIndex {
  /** Runs in the worktree, on this index. Call `forget` before a command that changes its entries. */
  readonly git: Git;
  readonly #file: string;
  #tree: string | undefined;

  constructor(git: Git, file: string) {
    // It must be one whole file that lists every path, to be copied.
    const config = { "core.splitIndex": "false", "core.sparseCheckout": "false", "index.sparse": "false" };
    // A warning about line endings must not cost a checkpoint.
    this.git = git.with({ env: { GIT_INDEX_FILE: file }, config: { ...config, "core.safecrlf": "false" } });
    this.#file = file;
  }

  forget(): void {
    this.#tree = undefined;
  }

  async tree(): Promise<string> {
    this.#tree ??= await this.git.run(["write-tree"]);
    return this.#tree;
  }

  /** Makes the entries those of a tree and leaves the files, even if the index is damaged. */
  async load(tree: string): Promise<void> {
    this.forget();
    await this.unlock();
    if ((await this.git.attempt(["read-tree", "--reset", tree])).exitCode === 0) return;
    await remove(this.#file);
    await this.git.run(["read-tree", tree]);
  }

  /** Makes the entries, and the files that they name, those of a tree. */
  async checkOut(tree: string, signal?: AbortSignal): Promise<void> {
    this.forget();
    await this.git.run(["read-tree", "--reset", "-u", tree], { signal });
    this.#tree = tree;
  }

  /** Takes files in as they are on disk, ignored or not. */
  add(paths: readonly GitPath[]): Promise<void> {
    return this.#update(["--add", "--remove", "--replace", "--stdin"], pathInput(paths));
  }

  /** Takes changes in as a status lists them. */
  async take(changes: Status["changed"]): Promise<void> {
    await this.drop(changes.filter(({ gone }) => gone).map(({ path }) => path));
    await this.add(changes.filter(({ gone }) => !gone).map(({ path }) => path));
  }

  /** Sets entries, given as the lines of `update-index --index-info`. */
  set(entries: string): Promise<void> {
    return this.#update(["--index-info"], entries);
  }

  /** The tree of just these entries. */
  async treeOf(entries: string): Promise<string> {
    await remove(this.#file);
    await this.set(entries);
    return this.tree();
  }

  /** Lends a copy of this index, which is then thrown away. */
  async withCopy<T>(use: (copy: PrivateIndex) => Promise<T>): Promise<T> {
    const file = `${this.#file}-${randomUUID()}`;
    try {
      if (await statIfThere(this.#file)) await this.copyTo(file);
      return await use(new PrivateIndex(this.git, file));
    } finally {
      await remove(file);
    }
  }

  /** Drops entries and leaves their files. */
  drop(paths: readonly GitPath[]): Promise<void> {
    return this.#update(["--force-remove", "--stdin"], pathInput(paths));
  }

  /** Adds entries for files that do not exist. */
  async addPlaceholders(paths: readonly GitPath[]): Promise<void> {
    const blob = await this.git.run(["hash-object", "-w", "--stdin"]);
    await this.set(paths.map((path) => `100644 ${blob}\t"${path}"\n`).join(""));
  }

  unlock(): Promise<void> {
    return remove(`${this.#file}.lock`);
  }

  /** Replaces another index with this one. */
  async copyTo(target: string): Promise<void> {
    // Git distrusts entries that are as young as their index, so the copy must not look younger.
    const seconds = Math.floor(statSync(this.#file).mtimeMs / 1000);
    await copyFile(this.#file, `${target}.lock`);
    utimesSync(`${target}.lock`, seconds, seconds);
    renameSync(`${target}.lock`, target);
  }

  async #update(flags: readonly string[], input: string): Promise<void> {
    if (input === "") return;
    this.forget();
    await this.git.run(["update-index", ...flags], { input });
  }
}
