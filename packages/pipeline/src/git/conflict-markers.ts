import type { Git } from "@correx/workspace";
import type { Checkpoint } from "../core/contract/checkpoint.js";
import type { Conflict } from "../core/contract/effects.js";
import { gitPath, lines, pathText, QUOTED } from "./git-path.js";

/** How many files with conflicts an event names. */
export const MAX_LISTED_FILES = 1_000;

/** Markers grow where conflicts nest, as they do in a renamed file. Git and JavaScript both read this. */
const MARKER = "^((<{7,}|>{7,}|[|]{7,})( .*)?|={7,8})\r?$";

type Marker = { readonly file: string; readonly line: string };

/**
 * The files in which a resolution is unfinished. A marker-like line counts only if the resolution adds it and
 * the original commit did not. Conflicts that have no markers, as in binary or deleted files, are the resolver's call.
 */
export async function unresolvedFiles(
  git: Git,
  conflict: Conflict,
  { head, tree }: Checkpoint,
): Promise<string[]> {
  const [added, allowed] = await Promise.all([
    addedMarkers(git, head, tree),
    addedMarkers(git, "--root", conflict.commit),
  ]);
  const excuse = (marker: Marker, sameFile: boolean): boolean => {
    const at = allowed.findIndex(
      ({ file, line }) => line === marker.line && (!sameFile || file === marker.file),
    );
    return at >= 0 && allowed.splice(at, 1).length > 0;
  };
  // The second pass is for a file that the base has renamed.
  const left = added.filter((marker) => !excuse(marker, true)).filter((marker) => !excuse(marker, false));
  return [...new Set([...left.map(({ file }) => file), ...(await setAsideFiles(git, conflict, tree))])];
}

async function addedMarkers(git: Git, ...range: string[]): Promise<Marker[]> {
  const flags = ["-r", "-p", "-U0", "-M", "--text", "--no-prefix", "--output-indicator-new=!", `-G${MARKER}`];
  const patch = await git.run(["diff-tree", ...flags, ...range, "--"], { config: QUOTED });
  const pattern = new RegExp(MARKER);
  const markers: Marker[] = [];
  let file = "";
  for (const row of lines(patch)) {
    if (row.startsWith("+++ ")) file = pathText(gitPath(row.slice(4).replace(/\t$/, "")));
    else if (row.startsWith("!") && pattern.test(row.slice(1)))
      markers.push({ file, line: row.slice(1).trimEnd() });
  }
  return markers;
}

/** Where a file and a folder want one name, git sets the file aside as `name~HEAD` or `name~<commit>…`. */
async function setAsideFiles(git: Git, { commit, files }: Conflict, tree: string): Promise<string[]> {
  const setAside = files.filter((file) => file.endsWith("~HEAD") || file.includes(`~${commit.slice(0, 4)}`));
  if (setAside.length === 0) return [];
  const found = await git.run([
    "ls-tree",
    "-r",
    "-z",
    "--name-only",
    tree,
    "--",
    ...setAside.map((file) => `./${file}`),
  ]);
  return found.split("\0").filter((file) => file !== "");
}
