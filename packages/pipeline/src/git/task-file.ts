import { copyFile, mkdir, open, readFile, stat, writeFile } from "node:fs/promises";
import { basename, dirname, isAbsolute, join, relative, resolve } from "node:path";
import { createGit, type Git, type Processes } from "@correx/workspace";
import type { RunSpec, TaskSource } from "../core/contract/run-spec.js";
import { PipelineError } from "../errors.js";
import { type Marked, markDone } from "../task-files/mark-done.js";
import { realPath, statIfThere } from "./disk.js";
import { listPaths, pathText, quotedPath } from "./git-path.js";
import { answerOf, explained, findRepository } from "./repository.js";
import type { Worktree } from "./worktree.js";

/** Only documents go with a task file. Uncommitted code would let checks pass on what the branch lacks. */
const DOCUMENT = /\.(?:md|mdx|markdown|txt|rst|adoc|json|jsonl|ya?ml|csv|mmd|png|jpe?g|gif|svg|webp|pdf)$/i;
const MAX_FILES_BESIDE = 200;
const MAX_BYTES_BESIDE = 20 * 1024 * 1024;

/** Where a task file is for agents and for the person. */
export interface TaskFilePlace extends Pick<TaskSource, "path" | "original"> {
  /** Whether the base commit has it as it is now. */
  readonly committed: boolean;
}

/** Finds a new run's task file. What is no regular file, such as a pipe, has no path. */
export function locateTaskFile(
  file: string | undefined,
  { repository, base, remote }: Pick<RunSpec, "repository" | "base" | "remote">,
  processes: Processes,
): Promise<TaskFilePlace> {
  return explained(async () => {
    if (file === undefined || !(await isFile(file))) return { path: null, committed: false };
    const real = await realPath(resolve(file));
    if ((await findRepository(dirname(real), processes)) !== repository)
      return { ...(remote ? { path: null, original: real } : { path: real }), committed: false };
    const git = createGit(processes, { cwd: repository });
    const path = relative(repository, real);
    const blob = await blobAt(git, base.commit, path);
    if (blob === null) return { path, committed: false };
    if (blob === (await git.run(["hash-object", "--", path]))) return { path, committed: true };
    return { path: uncommittedName(path), original: path, committed: false };
  });
}

/**
 * Puts a task file that the base commit lacks into a new worktree, with the uncommitted documents in its folder.
 * No checkpoint holds them. The task's text comes from the run, so a worker has it too. Resolves to warnings.
 */
export async function bringTaskFile(worktree: Worktree): Promise<string[]> {
  const { repository, run, folder } = worktree;
  const { path, original = path } = run.source ?? {};
  if (!path || !original || isAbsolute(path) || (await blobAt(repository.git, run.base.commit, path)))
    return [];
  const brought: string[] = [];
  const bring = async (name: string, write: (to: string) => Promise<void>) => {
    const to = join(folder, name);
    if ((await statIfThere(to)) || !(await isInside(folder, to))) return;
    await mkdir(dirname(to), { recursive: true });
    await write(to);
    brought.push(name);
  };
  await bring(path, (to) => writeFile(to, `${run.task}\n`));
  let [bytes, left] = [0, 0];
  for (const { from, to } of await documentsBeside(worktree, original)) {
    const source = await statIfThere(join(repository.top, from));
    if (!source?.isFile()) continue;
    if (brought.length > MAX_FILES_BESIDE || bytes + source.size > MAX_BYTES_BESIDE) left += 1;
    else {
      bytes += source.size;
      await bring(to, (target) => copyFile(join(repository.top, from), target));
    }
  }
  await worktree.keptOut.add(brought.map(quotedPath));
  const limit = `${MAX_FILES_BESIDE} files and 20 MiB`;
  return left === 0
    ? []
    : [`Of the files beside ${original}, ${left} did not reach the worktree: the limit is ${limit}.`];
}

/** Marks steps' items in the worktree's task file, unless the run has removed it. */
export async function markInWorktree({ run, folder }: Worktree, steps: readonly number[]): Promise<void> {
  const file = join(folder, run.source?.path ?? "");
  if (!(await isInside(folder, file))) return;
  await markFile(file, run, steps).catch((error) => {
    // An agent may have left the file malformed, which is for the checks and the review to find.
    if (!(error instanceof PipelineError)) throw error;
  });
}

/** Marks steps' items in a file, and opens those `undone`, in the encoding that it has. */
export async function markFile(
  file: string,
  run: RunSpec,
  steps: readonly number[],
  undone?: readonly number[],
): Promise<Marked> {
  const none = { count: 0, reopened: 0 };
  if (!(await isFile(file))) return none;
  const bytes = await readFile(file);
  const encoding = bytes.includes(0) ? "utf16le" : "utf8";
  const bigEndian = encoding === "utf16le" && (bytes[0] === 0xfe || bytes[0] === 0) && bytes.length % 2 === 0;
  const ordered = (buffer: Buffer) => (bigEndian ? Buffer.from(buffer).swap16() : buffer);
  const text = ordered(bytes).toString(encoding);
  if (!ordered(Buffer.from(text, encoding)).equals(bytes)) return none;
  const marked = await markDone(text, run, steps, undone);
  if (marked.text === text) return marked;
  // Written over and not replaced, the file keeps its mode and links, and is never empty.
  const written = ordered(Buffer.from(marked.text, encoding));
  const handle = await open(file, "r+");
  try {
    await handle.writeFile(written);
    await handle.truncate(written.length);
  } finally {
    await handle.close();
  }
  return marked;
}

/** Nearest first. Ignored files count only beside an ignored task file, and hidden ones never. */
async function documentsBeside({ repository: { git }, run }: Worktree, task: string) {
  const folder = dirname(task);
  if (folder === ".") return [];
  const list = async (...args: string[]) =>
    (await listPaths(git, [...args, "--", `:(literal)${folder}`]))
      .map(pathText)
      .filter((path) => path !== task && DOCUMENT.test(path) && !path.slice(folder.length).includes("/."));
  const ignored = (await git.attempt(["check-ignore", "-q", "--", `./${task}`])).exitCode === 0;
  const untracked = await list(
    "ls-files",
    "--others",
    ignored ? "--exclude=node_modules/" : "--exclude-standard",
  );
  const differing = ["diff-index", "--name-only", run.base.commit];
  const added = await list(...differing, "--diff-filter=A");
  const edited: string[] = [];
  // The index also lists files that were only touched.
  for (const path of (await list(...differing, "--diff-filter=M")).slice(0, MAX_FILES_BESIDE)) {
    if ((await git.run(["hash-object", "--", path])) !== (await blobAt(git, run.base.commit, path)))
      edited.push(path);
  }
  return [
    ...[...untracked, ...added].map((path) => ({ from: path, to: path })),
    ...edited.map((path) => ({ from: path, to: uncommittedName(path) })),
  ].sort((a, b) => a.from.split("/").length - b.from.split("/").length);
}

/** An edited file goes beside the committed one, which stays as it is so that no commit holds the edits. */
function uncommittedName(path: string): string {
  return join(dirname(path), basename(path).replace(/(?<=.)(\.[^.]+)?$/, ".uncommitted$1"));
}

function blobAt(git: Git, commit: string, path: string): Promise<string | null> {
  return answerOf(git, ["rev-parse", "-q", "--verify", `${commit}:${path}`]);
}

/** False if a link leads out of the folder. */
async function isInside(folder: string, path: string): Promise<boolean> {
  return (await realPath(path)).startsWith(`${folder}/`);
}

async function isFile(path: string): Promise<boolean> {
  return (await stat(path).catch(() => null))?.isFile() ?? false;
}
