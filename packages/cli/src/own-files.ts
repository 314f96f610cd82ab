import { fileURLToPath } from "node:url";

/** A file of this package. This module lies one folder down, in the source and in the bundle alike. */
export function ownFile(path: string): string {
  return fileURLToPath(new URL(`../${path}`, import.meta.url));
}

/** The script that runs `correx`. */
export const PROGRAM: string = ownFile("bin/correx.js");
