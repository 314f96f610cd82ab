import { shorten } from "@correx/events/text";

const MIN_PIECE_CHARS = 1_000;
const CUT = "\n[… the rest of this file's patch is left out …]\n";

const GENERATED = [
  /(?:[.-]lock(?:\.json|\.yaml|b|file)?|shrinkwrap\.json|go\.sum|Package\.resolved)$/,
  /(?:\.(?:min\.js|min\.css|map|snap|svg|pb\.go)|_pb2\.py)$|\.generated\./,
  /(?:^|\/)(?:dist|vendor|node_modules|generated|__generated__)\//,
];

/** What a terminal or `plainText` would hide from a reviewer. */
const HIDDEN = /[^\P{Cc}\t\n]|[\u202a-\u202e\u2066-\u2069]/gu;

const isGenerated = (path: string): boolean => GENERATED.some((pattern) => pattern.test(path));

/** The same items, with lock files and generated files moved to the end. */
export function sourceFirst<Item>(items: readonly Item[], pathOf: (item: Item) => string): Item[] {
  return items.toSorted((a, b) => Number(isGenerated(pathOf(a))) - Number(isGenerated(pathOf(b))));
}

/** As much of a git patch as fits: source before lock and generated files, and of each, whole files before the start of one that is too long. */
export function fitPatch(
  patch: string,
  maxChars: number,
): { readonly text: string; readonly whole: boolean } {
  if (patch.length <= maxChars && visible(patch).length <= maxChars)
    return { text: visible(patch), whole: true };
  const files = patch.split(/(?<=\n)(?=diff --git )/);
  let text = "";
  for (const generated of [false, true]) {
    let tooLong: string | undefined;
    for (const file of files.filter((each) => isGenerated(pathIn(each)) === generated)) {
      const shown = visible(shorten(file, maxChars + 1));
      if (text.length + shown.length <= maxChars) text += shown;
      else tooLong ??= shown;
    }
    if (tooLong === undefined) continue;
    // The start of a lock file says little, so it does not get all the room that is left.
    const room = Math.min(maxChars - text.length - CUT.length, generated ? 2 * MIN_PIECE_CHARS : maxChars);
    if (room >= MIN_PIECE_CHARS) text += shorten(tooLong, room) + CUT;
    break;
  }
  return { text, whole: false };
}

/** A patch with no context lines in one file's part. */
export function withoutContext(patch: string, path: string): string {
  return patch
    .split(/(?<=\n)(?=diff --git )/)
    .map((file) => (pathIn(file) === path ? file.replace(/^ .*\n|(?<=^@@ [^@]* @@).*/gm, "") : file))
    .join("");
}

function pathIn(filePatch: string): string {
  const [header = ""] = filePatch.split("\n", 1);
  return (
    header
      .split(/ "?b\//)
      .at(-1)
      ?.replace(/"$/, "") ?? ""
  );
}

function visible(patch: string): string {
  return patch
    .replaceAll("\r\n", "\n")
    .replace(HIDDEN, (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`);
}
