import { createReadStream } from "node:fs";
import { mkdir, mkdtemp, stat as statFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import type { Git } from "@correx/workspace";
import type { ChangedFile } from "../handlers/run-git.js";
import { remove } from "./disk.js";
import { explainFailure } from "./repository.js";

/** The patch between two commits or trees, or its summary, in pieces. It goes through a file, so a slow reader costs no memory. */
export async function* readDiff(
  git: Git,
  [from, to]: readonly [string, string],
  { stat, path }: { readonly stat?: boolean; readonly path?: string } = {},
): AsyncIterable<string> {
  const folder = await mkdtemp(join(tmpdir(), "correx-diff-"));
  try {
    const file = join(folder, "diff");
    await writeDiff(git, from, to, file, stat ? "--stat=100" : "--patch", path);
    for await (const piece of createReadStream(file, "utf8")) {
      // The open file lives on, and a reader that is killed leaves nothing behind.
      await remove(folder);
      yield piece;
    }
  } catch (error) {
    throw explainFailure(error);
  } finally {
    await remove(folder);
  }
}

/** Writes a diff to a file. Resolves to its size in bytes. */
export async function writeDiff(
  git: Git,
  from: string,
  to: string,
  file: string,
  format = "--patch",
  path = "",
): Promise<number> {
  await mkdir(dirname(file), { recursive: true, mode: 0o700 });
  const only = path === "" ? [] : [`:(top,literal)${path}`];
  await git.run([
    "diff-tree",
    "-r",
    "-M",
    format,
    `--output=${file}`,
    "--end-of-options",
    from,
    to,
    "--",
    ...only,
  ]);
  return (await statFile(file)).size;
}

/** The files that differ. A renamed one is listed under its new name. */
export async function changedFiles(git: Git, from: string, to: string): Promise<ChangedFile[]> {
  const output = await git.run(["diff-tree", "-r", "-M", "-z", "--numstat", from, to, "--"]);
  const count = (text = "-") => (text === "-" ? null : Number(text));
  return [...output.matchAll(/(-|\d+)\t(-|\d+)\t(?:\0[^\0]+\0)?([^\0]+)\0/g)].map(
    ([, added, removed, path = ""]) => ({
      path,
      added: count(added),
      removed: count(removed),
    }),
  );
}

/** Whether a file that differs matches a glob. As in `.gitignore`, one with no slash matches at any depth; `!` excludes. */
export async function touches(
  git: Git,
  from: string,
  to: string,
  globs: readonly string[],
): Promise<boolean> {
  return (await git.run(["diff-tree", "-r", "--name-only", from, to, "--", ...pathspecsOf(globs)])) !== "";
}

/** Such globs as git takes them. */
export function pathspecsOf(globs: readonly string[]): string[] {
  return globs.flatMap((glob) => {
    const magic = glob.startsWith("!") ? ":(top,glob,exclude)" : ":(top,glob)";
    const path = glob.replace(/^!/, "").replace(/\/$/, "");
    const pattern = path.includes("/") ? path.replace(/^\.?\//, "") : `**/${path}`;
    return [magic + pattern, `${magic}${pattern}/**`];
  });
}
