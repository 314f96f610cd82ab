// Git takes an item's mark, and any change to a line beside it, for a conflict.
import { writeFile } from "node:fs/promises";
import type { Git } from "@correx/workspace";
import type { RunSpec } from "../core/contract/run-spec.js";
import { carryMarks } from "../task-files/mark-done.js";
import { type GitPath, onDisk, pathInput, pathText } from "./git-path.js";

/** The task file of an earlier run on the branch is not known, so any of these may be one. */
const LIST = /\.(md|markdown|txt|jsonc?)$/i;

/** Resolves a conflict in a task file if marks are its only cause. Resolves to whether it did. */
export async function mergeMarks(git: Git, path: GitPath, source: RunSpec["source"]): Promise<boolean> {
  const name = pathText(path);
  const own = source?.tick === "commit" && source.path === name ? source : undefined;
  if (!own && !LIST.test(name)) return false;
  const versions: string[] = [];
  for (const stage of [1, 2, 3]) {
    const { exitCode, stdout } = await git.attempt(["cat-file", "blob", `:${stage}:${name}`]);
    if (exitCode !== 0 || /[\0\uFFFD]/.test(stdout)) return false;
    versions.push(stdout);
  }
  const [base = "", ours = "", theirs = ""] = versions;
  const format = own ?? { format: /\.jsonc?$/i.test(name) ? "prd" : "checklist" };
  const merged =
    (await carryMarks(format, [base, theirs, ours])) ??
    (await carryMarks(format, [base, ours, theirs])) ??
    (own ? mergedByLine(versions) : null);
  if (typeof merged !== "string") return false;
  await writeFile(onDisk(await git.run(["rev-parse", "--show-toplevel"]), path), merged);
  await git.run(["update-index", "--stdin"], { input: pathInput([path]) });
  return true;
}

/** For a change that is more than marks. Null if a side has added or removed lines, or both have changed one. */
function mergedByLine(versions: readonly string[]): string | null {
  const [base = [], ours = [], theirs = []] = versions.map((text) => text.split("\n"));
  if (ours.length !== base.length || theirs.length !== base.length) return null;
  if (base.some((line, at) => new Set([line, ours[at], theirs[at]]).size === 3)) return null;
  return ours.map((line, at) => (line === base[at] ? theirs[at] : line)).join("\n");
}
