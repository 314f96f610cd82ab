import { createHash } from "node:crypto";
import { createReadStream } from "node:fs";
import type { Git } from "@correx/workspace";
import { statIfThere } from "./disk.js";
import { type GitPath, gitPath, lines, onDisk, QUOTED } from "./git-path.js";

/** How an index stands to HEAD and to the files. */
export interface Status {
  readonly head: string;
  /** The short name of the branch that is checked out, or null. */
  readonly branch: string | null;
  /** Where the index differs from HEAD. */
  readonly staged: readonly { readonly path: GitPath; readonly deleted: boolean }[];
  /** Files that differ from the index. Those that are `gone` are no longer files. */
  readonly changed: readonly { readonly path: GitPath; readonly gone: boolean }[];
  /** Submodules that differ from the index, in their commit (`moved`) or in their files. */
  readonly submodules: readonly { readonly path: GitPath; readonly moved: boolean }[];
  /** A path that ends in `/` is a repository of its own. */
  readonly untracked: readonly GitPath[];
  /** A path that ends in `/` is a whole folder. */
  readonly ignored: readonly GitPath[];
}

const FLAGS = ["--porcelain=v2", "--branch", "--no-ahead-behind", "--no-renames", "--untracked-files=all"];

/**
 * Looks at every file once, in one process. Ignored files are listed only if asked for. Given the worktree's
 * `folder`, a file with the very bytes that are stored is not changed, though git would now store it otherwise,
 * as it would one with CRLF under a later `eol=lf`.
 */
export async function readStatus(
  git: Git,
  options: { readonly withIgnored?: boolean; readonly folder?: string } = {},
): Promise<Status> {
  const ignoring = options.withIgnored ? ["--ignored=matching"] : [];
  const output = await git.run(["status", ...FLAGS, "--ignore-submodules=none", ...ignoring], {
    config: QUOTED,
  });
  const rows = lines(output);
  const marked = (mark: string) =>
    rows.filter((row) => row.startsWith(mark)).map((row) => row.slice(mark.length));
  const entries = [...marked("1 ").map((row) => entry(row, 7)), ...marked("u ").map((row) => entry(row, 9))];
  const differing: Entry[] = [];
  for (const each of entries)
    if (each.inFiles !== "." && !(await isAsStored(each, options.folder))) differing.push(each);
  const isSubmodule = ({ inFiles, submodule }: Entry) => inFiles === "M" && submodule.startsWith("S");
  const [branch = "(detached)"] = marked("# branch.head ");
  return {
    head: marked("# branch.oid ")[0] ?? "",
    branch: branch === "(detached)" ? null : branch,
    staged: entries
      .filter((e) => e.inIndex !== ".")
      .map((e) => ({ path: e.path, deleted: e.inIndex === "D" })),
    changed: differing.filter((e) => !isSubmodule(e)).map((e) => ({ path: e.path, gone: e.inFiles === "D" })),
    submodules: differing.filter(isSubmodule).map((e) => ({ path: e.path, moved: e.submodule[1] === "C" })),
    untracked: marked("? ").map(gitPath),
    ignored: marked("! ").map(gitPath),
  };
}

type Entry = {
  inIndex: string;
  inFiles: string;
  submodule: string;
  path: GitPath;
  /** What the index holds, if this is a plain file whose mode is unchanged. */
  blob?: string;
};

function entry(row: string, fieldsBeforePath: number): Entry {
  const fields = row.split(" ");
  const path = gitPath(fields.slice(fieldsBeforePath).join(" "));
  const [, submodule = "", , indexMode = "", fileMode, , indexBlob] = fields;
  const isPlain = fieldsBeforePath === 7 && indexMode.startsWith("100") && indexMode === fileMode;
  const blob = isPlain ? indexBlob : undefined;
  return { inIndex: row.charAt(0), inFiles: row.charAt(1), submodule, path, blob };
}

/** Hashed here, since a process for it would be one more in every step. */
async function isAsStored({ path, blob }: Entry, folder: string | undefined): Promise<boolean> {
  if (blob === undefined || folder === undefined) return false;
  const file = await statIfThere(onDisk(folder, path));
  if (!file?.isFile()) return false;
  const hash = createHash(blob.length === 40 ? "sha1" : "sha256").update(`blob ${file.size}\0`);
  for await (const piece of createReadStream(onDisk(folder, path))) hash.update(piece);
  return hash.digest("hex") === blob;
}
