import { fstatSync } from "node:fs";
import { mkdir, readFile, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { clip, shellWord } from "../core/text.js";
import { listIfThere, readIfThere, remove, statIfThere, writeWhole } from "./disk.js";
import { type GitPath, gitPaths, lines, onDisk, pathInput, QUOTED } from "./git-path.js";
import { checkoutsOf, explained, shortName } from "./repository.js";
import { named, newKeptFolder, notify, Rescue } from "./rescue.js";
import { hasRunTrailer } from "./run-refs.js";
import { readStatus } from "./status.js";
import type { Worktree } from "./worktree.js";

/** The look after one call serves as the look before the next, if that follows so soon. */
const FRESH_MS = 5_000;
/** A large checkout is looked at only once this many times the last look's duration has passed, and at the run's end. */
const LOOK_SPACING = 50;
const LARGE_INDEX_BYTES = 1024 * 1024;
const MAX_WATCHED_FILES = 1_000;
const MAX_COPIED_BYTES = 1024 * 1024;
/** Logs and editors' swap files. */
const ALWAYS_CHANGING = /\.(log|out|sw[op])$/;
/** Settings that change what a commit is. Any other counts only if its value is lost. */
const COMMIT_SETTING = /^(user|author|committer|commit|gpg)\./;

/** What a worktree shares with the person's checkout, at one moment. */
interface Shared {
  readonly refs: Readonly<Record<string, string>>;
  /** Each stash's commit and subject, newest first. */
  readonly stashes: readonly string[];
  /** The settings, ignore rules and hooks in the git folder, by their paths there. */
  readonly gitFiles: Readonly<Record<string, string>>;
  /** The checkout's uncommitted files. `blob` has the content of a small one. */
  readonly files: Readonly<Record<GitPath, { readonly stamp: string; readonly blob?: string }>>;
}

/** Compares what a worktree shares with the checkout around each call, keeps what was lost, and tells the person. */
export class SharedState {
  readonly #worktree: Worktree;
  /** Has the look before the call in flight, so that it is compared after a crash too. */
  readonly #file: string;
  #last: { readonly shared: Shared; readonly at: number } | undefined;
  #nextLookAt = 0;
  #lookIsDue = false;

  constructor(worktree: Worktree) {
    this.#worktree = worktree;
    this.#file = join(worktree.stateDir, "shared.json");
  }

  async around<T>(call: () => Promise<T>): Promise<T> {
    const fresh = this.#last && Date.now() - this.#last.at < FRESH_MS ? this.#last.shared : undefined;
    const before = fresh ?? (await explained(() => this.#look(this.#last?.shared)));
    await explained(() => writeWhole(this.#file, JSON.stringify(before)));
    try {
      return await call();
    } finally {
      // The call's result is worth more than this look, which the next opening makes up for.
      await this.#compare(before).catch(() => {});
    }
  }

  /** Makes the comparison that a crash cut short, or that was put off. */
  async catchUp(): Promise<void> {
    const stored = await readIfThere(this.#file);
    const before: Shared | undefined = stored
      ? JSON.parse(stored)
      : this.#lookIsDue
        ? this.#last?.shared
        : undefined;
    this.#nextLookAt = 0;
    if (before) await this.#compare(before);
  }

  async #compare(before: Shared): Promise<void> {
    const worktree = this.#worktree;
    const after = await this.#look(before);
    await compareStashes(worktree, before, after);
    await compareRefs(worktree, before, after);
    await compareGitFiles(worktree, before, after);
    await compareFiles(worktree, before, after);
    await remove(this.#file);
  }

  async #look(last: Shared | undefined): Promise<Shared> {
    const { git, commonDir } = this.#worktree.repository;
    this.#lookIsDue = last !== undefined && Date.now() < this.#nextLookAt;
    const [listed, gitFiles, files] = await Promise.all([
      git.run(["for-each-ref", "--format=%(refname) %(objectname)", "refs/heads", "refs/tags", "refs/stash"]),
      readGitFiles(commonDir),
      last && this.#lookIsDue ? last.files : this.#lookAtCheckout(last?.files ?? {}),
    ]);
    const { "refs/stash": stash, ...refs } = Object.fromEntries(lines(listed).map((row) => row.split(" ")));
    const stashes = stash ? lines(await git.run(["log", "-g", "--format=%H %gs", "refs/stash", "--"])) : [];
    this.#last = { shared: { refs, stashes, gitFiles, files }, at: Date.now() };
    return this.#last.shared;
  }

  async #lookAtCheckout(known: Shared["files"]): Promise<Shared["files"]> {
    const { git, top, commonDir } = this.#worktree.repository;
    // Correx's own folder may lie in the checkout.
    const home = join(this.#worktree.folder, "../../..");
    const began = Date.now();
    // A plain `git status` would rewrite the person's index.
    const status = await readStatus(git.with({ env: { GIT_OPTIONAL_LOCKS: "0" } }));
    const dirty = [...[...status.changed, ...status.staged].map(({ path }) => path), ...status.untracked];
    const files: Record<GitPath, Shared["files"][GitPath]> = Object.create(null);
    const unread: GitPath[] = [];
    // This process may print to a file there, as after `correx run --json > events.jsonl`.
    const ownOutputs = [fstatSync(1), fstatSync(2)];
    const watched = [...new Set(dirty)]
      .slice(0, MAX_WATCHED_FILES)
      .filter((path) => !ALWAYS_CHANGING.test(path));
    for (const [path, found] of await Promise.all(
      watched.map(async (each) => [each, await statIfThere(onDisk(top, each))] as const),
    )) {
      if (
        found?.isDirectory() ||
        ownOutputs.some(({ dev, ino }) => found?.dev === dev && found.ino === ino) ||
        (home.startsWith(`${top}/`) && `${onDisk(top, path)}`.startsWith(`${home}/`))
      )
        continue;
      const stamp = found ? `${found.size} ${found.mtimeMs}` : "";
      files[path] = known[path]?.stamp === stamp ? known[path] : { stamp };
      if (known[path]?.stamp !== stamp && found?.isFile() && found.size <= MAX_COPIED_BYTES)
        unread.push(path);
    }
    if (unread.length > 0) {
      const { stdout } = await git.attempt(["hash-object", "-w", "--no-filters", "--stdin-paths"], {
        input: pathInput(unread),
      });
      for (const [place, blob] of lines(stdout).entries()) {
        const path = unread[place] ?? "";
        files[path] = { stamp: files[path]?.stamp ?? "", blob };
      }
    }
    const indexBytes = (await statIfThere(join(commonDir, "index")))?.size ?? 0;
    const isLarge = indexBytes > LARGE_INDEX_BYTES || dirty.length > MAX_WATCHED_FILES;
    this.#nextLookAt = isLarge ? Date.now() + LOOK_SPACING * (Date.now() - began) : 0;
    return files;
  }
}

async function readGitFiles(commonDir: string): Promise<Shared["gitFiles"]> {
  const hooks = (await listIfThere(join(commonDir, "hooks"))).filter((name) => !name.endsWith(".sample"));
  const found = await Promise.all(
    ["config", "info/exclude", ...hooks.map((name) => `hooks/${name}`)].map(async (name) => {
      const file = join(commonDir, name);
      const size = (await statIfThere(file))?.size ?? Infinity;
      const text = size <= MAX_COPIED_BYTES ? await readFile(file, "latin1").catch(() => null) : null;
      return text === null ? [] : [[name, text]];
    }),
  );
  return Object.fromEntries(found.flat());
}

async function compareStashes(worktree: Worktree, before: Shared, after: Shared): Promise<void> {
  const { paths, repository, run } = worktree;
  for (const entry of before.stashes.filter((each) => !after.stashes.includes(each))) {
    const [commit = "", ...subject] = entry.split(" ");
    const touched = await repository.git.attempt(["diff-tree", "-r", "--name-only", `${commit}^`, commit], {
      config: QUOTED,
    });
    const files = gitPaths(touched.stdout);
    // If its files have just changed in the checkout, the person popped it.
    const popped =
      files.length > 0 && files.every((path) => after.files[path]?.stamp !== before.files[path]?.stamp);
    const level = popped ? "info" : "warning";
    const say = (_: string, where: string) =>
      notify(
        paths,
        level,
        `Your stash "${clip(subject.join(" "), 80)}" was popped or dropped while an agent worked. If that was not you, its changes may be in the run's work, and \`git stash apply ${where}\` gives them back.`,
      );
    await new Rescue(worktree, say).commit(commit);
  }
  const isRuns = (entry: string) => entry.toLowerCase().includes(` on ${run.branch.toLowerCase()}: `);
  if (after.stashes.some((entry) => isRuns(entry) && !before.stashes.includes(entry)))
    await notify(
      paths,
      "warning",
      "An agent left work in your stash, where the run does not see it. `git stash list` shows it.",
    );
}

async function compareRefs(worktree: Worktree, before: Shared, after: Shared): Promise<void> {
  const { paths, repository, run } = worktree;
  const moved = Object.entries(before.refs).filter(
    ([ref, old]) => after.refs[ref] !== old && ref !== `refs/heads/${run.branch}`,
  );
  if (moved.length === 0) return;
  const log = await worktree.git.attempt(["log", "-g", "-200", "--format=%H %gs", "HEAD", "--"]);
  const madeHere = new Set(
    log.stdout.match(/^\w+(?= (commit|cherry-pick|revert|am|rebase \(pick|merge .*Merge made))/gm),
  );
  for (const [ref, old] of moved) {
    const [name, tip] = [shortName(ref).replace(/^refs\/tags\//, ""), after.refs[ref]];
    const byAgent = tip && madeHere.has(tip) && !madeHere.has(old) && !(await hasRunTrailer(worktree, tip));
    // Whoever has a branch checked out may well amend it.
    const level =
      !byAgent && tip && (await checkoutsOf(repository, ref)).some((folder) => folder !== worktree.folder)
        ? "info"
        : "warning";
    const say = (what: string, where: string) =>
      notify(paths, level, `${name} lost ${what} while an agent worked. It is kept at ${where}`);
    await new Rescue(worktree, say).commit(old);
    if (!byAgent) continue;
    const undo = `git update-ref ${shellWord(ref)} ${old.slice(0, 12)}`;
    await notify(
      paths,
      "pause",
      `An agent committed to ${name}, which nothing has verified. \`${undo}\` takes that back. The run goes on from its worktree's files, so look at those too, and then resume.`,
    );
  }
}

async function compareGitFiles(worktree: Worktree, before: Shared, after: Shared): Promise<void> {
  for (const [name, old] of Object.entries(before.gitFiles)) {
    const now = after.gitFiles[name] ?? "";
    if (now === old) continue;
    const changes = name === "config" ? await changedSettings(worktree, old, now) : lostLines(old, now);
    if (changes.length === 0) continue;
    const copy = join(await newKeptFolder(worktree.paths), name);
    await mkdir(dirname(copy), { recursive: true });
    await writeFile(copy, old, "latin1");
    const which = name === "config" ? ` (${named(changes)})` : "";
    await notify(
      worktree.paths,
      "warning",
      `Your repository's .git/${name} changed while an agent worked${which}. The earlier one is kept at ${copy}`,
    );
  }
}

function lostLines(old: string, now: string): string[] {
  const remaining = new Set(lines(now));
  return lines(old).filter((line) => !remaining.has(line));
}

/** The names of the settings. Those of branches come and go with the person's own work. */
async function changedSettings({ git }: Worktree, ...texts: [old: string, now: string]): Promise<string[]> {
  const [old = "", now = ""] = await Promise.all(
    texts.map(async (input) => (await git.attempt(["config", "--file", "-", "--list"], { input })).stdout),
  );
  const changed = [
    ...lostLines(old, now),
    ...lostLines(now, old).filter((line) => COMMIT_SETTING.test(line)),
  ];
  // What lies between the dots may be an address with a password.
  const names = changed.map((line) => line.replace(/=.*/, "").replace(/\..*\./, ".*."));
  return [...new Set(names)].filter((name) => !name.startsWith("branch."));
}

async function compareFiles(worktree: Worktree, before: Shared, after: Shared): Promise<void> {
  if (before.files === after.files) return;
  const { paths, repository, stateDir } = worktree;
  const changed = Object.keys(after.files).filter((path) => before.files[path]?.stamp === undefined);
  const lost: string[] = [];
  for (const [path, { stamp, blob }] of Object.entries(before.files)) {
    // A file that is no longer listed may only have been committed.
    const found = after.files[path] ? null : await statIfThere(onDisk(repository.top, path));
    const now = after.files[path] ?? { stamp: found ? `${found.size} ${found.mtimeMs}` : "" };
    if (now.stamp === stamp || (blob && now.blob === blob)) continue;
    changed.push(path);
    if (blob) lost.push(`100644 ${blob}\t"${path}"\n`);
  }
  if (changed.length === 0) return;
  // A person who works in the checkout meanwhile is warned once.
  const warned = join(stateDir, "checkout-changed");
  const level = (await statIfThere(warned)) ? "info" : "warning";
  const text = `Your checkout changed while an agent worked: ${named(changed)}. If that was not you, look at \`git status\`.`;
  if (lost.length === 0) await notify(paths, level, text);
  else {
    const tree = await worktree.index.withCopy((index) => index.treeOf(lost.join("")));
    const say = (_: string, where: string) =>
      notify(paths, level, `${text} What was uncommitted before is kept at ${where}`);
    await new Rescue(worktree, say).tree("uncommitted files of the checkout", "checkout", tree, []);
  }
  await writeFile(warned, "");
}
