// A step looks at up to thousands of paths and small files. Doing so in this thread takes a tenth of the time.
import {
  lstatSync,
  type PathLike,
  readdirSync,
  readFileSync,
  realpathSync,
  type Stats,
  statSync,
} from "node:fs";
import { rename, rm, stat, writeFile } from "node:fs/promises";
import { basename, dirname, join } from "node:path";

const ABSENT: ReadonlySet<string | undefined> = new Set(["ENOENT", "ENOTDIR", "EISDIR"]);

async function orNull<T>(read: () => T | undefined | Promise<T>): Promise<T | null> {
  try {
    return (await read()) ?? null;
  } catch (error) {
    if (ABSENT.has((error as NodeJS.ErrnoException).code)) return null;
    throw error;
  }
}

/** A small file's text less its last line break, or null if there is no such file. */
export async function readIfThere(path: string): Promise<string | null> {
  const isFile = () => statSync(path, { throwIfNoEntry: false })?.isFile();
  return orNull(() => (isFile() ? readFileSync(path, "utf8").replace(/\n$/, "") : null));
}

/** What is at a path, without following a link, or null. */
export function statIfThere(path: PathLike): Promise<Stats | null> {
  return orNull(() => lstatSync(path, { throwIfNoEntry: false }));
}

/** Whether a path is a folder, or a link to one. */
export async function isFolder(path: string): Promise<boolean> {
  return (await stat(path).catch(() => null))?.isDirectory() ?? false;
}

/** The names in a folder; none if there is no such folder. */
export async function listIfThere(path: string): Promise<string[]> {
  return (await orNull(() => readdirSync(path))) ?? [];
}

/** A path with its links resolved, as git records it, as far as it exists. */
export async function realPath(path: string): Promise<string> {
  return (
    (await orNull(() => realpathSync.native(path))) ?? join(await realPath(dirname(path)), basename(path))
  );
}

/** Removes a file or a folder, if it is there. */
export async function remove(path: PathLike): Promise<void> {
  if (await statIfThere(path)) await orNull(() => rm(path, { recursive: true, force: true }));
}

/** Replaces a file so that a crash leaves the old text or the new. */
export async function writeWhole(path: string, text: string): Promise<void> {
  await writeFile(`${path}.new`, text);
  await rename(`${path}.new`, path);
}
