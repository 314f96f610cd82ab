import { lstatSync, type PathLike, type Stats } from "node:fs";
import { readdir, readFile, realpath, rename, rm, writeFile } from "node:fs/promises";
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

/** A file's text less its last line break, or null if there is no such file. */
export async function readIfThere(path: string): Promise<string | null> {
  return (await orNull(() => readFile(path, "utf8")))?.replace(/\n$/, "") ?? null;
}

/** What is at a path, without following a link, or null. */
export function statIfThere(path: PathLike): Promise<Stats | null> {
  // A step looks at up to thousands of paths, and this takes a tenth of the time of `lstat`.
  return orNull(() => lstatSync(path, { throwIfNoEntry: false }));
}

/** The names in a folder; none if there is no such folder. */
export async function listIfThere(path: string): Promise<string[]> {
  return (await orNull(() => readdir(path))) ?? [];
}

/** A path with its links resolved, as git records it, as far as it exists. */
export async function realPath(path: string): Promise<string> {
  return (await orNull(() => realpath(path))) ?? join(await realPath(dirname(path)), basename(path));
}

/** Removes a file or a folder, if it is there. */
export async function remove(path: PathLike): Promise<void> {
  await orNull(() => rm(path, { recursive: true, force: true }));
}

/** Replaces a file so that a crash leaves the old text or the new. */
export async function writeWhole(path: string, text: string): Promise<void> {
  await writeFile(`${path}.new`, text);
  await rename(`${path}.new`, path);
}
