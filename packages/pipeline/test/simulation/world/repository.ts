import type { Notice } from "../../../src/core/contract/worktree-events.js";

export type Files = Readonly<Record<string, string>>;

export interface Commit {
  readonly id: string;
  readonly parent: string | null;
  readonly tree: string;
  readonly subject: string;
  readonly author: "person" | "agent" | "correx" | "checkpoint";
  /** The trailer of a commit of Correx's; null for the finish. */
  readonly step?: number | null;
}

export interface Worktree {
  /** Null while it is half made. */
  mark: string | null;
  /** Null while HEAD is on the run's branch. */
  detachedAt: string | null;
  files: Record<string, string>;
  /** What the set-up has installed, and the service that it has left running. */
  installed?: "there" | "gone";
  service?: "up" | "ended";
  /** Files that git does not see. */
  ignored?: Files;
}

export const MARKER = "<<<<<<<";

/** What git keeps on a disk: objects, refs and one worktree. It survives crashes. */
export class Repository {
  readonly #treeIds = new Map<string, string>();
  readonly #trees = new Map<string, Files>();
  readonly #commits = new Map<string, Commit>();
  readonly root = this.commit({
    parent: null,
    tree: this.tree({ shared: "first", legacy: "broken", style: "" }),
    subject: "Begin",
    author: "person",
  });
  base = this.root;
  /** Every commit that the run's branch has stood on. */
  readonly reflog = [this.root];
  worktree: Worktree | null = null;
  readonly parked = new Map<string, string>();
  /** The trees that checkpoints and commits have had. */
  readonly saved = new Set<string>();
  /** The copies that restores made, by ref. */
  readonly undone = new Map<string, string>();
  readonly notices: Notice[] = [];
  /** The lines, each unlike any other, that a person or a check wrote while the files were being verified. */
  written: string[] = [];
  /** The files of the clean checkout, while there is one. */
  clean: Files | null = null;
  pushed: string | null = null;
  pullRequests = 0;
  /** Every check fails until the person is told. */
  databaseDown = false;

  get branch() {
    return this.reflog.at(-1) ?? this.root;
  }

  /** The worktree, for an operation that fails without one. */
  get open() {
    if (!this.worktree) throw new Error("The worktree is gone.");
    return this.worktree;
  }

  /** Whether the worktree lacks something that its set-up gave it. */
  get unprepared() {
    return this.worktree?.installed === "gone" || this.worktree?.service === "ended";
  }

  endService() {
    if (this.worktree?.service) this.worktree.service = "ended";
  }

  get head() {
    return this.open.detachedAt ?? this.branch;
  }

  moveHead(commit: string, detached = this.open.detachedAt !== null) {
    this.open.detachedAt = detached ? commit : null;
    if (!detached && commit !== this.branch) this.reflog.push(commit);
  }

  /** The check `no-X` fails while there is a file X. Every check fails if `import` lacks its `helper`, or `left` meets `right`. */
  passes(check: string, files: Files) {
    if ("left" in files && "right" in files) return false;
    return !(check.slice("no-".length) in files) && (!("import" in files) || "helper" in files);
  }

  /** Adds a line to a file of the worktree, which must not be lost. */
  scribble(path: string, line: string) {
    const { files } = this.open;
    files[path] = `${files[path] ?? ""}\n${line}`;
    this.written.push(line);
  }

  /** The person's own doing, which takes what they had written there. */
  deleteWorktree() {
    this.worktree = null;
    const copies = JSON.stringify([...this.undone.values()].map((tree) => this.files(tree)));
    this.written = this.written.filter((line) => copies.includes(line));
  }

  /** Equal files have the same id. */
  tree(files: Files) {
    const key = JSON.stringify(Object.entries(files).sort());
    const id = this.#treeIds.get(key) ?? `tree-${this.#treeIds.size}`;
    this.#treeIds.set(key, id);
    this.#trees.set(id, { ...files });
    return id;
  }

  commit(commit: Omit<Commit, "id">) {
    const id = `commit-${this.#commits.size}`;
    this.#commits.set(id, { ...commit, id });
    return id;
  }

  show(id: string) {
    const commit = this.#commits.get(id);
    if (!commit) throw new Error(`There is no commit ${id}.`);
    return commit;
  }

  /** The files of a tree or a commit. */
  files(id: string): Files {
    return this.#trees.get(id) ?? this.files(this.show(id).tree);
  }

  /** A commit's ancestors and itself, oldest first. */
  history(id: string): Commit[] {
    const commit = this.show(id);
    return [...(commit.parent === null ? [] : this.history(commit.parent)), commit];
  }

  /** Applies a commit's change to other files. A file that both changed gets conflict markers. */
  merge(onto: Files, { id, parent }: Commit) {
    const [before, after] = [this.files(parent ?? id), this.files(id)];
    const files = { ...onto };
    const conflicts: string[] = [];
    for (const path of Object.keys({ ...before, ...after })) {
      const [old, theirs, ours] = [before[path], after[path], onto[path]];
      if (theirs === old || theirs === ours) continue;
      if (ours !== old) {
        conflicts.push(path);
        files[path] = [MARKER, ours, "=======", theirs, ">>>>>>>"].join("\n");
      } else if (theirs === undefined) delete files[path];
      else files[path] = theirs;
    }
    return { files, conflicts };
  }
}
