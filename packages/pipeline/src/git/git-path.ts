import type { Git } from "@correx/workspace";

/**
 * A path as git prints it with `core.quotePath`, less the quotes: ASCII, with escapes. Unlike decoded text
 * it survives names that are not UTF-8, and it can be split at `/` and fed back to git line by line.
 */
export type GitPath = string;

/** Makes git print paths in that form. */
export const QUOTED: Readonly<Record<string, string>> = { "core.quotePath": "true" };

const ESCAPES: Readonly<Record<string, string>> = {
  a: "\x07",
  b: "\b",
  f: "\f",
  n: "\n",
  r: "\r",
  t: "\t",
  v: "\v",
};

/** Reads one printed path. */
export function gitPath(printed: string): GitPath {
  return printed.startsWith('"') ? printed.slice(1, -1) : printed;
}

/** A path as git would print it. */
export function quotedPath(text: string): GitPath {
  return Buffer.from(text)
    .toString("latin1")
    .replace(/[^ -~]|["\\]/g, (byte) => {
      const letter = Object.keys(ESCAPES).find((key) => ESCAPES[key] === byte);
      return `\\${letter ?? (/["\\]/.test(byte) ? byte : byte.charCodeAt(0).toString(8).padStart(3, "0"))}`;
    });
}

/** The lines of some output, without the empty ones. */
export function lines(output: string): string[] {
  return output.split("\n").filter((line) => line !== "");
}

/** Reads a list of printed paths. */
export function gitPaths(output: string): GitPath[] {
  return lines(output).map(gitPath);
}

/** Runs a command that prints a list of paths. */
export async function listPaths(git: Git, args: readonly string[]): Promise<GitPath[]> {
  return gitPaths(await git.run(args, { config: QUOTED }));
}

/** The list as `--stdin` takes it. */
export function pathInput(paths: readonly GitPath[]): string {
  return paths.map((path) => `"${path}"\n`).join("");
}

/** The path as text, for people and for command lines. */
export function pathText(path: GitPath): string {
  return pathBytes(path).toString();
}

/** The file's exact place under a folder. */
export function onDisk(folder: string, path: GitPath): Buffer {
  return Buffer.concat([Buffer.from(`${folder}/`), pathBytes(path)]);
}

/** The folders above a path, innermost first, each ending in `/`. */
export function foldersAbove(path: GitPath): GitPath[] {
  const folders: GitPath[] = [];
  for (let end = path.length - 2; end > 0; end -= 1) {
    if (path[end] === "/") folders.push(path.slice(0, end + 1));
  }
  return folders;
}

function pathBytes(path: GitPath): Buffer {
  const bytes = path.replace(/\\([0-7]{3}|.)/g, (_all, code: string) =>
    code.length === 3 ? String.fromCharCode(Number.parseInt(code, 8)) : (ESCAPES[code] ?? code),
  );
  return Buffer.from(bytes, "latin1");
}
