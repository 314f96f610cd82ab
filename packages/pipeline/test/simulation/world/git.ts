import { CorrexError } from "@correx/events";
import type { Workspace } from "@correx/workspace";
import type { Checkpoint } from "../../../src/core/contract/checkpoint.js";
import type { ApplyChange, Conflict, CreateCommit } from "../../../src/core/contract/effects.js";
import type { Notice } from "../../../src/core/contract/worktree-events.js";
import type { CleanCheckout, Replay, RunGit } from "../../../src/handlers/run-git.js";
import { type Files, MARKER, type Repository } from "./repository.js";
import type { Scene } from "./scene.js";

/** `RunGit` in memory. A crash or a full disk can part any two of its changes, as they can the real one's. */
export class SimulatedGit implements RunGit {
  readonly #scene: Scene;
  readonly #repo: Repository;
  readonly #workspace: Workspace;

  constructor(scene: Scene, workspace: Workspace) {
    this.#scene = scene;
    this.#repo = scene.repository;
    this.#workspace = workspace;
  }

  async changedFiles(from: string, to: string) {
    const [before, after] = [this.#repo.files(from), this.#repo.files(to)];
    const paths = Object.keys({ ...before, ...after }).filter((path) => before[path] !== after[path]);
    return paths.map((path) => ({ path, added: 1, removed: 0 }));
  }

  async touches(from: string, to: string, globs: readonly string[]) {
    return (await this.changedFiles(from, to)).some(({ path }) => globs.includes(path));
  }

  async markDone(steps: readonly number[]) {
    await this.#point("marking");
    for (const step of steps) this.#repo.open.files[`done-${step}`] = "x";
    await this.#point("marked");
  }

  async writeDiff(from: string, to: string, path: string) {
    const patch = `diff --git ${from} ${to}\n`;
    await this.#workspace.write(path.slice(path.indexOf("inputs/")), patch);
    return patch.length;
  }

  async recentSubjects(commit: string) {
    return [this.#repo.show(commit).subject];
  }

  async open(worktreeId: string | null, checkpoint: Checkpoint | null) {
    const repo = this.#repo;
    await this.#point("opening");
    if (worktreeId !== null && repo.worktree?.mark === worktreeId)
      return { worktreeId, built: null, warnings: [] };
    const built = checkpoint ?? this.#checkpoint(repo.root, repo.files(repo.root), false);
    repo.worktree = { mark: null, detachedAt: built.head, files: {} };
    await this.restore(built);
    repo.open.mark = `worktree-${this.#scene.random.below(2 ** 32)}`;
    return { worktreeId: repo.open.mark, built, warnings: [] };
  }

  duringSetup<T>(work: () => Promise<T>) {
    return work();
  }

  async copyAgain() {
    await this.#point("copying");
  }

  async lostSetupFiles() {
    return this.#repo.worktree?.installed === "gone" ? { paths: ["deps/"], all: true } : null;
  }

  async release() {
    await this.#point("releasing");
    if (this.#repo.worktree) this.#repo.moveHead(this.#repo.head, true);
  }

  async save(wanted: string | null, detached: boolean) {
    await this.#point("saving");
    const head = wanted ?? this.#repo.branch;
    this.#repo.moveHead(head, detached);
    await this.#point("HEAD put back");
    return { checkpoint: this.#checkpoint(head, this.#repo.open.files, detached), dirtySubmodules: [] };
  }

  async restore(
    { head, tree, detached }: Pick<Checkpoint, "head" | "tree" | "detached">,
    { keepEdits = false } = {},
  ): Promise<Checkpoint | undefined> {
    const repo = this.#repo;
    await this.#point("restoring");
    const wanted = repo.files(tree);
    const edited = Object.fromEntries(
      Object.entries(wanted).map(([path, old]) => [path, repo.open.files[path] ?? old]),
    );
    if (keepEdits && repo.tree(edited) !== tree) {
      const checkpoint = this.#checkpoint(head, edited, detached);
      await this.restore(checkpoint);
      return checkpoint;
    }
    const found = repo.tree(repo.open.files);
    if (found !== repo.tree(wanted) && !repo.saved.has(found)) await this.keepCopy(found);
    repo.moveHead(head, detached);
    await this.#checkOut(wanted);
    return undefined;
  }

  async keepCopy(tree: string) {
    this.#repo.notices.push({ level: "info", text: `A copy is at undone/${tree}` });
    await this.#point("about to keep a copy");
    this.#repo.undone.set(`undone/${tree}`, tree);
  }

  async checkEdits() {
    return [];
  }

  async flushNotices(log: (notices: Notice[]) => Promise<void>) {
    const { notices } = this.#repo;
    if (notices.length === 0) return;
    await this.#scene.point("git: telling");
    const told = [...notices];
    await log(told);
    await this.#scene.point("git: told");
    notices.splice(0, told.length);
  }

  async duringCall<T>(call: () => Promise<T>) {
    const result = await call();
    if (this.#scene.strikes("touched base", 0.3))
      this.#repo.notices.push({ level: "pause", text: "An agent committed to main." });
    return result;
  }

  async inCleanCheckout<T>(commit: string, work: (checkout: CleanCheckout) => Promise<T>) {
    await this.#point("checking out");
    this.#repo.clean = this.#repo.files(commit);
    return work({ top: "/clean", installs: [] });
  }

  async leftOut() {
    return Object.keys(this.#repo.open.ignored ?? {});
  }

  async park(step: number, { commit, tree, headTree }: Checkpoint) {
    await this.#point("parking");
    if (tree === headTree) return null;
    this.#repo.parked.set(`parked/step-${step}`, commit);
    return `parked/step-${step}`;
  }

  async apply({ commit, reverse, checkpoint }: ApplyChange, item?: number) {
    const repo = this.#repo;
    await this.restore(checkpoint);
    const made = repo.show(commit);
    const change = reverse ? { ...made, id: made.parent ?? commit, parent: commit } : made;
    const { files, conflicts } = repo.merge(repo.open.files, change);
    await this.#checkOut(files);
    const applied = {
      checkpoint: this.#checkpoint(checkpoint.head, files, false),
      conflicts,
      subject: made.subject,
    };
    if (item === undefined || conflicts.length > 0) return applied;
    await this.markDone([item]);
    return { ...applied, marked: this.#checkpoint(checkpoint.head, repo.open.files, false) };
  }

  async findMarkers(files: readonly string[], { tree }: Checkpoint) {
    return files.filter((path) => this.#repo.files(tree)[path]?.includes(MARKER));
  }

  async commit({ step, parent, tree, message: { subject } }: Omit<CreateCommit, "type">) {
    const { strikes, random, deeds } = this.#scene;
    const repo = this.#repo;
    await this.restore({ head: parent, tree, detached: false });
    if (strikes("hook rewrites", 2)) repo.open.files.stamp = String(random.below(2 ** 32));
    await this.#point("in a hook");
    if (strikes("locked key")) throw new CorrexError("signing_failed", "The key is locked.");
    if (strikes("hook refuses", 2)) return { refusal: "The hook says no." };
    const made = { tree: repo.tree(repo.open.files), subject };
    const commit = repo.commit({ ...made, parent, step, author: "correx" });
    repo.moveHead(commit);
    deeds.committed = commit;
    await this.#point("commit made");
    const hookless = made.tree === tree && step !== 2;
    return { ...made, commit, ...(hookless && { clean: true as const }) };
  }

  async findCommit(step: number | null, parent: string) {
    await this.#point("looking for a commit");
    const tip = this.#repo.show(this.#repo.branch);
    const found = tip.parent === parent && tip.step === step;
    return found ? { commit: tip.id, tree: tip.tree, subject: tip.subject } : null;
  }

  async fetchBase(base: string, head: string) {
    await this.#point("fetching");
    const history = this.#repo.history(head).map(({ id }) => id);
    if (history.includes(this.#repo.base)) return { base, commits: [] };
    const commits = history.slice(history.indexOf(base) + 1);
    return { base: commits.length > 0 ? this.#repo.base : base, commits };
  }

  async replay(onto: string, commits: readonly string[]): Promise<Replay> {
    const repo = this.#repo;
    await this.restore({ head: onto, tree: onto, detached: true });
    const replayed = [];
    let conflict: Conflict | null = null;
    for (const from of commits) {
      const { files, conflicts } = repo.merge(repo.files(repo.head), repo.show(from));
      await this.#checkOut(files);
      if (conflicts.length > 0) {
        conflict = { commit: from, subject: repo.show(from).subject, files: conflicts };
        break;
      }
      const to = this.#commitLike(from, repo.tree(files), repo.head);
      replayed.push({ from, to });
      if (to) repo.moveHead(to);
      await this.#point("in mid-replay");
    }
    return { replayed, conflict, checkpoint: this.#checkpoint(repo.head, repo.open.files, true) };
  }

  async conclude({ commit: from, files }: Conflict, { head, tree }: Checkpoint) {
    const resolution = this.#repo.files(tree);
    const unresolved = files.filter((path) => resolution[path]?.includes(MARKER));
    if (unresolved.length > 0) return { unresolved };
    const to = this.#commitLike(from, tree, head);
    const checkpoint = this.#checkpoint(to ?? head, resolution, true);
    await this.restore(checkpoint);
    return { replayed: [{ from, to }], conflict: null, checkpoint };
  }

  async push(_remote: string, head: string) {
    await this.#point("pushing");
    if (this.#scene.strikes("failed push")) return "The remote hung up.";
    this.#repo.pushed = head;
    return null;
  }

  async pullRequestTarget() {
    return { forkOwner: null, baseBranch: "main" };
  }

  async #checkOut(files: Files) {
    const repo = this.#repo;
    if (repo.tree(repo.open.files) === repo.tree(files)) return;
    repo.open.files = Object.fromEntries(Object.entries({ ...repo.open.files, ...files }).slice(1));
    await this.#point("files half written");
    repo.open.files = { ...files };
  }

  #commitLike(original: string, tree: string, parent: string) {
    const repo = this.#repo;
    return tree === repo.show(parent).tree ? null : repo.commit({ ...repo.show(original), tree, parent });
  }

  #checkpoint(head: string, files: Files, detached: boolean): Checkpoint {
    const repo = this.#repo;
    const [tree, headTree] = [repo.tree(files), repo.show(head).tree];
    repo.saved.add(tree);
    const commit =
      tree === headTree ? head : repo.commit({ parent: head, tree, subject: "", author: "checkpoint" });
    const secrets = "secret" in files && { secrets: [{ path: "secret", line: 1, what: "a key" }] };
    return { commit, head, headTree, tree, detached, ...secrets };
  }

  async #point(label: string) {
    await this.#scene.point(`git: ${label}`);
    if (this.#scene.strikes("full disk", 0.05)) throw new Error("The disk is full.");
  }
}
